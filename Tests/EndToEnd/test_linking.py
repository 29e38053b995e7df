"""One row a game: files, recordings and saved choices."""

import json

import pytest
from support import FEEDS, board, get, lines, needs_feeds, run, shows, until
from venues import GAMES, flags, start_all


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
    assert {quote["bookmaker"]: quote["source"] for quote in row["quotes"]} == {
        "north": "a.jsonl",
        "south": "b.jsonl +1",
    }
    assert len(board("--link", "--filter", "is:linked", *files)) == 1


def test_watch_alerts_across_sources_and_its_recording_keeps_the_links(files):
    alerts = run("watch", "--link", "--alert", "is:arb", "--record", "day.jsonl", *files).stdout.splitlines()
    assert [json.loads(alert)["teamA"] for alert in alerts] == ["Alder Owls"]
    assert len(board("day.jsonl")) == 3
    assert [len(row.get("sources", [])) for row in board("--link", "day.jsonl")] == [2, 0]


def test_a_relay_serves_linked_rows(files, serve):
    relay = serve("--link", *files)
    until(lambda: get(relay.url + "/odds")[0] == 200)
    until(lambda: len(board(relay.url)) == 2)
    assert {row["matchID"]: row["teamBOdds"] for row in board(relay.url)} == {"a1": 2.1, "2:b2": None}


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
    assert result.returncode == 2
    assert "did you mean nba?" in result.stderr


def test_a_bare_date_meets_a_time_on_that_day(home, monkeypatch):
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    (home / "a.jsonl").write_bytes(lines(game(1, "Alder", "Birch", league="MLB", startTime="2030-05-04")))
    days = [game(day, "Alder", "Birch", league="MLB", startTime=f"2030-05-0{day}T23:00:00Z") for day in (3, 4, 5)]
    (home / "b.jsonl").write_bytes(lines(*days))
    linked = [row["sources"][1]["matchID"] for row in board("--link", "a.jsonl", "b.jsonl") if "sources" in row]
    assert linked == [4]


def assert_one_true_row_a_game(rows, sources):
    assert len(rows) == len(GAMES)
    for row, true in zip(rows, GAMES, strict=True):
        assert {entry["source"] for entry in row["sources"]} == {f"{name}:mlb" for name in sources}
        assert true.home.nickname in row["teamA"]
        assert row["arbitrage"] == []
        winners = [quote for quote in row["quotes"] if "market" not in quote]
        assert len(winners) == len(sources)
        assert all(abs(1 / quote["teamAOdds"] - true.chance) < 0.03 for quote in winners)


def test_a_league_is_one_row_a_game_whichever_venue_is_missing(stack):
    venues = start_all(stack)
    for venue in venues.values():
        venue.is_paged = True
    assert_one_true_row_a_game(board("mlb", "--no-cache", "--interval", 0.1, *flags(venues)), venues)
    for name, venue in venues.items():
        for switch, value in [("status", 500), ("body", '{"events":[{"odd":1}],"data":[{"odd":1}]}'), ("games", [])]:
            usual = getattr(venue, switch)
            setattr(venue, switch, value)
            result = run("print", "mlb", "--format", "json", "--no-cache", "--interval", 0.1, *flags(venues))
            assert result.returncode == 0
            assert (f"without {name}:mlb" in result.stderr) == (switch != "games")
            rows = json.loads(result.stdout)
            assert_one_true_row_a_game(rows, venues.keys() - {name})
            setattr(venue, switch, usual)
    for venue in venues.values():
        venue.status = 404
    assert run("print", "mlb", "--no-cache", "--interval", 0.1, *flags(venues)).returncode == 1


def test_the_screen_stays_right_while_each_venue_fails_and_returns(stack, dashboard):
    venues = start_all(stack)
    terminal = dashboard("mlb", "--interval", 0.3, *flags(venues), columns=160)
    shows(terminal, "All 5", "6 of 6 venues live")
    for name, venue in venues.items():
        venue.status = 500
        terminal.press("r")
        shows(terminal, "All 5", "5 of 6 venues live")
        shows(terminal, "Foxley Foxes", "5/6")
        shows(terminal, f"no {name}")
        venue.status = 200
        until(lambda: terminal.press("r") or terminal.wait_for("All 5", "6 of 6 venues live", seconds=2))
    assert not any("ARB" in row for _, rows in terminal.history() for row in rows)


@needs_feeds
def test_kalshis_ladders_stand_beside_the_sportsbooks():
    rows = board("--link", *sorted((FEEDS / "same-day/mlb-2026-08-20").iterdir()))
    linked = [row for row in rows if "sources" in row]
    assert len(linked) >= 10
    gaps = []
    for row in linked:
        quotes = [quote for quote in row["quotes"] + row["otherQuotes"] if quote.get("market") == "spread"]
        books = {quote["line"]: quote["teamAOdds"] for quote in quotes if quote["bookmaker"].lower() != "kalshi"}
        kalshi = {quote["line"]: quote["teamAOdds"] for quote in quotes if quote["bookmaker"].lower() == "kalshi"}
        gaps += [abs(1 / books[line] - 1 / kalshi[line]) for line in books.keys() & kalshi.keys()]
    assert len(gaps) >= 5
    assert max(gaps) < 0.15
