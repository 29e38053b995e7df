"""Races and golf from Betfair's files, held against betfairlightweight's reading."""

import bz2
import json
from datetime import UTC, datetime

import betfair_peer
import pytest
from support import FEEDS, FIXTURES, board, lines, needs_feeds, run

RACE = FIXTURES / "formats/betfair-race.jsonl"
GAME = FIXTURES / "formats/betfair.jsonl"
STATUSES = {"ACTIVE": "active", "REMOVED": "removed", "WINNER": "won", "LOSER": "lost"}
RECORDED = {
    "samples/betfair/each_way_definition.json": "Catterick 19:03 each way 1/4",
    "samples/betfair/golf_top5_basic_1.230478683.bz2": "LIV Golf Andalucia 2024 top 5 finish",
    "samples/betfair/greyhound_card_live.json.bz2": "Warragul 20:25 win",
    "samples/betfair/greyhound_place_1.197931751.jsonl.bz2": "Sheffield 19:26 place (2)",
    "samples/betfair/greyhound_win_basic_1.214555872.bz2": "Richmond 15:01 win",
    "samples/betfair/horse_place_pro_1.205822330.bz2": "Sunshine Coast 11:49 place (3)",
    "samples/betfair/horse_win_basic_1.211006011.bz2": "Pakenham 17:45 win",
    "samples/betfair/horse_win_live_1.185781277.bz2": "Lismore 15:44 win",
    "samples/betfair/horse_win_live_1.241629436.jsonl.bz2": "Lingfield 14:02 win",
    "feeds/betfair/greyhound_recorded_1.197931750.jsonl": "Sheffield 19:26 win",
    "feeds/betfair/racing_basic_1.132153978.jsonl": "Hamilton 19:55 win",
    "feeds/betfair/racing_resub_delta.json": "Doncaster 12:40 win",
}


def messages(path):
    text = bz2.decompress(path.read_bytes()) if path.suffix == ".bz2" else path.read_bytes()
    if ".json" not in path.suffixes:
        return [json.loads(line) for line in text.splitlines() if line.strip()]
    return whole if isinstance(whole := json.loads(text), list) else [whole]


def ladder(quote, side):
    """The prices and sizes of a quote's Yes."""
    depth = quote.get("depth", {})
    levels = [
        (level[side].get("yes"), level[side + "Size"].get("yes"))
        for level in [depth, *depth.get("deeper", [])]
        if level
    ]
    if not levels:
        price, size = ("yesOdds", "yesSize") if side == "back" else ("yesLay", "yesLaySize")
        levels = [(quote.get(price), quote.get(size))]
    return [level for level in levels if level[0]]


def check(row, book, has_offers):
    definition = book["marketDefinition"]
    is_each_way = definition["marketType"] == "EACH_WAY"
    assert row["winners"] == (None if is_each_way else definition["numberOfWinners"])
    assert row["complete"] == definition["complete"]
    assert row["status"] == ("finished" if book["status"] == "CLOSED" else "live" if book["inplay"] else "scheduled")
    assert not row["arbitrage"]
    ours = {runner["name"]: runner for runner in row["runners"]}
    quotes = {quote["subject"]: quote for quote in row.get("otherQuotes", [])}
    theirs = {runner["selectionId"]: runner for runner in book["runners"]}
    assert len(ours) == len(definition["runners"])
    for entry in definition["runners"]:
        name = entry.get("name", f"Runner {entry['id']}").strip()
        runner, quote = theirs[entry["id"]], quotes.get(name, {})
        assert ours[name]["status"] == STATUSES[entry["status"]]
        assert ours[name].get("factor") == pytest.approx(entry.get("adjustmentFactor"))
        assert ours[name].get("startingPrice") == pytest.approx(entry.get("bsp"), abs=1e-5)
        if entry["status"] != "ACTIVE":
            assert not quote
        elif has_offers:
            for side, key in ("back", "availableToBack"), ("lay", "availableToLay"):
                assert ladder(quote, side) == [(level["price"], level["size"]) for level in runner["ex"][key][:3]]
            if quote and (trades := runner["ex"]["tradedVolume"]):
                assert quote["depth"]["traded"]["yes"] == pytest.approx(sum(trade["size"] for trade in trades))
        else:
            assert quote.get("yesOdds") == (runner["lastPriceTraded"] or None)
        assert not quote or quote.get("suspended", False) == (book["status"] != "OPEN")


