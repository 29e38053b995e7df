"""The state file: panes that share it, files that it takes in, and disks that fail it."""

import json
import resource
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress

import pytest
from support import FIXTURES, board, lines, match, quote, run, saved, shows, until


@pytest.fixture
def file(home):
    (home / "day.jsonl").write_bytes(lines(match(1), quote(1, 2.5), match(2), quote(2, 2.5)))
    (home / "state/oddstop").mkdir(parents=True)
    return home / "state/oddstop/state.sqlite"


@pytest.fixture
def old(file):
    path = file.with_name("state.json")
    path.write_text(json.dumps({"version": 1, "stars": [{"source": "day.jsonl", "matchID": 1}], "alerts": []}))
    return path


def starred():
    return [row["matchID"] for row in board("day.jsonl", "--filter", "is:starred")]


def press(terminal, keys, *words):
    terminal.press(keys)
    for word in words:
        shows(terminal, word)


@pytest.fixture
def pane(dashboard, file):
    def pane():
        terminal = dashboard("day.jsonl", columns=160)
        shows(terminal, "Home2.", "2.50")
        return terminal

    return pane


def test_a_dashboard_follows_the_stars_and_alerts_of_another(pane):
    left, right = pane(), pane()
    left.press("*a2.6\r")
    shows(right, "!*", "Home1.")
    right.press("*j*")
    until(lambda: starred() == [2])
    right.press("ka\r")
    until(lambda: not any("!" in row and "Home1." in row and "Away" in row for row in left.screen().rows()))


def test_a_dashboard_follows_the_splits_and_books_of_another(dashboard, home):
    for name in ("a.jsonl", "b.jsonl"):
        (home / name).write_bytes(lines(match(1), quote(1, 2.5, bookmaker="north")))
    left, right = (dashboard("--link", "a.jsonl", "b.jsonl") for _ in range(2))
    shows(left, "All 1")
    shows(right, "All 1")
    left.press("U\rB ")
    shows(right, "All 2", "· north")


def test_a_watch_follows_the_alerts_of_a_dashboard(dashboard, start):
    watch, terminal = start("watch", "-"), dashboard("-", piped=True)
    watch.stdin.write(lines(match(1), quote(1, 2.7), match(2), quote(2, 2.7)))
    terminal.feed(lines(match(1), quote(1, 2.5), match(2), quote(2, 2.5)))
    shows(terminal, "Home2.", "2.50")
    terminal.press("a2.6\r")
    assert json.loads(watch.stdout.readline())["matchID"] == 1
    # The second alert shows that the removal before it has arrived.
    terminal.press("a\rja2.6\r")
    assert json.loads(watch.stdout.readline())["matchID"] == 2
    assert watch.communicate(lines(quote(1, 2.5), quote(1, 2.7)), timeout=30)[0] == b""


def test_each_of_a_sports_two_moneylines_keeps_its_own_alert(dashboard):
    def alerts():
        # The file is made by the first save.
        with suppress(sqlite3.OperationalError):
            return sorted(saved("SELECT price, three_way FROM alerts"))

    terminal = dashboard("-", piped=True)
    terminal.feed(lines(match(1) | {"sport": "ice hockey"}, quote(1, 2.45, teamBOdds=2.5, drawOdds=4.1)))
    shows(terminal, "2.45")
    terminal.press("a2.8\r")
    until(lambda: alerts() == [(2.8, 1)])
    terminal.feed(lines(quote(1, 1.87, teamBOdds=1.95, bookmaker="south")))
    shows(terminal, "1.87")
    terminal.press("a2.1\r")
    until(lambda: alerts() == [(2.1, 0), (2.8, 1)])
    terminal.press("!")
    shows(terminal, "regulation Home1.")
    terminal.press("!a\r")
    until(lambda: alerts() == [(2.8, 1)])
    terminal.press("\r\rj\r")
    shows(terminal, ">2.80")
    terminal.press("a2.9\r")
    until(lambda: alerts() == [(2.9, 1)])
    terminal.press("\rk\ra2.2\r")
    until(lambda: alerts() == [(2.2, 0), (2.9, 1)])
    terminal.feed(lines({"matchID": 1, "removed": True}))
    until(lambda: not any("1.87" in row for row in terminal.screen().rows()))
    terminal.press("!")
    shows(terminal, "no longer listed")
    terminal.press("x")
    until(lambda: len(alerts()) < 2)
    assert len(alerts()) == 1


