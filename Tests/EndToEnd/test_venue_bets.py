"""The futures and props of Kalshi and The Odds API: real replies against an independent reading, and live stand-ins."""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import exchanges
import pytest
import venues
from aiohttp import web
from support import FEEDS, Site, board, displays, run, until
from venues import GAMES, iso

SHARED = FEEDS.parent
YEAR = datetime.now(UTC).year + 1


def sample(name):
    if not (path := SHARED / name).exists():
        pytest.skip("the recordings are not here")
    return path, json.loads(path.read_text())


def markets_of(reply):
    return reply.get("markets") or [market for event in reply["events"] for market in event["markets"]]


def asks(market):
    """The odds and the dollars on offer for Yes, and for No."""
    sides = []
    for cost, count in (("yes_ask_dollars", "yes_ask_size_fp"), ("no_ask_dollars", "yes_bid_size_fp")):
        cost = float(market[cost])
        size = float(market[count]) * cost if count in market else None
        sides += [1 / cost, size] if 0 < cost < 1 else [None, None]
    # A size is cut to the cent.
    return pytest.approx(sides, abs=0.0101)


def offers(quote, *sides):
    return [quote.get(side + key) for side in sides for key in ("Odds", "Size")]


@pytest.mark.parametrize(
    "name, ticker, title, winners, is_complete",
    [
        ("feeds/kalshi/events_sports_2026-08.json", "KXNBA-27", "2027 NBA Champion", 1, True),
        ("feeds/kalshi/events_sports_2026-08.json", "KXNFLMVP-27", "MVP Winner", 1, False),
        ("samples/kalshi/markets_march_madness_2026-03.json", "KXMARMAD-26", "2026 NCAAB Champion", 1, False),
        ("samples/kalshi/markets_golf_trimmed_2026-08.json", "KXPGATOUR-WYC26", "Wyndham Championship", 1, False),
    ],
)
def test_kalshis_futures_equal_an_independent_reading(name, ticker, title, winners, is_complete):
    path, reply = sample(name)
    expected = {m["yes_sub_title"]: asks(m) for m in markets_of(reply) if m["event_ticker"] == ticker}
    [row] = [row for row in board(path, "--futures") if row["matchID"] == ticker]
    assert (row["title"], row["winners"], row["complete"]) == (title, winners, is_complete)
    assert len(row["runners"]) == len(expected)
    # A team may be shown by its full name.
    names = dict(zip((runner["name"] for runner in row["runners"]), expected, strict=True))
    quotes = {q["subject"] if q["subject"] in expected else names[q["subject"]]: q for q in row["otherQuotes"]}
    assert {name: offers(quote, "yes", "no") for name, quote in quotes.items()} == expected
    assert {quote["contractFee"] for quote in quotes.values()} == {0.07}
    assert json.loads(run("scan", path, "--futures", "--format", "json").stdout) == []


def test_futures_beside_games_are_only_named():
    path, _ = sample("feeds/kalshi/events_sports_2026-08.json")
    result = run("print", path, "--format", "json")
    assert "skipped 2 futures that --futures would show (2027 NBA Champion, MVP Winner)" in result.stderr
    assert json.loads(result.stdout) == [row for row in board(path, "--futures") if "runners" not in row]


def test_kalshis_props_equal_an_independent_reading_and_link_with_the_books(home):
    path, reply = sample("samples/kalshi/events_mlb_props_2026-08.json")
    stats = {"KXMLBKS": "pitcher strikeouts", "KXMLBTB": "batter total bases"}
    expected = {}
    for market in markets_of(reply):
        series, game = market["event_ticker"].split("-")
        player, least = market["yes_sub_title"].rstrip("+").split(": ")
        expected[f"MLB-{game}", player, stats[series], int(least) - 0.5] = asks(market)
    assert expected == {
        (row["matchID"], q["subject"], q["stat"], q["line"]): offers(q, "over", "under")
        for row in board(path)
        for q in row["otherQuotes"]
    }
    assert json.loads(run("scan", path, "--format", "json").stdout) == []

    outcomes = [{"name": name, "description": "Anthony Kay", "point": 4.5, "price": 1.9} for name in ("Over", "Under")]
    game = {"id": "g", "sport_key": "baseball_mlb", "sport_title": "MLB", "commence_time": "2026-08-15T17:11:00Z"}
    game |= {"home_team": "Detroit Tigers", "away_team": "Chicago White Sox"}
    game["bookmakers"] = [{"key": "fanduel", "markets": [{"key": "pitcher_strikeouts", "outcomes": outcomes}]}]
    (home / "books.json").write_text(json.dumps(game))
    tigers, _ = board(path, "books.json")
    kays = [q for q in tigers["otherQuotes"] if (q["subject"], q["line"]) == ("Anthony Kay", 4.5)]
    assert sorted((q["bookmaker"], q["stat"]) for q in kays) == [(b, stats["KXMLBKS"]) for b in ("fanduel", "kalshi")]


