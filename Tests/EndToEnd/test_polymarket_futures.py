"""The futures of both Polymarkets: recorded replies against a reading of their own, and live against stand-ins."""

import json

import pytest
from aiohttp import web
from support import FEEDS, FIXTURES, Site, board, needs_feeds, run, until, wait
from test_providers import Polymarket, game

SAMPLES = FEEDS.parent / "samples/polymarket"
CUP, MVP = json.loads((FIXTURES / "formats/polymarket-futures.json").read_text())
US = json.loads((FIXTURES / "formats/polymarket-us-futures.json").read_text())


def odds(cost):
    return pytest.approx(1 / cost, abs=1e-5) if 0 < cost < 1 else None


def prices(row):
    return {quote["subject"]: (quote["yesOdds"], quote["noOdds"]) for quote in row.get("otherQuotes", [])}


def fields(rows):
    return [row for row in rows if "runners" in row]


@needs_feeds
@pytest.mark.parametrize(
    ("name", "known"),
    [
        ("events_futures_2026-05-01.json", {"worldcup-2026": False, "ucl-2026": False}),
        ("events_futures_2026-05-17.json", {"nhl-2026": True, "nba-2026": True, "worldcup-2026": False}),
        ("events_nba_props_futures_2026-04-27.json", {"nba-2026": True}),
    ],
)
def test_recorded_futures_have_their_open_markets_prices(name, known):
    events = {event["id"]: event for event in json.loads((SAMPLES / name).read_text())}
    rows = fields(board(SAMPLES / name, "--futures"))
    assert {row["future"]: row["complete"] for row in rows} == known
    for row in rows:
        markets = {market["groupItemTitle"].strip(): market for market in events[str(row["matchID"])]["markets"]}
        statuses = {
            name: "lost" if market["closed"] else "active" for name, market in markets.items() if market["active"]
        }
        assert {runner["name"]: runner["status"] for runner in row["runners"]} == statuses
        assert prices(row) == {
            name: (odds(markets[name]["bestAsk"]), odds(1 - markets[name].get("bestBid", 0)))
            for name, status in statuses.items()
            if status == "active"
        }
        for quote in row["otherQuotes"]:
            assert quote["contractFee"] == markets[quote["subject"]].get("feeSchedule", {"rate": 0})["rate"]
        assert not row["arbitrage"]


@needs_feeds
def test_every_market_of_a_recorded_game_is_read_and_its_future_must_be_asked_for():
    path = SAMPLES / "events_nba_props_futures_2026-04-27.json"
    result = run("print", "--format", "json", path)
    [row] = json.loads(result.stdout)
    assert "does not read" not in result.stderr
    assert "--futures" in result.stderr
    quotes = row["quotes"] + row["otherQuotes"]
    markets = json.loads(path.read_text())[0]["markets"]
    assert len(quotes) == len(markets) == 67
    props = {(quote["subject"], quote["stat"], quote["line"]): quote["overOdds"] for quote in quotes if "stat" in quote}
    assert props == {
        (market["question"].split(":")[0], market["sportsMarketType"], market["line"]): odds(market.get("bestAsk", 0))
        for market in markets
        if market["sportsMarketType"] in ("points", "rebounds", "assists")
    }


@needs_feeds
def test_a_recorded_list_of_markets_opens_though_nothing_is_on_offer():
    [row] = board(SAMPLES / "markets_btts_2026-05.json")
    assert (row["teamA"], row["teamB"]) == ("São Bernardo FC", "Grêmio Novorizontino")
    assert "otherQuotes" not in row


@needs_feeds
def test_recorded_futures_of_polymarket_us_have_the_top_of_their_books():
    path = FEEDS / "polymarket-us/markets_futures_2026-08.json"
    titles = {"World Series Champion": "2026 World Series Winner"}
    theirs = {}
    for market in json.loads(path.read_text())["markets"]:
        ask, bid = (float((market.get(key) or {"value": 0})["value"]) for key in ("bestAskQuote", "bestBidQuote"))
        theirs.setdefault(titles.get(market["question"], market["question"]), {})[market["title"]] = (
            odds(ask),
            odds(1 - bid),
        )
    rows = board(path)
    assert {row["title"]: prices(row) for row in rows} == theirs
    assert not any(row["complete"] or row["arbitrage"] for row in rows)


