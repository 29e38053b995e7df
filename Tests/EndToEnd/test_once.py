"""Several oddstops of one user, and restarts, send each alert once. An exit sends all that still waits."""

import asyncio
import json
import signal
import sqlite3
from contextlib import closing, suppress

import pytest
from support import LOOP, Site, match, quote, run, saved, shows, until, wait
from test_notify import ALERT, TOPIC, Phone

COMMAND = ("--on-alert", "cat >> runs")


@pytest.fixture
def server(feed):
    server = feed()
    server.odds[2] = quote(2, 1.9)
    return server


@pytest.fixture
def phone(stack):
    return stack.enter_context(Phone())


@pytest.fixture
def watch(start, server):
    def watch(*args):
        child = start("watch", server.url, *args)
        until(lambda: ": live" in child.log())
        return child

    return watch


def heard(child):
    return json.loads(child.stdout.readline())["matchID"]


def stop(*children):
    for child in children:
        child.terminate()
    assert [child.wait(30) for child in children] == [0] * len(children)


def runs(home):
    path = home / "runs"
    return [json.loads(line)["matchID"] for line in path.read_text().splitlines()] if path.exists() else []


def episodes(home, condition):
    # The file is made by the first alert.
    with suppress(sqlite3.OperationalError):
        with closing(sqlite3.connect(f"file:{home}/state/oddstop/sent.sqlite?mode=ro", uri=True)) as database:
            return database.execute(f"SELECT count(*) FROM episodes WHERE {condition}").fetchone()[0]


def test_two_watches_and_a_dashboard_send_each_crossing_once(server, phone, watch, dashboard, home):
    flags = (*ALERT, *COMMAND, "--notify", phone.url + TOPIC)
    terminal = dashboard(server.url, *flags, "--odds", "american")
    watches = [watch(*flags), watch(*flags)]
    shows(terminal, "+150")
    until(lambda: phone.lines)
    assert [heard(child) for child in watches] == [1, 1]
    for count in (2, 3):
        wait(server.move(1, 1.9))
        until(lambda count=count: episodes(home, "ended_at IS NOT NULL") >= count - 1)
        wait(server.move(1, 2.5))
        until(lambda count=count: len(phone.lines) >= count)
    wait(server.move(2, 2.7))
    assert [[heard(child) for _ in range(3)] for child in watches] == [[1, 1, 2]] * 2
    shows(terminal, "+170")
    stop(terminal.child, *watches)
    assert sorted(line[:5] for line in phone.lines) == ["Home1"] * 3 + ["Home2"]
    assert sorted(runs(home)) == [1, 1, 1, 2]
    assert TOPIC.encode() not in (home / "state/oddstop/sent.sqlite").read_bytes()


def test_a_storm_is_shared_out_and_none_of_it_is_missed_or_repeated(server, phone, watch, home):
    server.matches = {number: match(number) for number in range(30)}
    server.odds = {number: quote(number, 1.9) for number in range(30)}
    watches = [watch(*ALERT, *COMMAND, "--notify", phone.url) for _ in range(3)]
    for number in range(30):
        wait(server.move(number, 2.5))
    assert [[heard(child) for _ in range(30)] for child in watches] == [list(range(30))] * 3
    stop(*watches)
    summed = sum(int(line.split("(and ")[1].split()[0]) for line in phone.lines if "(and " in line)
    assert (len(phone.lines) + summed, sorted(runs(home))) == (30, list(range(30)))
    assert not any("not sent" in child.log() for child in watches)


def test_a_crash_loop_sends_once_and_a_crossing_after_it_again(server, phone, watch, home):
    flags = (*ALERT, *COMMAND, "--notify", phone.url + TOPIC)
    for _ in range(3):
        child = watch(*flags)
        assert heard(child) == 1
        until(lambda: episodes(home, "sent") == 2)
        child.kill()
    stop(watch(*flags))
    assert (len(phone.lines), runs(home)) == (1, [1])
    wait(server.move(1, 1.9))
    child = watch(*flags)
    wait(server.move(1, 2.5))
    assert heard(child) == 1
    stop(child)
    assert (len(phone.lines), runs(home)) == (2, [1, 1])