def test_reading_makes_no_file(file, old, pane):
    for command in ("print", "scan", "watch"):
        assert run(command, "day.jsonl").returncode == 0
    shows(pane(), "Starred 1")
    assert list(file.parent.iterdir()) == [old]


def test_a_star_that_was_taken_in_and_removed_stays_removed(old, pane):
    before = old.read_bytes()
    press(pane(), "*", "Starred 0")
    press(pane(), "j*", "Starred 1")
    assert (starred(), old.read_bytes()) == ([2], before)


def test_a_first_change_that_was_killed_loses_nothing(file, old, pane):
    # With so small a cache, pages reach the file before the commit that never comes.
    script = """if True:
        import os, sqlite3, sys
        database = sqlite3.connect(sys.argv[1], isolation_level=None)
        database.executescript('PRAGMA cache_size = 1; BEGIN; CREATE TABLE stars AS SELECT zeroblob(1000000)')
        os._exit(0)"""
    subprocess.run([sys.executable, "-c", script, file], check=True)
    assert file.stat().st_size > 0
    assert starred() == [1]
    press(pane(), "j*", "Starred 2")
    assert starred() == [1, 2]


def test_a_full_disk_costs_a_warning_and_the_change_waits_for_room(old, pane):
    terminal = pane()
    limits = resource.prlimit(terminal.child.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(terminal.child.pid, resource.RLIMIT_FSIZE, (5000, limits[1]))
    press(terminal, "j*", "Starred 2", "not saved")
    assert starred() == [1]
    resource.prlimit(terminal.child.pid, resource.RLIMIT_FSIZE, limits)
    until(lambda: starred() == [1, 2])


def test_a_held_lock_costs_a_warning_and_the_change_waits_for_it(file, pane):
    terminal = pane()
    press(terminal, "*", "Starred 1")
    with closing(sqlite3.connect(file)) as database:
        database.execute("BEGIN IMMEDIATE")
        press(terminal, "j*", "Starred 2", "not saved", "locked")
        assert starred() == [1]
    until(lambda: starred() == [1, 2])


@pytest.mark.parametrize("harm", ["text", "cut", "row", "ledger", "newer"])
def test_a_damaged_or_newer_file_is_left_alone(file, pane, harm):
    terminal = pane()
    press(terminal, "*a2.6\r", "!*")
    terminal.child.kill()
    with closing(sqlite3.connect(file)) as database:
        database.executescript({"newer": "PRAGMA user_version = 3", "row": "UPDATE alerts SET price = 0"}.get(harm, ""))
    whole = file.read_bytes()
    ledger = (FIXTURES / "released/a6c48db/ledger.sqlite").read_bytes()
    file.write_bytes(before := {"text": b"stars\n" * 99, "cut": whole[:6000], "ledger": ledger}.get(harm, whole))
    words = "from a newer oddstop" if harm == "newer" else "is damaged"
    result = run("print", "day.jsonl")
    assert (result.returncode, result.stderr.count(words)) == (0, 1)
    press(pane(), "j*", "Starred 1", "not saved", words)
    assert file.read_bytes() == before


def test_an_unreadable_json_file_is_named_and_left_alone(old, pane):
    old.write_text("{torn")
    assert run("print", "day.jsonl").stderr.count("state.json cannot be read") == 1
    press(pane(), "j*", "Starred 1")
    assert (starred(), old.read_text()) == ([2], "{torn")
