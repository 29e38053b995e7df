"""Each book's changes: from saved polls, from recordings, and as oddstop keeps them for live sources."""

import csv
import gzip
import json
import os
import resource
import sqlite3
import time
from collections import defaultdict
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

import pytest
from support import FEEDS, FIXTURES, board, lines, match, quote, run, shows, until, wait
from test_oddsapi import Service

POLLS = FEEDS.parent / "samples/polls"
needs_polls = pytest.mark.skipif(not POLLS.is_dir(), reason="there are no polls in ../shared/samples")
MARKETS = {"h2h": "moneyline", "spreads": "spread", "totals": "total"}


def stored():
    return Path(os.environ["XDG_DATA_HOME"], "oddstop/history.sqlite")


def ask(query):
    with closing(sqlite3.connect(f"file:{stored()}?mode=rw", uri=True, timeout=30)) as database:
        return database.execute(query).fetchall()


def kept_prices():
    """Those of the first match so far, while an oddstop may still be making the file."""
    with suppress(sqlite3.OperationalError):
        return [price for (price,) in ask("SELECT odds_a FROM changes WHERE team_a = 'Home1.' ORDER BY seen")]


def history(*args):
    result = run("history", "--format", "json", *args)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def decimal(price):
    return round(price if 1 < price < 100 else 1 + price / 100 if price > 0 else 1 - 100 / price, 5)


def read_by_hand(paths):
    """Each book's changes in each market, by game: its time and offer, with None where it took a price down."""
    changes = defaultdict(list)
    for path in paths:
        games, present = json.loads(gzip.decompress(path.read_bytes())), set()
        for game in games:
            for book in game["bookmakers"]:
                for market in (market for market in book["markets"] if market["key"] in MARKETS):
                    sides = {side["name"]: side for side in market["outcomes"]}
                    first, second = ("Over", "Under") if "Over" in sides else (game["home_team"], game["away_team"])
                    prices = [decimal(sides[name]["price"]) for name in (first, "Draw", second) if name in sides]
                    key, offer = (game["id"], book["key"], MARKETS[market["key"]]), (sides[first].get("point"), prices)
                    if min(prices) <= 1:
                        continue
                    present.add(key)
                    if not changes[key] or changes[key][-1] is None or changes[key][-1][1] != offer:
                        changes[key].append((market["last_update"], offer))
        for key in changes.keys() - present:
            if games and changes[key][-1] is not None:
                changes[key].append(None)
    return changes


def by_series(rows):
    changes = defaultdict(list)
    for row in rows:
        keys = ("teamAOdds", "overOdds", "drawOdds", "teamBOdds", "underOdds")
        prices = [pytest.approx(row[key], abs=2e-5) for key in keys if row.get(key)]
        key = row["matchID"], row["bookmaker"], row.get("market", "moneyline")
        changes[key].append((row["time"], (row.get("line"), prices)) if prices else None)
    return changes


@needs_polls
@pytest.mark.parametrize(
    "pattern", ["nfl/2025101[0-6]*", "ncaaf/2025102[0-6]*", "mlb/2026071[7-9]*", "worldcup/2026061*"]
)
def test_a_week_of_real_polls_equals_an_independent_reading(pattern):
    paths = sorted(POLLS.glob(pattern))
    rows = history(*paths)
    assert len(rows) > 1000
    assert by_series(rows) == read_by_hand(paths)
    times = [datetime.fromisoformat(row["time"]) for row in rows]
    assert times == sorted(times)


@needs_polls
def test_the_changes_read_back_as_the_same_feed(home):
    paths = sorted(POLLS.glob("nfl/2025101[01]*"))
    rows = history(*paths)
    (home / "changes.json").write_text(json.dumps(rows))
    assert by_series(history("changes.json")) == by_series(rows)


@needs_polls
@pytest.mark.parametrize("is_recorded", [False, True])
def test_saved_polls_and_their_recording_chart_a_spread_over_days(dashboard, is_recorded):
    sources = sorted(POLLS.glob("nfl/202510[23]*"))
    if is_recorded:
        assert run("watch", *sources, "--record", "week.jsonl").returncode == 0
        sources = ["week.jsonl", "--at", "2025-11-01T00:00:00Z"]
    terminal = dashboard(*sources, "--filter", "bills chiefs", "--market", "spread", "--odds", "american")
    shows(terminal, "Bills")
    terminal.press("h")
    for words in ("History of the Buffalo Bills spread", "└ Tue 21 Oct 20:25", "+1.5 ┤", "fair", "last move led by"):
        shows(terminal, words)


