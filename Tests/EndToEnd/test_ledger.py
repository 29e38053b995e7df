"""The ledger from a script: closes, results, refusals, and what a confirmed bet survives."""

import csv
import json
import random
import resource
import sqlite3
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
from support import BINARY, IS_SANITIZED, lines, run, until

START = 1_700_000_000
GAME = {"matchID": 7, "teamA": "Owls", "teamB": "Bears", "startTime": START}
BET = ("--filter", "owls", "--outcome", "Owls", "--book", "apex", "--price", "2.2", "--stake", "12.50")
ADD = ("ledger", "add", "day.jsonl", *BET)


def odds(time, first, second, **more):
    return {"matchID": 7, "bookmaker": "zenith", "teamAOdds": first, "teamBOdds": second, "time": time, **more}


def final(score):
    return {"matchID": 7, "status": "finished", "score": score}


def ok(*args):
    result = run(*args)
    assert result.returncode == 0, result.stderr
    return result.stdout


def bets(*sources):
    return json.loads(ok("ledger", *sources, "--format", "json"))


@pytest.fixture(autouse=True)
def day(home):
    path = home / "day.jsonl"
    path.write_bytes(lines(GAME, odds(START - 7200, 2.2, 1.7)))
    return path


@pytest.fixture
def file(home):
    return home / "data/oddstop/ledger.sqlite"


def test_running_makes_no_file(file):
    assert bets() == bets("day.jsonl") == []
    ok("watch", "day.jsonl")
    assert run("ledger", "undo").returncode == 2
    assert not file.parent.exists()


def test_the_close_is_the_last_price_before_the_start(day):
    assert ok(*ADD) == "Noted bet 1\n"
    before = odds(START - 600, 1.5, 3), odds(START - 60, 1.9, 1.9)
    day.write_bytes(lines(GAME, *before, odds(START + 5, 1.1, 8), final("2-1")))
    [bet] = bets("day.jsonl")
    assert (bet["closingFair"], bet["clv"], bet["result"], bet["profit"]) == (0.5, 0.1, "won", 15)
    assert "+120.0%" in ok("ledger")


@pytest.mark.parametrize("sources", [("day.rec",), ("day.jsonl", "other.jsonl", "--link")])
def test_a_recording_or_linked_files_give_the_close_of_a_settled_bet(home, day, sources):
    ok(*ADD)
    ok("ledger", "settle", 1, "lost")
    day.write_bytes(lines(GAME, odds(START - 60, 1.9, 1.9), odds(START + 5, 1.1, 8), final("2-1")))
    (home / "other.jsonl").write_bytes(lines(GAME | {"matchID": 9}))
    ok("watch", "day.jsonl", "--record", "day.rec")
    [bet] = bets(*sources)
    assert (bet["closingFair"], bet["result"], bet["remark"]) == (0.5, "lost", "settled by you")


def test_watch_takes_the_close_of_a_quiet_feed(file, start):
    def has_seen_the_price():
        with closing(sqlite3.connect(file)) as database:
            return database.execute("SELECT last_fair FROM legs").fetchone() == (0.5,)

    game = GAME | {"startTime": int(time.time()) + 20 * 60}
    assert run("ledger", "add", "-", *BET, input=lines(game).decode()).returncode == 0
    watch = start("watch", "-")
    watch.stdin.write(lines(game, odds(None, 1.9, 1.9)))
    until(has_seen_the_price)
    assert bets()[0]["closingFair"] is None
    watch.stdin.write(lines(game | {"startTime": int(time.time()) + 2}))
    until(lambda: bets()[0]["closingFair"] == 0.5)


def test_an_old_price_is_no_close(day):
    ok(*ADD)
    day.write_bytes(day.read_bytes() + lines(odds(START + 5, 1.1, 8), final("0-1")))
    [bet] = bets("day.jsonl")
    assert (bet["closingFair"], bet["result"]) == (None, "lost")
    assert "no close" in bet["remark"]


def test_another_file_settles_it_with_its_sides_exchanged(home):
    ok(*ADD, "--outcome", "bears", "--market", "spread", "--line", "+0.75")
    turned = {**GAME, "teamA": "Bears FC", "teamB": "Owls"}
    spread = odds(START - 60, 1.5, 3, market="spread", line=0.75)
    (home / "results.jsonl").write_bytes(lines(turned, spread, final("0-1")))
    [bet] = bets("results.jsonl")
    assert (bet["line"], bet["outcome"], bet["result"], bet["profit"]) == (0.75, "teamB", "half-lost", -6.25)
    assert bet["closingFair"] == pytest.approx(2 / 3, abs=1e-3)


@pytest.mark.parametrize("change", [{"teamA": "Foxes"}, {"startTime": START + 86400}])
def test_an_id_that_is_used_again_settles_nothing(day, change):
    ok(*ADD)
    day.write_bytes(lines(GAME | change, final("2-1")))
    [bet] = bets("day.jsonl")
    assert (bet["result"], "not been seen" in bet["remark"]) == ("open", True)


