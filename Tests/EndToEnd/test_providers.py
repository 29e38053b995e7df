import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from aiohttp import web
from support import FEEDS, FIXTURES, Site, board, displays, get, needs_feeds, run, shows, until, wait

KEY = "0123456789abcdef"
SPORTS = [{"sport": name, "series": "10345", "ordering": "home"} for name in ("nba", "mlb", "lal", "shl")]
SPORTS.append({"id": 9, "sport": "darts", "series": None})


@pytest.fixture
def replying(stack):
    def replying(body, status=200, headers=None):
        async def handle(request):
            return web.Response(text=body.replace("$URL", str(request.url)), status=status, headers=headers)

        return stack.enter_context(Site(handle))

    return replying


@pytest.fixture
def key(monkeypatch):
    monkeypatch.setenv("ODDS_API_KEY", KEY)


def test_without_a_key_it_says_how_to_get_one(replying):
    site = replying("[]")
    result = run("print", "oddsapi:nba", "--base-url", site.url)
    assert result.returncode == 1
    assert "the-odds-api.com" in result.stderr
    assert not site.requests
    assert "oddsapi (needs a key in ODDS_API_KEY)" in run("sources").stdout


def test_a_restart_within_the_interval_spends_nothing(replying, key, dashboard, home):
    quota = {"x-requests-remaining": "494", "x-requests-last": "6"}
    site = replying((FIXTURES / "formats/oddsapi.json").read_text(), headers=quota)
    source = ("oddsapi:nba", "--base-url", site.url, "--regions", "us,uk")
    assert board(*source, "--record", "tape")[0]["teamBOdds"] == 2.3
    shows(dashboard(*source), "494 credits, 39h at a poll every 30m")
    [request] = site.requests
    assert request.path == "/v4/sports/basketball_nba/odds"
    assert dict(request.query) == dict(
        regions="us,uk", markets="h2h,spreads,totals", oddsFormat="decimal", includeLinks="true", apiKey=KEY
    )
    assert all(KEY.encode() not in path.read_bytes() for path in home.rglob("*") if path.is_file())


def test_polling_stops_at_the_reserve(replying, key):
    site = replying("[]", headers={"x-requests-remaining": "21"})
    result = run("watch", "oddsapi:nba", "--base-url", site.url, "--interval", "0.1")
    assert result.returncode == 1
    assert "stopped with 21 credits left" in result.stderr
    assert len(site.requests) == 1


@pytest.mark.parametrize(
    "status, code, words, is_final",
    [
        (401, "OUT_OF_USAGE_CREDITS", "the credits are used up", True),
        (401, "INVALID_KEY", "the key was refused", True),
        (422, "INVALID_MARKET", "apiKey=(key) (INVALID_MARKET)", True),
        (429, "EXCEEDED_FREQ_LIMIT", "HTTP 429", False),
    ],
)
def test_errors_of_the_odds_api_are_told_apart(replying, key, status, code, words, is_final):
    site = replying(json.dumps({"message": "bad request $URL", "error_code": code}), status)
    result = run("print", "oddsapi:nba", "--base-url", site.url)
    assert result.returncode == 1
    assert words in result.stderr
    assert KEY not in result.stderr
    assert (len(site.requests) == 1) == is_final


def test_espn_is_asked_politely(replying):
    site = replying((FIXTURES / "formats/espn.json").read_text())
    assert [game.get("score") for game in board("espn:nhl", "--base-url", site.url)] == ["3-1", None]
    assert site.requests[0].path == "/apis/site/v2/sports/hockey/nhl/scoreboard"
    assert re.fullmatch(r"oddstop/\S+ libcurl/\S+", site.requests[0].headers["User-Agent"])
    assert board("espn:nba", "--base-url", replying('{"events":[]}').url) == []
    assert "does not know this league" in run("espn:a/b", "--base-url", replying('{"code":400}', 400).url).stderr


def test_espn_is_left_alone_once_it_refuses(replying):
    site = replying("Access Denied", 403)
    result = run("print", "espn:nba", "--base-url", site.url)
    assert (result.returncode, len(site.requests)) == (1, 1)
    assert "ESPN refuses" in result.stderr


@pytest.mark.parametrize("league, group", [("ncaab", "50"), ("ncaaw", "50"), ("ncaaf", "80"), ("nba", None)])
def test_espn_is_asked_for_a_whole_division_of_colleges(replying, league, group):
    site = replying('{"events":[]}')
    board(f"espn:{league}", "--base-url", site.url)
    assert dict(site.requests[0].query) == ({"groups": group} if group else {})