def test_an_arbitrage_between_two_servers_is_not_sent_again_whichever_loads_first(feed, phone, start):
    north, south = feed(), feed(has_socket=False)
    for server, book, prices in ((north, "north", (2.1, 1.75)), (south, "south", (1.75, 2.1))):
        server.matches = {1: match(1) | {"teamA": "Owls", "teamB": "Foxes"}}
        server.odds = {1: quote(1, prices[0], teamBOdds=prices[1], bookmaker=book)}
    for late in (north, south, north):
        LOOP.call_soon_threadsafe(late.gate.clear)
        child = start("watch", north.url, south.url, "--alert", "is:arb", "--notify", phone.url)
        until(lambda child=child: ": live" in child.log() or ": polling" in child.log())
        LOOP.call_soon_threadsafe(late.gate.set)
        assert "arbitrage" in json.loads(child.stdout.readline())["text"]
        stop(child)
    assert len(phone.lines) == 1


def test_each_target_and_each_command_gets_it(phone, watch, home):
    for name in ("a", "b"):
        child = watch(*ALERT, "--notify", f"{phone.url}/{name}", "--on-alert", f"cat >> runs # {name}")
        assert heard(child) == 1
        stop(child)
    assert ([request.path for request in phone.requests], runs(home)) == (["/a", "/b"], [1, 1])


@pytest.mark.parametrize("fate", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "stopped"])
def test_another_sends_what_one_had_claimed(stack, watch, home, fate):
    async def hang_at_first(request):
        if len(site.requests) == 1:
            await asyncio.Event().wait()
        return await phone.handle(request)

    phone, site = Phone(), stack.enter_context(Site(hang_at_first))
    first = watch(*ALERT, "--notify", site.url)
    until(lambda: site.requests)
    first.send_signal(fate)
    second = watch(*ALERT, "--notify", site.url)
    until(lambda: episodes(home, "sent"))
    if fate == signal.SIGSTOP:
        first.send_signal(signal.SIGCONT)
        stop(first)
    stop(second)
    assert sum(line.startswith("Home1") for line in phone.lines) == 1


def test_a_command_that_fails_is_left_to_another(watch, home):
    flags = (*ALERT, "--on-alert", "test -e mended && cat >> runs")
    first = watch(*flags)
    until(lambda: "exited with status 1" in first.log())
    (home / "mended").touch()
    watch(*flags)
    assert until(lambda: runs(home)) == [1]


def test_with_a_damaged_list_the_alert_is_sent_all_the_same(phone, watch, home):
    file = home / "state/oddstop/sent.sqlite"
    file.parent.mkdir(parents=True)
    file.write_text("torn\n" * 99)
    child = watch(*ALERT, *COMMAND, "--notify", phone.url + TOPIC)
    until(lambda: phone.lines and runs(home) and child.log().count("may repeat an alert") == 2)
    assert file.read_text() == "torn\n" * 99


def test_a_watch_hears_of_targets_that_come_and_go_after_its_start(server, phone, watch, dashboard, home):
    child = watch("--notify", phone.url + TOPIC)
    terminal = dashboard(server.url, "--notify", phone.url + TOPIC)
    shows(terminal, "Home2.", "1.90")
    assert not (home / "state").exists()
    terminal.press("a2.6\r")
    shows(terminal, "!")
    wait(server.move(1, 2.7))
    assert heard(child) == 1
    until(lambda: phone.lines)
    terminal.press("a\rja2.2\r")
    until(lambda: saved("SELECT match_id FROM alerts") == [("2",)])
    wait(server.move(2, 2.3))
    assert heard(child) == 2
    until(lambda: len(phone.lines) >= 2)
    # The first would fire again here, had its removal not come with the second.
    for number, price in ((1, 2.5), (1, 2.7), (2, 1.9), (2, 2.3)):
        wait(server.move(number, price))
    assert heard(child) == 2
    stop(child, terminal.child)
    assert [line[:5] for line in phone.lines] == ["Home1", "Home2", "Home2"]


def test_a_watch_settles_a_bet_that_is_noted_after_its_start(server, watch, home):
    watch()
    assert not (home / "data/oddstop/ledger.sqlite").exists()
    bet = ("--filter", "home1", "--outcome", "teamA", "--book", "apex", "--price", "2.5", "--stake", "10")
    assert run("ledger", "add", server.url, *bet).returncode == 0
    wait(server.send(json.dumps(server.matches[1] | {"status": "finished", "score": "1-0"})))
    until(lambda: json.loads(run("ledger", "--format", "json").stdout)[0]["result"] == "won")