def test_the_odds_apis_outright_equals_an_independent_reading():
    path, [event] = sample("samples/the-odds-api/outrights_world_cup_2022-03.json")
    [row] = board(path)
    assert (row["title"], row["winners"], row["complete"]) == ("2022 World Cup Winner", 1, False)
    for key, field in (("outrights", "yesOdds"), ("outrights_lay", "yesLay")):
        assert {(q["bookmaker"], q["subject"]): q[field] for q in row["otherQuotes"] if q.get(field)} == {
            (book["key"], outcome["name"]): outcome["price"]
            for book in event["bookmakers"]
            for market in book["markets"]
            for outcome in market["outcomes"]
            if market["key"] == key
        }


def test_matchbooks_both_teams_to_score_equals_an_independent_reading():
    path, reply = sample("feeds/matchbook/events_epl_race_2026-10.json")
    [market] = [m for event in reply["events"] for m in event["markets"] if m["market-type"] == "both_to_score"]
    [quote] = [q for row in board(path) for q in row.get("otherQuotes", []) if q["market"] == "yes-no"]
    for runner in market["runners"]:
        for side, best, key in (("back", max, "Odds"), ("lay", min, "Lay")):
            odds = best(price["decimal-odds"] for price in runner["prices"] if price["side"] == side)
            assert quote[runner["name"].lower() + key] == pytest.approx(odds)


class Kalshi(venues.Kalshi):
    """With a title, two golf tournaments, and a pitcher in each game."""

    def __init__(self):
        super().__init__()
        self.broken = set()  # of series
        self.cost = 0.4

    @property
    def asked(self):
        return [request.query.get("series_ticker") for request in self.requests]

    async def answer(self, request):
        series = request.query.get("series_ticker")
        if series in self.broken:
            return web.Response(status=500)
        events = {
            "KXMLB": [(f"KXMLB-{YEAR % 100}", "Champion", ["Oakton", "Foxley"])],
            "KXPGATOUR": [(f"KXPGATOUR-{code}{YEAR % 100}", code, ["Ann Ray", "Bo Lee"]) for code in ("MAST", "RIV")],
            "KXMLBKS": [
                (self.ticker(game, "KXMLBKS"), f"{game.away.short} vs {game.home.short}: Strikeouts", ["Cy Fox: 5+"])
                for game in self.games
            ],
        }.get(series)
        if events is None:
            return await super().answer(request)
        prices = {"status": "active", "yes_ask_dollars": f"{self.cost}", "no_ask_dollars": "0.7"}
        return web.json_response(
            {
                "cursor": "",
                "events": [
                    {
                        "event_ticker": ticker,
                        "title": title,
                        "markets": [
                            prices | {"ticker": f"{ticker}-{name[0]}", "yes_sub_title": name} for name in names
                        ],
                    }
                    for ticker, title, names in events
                ],
            }
        )


@pytest.fixture
def kalshi(stack):
    venues.skip_in_kalshis_pause()
    site = stack.enter_context(Kalshi())
    site.flags = ("--venues", "kalshi", "--base-url", site.url)
    return site


def titles(rows):
    return [row["title"] for row in rows if "runners" in row]


def props(rows):
    return [[q for q in row["otherQuotes"] if "subject" in q] for row in rows]


def test_a_league_asks_for_no_futures_or_props_unless_told_to(kalshi):
    assert titles(board("mlb", *kalshi.flags)) == []
    assert kalshi.asked == ["KXMLBGAME", "KXMLBSPREAD", "KXMLBTOTAL"]
    for source in ("mlb", "kalshi:mlb"):
        rows = board(source, "--futures", *kalshi.flags)
        assert (titles(rows), len(rows)) == ([f"{YEAR} World Series Winner"], len(GAMES) + 1)


@pytest.mark.parametrize(
    "word, series, title", [("golf", "KXPGATOUR", "Masters Winner"), ("mlb-futures", "KXMLB", "World Series Winner")]
)
def test_futures_alone_are_one_request(kalshi, word, series, title):
    assert [row["title"] for row in board(word, *kalshi.flags)] == [f"{YEAR} {title}"]
    assert kalshi.asked == [series]


def test_a_future_out_of_season_is_an_empty_board(kalshi):
    assert board("worldcup", *kalshi.flags) == []


def test_futures_that_fail_leave_the_games_up(kalshi):
    kalshi.broken = {"KXMLB"}
    result = run("print", "--format", "json", "mlb", "--futures", *kalshi.flags)
    assert (result.returncode, len(json.loads(result.stdout))) == (1, len(GAMES))
    assert "kalshi:mlb-futures" in result.stderr
    assert "HTTP 500" in result.stderr


