"""Prices that are simulated or not live stay so through relays, recordings and the cache."""

import json

import pytest
from support import FIXTURES, board, get, lines, match, quote, run, shows, until
from test_notify import Phone

DEMO = ("demo", "--matches", 3, "--rate", 0)
ANY_MATCH = ("--alert", "home>1")


@pytest.fixture
def relay(serve):
    def relay(*sources):
        child = serve(*sources)
        until(lambda: (reply := get(child.url + "/odds"))[0] == 200 and reply[1])
        return child

    return relay


@pytest.fixture
def sources(home):
    """A file, and a recording of real prices that plays for an hour."""
    game = lines(match(1), quote(1, 2.5, bookmaker="north"))
    (home / "file.jsonl").write_bytes(game)
    records = [{"oddstop": "recording", "version": 1, "sources": [{"name": "a", "kind": "pushed"}]}]
    records += [{"oddstop": "health", "state": "live"}, *map(json.loads, game.splitlines())]
    ticks = [{"oddstop": "clock", "received": 1_800_000_000 + second} for second in range(0, 3600, 5)]
    (home / "replay.jsonl").write_bytes(lines(*(record | {"received": 1_800_000_000} for record in records), *ticks))
    return {"demo": DEMO, "file": ("file.jsonl",), "replay": ("replay.jsonl",)}


def is_practice(source, game):
    bet = ("--outcome", game["teamA"], "--book", "north", "--price", f"{game['teamAOdds']:.2f}", "--stake", 10)
    noted = run("ledger", "add", source, "--filter", f"{game['teamA']} {game['teamB']}", *bet)
    assert noted.returncode == 0, noted.stderr
    newest = max(json.loads(run("ledger", "--format", "json").stdout), key=lambda bet: bet["id"])
    return newest.get("practice", False)


@pytest.mark.parametrize("hops", [1, 2])
@pytest.mark.parametrize(
    "kind, label, practice", [("demo", "simulated", True), ("replay", "not live", True), ("file", "not live", False)]
)
def test_a_client_knows_what_a_relay_serves(stack, sources, relay, dashboard, hops, kind, label, practice):
    url = relay(*sources[kind]).url
    if hops == 2:
        url = relay(url).url
    phone = stack.enter_context(Phone())
    terminal = dashboard(url, *ANY_MATCH, "--notify", phone.url)
    shows(terminal, "oddstop", label)
    assert until(lambda: phone.lines)[0].startswith(f"[{label}] ")
    assert kind == "demo" or "● live" not in terminal.screen().row(0)
    assert is_practice(url, board(url)[0]) == practice


def test_a_recording_and_a_cache_of_the_served_demo_are_simulated(relay, dashboard):
    demo = relay(*DEMO)
    assert "these odds are simulated" in run("print", demo.url, "--record", "tape").stderr
    assert "these odds are simulated" in run("print", "tape").stderr
    demo.kill()
    demo.wait()
    shows(dashboard(demo.url), "cached", "simulated")


def test_a_released_recording_of_the_demo_is_simulated_through_a_pipe():
    tape = (FIXTURES / "released/1ae5515/recording.jsonl").read_text()
    result = run("print", "-", "--for", 30, "--format", "json", input=tape)
    assert "simulated" in {row.get("provenance") for row in json.loads(result.stdout)}


def test_real_matches_beside_the_demo_stay_real(stack, feed, relay, start):
    url = relay(*DEMO, feed().url).url
    until(lambda: len(get(url + "/matches")[1]) == 5)
    games = {game["teamA"].startswith("Home"): game for game in board(url)}
    assert [is_practice(url, games[is_real]) for is_real in (True, False)] == [False, True]
    phone = stack.enter_context(Phone())
    watch = start("watch", url, "--alert", "team:Home1.", "--notify", phone.url)
    until(lambda: phone.lines)
    watch.terminate()
    watch.wait(timeout=30)
    assert [line.split()[0] for line in phone.lines] == ["Home1."]


def test_a_client_stops_saying_simulated_once_its_relay_serves_real_prices(feed, relay, dashboard):
    demo = relay(*DEMO)
    terminal = dashboard(demo.url)
    shows(terminal, "● live", "simulated")
    demo.kill()
    demo.wait()
    relay(feed().url, "--port", demo.url.split(":")[-1])
    shows(terminal, "Home1.")
    shows(terminal, "● live")
    assert "simulated" not in terminal.screen().row(0)
