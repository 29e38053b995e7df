"""Several leagues at once, at every venue."""

import json
from itertools import pairwise

import pytest
from support import board, run, shows, until
from venues import GAMES, OTHER_GAMES, flags, iso, start_all

FOUR = ("nba", "nfl", "nhl", "epl")
EVERY = (*FOUR, "mlb", "wnba", "ncaaf", "ncaab", "ncaaw", "mls", "laliga", "bundesliga", "seriea", "ligue1")
EVERY += ("ucl", "uel", "atp", "wta")


@pytest.fixture
def venues(stack):
    venues = start_all(stack)
    for venue in venues.values():
        venue.games = GAMES + OTHER_GAMES
    return venues


def assert_one_row_a_game_with_ladders(rows, games, venues):
    assert len(rows) == len(games)
    for game in games:
        sources = {f"{name}:{game.league.name}" for name in venues}
        [row] = [
            row
            for row in rows
            if row["startTime"] == iso(game.start) and {entry["source"] for entry in row.get("sources", [])} == sources
        ]
        assert game.home.nickname in row["teamA"]
        assert row["arbitrage"] == []
        for venue in venues.values():
            quotes = [quote for quote in row["quotes"] + row["otherQuotes"] if quote["bookmaker"] == venue.book]
            [winner, *lines] = [quote for quote in quotes if "period" not in quote and "subject" not in quote]
            assert 1 / winner["teamAOdds"] == pytest.approx(game.chance + 0.01, abs=0.005)
            assert bool(winner.get("drawOdds")) == game.league.is_soccer
            ladders = [-1.5, 8.5] if venue.name == "espn" else [-1.5, 1.5, 7.5, 8.5, 9.5]
            assert sorted(quote["line"] for quote in lines) == ladders


def test_four_leagues_give_one_row_a_game_with_ladders(venues):
    result = run("print", "--format", "json", *FOUR, *flags(venues))
    [notice] = result.stderr.splitlines()
    assert result.returncode == 0
    assert "prices are now kept" in notice
    rows = json.loads(result.stdout)
    assert_one_row_a_game_with_ladders(rows, OTHER_GAMES, venues)
    side_bets = {
        (row["league"], quote["bookmaker"], quote.get("period") or quote["stat"], quote["line"])
        for row in rows
        for quote in row["otherQuotes"]
        if "period" in quote or "subject" in quote
    }
    assert side_bets == {
        ("NBA", "polymarket", "1st half", -2.5),
        ("NBA", "polymarket", "points", 27.5),
        ("NFL", "polymarket", "receiving yards", 60.5),
        ("NHL", "gemini", "regulation", 8.5),
    }


def test_the_dashboard_shows_them_with_no_false_arbitrage(venues, dashboard):
    terminal = dashboard(*FOUR, *flags(venues), columns=160)
    shows(terminal, "All 12", "6 of 6 venues live")
    assert not any("ARB" in row for _, rows in terminal.history() for row in rows)


def test_every_league_opens_within_each_venues_limits(venues):
    result = run("print", "--format", "json", *EVERY, *flags(venues))
    assert result.returncode == 0
    assert "without" not in result.stderr
    assert_one_row_a_game_with_ladders(json.loads(result.stdout), GAMES + OTHER_GAMES, venues)
    # A busy machine can bunch two requests on their way, so the rate is taken over several.
    for name, per_second in {"kalshi": 4, "polymarket-us": 20, "gemini": 2, "matchbook": 700 / 60}.items():
        times = venues[name].times
        assert len(times) > 5
        assert (len(times) - 2) / (times[-1] - times[0]) <= per_second, name
    # One league's requests stay together.
    asked = [request.query["series_ticker"] for request in venues["kalshi"].requests]
    assert sum(a.removesuffix("GAME") == b.removesuffix("SPREAD") for a, b in pairwise(asked)) >= 8


def test_games_link_however_late_their_sources_come(venues):
    others = [f"{name}:{league}" for name in ("espn", "polymarket", "polymarket-us", "kalshi") for league in EVERY[1:]]
    for venue in venues.values():
        venue.games = OTHER_GAMES[:3]
    rows = board(*others, "nba", *flags(venues))
    assert_one_row_a_game_with_ladders(rows, OTHER_GAMES[:3], venues)


@pytest.mark.parametrize("name, status", [("kalshi", 429), ("matchbook", 429), ("gemini", 429), ("espn", 403)])
def test_a_venue_that_refuses_one_league_is_not_asked_for_the_rest_and_costs_no_other(venues, name, status):
    refusing = venues[name]
    refusing.status = status
    result = run("print", "--format", "json", *FOUR, *flags(venues))
    assert result.returncode == 0
    assert result.stderr.count(f"HTTP {status}") == len(FOUR)
    assert len(refusing.requests) < len(FOUR)
    del venues[name]
    assert_one_row_a_game_with_ladders(json.loads(result.stdout), OTHER_GAMES, venues)


def test_a_venue_that_loses_its_ladders_is_reported_once(venues, start):
    venue = venues["polymarket-us"]
    child = start("watch", "nba", *flags(venues), "--interval", "polymarket-us=0.1")
    until(lambda: len(venue.requests) > 3)
    assert "no spread" not in child.log()
    venue.heeds_types = False
    until(lambda: "polymarket-us:nba: no spread or total prices" in child.log())
    asked = len(venue.requests)
    until(lambda: len(venue.requests) > asked + 6)
    assert child.log().count("no spread or total prices") == 1


def test_gemini_is_asked_by_sport_and_type(venues):
    board("gemini:ncaab", *flags(venues))
    query = venues["gemini"].requests[0].query
    assert (query["sport"], query.getall("sports_market_type")) == ("basketball", ["moneyline", "spread", "total"])
    assert "ncaab=NCAAM" in run("sources").stdout.split("gemini (")[1].split("matchbook (")[0]
