"""Kalshi, Polymarket US, Gemini and Matchbook: against their stand-ins, and on their recorded replies."""

import json
import time
from dataclasses import replace
from datetime import datetime, timedelta

import pytest
from support import FEEDS, board, get, needs_feeds, run, until
from venues import GAMES, MLB, ask, flags, iso, start_all

POLLED = ["kalshi", "polymarket-us", "gemini", "matchbook"]


@pytest.fixture
def venues(stack):
    return start_all(stack)


@pytest.fixture(params=POLLED)
def venue(request, venues):
    """With `source`, the words that name its MLB games and poll them quickly."""
    venue = venues[request.param]
    venue.source = (f"{venue.name}:mlb", *flags(venues), "--interval", "0.1")
    return venue


@pytest.fixture
def complaint(start):
    """The first thing that `watch` has to say against a source."""

    def complaint(*source, words):
        child = start("watch", *source)
        until(lambda: words in child.log())
        return child.log()

    return complaint


def assert_lists_every_game(rows):
    assert [row["startTime"] for row in rows] == [iso(game.start) for game in GAMES]
    for row, game in zip(rows, GAMES, strict=True):
        assert row["teamA"] in (game.home.name, game.home.short, game.home.nickname)
        assert row["teamB"] in (game.away.name, game.away.short, game.away.nickname)
        assert row["teamAOdds"] == pytest.approx(1 / ask(game.chance), abs=0.01)
        assert row["teamBOdds"] == pytest.approx(1 / ask(1 - game.chance), abs=0.01)
        assert [quote.get("line") for quote in row["quotes"]] == [None, -1.5, 8.5]


@pytest.mark.parametrize("is_paged", [False, True])
def test_every_game_comes_with_its_ladders(venue, is_paged):
    venue.is_paged = is_paged
    rows = board(*venue.source)
    assert_lists_every_game(rows)
    for row in rows:
        assert (row["league"], row["sport"], row["status"]) == ("MLB", "baseball", "scheduled")
        assert sorted(quote["line"] for quote in row["otherQuotes"]) == [1.5, 7.5, 9.5]
        assert {quote["bookmaker"] for quote in row["quotes"]} == {venue.book}
    assert venue.requests[0].headers["User-Agent"].startswith("oddstop/")


@pytest.mark.parametrize("name", ["espn", "polymarket"])
def test_the_other_stand_ins_serve_the_same_games(venues, name):
    venues[name].is_paged = True
    assert_lists_every_game(board(f"{name}:mlb", *flags(venues)))


def test_exchanges_give_sizes_and_lay_prices(venues):
    kalshi, matchbook = (board(f"{name}:mlb", *flags(venues))[0]["quotes"][0] for name in ("kalshi", "matchbook"))
    assert (kalshi["teamASize"], kalshi["currency"], kalshi["contractFee"]) == (610, "USD", 0.07)
    assert (matchbook["teamASize"], matchbook["teamALay"]) == (250, pytest.approx(1 / 0.59, abs=1e-4))
    asked = venues["matchbook"].requests[0].query
    assert (asked["sport-ids"], asked["exchange-type"], asked["currency"]) == ("3", "back-lay", "USD")


def test_a_league_out_of_season_is_empty(venue):
    venue.games = []
    assert board(*venue.source) == []


@pytest.mark.parametrize(
    "body, words",
    [
        ("<html>", "is not JSON"),
        ("[]", "sent no list of events"),
        ('{"items":[{"id":1}]}', "sent no list of events"),
        ('{"events":[{"x":1}],"data":[{"x":1}]}', "could be read: a record: it has no"),
    ],
)
def test_a_reply_that_is_not_understood_is_an_error(venue, complaint, body, words):
    venue.body = body
    complaint(*venue.source, words=words)


def test_games_whose_markets_are_all_unknown_are_no_empty_league(venues, complaint):
    venues["gemini"].body = json.dumps({"data": [{"ticker": "MLB-3005041900-OWL-FOX-NEW", "contracts": []}]})
    complaint("gemini:mlb", *flags(venues), words="Gemini sent only 1 market of a kind")


def test_half_a_list_is_no_board(venue):
    venue.is_paged, venue.later_status = True, 500
    result = run("print", *venue.source)
    assert (result.returncode, result.stdout) == (1, "")
    assert "HTTP 500" in result.stderr


def test_a_list_without_end_is_given_up_and_its_cursor_stays_text(venues, complaint):
    kalshi = venues["kalshi"]
    kalshi.body = json.dumps({"events": [], "cursor": "a&status=closed#/../"})
    complaint("kalshi:mlb", *flags(venues), "--interval", "0.1", words="over 25 pages")
    assert kalshi.requests[1].query["cursor"] == "a&status=closed#/../"
    assert kalshi.requests[1].query.getall("status") == ["open"]


def test_retry_after_is_heeded(venue, start):
    venue.status, venue.headers = 429, {"Retry-After": "2"}
    began = time.monotonic()
    start("watch", *venue.source)
    until(lambda: len(venue.requests) >= 3)
    assert time.monotonic() - began >= 4