def test_watch_takes_up_a_bet_from_another_pane(day, start):
    now = int(time.time())
    game = GAME | {"startTime": now + 600}
    day.write_bytes(lines(game))
    watch = start("watch", "-")
    watch.stdin.write(lines(game, odds(now, 1.9, 1.9)))
    ok(*ADD)
    watch.stdin.write(lines(final("1-0")))
    until(lambda: bets()[0]["result"] == "won")


def test_every_change_is_undone_and_the_user_has_the_last_word(day):
    ok(*ADD)
    day.write_bytes(lines(GAME, final("2-1")))
    states = []
    for change in (("edit", 1, "--stake", 5), ("settle", 1, "void"), ("remove", 1)):
        states.append(bets())
        ok("ledger", *change)
        if change[0] == "settle":
            assert bets("day.jsonl")[0]["result"] == "void"
    assert bets() == []
    for state in reversed(states):
        ok("ledger", "undo")
        assert bets() == state


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("--stake", "0"), "stake"),
        (("--stake", "nan"), "stake"),
        (("--price", "1"), "price"),
        (("--filter", "hawks"), "Owls v Bears"),
        (("--filter", "bears"), "Foxes v Bears"),
        (("--outcome", "over"), "Owls, Draw, Bears"),
        (("--market", "total"), "--line"),
    ],
)
def test_refusals(day, file, flags, words):
    day.write_bytes(lines(GAME, GAME | {"matchID": 8, "teamA": "Foxes"}))
    result = run(*ADD, *flags)
    assert (result.returncode, words in result.stderr) == (2, True), result.stderr
    assert not file.exists()


def test_the_demo_and_recordings_are_practice():
    ok("watch", "day.jsonl", "--record", "day.rec")
    ok("ledger", "add", "day.rec", *BET)
    ok("ledger", "add", "demo", "--matches", 1, *BET[4:], "--outcome", "teamA")
    assert [bet["practice"] for bet in bets()] == [True, True]
    assert "STAKED" not in ok("ledger")


def test_names_stay_text():
    ok(*ADD, "--book", "=1+1,'); DROP TABLE bets")
    [row] = csv.DictReader(ok("ledger", "--format", "csv").splitlines())
    assert row["bookmaker"] == "'=1+1,'); DROP TABLE bets"


def test_kills_among_four_writers_lose_no_confirmed_bet():
    began = time.monotonic()
    ok(*ADD)
    usual = time.monotonic() - began

    def write(seed):
        rng, confirmed, kills = random.Random(seed), [], 0
        while kills < 50:
            stake = seed * 100_000 + len(confirmed) * 100 + kills + 1
            with subprocess.Popen([BINARY, *ADD, "--stake", str(stake)], stdout=subprocess.PIPE) as child:
                with suppress(subprocess.TimeoutExpired):
                    child.wait(usual * rng.expovariate(0.5))
                child.kill()
                if child.stdout.read().startswith(b"Noted"):
                    confirmed.append(stake)
            assert child.returncode in (0, -9)
            kills += child.returncode == -9
        return confirmed

    with ThreadPoolExecutor(4) as pool:
        confirmed = {stake for stakes in pool.map(write, range(4)) for stake in stakes}
        list(pool.map(lambda _: ok(*ADD), range(20)))
    stakes = [bet["stake"] for bet in bets()]
    assert confirmed <= set(stakes)
    assert stakes.count(12.5) == 21


@pytest.mark.skipif(IS_SANITIZED, reason="a sanitizer writes files of its own")
@pytest.mark.parametrize("room", [0, 5000, 30_000])
def test_a_full_disk_confirms_nothing_and_loses_nothing(room):
    ok(*ADD)
    before = bets()
    result = run(*ADD, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    assert (result.returncode, result.stdout) == (1, "")
    assert bets() == before
    assert ok(*ADD) == "Noted bet 2\n"


@pytest.mark.parametrize("harm", ["text", "byte", "cut", "page", "newer"])
def test_a_damaged_or_newer_file_is_left_alone(file, harm):
    ok(*ADD)
    with closing(sqlite3.connect(file)) as database:
        database.execute(f"PRAGMA user_version = {4 if harm == 'newer' else 3}")
    whole = file.read_bytes()
    harmed = {"text": b"my bets\n" * 99, "byte": b"x", "cut": whole[:6000], "page": whole[:-4096] + b"\xff" * 4096}
    file.write_bytes(before := harmed.get(harm, whole))
    for command in (ADD, ("ledger",), ("ledger", "undo")):
        result = run(*command)
        assert (result.returncode, "left as it is" in result.stderr) == (1, True), result.stderr
    ok("print", "day.jsonl")
    ok("watch", "day.jsonl")
    assert file.read_bytes() == before
