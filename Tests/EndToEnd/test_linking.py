"""One row a game: files, recordings and saved choices."""

import json

import pytest
from support import FEEDS, board, lines, needs_feeds, run, shows, until



def game(number, home, away, **more):
    return {"matchID": number, "teamA": home, "teamB": away, "startTime": "2030-05-04T19:00:00Z", **more}


def price(number, book, home, away):
    return {"matchID": number, "bookmaker": book, "teamAOdds": home, "teamBOdds": away}


@pytest.fixture
def files(home):
    (home / "a.jsonl").write_bytes(lines(game("a1", "Alder Owls", "Birch Foxes"), price("a1", "north", 2.1, 1.8)))
    (home / "b.jsonl").write_bytes(lines(game("b118", "Birch", "Alder"), game("b2", "Cedar", "Dale")))
    (home / "b-odds.jsonl").write_bytes(lines(price("b118", "south", 2.1, 1.8)))
    return ["a.jsonl", "b.jsonl", "b-odds.jsonl"]


def test_files_keep_their_released_rows_unless_link_is_typed(files):
    assert [row["matchID"] for row in board(*files)] == ["a1", "b118", "b2"]
    row, other = board("--link", *files)
    assert (row["matchID"], row["teamAOdds"], row["teamBOdds"], other["matchID"]) == ("a1", 2.1, 2.1, "2:b2")
    assert row["sources"] == [
        {"source": "a.jsonl", "matchID": "a1", "swapped": False},
        {"source": "b.jsonl +1", "matchID": "b118", "swapped": True},
    ]
    assert {quote["bookmaker"]: quote["source"] for quote in row["quotes"]} == {"north": "a.jsonl", "south": "b.jsonl +1"}
    assert len(board("--link", "--filter", "is:linked", *files)) == 1


def test_watch_alerts_across_sources_and_its_recording_keeps_the_links(files):
    alerts = run("watch", "--link", "--alert", "is:arb", "--record", "day.jsonl", *files).stdout.splitlines()
    assert [json.loads(alert)["teamA"] for alert in alerts] == ["Alder Owls"]
    assert len(board("day.jsonl")) == 3
    assert [len(row.get("sources", [])) for row in board("--link", "day.jsonl")] == [2, 0]


def test_a_relay_serves_linked_rows(files, serve):
    relay = serve("--link", *files)
    until(lambda: len(board(relay.url)) == 2)
    assert board(relay.url)[0]["teamBOdds"] == 2.1


def test_a_split_is_remembered_and_a_join_undoes_it(files, dashboard, home):
    terminal = dashboard("--link", *files)
    shows(terminal, "Alder Owls", "ARB")
    terminal.press("U\r")
    shows(terminal, "All 3")
    assert len(board("--link", *files)) == 3
    terminal.press("gJ")
    shows(terminal, "Birch", "Alder", "2.10", "1.80")
    terminal.press("jJ")
    shows(terminal, "Alder Owls = Alder")
    terminal.press("\r")
    shows(terminal, "All 2")
    assert board("--link", *files)[0]["teamBOdds"] == 2.1


def test_a_star_saved_for_files_as_one_source_still_holds(files, home):
    (home / "state/oddstop").mkdir(parents=True)
    saved = {"version": 1, "stars": [{"source": "a.jsonl +2", "matchID": "b118"}], "alerts": []}
    (home / "state/oddstop/state.json").write_text(json.dumps(saved))
    assert [row["matchID"] for row in board("--link", "--filter", "is:starred", *files)] == ["a1"]


def test_an_unknown_league_suggests_the_right_one():
    result = run("print", "nbaa", "--base-url", "http://127.0.0.1:1", "--stream-url", "ws://127.0.0.1:1")
    assert result.returncode == 2 and "did you mean nba?" in result.stderr


@needs_feeds
def test_kalshis_ladders_stand_beside_the_sportsbooks():
    rows = board("--link", *sorted((FEEDS / "same-day/mlb-2026-08-20").iterdir()))
    linked = [row for row in rows if "sources" in row]
    assert len(linked) >= 10
    for row in linked:
        quotes = [quote for quote in row["quotes"] + row["otherQuotes"] if quote.get("market") == "spread"]
        books = {quote["line"]: quote["teamAOdds"] for quote in quotes if quote["bookmaker"].lower() != "kalshi"}
        kalshi = {quote["line"]: quote["teamAOdds"] for quote in quotes if quote["bookmaker"].lower() == "kalshi"}
        assert all(abs(1 / books[line] - 1 / kalshi[line]) < 0.15 for line in books.keys() & kalshi.keys())