def test_futures_that_stop_coming_stop_counting(kalshi, start):
    printing = start("print", "--format", "json", "mlb", "--futures", "--interval", 0.3, "--for", 8, *kalshi.flags)
    until(lambda: kalshi.asked.count("KXMLB") > 1)
    kalshi.broken = {"KXMLB"}
    *games, title = json.loads(printing.stdout.read())
    assert all(game["teamAOdds"] for game in games)
    assert [runner["odds"] for runner in title["runners"]] == [None, None]


def test_a_check_counts_futures(kalshi):
    assert "1 future, 4 prices" in run("sources", "--check", "mlb-futures", *kalshi.flags).stdout


def test_props_are_for_the_next_games_and_keep_to_the_limit(kalshi):
    found = props(board("mlb", "--props", 2, *kalshi.flags))
    assert [len(quotes) for quotes in found] == [1, 1, 0, 0, 0]
    assert (found[0][0]["stat"], found[0][0]["line"], found[0][0]["overOdds"]) == ("pitcher strikeouts", 4.5, 2.5)
    assert len(kalshi.asked) == 3 + 7
    assert kalshi.times[-1] - kalshi.times[0] > 2


def test_props_that_fail_leave_the_games_up(kalshi):
    kalshi.broken = {"KXMLBKS"}
    assert props(board("mlb", "--props", 2, *kalshi.flags)) == [[]] * len(GAMES)


def test_the_dashboard_says_when_a_list_of_props_fails(kalshi, dashboard):
    terminal = dashboard("kalshi:mlb", "--props", 1, "--interval", 0.5, "--filter", "player:fox", *kalshi.flags)
    displays(terminal, "Foxley")
    kalshi.broken = {"KXMLBKS"}
    displays(terminal, "some side bets are missing")


class Pushing(Kalshi, exchanges.Kalshi):
    """Its order books differ from its lists."""

    def __init__(self, key):
        super().__init__()
        self.public_key, self.games = key.public_key(), GAMES[:1]
        self.others = [f"KXMLB-{YEAR % 100}-{code}" for code in "OF"] + [self.ticker(GAMES[0], "KXMLBKS") + "-C"]

    @property
    def contracts(self):
        model = super().contracts[0]
        return super().contracts + [replace(model, symbol=symbol, chance=0.19) for symbol in self.others]


def test_with_a_key_futures_and_props_come_on_the_socket(stack, home, monkeypatch):
    venues.skip_in_kalshis_pause()
    key = exchanges.new_key("ed25519")
    (home / "key.pem").write_bytes(exchanges.pem(key))
    monkeypatch.setenv("KALSHI_KEY_ID", exchanges.KEY_ID)
    monkeypatch.setenv("KALSHI_KEY_FILE", "key.pem")
    site = stack.enter_context(Pushing(key))
    rows = board("kalshi:mlb", "--futures", "--props", 1, "--base-url", site.url)
    quotes = [quote for quotes in props(rows) for quote in quotes]
    assert [(q.get("overOdds") or q["yesOdds"], q.get("polled")) for q in quotes] == [(5, None)] * 3


class OddsAPI(Site):
    """Of the majors it has only the Masters."""

    credits = 500

    async def handle(self, request):
        key = request.path.split("/")[3]
        if key.startswith("golf") and "masters" not in key:
            return web.json_response({"message": "Unknown sport", "error_code": "UNKNOWN_SPORT"}, status=404)
        self.credits -= 1
        outcomes = [{"name": "Ann Ray", "price": 5}, {"name": "Bo Lee", "price": 151}, {"name": "Cy Fox", "price": 501}]
        book = {"key": "fanduel", "markets": [{"key": "outrights", "outcomes": outcomes}]}
        start = datetime(YEAR, 4, 8, tzinfo=UTC) + timedelta(hours=12)
        event = {"id": key, "sport_key": key, "sport_title": "River Cup", "commence_time": iso(start)}
        headers = {"x-requests-remaining": str(self.credits), "x-requests-last": "1"}
        return web.json_response([event | {"bookmakers": [book]}], headers=headers)


@pytest.mark.parametrize(
    "word, title, requests",
    [
        ("golf", f"{YEAR} Masters Winner", 4),
        ("nba-futures", f"{YEAR} NBA Champion", 1),
        ("oddsapi:soccer_fifa_world_cup_winner", f"{YEAR} World Cup Winner", 1),
        ("oddsapi:river_cup_winner", "River Cup", 1),
    ],
)
def test_the_odds_apis_futures_are_paid_for_once(stack, monkeypatch, word, title, requests):
    monkeypatch.setenv("ODDS_API_KEY", "0123456789abcdef")
    site = stack.enter_context(OddsAPI())
    for _ in range(2):
        [row] = board(word, "--venues", "oddsapi", "--base-url", site.url)
        assert (row["title"], [runner["odds"] for runner in row["runners"]]) == (title, [5, 151, 501])
    assert [request.query["markets"] for request in site.requests] == ["outrights"] * requests