def test_espn_names_the_sport_and_a_postponed_game(replying):
    reply = json.loads((FIXTURES / "cases/reported/espn_time_not_set.json").read_text())
    state = {"name": "STATUS_POSTPONED", "state": "post", "completed": False}
    reply["events"][0]["competitions"][0]["status"] = {"type": state}
    source = ("espn:nfl", "--base-url", replying(json.dumps(reply)).url)
    assert board(*source)[0]["sport"] == "american football"
    table = run("print", *source).stdout
    assert "Postponed" in table
    assert "FT" not in table


@needs_feeds
def test_espns_recorded_summary_and_tournament_are_read_whole():
    [game] = board(FEEDS / "espn/nfl_summary.json")
    assert (game["teamA"], game["sport"]) == ("Cleveland Browns", "american football")
    assert {quote.get("market", "moneyline") for quote in game["quotes"]} == {"moneyline", "spread", "total"}
    matches = board(FEEDS / "espn/tennis_us_open.json")
    assert len(matches) == 25
    assert sum(match["league"] == "WTA" for match in matches) == 10


@pytest.mark.parametrize("source", ["oddsapi:nba", "espn:nba", "polymarket:nba"])
@pytest.mark.parametrize("body", ['{"a":1}', '[{"a":1}]', "[1]", '{"events":[{"id":1}]}', "<html>", ""])
def test_a_reply_in_which_nothing_is_understood_is_an_error(stack, key, source, body):
    async def handle(request):
        return web.json_response(SPORTS) if request.path == "/sports" else web.Response(text=body)

    result = run("sources", "--check", source, "--base-url", stack.enter_context(Site(handle)).url)
    assert result.returncode == 1, result.stdout


class Polymarket(Site):
    def __init__(self, events, has_socket=True, has_books=True):
        super().__init__()
        self.has_books, self.deaf = has_books, []
        self.events, self.has_socket, self.asks, self.sockets, self.heard = events, has_socket, {}, [], []

    async def handle(self, request):
        if request.path == "/sports":
            return web.json_response(SPORTS)
        if request.path == "/events/keyset":
            assert request.query["closed"] == "false"
            if request.query.get("series_id") != "10345":
                return web.json_response({"events": []})
            start = int(request.query.get("after_cursor", 0))
            more = {"next_cursor": str(start + 100)} if start + 100 < len(self.events) else {}
            return web.json_response({"events": self.events[start : start + 100], **more})
        if request.path == "/tags/slug/curling":
            return web.json_response({"id": "9", "slug": "curling"})
        if request.path == "/books" and self.has_books:
            return web.json_response(self.books([entry["token_id"] for entry in await request.json()]))
        if request.path != "/ws/market" or not self.has_socket:
            return web.Response(status=404)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self.sockets.append(socket)
        async for message in socket:
            self.heard.append(message.data)
            if message.data == "PING":
                await socket.send_str("PONG")
            elif socket not in self.deaf:
                await socket.send_json(self.books(message.json()["assets_ids"]))
        return socket

    def books(self, tokens):
        prices = {token: ["0.9", self.asks.get(token, "0.5")] for token in tokens}
        return [{"asset_id": token, "asks": [{"price": price} for price in prices[token]]} for token in tokens]

    def listings(self):
        return [request for request in self.requests if request.path == "/events/keyset"]


def game(number):
    market = {"sportsMarketType": "moneyline", "outcomes": f'["Home{number}.","Away"]', "bestAsk": 0.1}
    tokens = {"clobTokenIds": f'["a{number}","b{number}"]'}
    return {"id": number, "slug": f"game-{number}", "startTime": 1_900_000_000 + number, "markets": [market | tokens]}


def test_polymarket_pages_subscribes_in_batches_pings_and_finds_a_deaf_socket(stack, dashboard):
    site = stack.enter_context(Polymarket([game(number) for number in range(250)]))
    terminal = dashboard("polymarket:nba", "--base-url", site.url, "--interval", 1)
    shows(terminal, "All 250", "● live")
    shows(terminal, "Home0.", "2.00")
    until(lambda: len(site.heard) >= 3)
    assert sorted(len(json.loads(text)["assets_ids"]) for text in site.heard[:3]) == [100, 200, 200]
    site.asks["a0"] = "0.4"
    change = {"event_type": "price_change", "price_changes": [{"asset_id": "a0", "best_ask": "0.4"}]}
    wait(site.sockets[0].send_json(change))
    shows(terminal, "Home0.", "2.50")
    until(lambda: "PING" in site.heard)
    site.deaf, site.asks["a1"] = list(site.sockets), "0.25"
    until(lambda: len(site.sockets) == 6)
    shows(terminal, "Home1.", "4.00")