def test_a_filter_picks_games_books_markets_and_players(home):
    prop = {"market": "total", "subject": "Ann Ray", "stat": "points", "line": 20.5, "overOdds": 1.9, "underOdds": 1.9}
    quotes = [quote(1, 2.5, bookmaker="north"), quote(2, 2.6, bookmaker="=south"), {"matchID": 1, **prop}]
    timed = [record | {"time": 1_700_000_000 + second} for second, record in enumerate(quotes)]
    (home / "feed.jsonl").write_bytes(lines(match(1), match(2), *timed))
    for text, seconds in {"home1": "02", "book:south": "1", "ray": "2", "market:moneyline": "01", "id:2": "1"}.items():
        assert "".join(row["time"][-2] for row in history("feed.jsonl", "--filter", text)) == seconds
    table = list(csv.DictReader(run("history", "feed.jsonl", "--format", "csv").stdout.splitlines()))
    assert [(row["bookmaker"], row["teamAOdds"]) for row in table] == [
        ("north", "2.5"),
        ("'=south", "2.6"),
        ("", "1.9"),
    ]
    refused = run("history", "feed.jsonl", "--filter", "edge>2")
    assert (refused.returncode, "changes are filtered by" in refused.stderr) == (2, True)
    assert not stored().exists()


def test_a_live_source_is_kept_through_a_kill_and_read_by_plain_sql(feed, start, home):
    server = feed()
    child = start("watch", server.url)
    until(lambda: kept_prices() == [2.5])
    wait(server.move(1, 2.75))
    until(lambda: kept_prices() == [2.5, 2.75])
    child.kill()
    child.wait()
    server.matches[1] |= {"status": "finished", "score": "3-1"}
    board(server.url)
    (home / "config/oddstop").mkdir(parents=True)
    (home / "config/oddstop/config.json").write_text('{"sources": ["demo"]}')
    assert [row["teamAOdds"] for row in history("--filter", "home1")] == [2.5, 2.75]
    assert ask("SELECT team_a, status, score_a, score_b FROM games WHERE match_id = '1'") == [
        ("Home1.", "finished", 3, 1)
    ]
    assert ask("SELECT source, ended > began FROM gaps") == [(f"localhost:{server.port}", 1)]
    assert ask("PRAGMA user_version") == [(2,)]


def test_the_demo_and_no_history_keep_nothing(feed, serve):
    board()
    board(serve().url)
    board(feed().url, "--no-history")
    assert not stored().exists()
    for command in ("history", "score"):
        result = run(command)
        assert (result.returncode, "there is no history yet" in result.stderr) == (2, True)


def test_the_venues_terms_are_said_once(stack, monkeypatch):
    monkeypatch.setenv("ODDS_API_KEY", "0123456789abcdef")
    site = stack.enter_context(Service(500))
    said = [run("print", league, "--base-url", site.url).stderr for league in ("oddsapi:nba", "oddsapi:nfl")]
    assert ["terms limit storing" in text and "--no-history" in text for text in said] == [True, False]
    assert b"0123456789abcdef" not in stored().read_bytes()


def newer(data):
    return data[:60] + (9).to_bytes(4, "big") + data[64:]


