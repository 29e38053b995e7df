import json
import os
import re
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import honesty
import pytest
from support import BINARY, FEEDS, FIXTURES, lines, match, needs_feeds, quote, run, until, wait


def pair(book, home, away):
    return quote(1, home, bookmaker=book, teamBOdds=away)


BEFORE = [match(1), pair("north", 2.2, 1.7), pair("south", 2.2, 1.7)]
MOVE = [pair("north", 1.8, 2.1), pair("south", 1.8, 2.1)]
MARK = [match(2) | {"league": "mark"}]


@pytest.mark.parametrize("messages", [[MOVE], [{"oddstop": "begin"}, *MOVE, {"oddstop": "commit"}]])
def test_books_that_move_together_on_a_socket_raise_no_alert(feed, start, messages):
    server = feed()
    server.matches, server.odds = {1: BEFORE[0]}, dict(enumerate(BEFORE[1:]))
    watch = start("watch", server.url, "--alert", "is:arb", "--alert", "mark")
    until(lambda: "live" in watch.log())
    for message in [*messages, *MARK]:
        wait(server.send(json.dumps(message)))
    assert json.loads(watch.stdout.readline())["filter"] == "mark"


def test_books_that_move_in_one_array_of_a_file_raise_no_alert(home):
    moves = [move | {"time": 1_700_000_000 + second} for second, move in enumerate(MOVE)]
    (home / "feed").write_bytes(lines(*BEFORE, moves))
    result = run("watch", "feed", "--alert", "is:arb")
    assert (result.returncode, result.stdout) == (0, "")
    (home / "feed").write_bytes(lines(*BEFORE, *moves))
    assert json.loads(run("watch", "feed", "--alert", "is:arb").stdout)["filter"] == "is:arb"


@pytest.mark.parametrize("second, count", [("05", 0), ("06", 1)])
def test_rows_of_a_sheet_that_bear_one_time_are_compared_together(home, second, count):
    rows = [("north", "2.2,1.7", "00"), ("south", "2.2,1.7", "00"), ("north", "1.8,2.1", "05")]
    (home / "odds.csv").write_text(
        "matchID,teamA,teamB,startTime,bookmaker,teamAOdds,teamBOdds,time\n"
        + "".join(
            f"1,Owls,Foxes,2020-05-04T19:00:00Z,{book},{prices},2020-05-04T18:00:{at}Z\n"
            for book, prices, at in [*rows, ("south", "1.8,2.1", second)]
        )
    )
    result = run("watch", "odds.csv", "--alert", "is:arb")
    assert (result.returncode, len(result.stdout.splitlines())) == (0, count)


def test_an_arbitrage_that_came_and_went_during_a_stop_is_not_announced(start):
    watch = start("watch", "-", "--alert", "is:arb", "--alert", "mark")
    watch.stdin.write(lines(*BEFORE))
    until(lambda: "live" in watch.log())
    watch.send_signal(signal.SIGSTOP)
    os.waitpid(watch.pid, os.WUNTRACED)
    watch.stdin.write(lines(*MOVE, *MARK))
    watch.send_signal(signal.SIGCONT)
    assert json.loads(watch.stdout.readline())["filter"] == "mark"


def test_no_thread_can_take_the_signal_that_ends_a_stop_before_the_store_asks(start):
    watch = start("watch", "-", "--alert", "mark")
    watch.stdin.write(lines(*MARK))
    assert json.loads(watch.stdout.readline())["filter"] == "mark"

    def blocks(status):
        return int(re.search(r"SigBlk:\s*(\w+)", status)[1], 16) >> (signal.SIGCONT - 1) & 1

    # Dispatch would leave the main thread open to it, once that is parked.
    main = Path(f"/proc/{watch.pid}/task/{watch.pid}")
    until(lambda: "State:\tS" in (status := (main / "status").read_text()) and blocks(status))
    for thread in main.parent.iterdir():
        # A worker may end while it is being read, and then has no mask.
        with suppress(FileNotFoundError, ProcessLookupError):
            status = (thread / "status").read_text()
            assert blocks(status) or "Threads:\t0" in status


def test_watch_fails_when_its_alerts_cannot_be_written(home):
    (home / "feed").write_bytes(lines(*MARK))
    with open("/dev/full", "wb") as full:
        result = subprocess.run([BINARY, "watch", "feed", "--alert", "mark"], stdout=full, stderr=subprocess.PIPE)
    assert (result.returncode, b"cannot write the output" in result.stderr) == (1, True)


def test_utc_times_read_as_local_ones_are_doubted():
    zoneless = time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(time.time() - 1800))
    feed = lines(match(1), pair("north", 2.2, 1.7) | {"time": zoneless}, MOVE[1]).decode()
    result = run("print", "-", "--for", 30, "--format", "json", input=feed, env=os.environ | {"TZ": "EST5"})
    [row] = json.loads(result.stdout)
    assert row["arbitrage"] == []
    assert row["quotes"][0]["why"] == "its time is in the future"
    assert "in the future" in result.stderr


def test_csv_follows_the_market():
    header, row = run(
        "print", FIXTURES / "formats/oddsapi.json", "--format", "csv", "--market", "total"
    ).stdout.splitlines()
    cells = dict(zip(header.split(","), row.split(","), strict=True))
    assert [cells[name] for name in ("market", "line", "teamBOdds")] == ["total", "221.5", "2"]


@needs_feeds
def test_no_saved_poll_gives_a_signal_in_play():
    in_play = []
    for path in [*FEEDS.glob("the-odds-api/*.json"), *FEEDS.glob("espn/*.json"), *FEEDS.glob("same-day/*/odds*")]:
        in_play += [
            row for row in json.loads(run("print", "--format", "json", path).stdout or "[]") if row["status"] == "live"
        ]
    assert len(in_play) > 10
    assert [row for row in in_play if row["arbitrage"] or "value" in row] == []


@needs_feeds
@pytest.mark.parametrize("hidden, share, worth, kept", [(set(), 0.03, 0.03, 0.85), (honesty.SHARP, 0.01, 0.02, 0.75)])
def test_value_holds_up_at_the_close(hidden, share, worth, kept):
    figures = honesty.measure([BINARY], list(honesty.matches(FEEDS / "seasons")), hidden)
    assert figures["bets"] >= share * figures["matches"]
    assert figures["edge_at_close"] >= worth
    assert figures["edge_at_close"] >= kept * figures["claimed_edge"]
