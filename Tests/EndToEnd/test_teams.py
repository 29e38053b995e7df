"""The teams of the major leagues: their full names, their links, and what was saved under their short ones."""

import json
import sqlite3
from contextlib import closing

import pytest
from support import FEEDS, board, lines, needs_feeds, run, shows


def listing(home, name, title, league, *more, **fields):
    first, second = title.split(" v ")
    game = {"matchID": 1, "teamA": first, "teamB": second, "startTime": "2030-05-04T19:00:00Z", "league": league}
    (home / name).write_bytes(lines(game | fields, *more))
    return name


def price(book, first, second):
    return {"matchID": 1, "bookmaker": book, "teamAOdds": first, "teamBOdds": second}


def titles(rows):
    return [f"{row['teamA']} v {row['teamB']}" for row in rows]


def save(home, name, **contents):
    (home / "state/oddstop").mkdir(parents=True)
    (home / "state/oddstop" / name).write_text(json.dumps({"version": 1, **contents}))


@pytest.mark.parametrize(
    ("league", "given", "shown"),
    [
        ("MLB", "New York M v Chicago C", "New York Mets v Chicago Cubs"),
        ("baseball_mlb", "A's v Chicago WS", "Athletics v Chicago White Sox"),
        ("Major League Baseball", "St Louis v NYY", "St. Louis Cardinals v New York Yankees"),
        ("MLB", "New York v Los Angeles", "New York v Los Angeles"),
        ("MLB", "Chicago v Oakland Athletics", "Chicago v Oakland Athletics"),
        ("NBA 2030", "Los Angeles L v New York", "Los Angeles Lakers v New York Knicks"),
        ("KXNBAGAME", "Los Angeles v 76ers", "Los Angeles v Philadelphia 76ers"),
        ("WNBA", "Los Angeles v Golden State", "Los Angeles Sparks v Golden State Valkyries"),
        ("NFL Preseason", "NY Jets v Giants", "New York Jets v New York Giants"),
        ("NHL", "Montréal v Rangers", "Montreal Canadiens v New York Rangers"),
        *((league, "Boston v Chicago", "Boston v Chicago") for league in (None, "MLS", "NBA G League", "NBA 2K")),
    ],
)
def test_a_row_has_full_names_only_where_its_league_tells_them(home, league, given, shown):
    assert titles(board(listing(home, "a", given, league))) == [shown]


def test_a_league_of_another_sport_is_not_the_one_of_that_name(home):
    assert titles(board(listing(home, "a", "Boston v Chicago", "NFL", sport="futsal"))) == ["Boston v Chicago"]


@pytest.mark.parametrize(
    ("one", "other", "swapped"),
    [
        (("Boston v Chicago", "NBA"), ("Bulls v Celtics", "NBA"), [False, True]),
        (("GSW v LAC", "basketball_nba"), ("Warriors v Los Angeles C", "NBA"), [False, False]),
        (("A's v New York M", "MLB"), ("Athletics v Mets", "MLB"), [False, False]),
        (("Boston v Chicago", None), ("Boston v Chicago", "NBA"), [False, False]),
        (("Boston v Chicago", None), ("Celtics v Bulls", "NBA"), []),
        (("Boston v Chicago", "City Basketball"), ("Celtics v Bulls", "NBA"), []),
        (("Boston v Chicago", "NHL"), ("Celtics v Bulls", "NBA"), []),
        (("Boston v Chicago", "MLB"), ("Red Sox v Cubs", "MLB"), []),
        (("Boston v New York M", "MLB"), ("Red Sox v Yankees", "MLB"), []),
        (("Boston (1H) v Chicago (1H)", "NBA"), ("Celtics v Bulls", "NBA"), []),
    ],
)
def test_cities_meet_nicknames_only_within_their_league(home, one, other, swapped):
    rows = board("--link", listing(home, "a", *one), listing(home, "b", *other))
    assert [source["swapped"] for source in rows[0].get("sources", [])] == swapped


def test_scan_and_the_dashboard_show_the_full_names(home, dashboard):
    files = (
        listing(home, "a", "New York M v Chicago C", "MLB", price("north", 2.2, 1.7)),
        listing(home, "b", "Cubs v Mets", "MLB", price("south", 2.2, 1.7)),
    )
    assert "New York Mets v Chicago Cubs" in run("scan", "--link", *files).stdout
    shows(dashboard("--link", *files, columns=160), "New York Mets", "Chicago Cubs", "ARB")


def test_a_star_an_alert_and_a_filter_under_short_names_still_hold(home):
    path = listing(home, "a", "Chicago WS v A's", "MLB", price("north", 2.6, 1.5))
    saved = {"source": "a", "matchID": 1}
    alert = {"market": "moneyline", "line": 0, "outcome": "teamB", "price": 2.5, "teams": ["A's", "Chicago WS"]}
    save(home, "state.json", stars=[saved], alerts=[saved | alert])
    assert len(board(path, "--filter", "is:starred")) == 1
    assert len(board(path, "--filter", '"Chicago WS"')) == 1
    assert "Chicago White Sox 2.60" in json.loads(run("watch", path).stdout)["text"]


@pytest.mark.parametrize(("verdict", "start", "count"), [("apart", "19:00", 2), ("swapped", "23:30", 1)])
def test_a_split_or_a_join_under_short_names_still_holds(home, verdict, start, count):
    listing(home, "a", "Chicago WS v A's", "MLB")
    listing(home, "b", "ATH v CWS", "MLB", startTime=f"2030-05-04T{start}:00Z")
    ends = {"first": {"source": "a", "matchID": 1}, "second": {"source": "b", "matchID": 1}}
    teams = {"firstTeams": ["Chicago WS", "A's"], "secondTeams": ["ATH", "CWS"]}
    assert len(board("--link", "a", "b")) != count
    save(home, "choices.json", links=[ends | teams | {"verdict": verdict}])
    assert len(board("--link", "a", "b")) == count


@pytest.mark.parametrize(("name", "title"), [("a", "A's v Chicago WS"), ("b", "Athletics v White Sox")])
def test_a_bet_under_short_names_is_settled(home, name, title):
    listing(home, "a", "Chicago WS v A's", "MLB", price("north", 2.6, 1.5))
    added = run("ledger", "add", "a", "--outcome", "Chicago WS", "--book", "north", "--price", "2.6", "--stake", 10)
    assert added.returncode == 0, added.stderr
    with closing(sqlite3.connect(home / "data/oddstop/ledger.sqlite")) as database, database:
        database.execute("UPDATE legs SET team_a = ?, team_b = ?", ("Chicago WS", "A's"))
    listing(home, name, title, "MLB", status="finished", score="2-5")
    [bet] = json.loads(run("ledger", name, "--format", "json").stdout)
    assert (bet["result"], bet["profit"]) == ("won", 16)


@needs_feeds
def test_kalshis_cities_meet_polymarkets_nicknames():
    rows = board("--link", *sorted((FEEDS / "same-day/nba-2026-01-09").iterdir()))
    assert len([row for row in rows if "sources" in row]) == 18
