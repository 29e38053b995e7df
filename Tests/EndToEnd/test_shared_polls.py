"""One set of polls for all of a user's oddstops, and The Odds API's closing poll."""

import asyncio
import json
import os
import random
import signal
import sqlite3
import stat
import time
from contextlib import closing, suppress
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path

import pytest
import venues
from aiohttp import web
from support import LOOP, Site, board, run, shows, until, wait

KEY = "0123456789abcdef"


def iso(second):
    return datetime.fromtimestamp(second, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


class Service(Site):
    """The Odds API with one game, whose home price counts the polls: 2.01, 2.02 and so on."""

    def __init__(self):
        super().__init__()
        self.credits, self.start_time, self.delay = 100_000, time.time() + 3 * 86400, 0
        self.times, self.ports = [], []  # of its polls, and of those who made them
        self.error = None  # gives a reply in place of the game
        self.gate = asyncio.Event()  # replies are sent only while this is set
        self.gate.set()

    def hold(self, holds=True):
        LOOP.call_soon_threadsafe(self.gate.clear if holds else self.gate.set)
        until(lambda: self.gate.is_set() != holds)

    @property
    def price(self):
        return round(2 + len(self.times) / 100, 2)

    async def handle(self, request):
        is_poll = "/events/" not in request.path
        if is_poll:
            self.ports.append(request.transport.get_extra_info("peername")[1])
            self.times.append(time.monotonic())
        self.credits -= 3
        headers = {"x-requests-remaining": str(self.credits), "x-requests-last": "3"}
        sides = [{"name": "Alder Owls", "price": self.price}, {"name": "Birch Foxes", "price": 1.7}]
        props = [{"name": side, "description": "Ann Ray", "price": 1.9, "point": 24.5} for side in ("Over", "Under")]
        market = {"key": "h2h", "outcomes": sides} if is_poll else {"key": "player_points", "outcomes": props}
        book = {"key": "fanduel", "link": "https://{state}.example.com/slip", "last_update": iso(time.time())}
        game = {
            "id": "e1",
            "sport_key": "basketball_nba",
            "commence_time": iso(self.start_time),
            "home_team": "Alder Owls",
            "away_team": "Birch Foxes",
            "bookmakers": [book | {"markets": [market]}],
        }
        await self.gate.wait()
        await asyncio.sleep(self.delay)
        return self.error() if self.error else web.json_response([game] if is_poll else game, headers=headers)

    def source(self, league="nba"):
        return (f"oddsapi:{league}", "--base-url", self.url, "--markets", "moneyline")


@pytest.fixture
def service(stack, monkeypatch):
    monkeypatch.setenv("ODDS_API_KEY", KEY)
    return stack.enter_context(Service())


def gaps(times):
    return [later - earlier for earlier, later in pairwise(times)]


def polling(*children):
    until(lambda: all("polling" in child.log() for child in children))


def backdate(home, seconds, *keys):
    """Moves times of the one stored poll."""
    [path] = (home / "cache/oddstop").glob("poll-*.latest")
    head, body = path.read_text().split("\n", 1)
    record = json.loads(head)
    path.write_text(json.dumps(record | {key: record[key] - seconds * 1_000_000 for key in keys}) + "\n" + body)


def ports(child):
    """The local ports of its connections."""
    sockets = set()
    for path in Path(f"/proc/{child.pid}/fd").iterdir():
        with suppress(OSError):
            sockets.add(str(path.readlink()))
    rows = [line.split() for table in Path("/proc/net").glob("tcp*") for line in table.read_text().splitlines()[1:]]
    return {int(row[1].split(":")[1], 16) for row in rows if f"socket:[{row[9]}]" in sockets}


def kill(child):
    """Returns when it was stopped, and the ports from which it had been asking."""
    began = time.monotonic()
    child.send_signal(signal.SIGSTOP)
    os.waitpid(child.pid, os.WUNTRACED)
    owned = ports(child)
    child.kill()
    child.communicate()
    return began, owned


def test_200_kills_among_four_processes_double_no_poll_and_lose_none(service, start, home):
    """A kill may cost the poll that its victim has in flight, which another then makes at once."""
    interval, rng, kills = 0.2, random.Random(1), []
    service.delay = 0.03
    command = ("watch", *service.source(), "--interval", interval)
    children = [start(*command) for _ in range(4)]
    for _ in range(200):
        victim = rng.randrange(4)
        polling(children[victim])
        # Half of the kills come just as a request has.
        if rng.random() < 0.5:
            asked = len(service.times)
            until(lambda asked=asked: len(service.times) > asked)
        kills.append(kill(children[victim]))
        children[victim] = start(*command)
    polling(*children)
    asked = len(service.times)
    until(lambda: len(service.times) > asked)

    polls = list(zip(service.times[:asked], service.ports, strict=False))
    deaths = list(kills)
    early = [(first, second) for first, second in pairwise(polls) if second[0] - first[0] < interval]
    assert early, "no kill met a poll in flight"
    for (_, first_port), (second_time, second_port) in early:
        blamed = [entry for entry in kills if entry[0] <= second_time and entry[1] & {first_port, second_port}]
        assert blamed, "a poll came early, though whoever made the last one was alive"
        kills.remove(blamed[-1])
    # A claim that outlived its process would hold the others up for three seconds each time.
    waits = sorted(gaps(service.times))
    assert waits[-2] < 3
    assert waits[len(waits) * 3 // 4] < 2 * interval
    assert not any("cannot" in child.log() for child in children)

    def kept():
        with closing(sqlite3.connect(home / "data/oddstop/history.sqlite", timeout=30)) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            rows = database.execute("SELECT odds_a FROM changes ORDER BY seen").fetchall()
        return [round((price - 2) * 100) for (price,) in rows]

    numbers = until(lambda: (numbers := kept())[-1] >= asked and numbers)
    assert numbers == sorted(set(numbers))
    for lost in set(range(1, asked + 1)) - set(numbers):
        assert any(service.ports[lost - 1] in ports for _, ports in deaths), f"poll {lost} is not in the history"


def test_r_in_one_pane_shows_in_the_other_with_the_credits_left(service, dashboard, home):
    panes = [dashboard(*service.source()) for _ in range(2)]
    for number, pressed in enumerate([*panes, None], 1):
        for pane in panes:
            shows(pane, "Alder Owls", f"2.0{number}")
            shows(pane, f"{100_000 - 3 * number} credits")
        assert len(service.times) == number
        if pressed:
            pressed.press("r")
    for path in (home / "cache/oddstop").glob("poll-*"):
        assert stat.S_IMODE(path.stat().st_mode) == 0o600
        assert KEY not in path.name + path.read_text()


def test_credits_that_another_league_spends_are_shown(service, dashboard):
    pane = dashboard(*service.source())
    shows(pane, "99997 credits")
    board(*service.source("nfl"))
    shows(pane, "99994 credits")


def test_processes_with_a_league_each_stop_at_the_reserve_together(service, start):
    service.credits, service.delay = 80, 0.1
    children = [start("watch", *service.source(league), "--interval", 0.5) for league in ("nba", "nfl", "nhl")]
    assert [child.wait(60) for child in children] == [1, 1, 1]
    assert service.credits == 20


def test_one_that_is_stopped_in_the_middle_of_a_poll_blocks_nobody(service, start):
    command = ("watch", *service.source(), "--interval", 0.3)
    service.hold()
    stopped = start(*command)
    until(lambda: service.times)
    stopped.send_signal(signal.SIGSTOP)
    service.hold(False)
    polling(start(*command))
    until(lambda: len(service.times) > 3)
    stopped.send_signal(signal.SIGCONT)
    polling(stopped)
    asked = len(service.times)
    until(lambda: len(service.times) > asked + 5)
    assert min(gaps(service.times)) >= 0.3


def test_a_reply_that_hangs_is_overdue_in_every_pane_and_is_paid_for_once(service, start):
    children = [start("watch", *service.source(), "--interval", 1) for _ in range(3)]
    polling(*children)
    service.hold()
    asked = len(service.times)
    until(lambda: all("overdue" in child.log() for child in children))
    assert len(service.times) <= asked + 1


@pytest.mark.parametrize(
    "reply, words",
    [
        (dict(status=429, headers={"Retry-After": "600"}), "HTTP 429"),
        (dict(text=json.dumps({"message": f"what is {KEY}?"})), "what is (key)?"),
    ],
)
def test_a_wait_or_a_useless_reply_is_met_once_and_told_to_all(service, start, home, reply, words):
    service.error = lambda: web.Response(**reply)
    children = [start("watch", *service.source()) for _ in range(3)]
    until(lambda: all(words in child.log() for child in children))
    assert len(service.times) == 1
    assert all(KEY not in path.read_text() for path in (home / "cache/oddstop").iterdir())


def test_the_shortest_interval_wins_and_the_other_pane_says_so(service, start, dashboard):
    pane = dashboard(*service.source(), "--interval", 3600)
    shows(pane, "2.01")
    start("watch", *service.source(), "--interval", 1)
    pane.press("V")
    shows(pane, "every 1s by another oddstop")


def test_a_shared_poll_is_decoded_by_its_reader_and_is_as_old_as_its_request(service, home):
    assert "nj.example.com" in json.dumps(board(*service.source(), "--us-state", "nj"))
    backdate(home, 20, "askedAt")
    assert "pa.example.com" in json.dumps(board(*service.source(), "--us-state", "pa", "--record", "tape"))
    assert len(service.times) == 1
    [aged] = [line for line in (home / "tape").read_text().splitlines() if '"aged"' in line]
    assert 20 < json.loads(aged)["seconds"] < 80


def test_nothing_is_shared_with_another_key_or_request_or_without_the_cache(service, start, monkeypatch):
    polling(start("watch", *service.source()))
    board(*service.source())
    assert len(service.times) == 1
    board(*service.source(), "--no-cache")
    board(*service.source(), "--regions", "uk")
    monkeypatch.setenv("ODDS_API_KEY", KEY[::-1])
    board(*service.source())
    assert len(service.times) == 4


@pytest.mark.parametrize("kind", [venues.ESPN, venues.Kalshi, venues.Gemini, venues.Matchbook, venues.PolymarketUS])
def test_print_takes_a_free_venues_whole_poll_only_while_another_runs(stack, start, kind):
    site = stack.enter_context(kind())
    site.is_paged = True
    source = (f"{site.name}:mlb", "--base-url", site.url, "--interval", 600)
    alone = board(*source)
    pages = len(site.requests)
    watch = start("watch", *source)
    polling(watch)
    assert [row["quotes"] for row in board(*source)] == [row["quotes"] for row in alone] != []
    assert len(site.requests) == 2 * pages
    watch.kill()
    watch.wait()
    board(*source)
    assert len(site.requests) == 3 * pages


def test_a_venue_that_turns_one_pane_away_has_turned_away_the_others_leagues(stack, start):
    site = stack.enter_context(venues.ESPN())
    site.status, site.headers = 429, {"Retry-After": "600"}
    first = start("watch", "espn:mlb", "--base-url", site.url)
    until(lambda: "HTTP 429" in first.log())
    site.status = 200
    second = start("watch", "espn:mlb", "espn:nba", "--base-url", site.url, "--interval", 0.5)
    until(lambda: any("espn:nba" in line and "HTTP 429" in line for line in second.log().splitlines()))
    assert sum("mlb" in request.path for request in site.requests) == 1


@pytest.mark.parametrize("has_socket, loads", [(False, 1), (True, 2)])
def test_a_server_is_shared_only_while_it_has_no_socket(feed, start, has_socket, loads):
    server = feed(has_socket=has_socket)
    watch = start("watch", server.url, "--interval", 600)
    until(lambda: ("live" if has_socket else "polling") in watch.log())
    wait(server.move(1, 3.5))
    assert board(server.url, "--interval", 600)[0]["teamAOdds"] == (3.5 if has_socket else 2.5)
    assert sum(request.path == "/odds" for request in server.requests) == loads


def test_props_that_one_pane_buys_reach_the_others_and_a_restart(service, dashboard):
    buyer, other = panes = [dashboard(*service.source()) for _ in range(2)]
    for pane in panes:
        shows(pane, "Alder Owls", "2.01")
        pane.press("\r")
    buyer.press("x")
    shows(buyer, "Enter buys")
    buyer.press("\r")
    shows(other, "Ann Ray")
    shows(other, "99994 credits")
    for pane in panes:
        pane.child.kill()
    assert [quote["subject"] for quote in board(*service.source())[0]["otherQuotes"]] == ["Ann Ray"]
    assert len(service.requests) == 2


def test_a_cache_that_cannot_be_written_costs_a_warning(service, home):
    (home / "cache").write_text("")
    result = run("print", *service.source())
    assert (result.returncode, "2.01" in result.stdout) == (0, True)
    assert result.stderr.count("cannot share polls") == 1


def test_an_old_poll_in_a_cache_that_cannot_be_joined_holds_nothing_up(service, home):
    board(*service.source())
    (readers,) = (home / "cache/oddstop").glob("poll-*.readers")
    readers.unlink()
    readers.mkdir()
    result = run("print", *service.source())
    assert (result.returncode, "2.02" in result.stdout, result.stderr.count("cannot share polls")) == (0, True, 1)


def test_a_bet_that_is_noted_elsewhere_gets_one_closing_poll(service, start, home):
    service.start_time = time.time() + 55
    source = (*service.source(), "--interval", 3600)
    board(*source)
    backdate(home, 300, "askedAt", "answeredAt")
    polling(*[start("watch", *source) for _ in range(2)])
    assert len(service.times) == 1
    noted = run("ledger", "add", *source, "--outcome", "owls", "--book", "fanduel", "--price", 2.1, "--stake", 10)
    assert noted.returncode == 0, noted.stderr
    until(lambda: len(service.times) > 1, seconds=50)
    assert board(*source, "--for", 1)[0]["teamAOdds"] == 2.02
    assert len(service.times) == 2