def test_a_429_without_a_time_is_not_tried_again_at_once(venue, venues):
    venue.status = 429
    assert "HTTP 429" in run("print", f"{venue.name}:mlb", *flags(venues)).stderr
    assert len(venue.requests) == 1


def test_the_board_follows_a_venue_that_fails_and_returns(venue, serve):
    server = serve(*venue.source)

    def listed():
        status, matches = get(server.url + "/matches")
        return status == 200 and len(matches)

    until(lambda: listed() == len(GAMES))
    venue.status = 503
    until(lambda: "HTTP 503" in server.log())
    venue.games, venue.status = GAMES[:2], 200
    until(lambda: listed() == 2)


@pytest.mark.parametrize("name", ["kalshi", "gemini"])
def test_without_a_flag_for_it_a_game_is_in_play_from_its_start(venues, name):
    venues[name].games = [replace(GAMES[0], start=GAMES[0].start - timedelta(days=3))]
    assert board(f"{name}:mlb", *flags(venues))[0]["status"] == "live"


def test_a_league_that_a_venue_lacks_is_an_error(venue, venues):
    result = run("print", f"{venue.name}:curling", *flags(venues))
    assert result.returncode == 1
    assert "lists no game under" in result.stderr


def test_a_league_that_a_venue_is_known_to_lack_is_not_asked_for(venues):
    assert "Gemini does not cover ATP" in run("print", "gemini:atp", *flags(venues)).stderr
    assert not venues["gemini"].requests


def test_games_of_another_league_are_not_passed_off_as_this_one(venue, venues, complaint):
    query = {"series_ticker": "KXMLBGAME", "tagSlug": "mlb", "tag-url-names": MLB.tag}
    query |= {"limit": 50, "per-page": 50, "offset": 0, "sportsMarketTypes": "baseball_team_full_game_winner"}
    address = f"{venue.url}{venue.path}?" + "&".join(f"{k}={v}" for k, v in query.items())
    venue.body = json.dumps(get(address, {"Accept": "application/json"})[1])
    words = "other than a game of NBA" if venue.name == "gemini" else "it is no game of NBA"
    complaint(f"{venue.name}:nba", *flags(venues), words=words)


@needs_feeds
@pytest.mark.parametrize(
    "pattern, games, quotes",
    [
        ("kalshi/events_sports*", 24, 152),
        ("kalshi/events_tennis*", 1, 1),
        ("kalshi/events_nba*", 1, 0),
        ("kalshi/markets_nba*", 1, 1),
        ("kalshi/markets_settled*", 22, 1),
        ("same-day/mlb*/kalshi*", 12, 203),
        ("same-day/nba*/kalshi*", 27, 0),
        ("polymarket-us/events*", 3, 7),
        ("gemini/event_*", 1, 5),
        ("matchbook/events_epl*", 2, 7),
        ("matchbook/events_nba*", 2, 0),
        ("matchbook/events_tennis*", 1, 1),
    ],
)
def test_recorded_replies_open_as_files(pattern, games, quotes):
    result = run("print", "--format", "json", *FEEDS.glob(pattern))
    rows = json.loads(result.stdout)
    found = [quote for row in rows for quote in row["quotes"] + row.get("otherQuotes", [])]
    assert (len(rows), len(found)) == (games, quotes)
    assert "record" not in result.stderr
    assert all(quote["polled"] for quote in found)
    assert not any(row["arbitrage"] for row in rows)


@needs_feeds
def test_kalshis_recorded_games_have_the_sportsbooks_sides_and_starts():
    folder = FEEDS / "same-day/mlb-2026-08-20"
    books = board(folder / "oddsapi_odds.json")
    for row in board(*folder.glob("kalshi*")):
        start = datetime.fromisoformat(row["startTime"])
        near = [game for game in books if abs(datetime.fromisoformat(game["startTime"]) - start) < timedelta(minutes=5)]
        assert any(
            all(game[side][:7] == row[side][:7] or game[side].startswith(row[side]) for side in ("teamA", "teamB"))
            for game in near
        )


@needs_feeds
@pytest.mark.parametrize(
    "pattern, words",
    [
        ("kalshi/series*", "a Kalshi series"),
        ("kalshi/milestones*", "Kalshi's milestones"),
        ("kalshi/live_data*", "Kalshi's live scores"),
        ("kalshi/structured*", "Kalshi's list of teams"),
        ("kalshi/ws*", "messages of Kalshi's socket"),
        ("polymarket-us/book*", "an order book of Polymarket US"),
        ("polymarket-us/error*", "an error from Polymarket US"),
        ("gemini/book*", "an order book of Gemini's"),
        ("gemini/error*", "an error from Gemini"),
        ("gemini/events_list*", "1 Gemini listing other than a game"),
        ("gemini/ws*", "messages of Gemini's socket"),
        ("matchbook/error*", "an error from Matchbook"),
    ],
)
def test_a_recorded_reply_without_games_says_what_it_is(pattern, words):
    result = run("print", *FEEDS.glob(pattern))
    assert result.returncode == 1
    assert f"holds only {words}" in result.stderr