def test_polymarket_without_order_books_starts_from_the_listing_and_says_so(stack, dashboard):
    site = stack.enter_context(Polymarket([game(1)], has_socket=False, has_books=False))
    terminal = dashboard("polymarket:nba", "--base-url", site.url)
    shows(terminal, "Home1.", "10.00")
    terminal.press("V")
    displays(terminal, "no order books", "may lag")
    site.has_socket = True
    shows(terminal, "● live")
    terminal.press("V")
    shows(terminal, "Home1.", "2.00")


def test_a_resolved_polymarket_market_stays_suspended_while_its_listing_lags(stack, serve):
    site = stack.enter_context(Polymarket([game(1), game(2)]))
    relay = serve("polymarket:nba", "--base-url", site.url)

    def odds():
        status, quotes = get(relay.url + "/odds")
        return {quote["matchID"]: quote for quote in quotes} if status == 200 else {}

    until(lambda: site.sockets and len(odds()) == 2)
    wait(site.sockets[0].send_json({"event_type": "market_resolved", "assets_ids": ["a1", "b1"]}))
    until(lambda: odds()[1].get("suspended"))
    site.asks["a2"] = "0.4"
    # After a message that cannot be read, the books are asked for again.
    wait(site.sockets[0].send_str("{"))
    until(lambda: odds()[2]["teamAOdds"] == 2.5)
    assert odds()[1].get("suspended")


def test_polymarket_polls_without_its_socket_and_may_have_no_games(stack):
    (row,) = board("polymarket:nba", "--base-url", stack.enter_context(Polymarket([game(1)], False)).url)
    assert (row["teamAOdds"], row["teamBOdds"], row["margin"]) == (2, 2, 0.025)
    assert board("polymarket:nba", "--base-url", stack.enter_context(Polymarket([])).url) == []


def test_polymarket_asks_again_for_a_list_of_sports_that_failed(stack):
    site = stack.enter_context(Polymarket([game(1)]))
    failures, usual = [web.Response(status=503), web.json_response({"error": "busy"})], site.handle

    async def handle(request):
        return failures.pop() if request.path == "/sports" and failures else await usual(request)

    site.handle = handle
    [row] = board("polymarket:laliga", "--base-url", site.url)
    assert (row["league"], row["sport"]) == ("La Liga", "soccer")


def test_polymarket_lists_only_the_coming_weeks_and_at_its_cap_the_soonest(stack):
    site = stack.enter_context(Polymarket([game(number) for number in reversed(range(2010))], has_socket=False))
    result = run("print", "--format", "json", "polymarket:nba", "--base-url", site.url)
    assert [row["matchID"] for row in json.loads(result.stdout)] == list(range(2000))
    assert "the latest 10 games" in result.stderr
    first, last = (datetime.fromisoformat(site.listings()[0].query[f"start_time_{end}"]) for end in ("min", "max"))
    now = datetime.now(UTC)
    assert now - timedelta(days=2) < first < now - timedelta(hours=12)
    assert last > now + timedelta(days=14)


def test_at_polymarkets_cap_one_games_props_cost_no_other_its_ladders(stack):
    def crowded(number):
        bets = [("totals", f"O/U {200.5 + step}") for step in range(30)]
        bets += [("points", f"Player {step // 5}: Points O/U {step % 5}.5") for step in range(450)]
        markets = [
            {"sportsMarketType": kind, "question": question, "outcomes": ["Over", "Under"]}
            | {"clobTokenIds": [f"{side}{number}-{place}" for side in "ou"]}
            for place, (kind, question) in enumerate(bets)
        ]
        return game(number) | {"markets": game(number)["markets"] + markets}

    site = stack.enter_context(Polymarket([crowded(number) for number in range(10)], has_socket=False))
    result = run("print", "--format", "json", "polymarket:nba", "--base-url", site.url)
    rows = [row["quotes"] + row["otherQuotes"] for row in json.loads(result.stdout)]
    assert [sum("subject" not in quote for quote in row) for row in rows] == [31] * 10
    assert [len({quote["subject"] for quote in row if "subject" in quote}) for row in rows] == [90] * 10
    assert sum(map(len, rows)) == 2000
    assert "2810 alternates and props" in result.stderr


def test_polymarkets_socket_and_snapshot_share_a_listing_whose_scores_may_lag(stack, dashboard):
    site = stack.enter_context(Polymarket([game(1) | {"live": True}]))
    terminal = dashboard("polymarket:nba", "--base-url", site.url)
    shows(terminal, "scores may lag", "● live")
    shows(terminal, "Home1.", "2.00")
    assert len(site.listings()) == 1


def test_polymarket_with_only_futures_is_out_of_season(stack):
    future = {"id": 1, "slug": "champion", "title": "Champion", "markets": [{"outcomes": '["Yes","No"]'}]}
    assert board("polymarket:nba", "--base-url", stack.enter_context(Polymarket([future])).url) == []


