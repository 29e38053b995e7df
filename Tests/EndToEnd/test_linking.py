"""One row a game: files, recordings and saved choices."""

import json

import pytest
from support import FEEDS, FIXTURES, board, get, lines, needs_feeds, run, shows, until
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


def test_files_are_one_source_unless_link_is_typed(files):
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
    assert len(board("--link=false", "day.jsonl")) == 3
    assert [len(row.get("sources", [])) for row in board("day.jsonl")] == [2, 0]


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


@pytest.mark.parametrize(("case", "count"), [("marks", 6), ("club", 2)])
def test_reported_false_links_stay_apart(case, count):
    files = [FIXTURES / f"faults/{case}-{side}.jsonl" for side in "ab"]
    assert len(board("--link", *files)) == count
    assert json.loads(run("scan", "--link", "--format", "json", *files).stdout) == []


def are_linked(home, one, other):
    for name, (first, second, league) in zip("ab", (one, other), strict=True):
        (home / name).write_bytes(lines(game(1, first, second, league=league)))
    return len(board("--link", "a", "b")) == 1


@pytest.mark.parametrize(
    "mark",
    ["{} (Am)", "{} [x]", "{} (2)", "{}（Ｒ）", "{} (to qualify)", "Q3 {}", "{} - 1st Half", "{} F5", "{} Map 2"],
)
def test_a_mark_links_only_to_itself(home, mark):
    plain = ("Alder Rovers", "Birch", "E0")
    marked = (mark.format("Alder"), mark.format("Birch"), "E0")
    assert not are_linked(home, plain, marked)
    assert not are_linked(home, plain, (marked[0], "Birch", "E0"))
    assert are_linked(home, marked, (mark.format("Alder Rovers"), marked[1], "E0"))


@pytest.mark.parametrize(
    ("one", "other", "is_linked"),
    [
        (("Alder (NY)", "Birch", "NCAAB"), ("Alder Owls", "Birch Foxes", "NCAAB"), True),
        (("Alder (ENG)", "Birch (POR)", "UCL"), ("Alder", "Birch", "UCL"), True),
        (("Alder (G Cole)", "Birch (T Reed)", "KBO"), ("Alder", "Birch", "KBO"), True),
        (("Alder Rebounds", "Birch Rebounds", "NCAAB"), ("Alder", "Birch", "NCAAB"), False),
        (("Alder", "Birch", "Serie A"), ("Alder", "Birch", "Serie B"), False),
        (("Alder", "Birch", "EPL"), ("Alder", "Birch", "Premier League 2"), False),
        (("Alder", "Birch", "NBA"), ("Alder", "Birch", "NBA 2K"), False),
        (("Alder (RJ)", "Birch", "Brazil"), ("Alder RJ", "Birch", "Brazil"), True),
        (("Alder (W)", "Birch (W)", "Italy"), ("Alder Women", "Birch Women", "Italy"), True),
        (("(3) Elm State", "#14 Fir", "NCAAB"), ("Elm St. Owls", "Fir Herons", "NCAAB"), True),
        (("No. 3 Elm", "[14] Fir", "NCAAF"), ("#5 Elm", "Fir", "NCAAF"), True),
        (("#3 Elm State", "#14 Fir", "NCAAB"), ("#3 Alder", "#14 Birch", "NCAAB"), False),
        (("Berg A. (3)", "Holt C.", "ATP"), ("Berg A.", "Holt C.", "ATP"), True),
        (("Alder First Half", "Birch", "E0"), ("Alder Second Half", "Birch", "E0"), False),
        (("Alder", "Birch", "NBA - 1st Half"), ("Alder", "Birch", "NBA"), False),
        (("Alder", "Birch", "NBA - 1st Half"), ("Alder", "Birch", "NBA 1H"), True),
    ],
)
def test_which_marks_are_known(home, one, other, is_linked):
    assert are_linked(home, one, other) == is_linked


@pytest.mark.parametrize(
    ("one", "other", "by_both_names", "by_one_name"),
    [
        ("E1", "England Championship 2029/30", True, True),
        ("La Liga - Spain", "Spain Primera División", True, True),
        ("Peru Liga 1", "Peru", True, True),
        ("ENG.1", "English Premier League", True, False),
        ("Peru Copa Alder", "Peru Torneo Birch", True, False),
        ("E0", "England League One", False, False),
        ("Brazil Série A", "Brazil Serie B", False, False),
        ("Peru Liga 1", "Peru Liga 2", False, False),
        ("Premier League", "Premier League 2", False, False),
    ],
)
def test_divisions_of_one_country(home, one, other, by_both_names, by_one_name):
    assert are_linked(home, ("Alder", "Birch Vale", one), ("Alder", "Birch Vale", other)) == by_both_names
    for opponent in ("Cedar", "Birch Hill"):
        assert are_linked(home, ("Alder", "Birch Vale", one), ("Alder", opponent, other)) == by_one_name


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
    terminal = dashboard("mlb", "--layout", "table", "--interval", 0.3, *flags(venues), columns=160)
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