class WithFutures(Polymarket):
    status = 200

    async def handle(self, request):
        if request.path != "/events/keyset" or "series_id" in request.query:
            return await super().handle(request)
        is_found = request.query.get("tag_slug") == "nba" or request.query.get("slug") == CUP["slug"]
        return web.json_response({"events": [CUP, MVP, game(2)] if is_found else []}, status=self.status)

    def books(self, tokens):
        return [
            {"asset_id": token, "asks": [{"price": self.asks.get(token, "0.625"), "size": "80"}]} for token in tokens
        ]


@pytest.mark.parametrize("has_socket", [True, False])
def test_polymarkets_title_comes_when_asked_for_with_the_sizes_of_its_order_books(stack, has_socket):
    site = stack.enter_context(WithFutures([game(1)], has_socket))
    assert len(board("polymarket:nba", "--base-url", site.url)) == 1
    assert all("series_id" in request.query for request in site.listings())
    rows = board("polymarket:nba", "--futures", "--base-url", site.url)
    [row] = fields(rows)
    assert len(rows) == 2
    assert row["future"] == "nba-2031"
    assert prices(row) == {"Owls": (1.6, 1.6), "Foxes": (1.6, 1.6)}
    assert {quote["yesSize"] for quote in row["otherQuotes"]} == {50}


def test_a_runner_moves_on_polymarkets_socket(stack, start):
    site = stack.enter_context(WithFutures([]))
    watch = start("watch", "polymarket:nba-futures", "--base-url", site.url, "--record", "tape")
    until(lambda: site.heard)
    site.asks["y1"] = "0.5"
    wait(site.sockets[0].send_json(site.books(["y1"])))

    def has_moved():
        records = [json.loads(line) for line in open("tape") if line.endswith("\n")]
        return any((record.get("subject"), record.get("yesOdds")) == ("Owls", 2) for record in records)

    until(has_moved)
    assert watch.poll() is None


def test_futures_that_fail_leave_the_games(stack):
    site = stack.enter_context(WithFutures([game(1)]))
    site.status = 500
    result = run("print", "--format", "json", "polymarket:nba", "--futures", "--base-url", site.url)
    assert [row["teamA"] for row in json.loads(result.stdout)] == ["Home1."]
    assert "polymarket:nba-futures" in result.stderr
    assert "HTTP 500" in result.stderr


class PolymarketUS(Site):
    status = 200

    async def handle(self, request):
        if request.path == "/v1/events/slug/" + US["event"]["slug"]:
            return web.json_response(US, status=self.status)
        assert request.path == "/v1/events"
        assert request.query["tagSlug"] == "mlb"
        events = [{"slug": "other", "title": "National League Champion", "endDate": "2030-11-01T00:00:00Z"}] * 60
        events.append(US["event"] | {"markets": US["event"]["markets"][:1]})
        return web.json_response({"events": events[int(request.query["offset"]) :][: int(request.query["limit"])]})


def test_polymarket_us_finds_its_title_once_and_says_when_it_fails(stack, serve):
    site = stack.enter_context(PolymarketUS())
    [row] = board("polymarket-us:mlb-futures", "--base-url", site.url)
    assert (row["future"], prices(row)) == ("mlb-2030", {"Owls": (4, 1.25), "Foxes": (2, None)})

    site.requests.clear()
    relay = serve("polymarket-us:mlb-futures", "--base-url", site.url, "--interval", 0.2)
    until(lambda: len(site.requests) > 5)
    assert sum(request.path == "/v1/events" for request in site.requests) == 2

    assert prices(board(relay.url)[0])
    site.status = 500
    until(lambda: "HTTP 500" in run("print", relay.url).stderr)