def test_a_near_miss_is_suggested_and_a_providers_own_key_still_works(stack, replying, key):
    polymarket = ("--base-url", stack.enter_context(Polymarket([game(1)])).url)
    assert len(board("polymarket:shl", *polymarket)) == 1
    assert board("polymarket:curling", *polymarket) == []
    unknown = replying('{"message":"Unknown sport","error_code":"UNKNOWN_SPORT"}', 404)
    for arguments, status, words in [
        (("polymarket:laligga", *polymarket), 1, 'no league or tag "laligga"; did you mean polymarket:laliga?'),
        (("oddsapi:nbaa", "--base-url", unknown.url), 1, "did you mean oddsapi:nba?"),
        (("espn:nbaa", "--base-url", unknown.url), 2, "did you mean nba?"),
    ]:
        result = run("print", *arguments)
        assert result.returncode == status
        assert words in result.stderr


@needs_feeds
def test_polymarkets_recorded_games_have_the_side_named_last_at_home():
    path = FEEDS / "same-day/nba-2026-01-09/polymarket_events.json"
    titles = {event["id"]: event["title"] for event in json.loads(path.read_text())}
    homes = {str(row["matchID"]): row["teamA"] for row in board(path)}
    assert [title for key, title in titles.items() if not homes[key].endswith(title.split(" vs. ")[1])] == []


@needs_feeds
@pytest.mark.parametrize(
    "source, name",
    [
        ("oddsapi:mlb", "the-odds-api/odds_mlb_decimal_3markets_2026.json"),
        ("oddsapi:epl", "the-odds-api/odds_epl_decimal_lay_2024.json"),
        ("espn:nfl", "espn/scoreboard_nfl_2025_a.json"),
    ],
)
def test_a_recorded_reply_gives_the_same_prices_live_as_from_its_file(replying, key, home, source, name):
    def prices(games):
        return [(game["matchID"], game["teamAOdds"], game["drawOdds"], game["teamBOdds"]) for game in games]

    # Live, the games would have started long ago.
    (home / "reply").write_text(re.sub(r'("commence_time": ?")\d{4}', r"\g<1>2096", (FEEDS / name).read_text()))
    site, ageless = replying((home / "reply").read_text()), ("--stale-after", "1e10")
    assert prices(board(source, "--base-url", site.url, *ageless)) == prices(board("reply", *ageless))


@needs_feeds
def test_polymarket_takes_a_recorded_listing_and_recorded_frames(stack, dashboard):
    frames = (FEEDS / "polymarket/ws_frames_current_2026-10.jsonl").read_text().splitlines()
    [event] = json.loads((FEEDS / "polymarket/gamma_events_cfb_game_2026-09.json").read_text())
    last = json.loads(frames[-1])["price_changes"]
    event["markets"][0]["clobTokenIds"] = json.dumps([change["asset_id"] for change in last])
    site = stack.enter_context(Polymarket([event]))
    terminal = dashboard("polymarket:nba", "--base-url", site.url)
    shows(terminal, "● live")
    for frame in frames:
        wait(site.sockets[0].send_str(frame))
    shows(terminal, "Wake Forest", *[f"{1 / float(change['best_ask']):.2f}" for change in last])


def test_an_interval_for_one_provider_spends_none_of_anothers_credits(replying, key, start):
    espn, metered = replying('{"events":[]}'), replying("[]")
    addresses = ("--base-url", f"espn={espn.url}", "--base-url", f"oddsapi={metered.url}")
    start("watch", "espn:nba", "oddsapi:nba", *addresses, "--interval", "espn=0.1")
    until(lambda: len(espn.requests) > 5 and metered.requests)
    assert len(metered.requests) == 1


def test_polls_share_a_connection(stack, start):
    peers = []

    async def handle(request):
        peers.append(request.transport.get_extra_info("peername"))
        return web.json_response({"events": []})

    start("watch", "espn:nba", "--base-url", stack.enter_context(Site(handle)).url, "--interval", "0.1")
    until(lambda: len(peers) > 5)
    assert len(set(peers)) == 1


def test_american_odds_are_asked_for_by_those_who_read_them(replying, key):
    site = replying((FIXTURES / "formats/oddsapi.json").read_text())
    board("oddsapi:nba", "--base-url", site.url, "--odds", "american")
    assert site.requests[0].query["oddsFormat"] == "american"


def test_sources_gives_each_venues_terms_and_leagues_within_80_columns():
    page = run("sources").stdout
    assert max(map(len, page.splitlines())) <= 80
    for entry in page.split("\n\n")[1:-1]:
        assert re.search(r"terms +.*official", entry)
        assert "nba" in entry
    assert "laliga=lal" in page
    assert re.search(r"^  LEAGUE +every venue", run("--help").stdout, re.M)
    assert " ncaaw " in run("completions", "bash").stdout