@pytest.mark.parametrize(
    "spoil, words",
    [
        (lambda data: b"my notes\n" * 100, "is damaged"),
        (lambda data: data[:8192] + b"\xff" * 4096 + data[12288:], "is damaged"),
        (lambda data: data[: len(data) // 2], "is damaged"),
        (newer, "from a newer oddstop"),
    ],
)
def test_a_damaged_or_newer_file_costs_a_warning_and_is_left_as_it_is(feed, spoil, words):
    server = feed()
    board(server.url)
    spoilt = spoil(stored().read_bytes())
    stored().write_bytes(spoilt)
    wait(server.move(1, 2.75))
    result = run("print", server.url)
    assert (result.returncode, result.stderr.count(words), "2.75" in result.stdout) == (0, 1, True)
    assert (run("history").returncode, stored().read_bytes()) == (1, spoilt)


def test_a_full_disk_costs_a_warning_and_nothing_that_was_kept(feed):
    server = feed()
    board(server.url)
    server.matches |= {number: match(number) for number in range(3, 3000)}
    server.odds |= {number: quote(number, 2.5) for number in range(3, 3000)}
    limit = (resource.RLIMIT_FSIZE, (200_000, 200_000))
    result = run("print", server.url, "--no-cache", preexec_fn=lambda: resource.setrlimit(*limit))
    assert (result.returncode, result.stderr.count("prices are not being kept")) == (0, 1)
    assert (len(history()), ask("PRAGMA integrity_check")) == (2, [("ok",)])


def test_a_writer_that_is_locked_out_holds_up_nothing_and_catches_up(feed, start):
    server = feed()
    child = start("watch", server.url, "--alert", "home>2.7")
    until(lambda: kept_prices() == [2.5])
    with closing(sqlite3.connect(stored(), timeout=30)) as lock:
        lock.execute("BEGIN IMMEDIATE")
        wait(server.move(1, 2.75))
        assert json.loads(child.stdout.readline())["teamAOdds"] == 2.75
        until(lambda: "database is locked" in child.log())
    until(lambda: kept_prices() == [2.5, 2.75])


def test_a_bet_that_is_noted_late_gets_its_close_and_the_history_is_scored(feed):
    server = feed()
    begins = time.time() + 6
    server.matches = {1: match(1) | {"startTime": begins}}
    server.odds = {
        1: quote(1, 2.2, teamBOdds=1.7, bookmaker="north"),
        2: quote(1, 1.95, teamBOdds=1.95, bookmaker="pinnacle"),
    }
    board(server.url)
    if time.time() >= begins:
        pytest.skip("this machine took too long to see the game before its start")
    until(lambda: time.time() > begins)
    server.matches[1] |= {"status": "finished", "score": "3-1"}
    server.odds = {1: quote(1, 1.01, teamBOdds=30, bookmaker="north")}
    bet = ("--outcome", "home1", "--book", "north", "--price", "2.2", "--stake", 10)
    assert run("ledger", "add", server.url, *bet).returncode == 0
    assert run("ledger", "add", server.url, *bet, "--placed", datetime.now().astimezone().isoformat()).returncode == 0
    late, in_play = json.loads(run("ledger", "--format", "json").stdout)
    assert (late["closingFair"], late["result"], in_play["closingFair"]) == (0.5, "won", None)
    card = json.loads(run("score", "--format", "json").stdout)
    assert (card["bets"], card["edgeAtClose"], card["return"]) == (1, pytest.approx(0.1), pytest.approx(1.2))

    server.matches, server.odds = {2: match(2)}, {}
    gone = ("ledger", "add", server.url, "--filter", "home1", *bet)
    assert "is found with --placed" in run(*gone).stderr
    assert run(*gone, "--placed", datetime.fromtimestamp(begins - 60).astimezone().isoformat()).returncode == 0
    entry = max(json.loads(run("ledger", "--format", "json").stdout), key=lambda entry: entry["id"])
    assert (entry["id"], entry["closingFair"], entry["result"]) == (3, 0.5, "won")

    game, placed = match(1), datetime.fromtimestamp(begins - 60).astimezone().isoformat()
    words = f"{game['teamA']} ML,{game['teamA']} v {game['teamB']}"
    Path("log.csv").write_text(f"placed,bet,game,odds,stake,result,profit\n{placed},{words},2.2,5,cash out,1\n")
    assert run("ledger", "import", "log.csv").returncode == 0
    [entry] = json.loads(run("ledger", "--filter", "id:4", "--format", "json").stdout)
    assert (entry["clv"], entry["result"], entry["profit"]) == (0.1, "cashed-out", 1)


def test_a_recording_prints_its_changes():
    rows = history(FIXTURES / "formats/recording.jsonl")
    assert [(row["time"][11:19], row["teamAOdds"]) for row in rows] == [
        ("09:00:00", 1.95),
        ("09:00:20", 2.05),
        ("09:30:00", 2.25),
    ]


def test_a_log_with_the_newest_first_says_what_it_loses():
    rows = [
        f"2024-09-01T{hour}:00:00Z,Owls,Foxes,2024-09-02T18:00:00Z,north,{odds}"
        for hour, odds in ((10, "1.9,1.95"), (12, "1.8,2.05"))
    ]
    for order, changes in ((rows, 2), (rows[::-1], 1)):
        Path("log.csv").write_text("\n".join(["time,home,away,start,bookmaker,home_odds,away_odds", *order]))
        result = run("history", "log.csv", "--format", "json")
        assert len(json.loads(result.stdout)) == changes
        assert ("sort it with the oldest first" in result.stderr) == (changes == 1)
