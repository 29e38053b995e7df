import json

import aiohttp
import pytest
from aiohttp import web
from support import FEEDS, FIXTURES, Site, board, get, lines, match, needs_feeds, quote, run, shows, until, wait

MAIN = quote(1, 2.5, bookmaker="swap", teamASize=40.5, teamALay=2.6, currency="GBP")
PROP = {"matchID": 1, "bookmaker": "swap", "market": "total", "subject": "Ann Ray", "stat": "points", "line": 20.5}
OTHERS = [PROP | {"overOdds": 1.9, "underOdds": 1.9}, PROP | {"line": 25.5, "overOdds": 3, "alternate": True}]


def held(row):
    return [entry.get("teamASize") for entry in row["quotes"]], [entry["line"] for entry in row["otherQuotes"]]


@needs_feeds
@pytest.mark.parametrize("name", ["event_props_mlb.json", "historical_event_props.json"])
def test_the_props_files_give_every_price(name):
    reply = json.loads((FEEDS / "the-odds-api" / name).read_text())
    sent = sorted(
        (book["key"], side["description"], side["point"], side["name"].lower(), "alternate" in market["key"])
        for book in reply.get("data", reply)["bookmakers"]
        for market in book["markets"]
        for side in market["outcomes"]
    )
    [row] = board(FEEDS / "the-odds-api" / name)
    assert row["quotes"] == []
    assert sent == sorted(
        (entry["bookmaker"], entry["subject"], entry["line"], side, entry.get("alternate", False))
        for entry in row["otherQuotes"]
        for side in ("over", "under")
        if entry[side + "Odds"]
    )


def test_a_file_whose_prices_are_all_left_out_says_why(home):
    reply = (FIXTURES / "cases/reported/oddsapi_props_only.json").read_text()
    (home / "reply").write_text(reply.replace("player_points", "player_first_basket").replace("Over", "Yes"))
    result = run("print", "reply")
    assert result.returncode == 1
    assert "1 market of a kind that oddstop does not read (player_first_basket)" in result.stderr


@pytest.mark.parametrize("protocol, count", [(None, 1), ("1", 1), ("2", 3)])
def test_only_the_second_protocol_gets_more_than_the_plain_feed(serve, protocol, count):
    relay, headers = serve("-"), {"Oddstop-Protocol": protocol} if protocol else {}
    relay.stdin.write(lines(match(1)))
    until(lambda: get(relay.url + "/matches")[0] == 200)

    async def listen():
        async with aiohttp.ClientSession() as session, session.ws_connect(relay.url + "/stream", headers=headers) as ws:
            await ws.send_json({"op": "subscribe"})
            pushed = []
            while "op" not in (message := await ws.receive_json(timeout=60)):
                pushed += message
            relay.stdin.write(lines(*OTHERS, MAIN))
            while not any("teamALay" in record for record in pushed):
                pushed += await ws.receive_json(timeout=60)
            return pushed

    pushed = wait(listen())
    assert sum("bookmaker" in record for record in pushed) == count
    assert any("oddstop" in record for record in pushed) == (protocol == "2")
    assert len(get(relay.url + "/odds", headers)[1]) == count


def test_a_relay_its_clients_recording_and_its_cache_carry_everything(serve, home):
    relay = serve("-")
    relay.stdin.write(lines(match(1), *OTHERS, MAIN))
    until(lambda: get(relay.url + "/odds")[0] == 200 and get(relay.url + "/odds")[1])
    assert held(board(relay.url, "--record", "tape")[0]) == held(board("tape")[0]) == ([40.5], [20.5, 25.5])
    assert {json.loads(line).get("subject") for line in open("tape")} == {None, "Ann Ray"}
    [cache] = [json.loads(path.read_text()) for path in home.rglob("board-*.json")]
    assert (cache["version"], len(cache["odds"])) == (2, 3)


def test_props_are_bought_only_after_their_cost_is_shown_and_outlast_a_poll(stack, dashboard, monkeypatch):
    game = json.loads((FIXTURES / "cases/reported/oddsapi_props_only.json").read_text())

    async def handle(request):
        reply = game if "/events/" in request.path else [game | {"bookmakers": []}]
        return web.json_response(reply, headers={"x-requests-remaining": "400"})

    def bought():
        return [request for request in site.requests if "/events/" in request.path]

    monkeypatch.setenv("ODDS_API_KEY", "key")
    site = stack.enter_context(Site(handle))
    terminal = dashboard("oddsapi:nba", "--base-url", site.url, "--regions", "us,uk", "--interval", "0.1")
    shows(terminal, "Alder Owls")
    terminal.press("\r")
    terminal.press("x")
    shows(terminal, "1 match: up to 10 credits")
    assert not bought()
    terminal.press("\r")
    shows(terminal, "Player One points")
    polls = len(site.requests)
    until(lambda: len(site.requests) > polls + 2)
    terminal.press("\r")
    shows(terminal, "1 bet")
    [request] = bought()
    assert request.path == f"/v4/sports/basketball_nba/events/{game['id']}/odds"
    assert "player_points" in request.query["markets"]


def test_i_goes_to_the_start_of_play(dashboard, home):
    def message(minute, is_in_play):
        record = json.loads((FIXTURES / "cases/reported/betfair_thin_price.jsonl").read_text())
        record["mc"][0]["marketDefinition"]["inPlay"] = is_in_play
        return record | {"pt": record["pt"] + minute * 60_000}

    (home / "market").write_bytes(lines(message(0, False), message(30, False), message(61, True), message(90, True)))
    terminal = dashboard("market", "--speed", "0.01")
    shows(terminal, "Alder Owls")
    terminal.press(" ")
    terminal.press("i")
    shows(terminal, "In play 1")
    shows(terminal, "12:01:00")
