import asyncio
import os
import resource
import signal
import socket
from pathlib import Path

import aiohttp
import pytest
from support import board, get, lines, match, quote, run, shows, until, wait


@pytest.fixture
def relay(serve):
    relay = serve("-")
    relay.stdin.write(lines(*[record for number in range(100) for record in (match(number), quote(number, 2.5))]))
    until(lambda: len(get(relay.url + "/odds")[1]) == 100)
    return relay


def talk(url, conversation, **options):
    async def connect():
        async with aiohttp.ClientSession() as session, session.ws_connect(url + "/stream", **options) as socket:
            return await asyncio.wait_for(conversation(socket), 60)

    return wait(connect())


def test_lists_are_paged(relay):
    assert [entry["matchID"] for entry in get(relay.url + "/matches?limit=2&offset=5")[1]] == [5, 6]
    assert [get(relay.url + path)[0] for path in ("/odds?limit=-1", "/odds?offset=x", "/other")] == [400, 400, 404]


def test_a_crowd_gets_whole_lists_and_pages_with_the_latest_price(relay):
    relay.stdin.write(lines(*[quote(number, 2.5, bookmaker=f"b{book}") for number in range(100) for book in range(20)]))
    relay.stdin.write(lines(quote(0, 7)))
    until(lambda: get(relay.url + "/odds?limit=1")[1][0]["teamAOdds"] == 7)
    whole = get(relay.url + "/odds")[1]

    async def crowd():
        async with aiohttp.ClientSession() as session:

            async def ask(offset):
                async with session.get(f"{relay.url}/odds?offset={offset}") as reply:
                    return reply.headers["X-Total-Count"], await reply.json() == whole[offset:]

            return await asyncio.gather(*map(ask, [*range(0, 2200, 11), 2**63 - 1]))

    assert set(wait(crowd())) == {("2100", True)}


def test_a_subscription_is_acknowledged_and_narrows_the_pushes(relay):
    async def conversation(socket):
        await socket.send_json({"op": "subscribe", "id": 7, "matchIDs": [3]})
        ack = await socket.receive_json()
        relay.stdin.write(lines(quote(2, 9), quote(3, 8, time="2030-01-01T00:00:00Z")))
        return ack, await socket.receive_json()

    ack, [push] = talk(relay.url, conversation)
    assert (ack["op"], ack["id"], ack["matchIDs"]) == ("ack", 7, [3])
    assert (push["matchID"], push["teamAOdds"], push["time"]) == (3, 8, "2030-01-01T00:00:00Z")


def test_lean_follows_the_screen_and_marks_the_rest(relay, dashboard):
    terminal = dashboard(relay.url, "--lean")
    shows(terminal, "● live")
    relay.stdin.write(lines(quote(99, 2.75), quote(0, 6.5)))
    shows(terminal, "Home0.", "6.50")
    relay.send_signal(signal.SIGSTOP)
    os.waitpid(relay.pid, os.WUNTRACED)
    terminal.press("G")
    shows(terminal, "Home99.", "unwatched")
    relay.send_signal(signal.SIGCONT)
    shows(terminal, "Home99.", "2.75", "%")


def test_a_browser_on_another_site_is_refused(relay):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        talk(relay.url, lambda socket: socket.close(), origin="https://example.invalid")
    assert get(relay.url + "/odds", {"Host": "rebound.invalid"})[0] == 403


def test_a_token_is_needed_beyond_loopback_and_then_checked(serve, home):
    refused = run("serve", "--host", "0.0.0.0")
    assert refused.returncode == 2
    assert "needs a token" in refused.stderr
    (home / "token").write_text("sesame")
    relay = serve("--token-file", "token")
    for wrong in ("", "Bearer sesam", "Bearer sesamesesame"):
        assert get(relay.url + "/odds", {"Authorization": wrong})[0] == 401
    until(lambda: get(relay.url + "/odds", {"Authorization": "Bearer sesame"})[0] == 200)
    assert len(board(relay.url, "--token-file", "token")) == 100
    taken = run("serve", "--port", relay.url.split(":")[-1])
    assert taken.returncode == 1
    assert "already in use" in taken.stderr


def test_a_relay_passes_on_that_its_source_is_down(feed, serve, dashboard):
    origin = feed()
    relay = serve(origin.url)
    terminal = dashboard(relay.url)
    shows(terminal, "Home1.", "2.50", "%")
    wait(origin.stop())
    shows(terminal, "Home1.", "offline")
    shows(terminal, "the relay's source")
    assert all(entry["suspended"] for entry in get(relay.url + "/odds")[1])
    wait(origin.start())
    shows(terminal, "Home1.", "2.50", "%")


def open_sockets(pid):
    """Not all descriptors: the runtime opens some of its own, for timers, after the server has started."""
    return {target for link in Path(f"/proc/{pid}/fd").iterdir() if "socket:" in (target := os.path.realpath(link))}


def test_a_client_that_never_reads_is_dropped_and_holds_up_nobody(serve, dashboard):
    relay = serve("--rate", "20000", "--no-cache")
    with socket.create_connection(("127.0.0.1", int(relay.url.split(":")[-1]))) as slow:
        headers = "Host: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        slow.sendall(f"GET /stream HTTP/1.1\r\n{headers}Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode())
        assert b" 101 " in slow.recv(20)
        sockets = open_sockets(relay.pid)

        async def conversation(socket):
            while sockets <= open_sockets(relay.pid):
                assert (await socket.receive(5)).type == aiohttp.WSMsgType.TEXT

        talk(relay.url, conversation)


def test_the_client_after_the_thousandth_is_refused(relay):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 4096)), hard))

    async def crowd():
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
            sockets = [await session.ws_connect(relay.url + "/stream") for _ in range(1000)]
            with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
                await session.ws_connect(relay.url + "/stream")
            relay.stdin.write(lines(quote(1, 9)))
            return [(await socket.receive_json())[0]["teamAOdds"] for socket in sockets]

    assert wait(crowd()) == [9] * 1000