@needs_feeds
@pytest.mark.parametrize("name", RECORDED, ids=lambda name: name.split("/")[-1])
def test_a_recorded_race_equals_betfairlightweights_at_several_moments(name, home, monkeypatch):
    monkeypatch.setenv("TZ", "Asia/Kolkata")
    path = FEEDS.parent / name
    assert RECORDED[name] in [row["title"] for row in board(path)]

    stream = [message | {"id": 0} for message in messages(path) if "pt" in message]
    changes = [change for message in stream for market in message.get("mc", []) for change in market.get("rc", [])]
    has_offers = any(change.keys() & {"atb", "batb", "bdatb"} for change in changes)
    # Alone in a folder, so that no catalogue names its runners.
    (home / "plain").write_bytes(lines(*stream))
    moments = {stream[int(share * (len(stream) - 1))]["pt"] for share in (0, 0.2, 0.5, 0.8, 0.97, 1)}
    changed = [(market["id"], message["pt"]) for message in stream for market in message.get("mc", [])]
    latest = {moment: {market: time for market, time in changed if time <= moment} for moment in moments}
    theirs = {moment: {} for moment in moments}
    for books in betfair_peer.books(home / "plain"):
        for book in books:
            for moment in moments:
                if book["marketDefinition"] and book["publishTime"] == latest[moment].get(book["marketId"]):
                    theirs[moment][book["marketId"]] = json.dumps(book)
    for moment, books in theirs.items():
        rows = board("plain", "--at", datetime.fromtimestamp(moment / 1000, UTC).isoformat())
        assert books
        assert {row["matchID"] for row in rows} == books.keys()
        for row in rows:
            check(row, json.loads(books[row["matchID"]]), has_offers)


def test_a_catalogue_beside_a_race_names_its_runners(home):
    (home / "1.5").write_bytes(RACE.read_bytes())
    (home / "1.5.json").write_text(
        json.dumps({"marketId": "1.5", "runners": [{"selectionId": 1, "runnerName": "Owl"}]})
    )
    [row] = board("1.5", "--at", "2030-05-04T09:01:00Z")
    assert {runner["name"]: (runner["odds"], runner["status"]) for runner in row["runners"]} == {
        "Owl": (1.8, "active"),
        "Runner 2": (2.1, "active"),
        "Runner 3": (None, "removed"),
    }


@pytest.mark.parametrize("files", [(RACE, GAME), (GAME, RACE)])
def test_a_race_beside_a_game_is_left_out_and_named(files):
    result = run("print", "--format", "json", *files)
    assert [row["teamA"] for row in json.loads(result.stdout)] == ["Harbour City"]
    assert "WIN); --futures adds" in result.stderr


@needs_feeds
def test_a_recorded_both_teams_to_score_opens_alone():
    path = FEEDS / "betfair/football_btts_1.145405534.bz2"
    backs = {30246: {}, 110503: {}}
    for message in messages(path):
        for change in message["mc"][0].get("rc", []) if message["pt"] <= 1_532_274_300_000 else []:
            backs[change["id"]] |= dict(change.get("atb", []))
    yes, no = (max(price for price, size in offers.items() if size) for offers in backs.values())
    [row] = board(path, "--at", "2018-07-22T15:45:00Z")
    [quote] = row["otherQuotes"]
    assert (quote["stat"], quote["yesOdds"], quote["noOdds"]) == ("both teams to score", yes, no)


def test_draw_no_bet_opens_alone_as_the_spread_at_0(home):
    definition = {"marketType": "DRAW_NO_BET", "status": "OPEN", "eventId": "9", "eventName": "Owls v Foxes"}
    definition |= {"marketTime": "2030-05-04T10:00:00Z", "runners": [{"id": 1}, {"id": 2}]}
    offers = [{"id": 1, "atb": [[1.5, 90]]}, {"id": 2, "atb": [[2.8, 90]]}]
    market = {"id": "1.6", "marketDefinition": definition, "rc": offers}
    (home / "1.6").write_bytes(lines({"op": "mcm", "pt": 1_904_115_600_000, "mc": [market]}))
    [quote] = board("1.6")[0]["otherQuotes"]
    assert (quote["market"], quote["line"], quote["teamAOdds"], quote["teamBOdds"]) == ("spread", 0, 1.5, 2.8)
    assert "unusable" not in quote
