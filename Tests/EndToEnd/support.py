"""What the end-to-end tests share. `Feed` is a server of the native feed that owes nothing to oddstop's own."""

import asyncio
import json
import os
import sqlite3
import subprocess
import threading
import time
import urllib.request
from contextlib import closing
from pathlib import Path

import pytest
from aiohttp import WSMsgType, web

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("ODDSTOP_BINARY", str(ROOT / ".build/release/oddstop"))
IS_SANITIZED = "ODDSTOP_SANITIZER" in os.environ
FIXTURES = ROOT / "Tests/Fixtures"
FEEDS = ROOT.parent / "shared/feeds"
needs_feeds = pytest.mark.skipif(not FEEDS.is_dir(), reason="there are no recorded feeds in ../shared/feeds")

LOOP = asyncio.new_event_loop()
threading.Thread(target=LOOP.run_forever, daemon=True).start()


def wait(coroutine):
    return asyncio.run_coroutine_threadsafe(coroutine, LOOP).result(300)


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.02)
    return value


def run(*args, **options):
    return subprocess.run([BINARY, *map(str, args)], capture_output=True, text=True, timeout=120, **options)


def board(*args, **options):
    result = run("print", "--format", "json", *args, **options)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def saved(query):
    """Rows of the state file."""
    with closing(sqlite3.connect(Path(os.environ["XDG_STATE_HOME"], "oddstop/state.sqlite"))) as database:
        return database.execute(query).fetchall()


def get(url, headers=None):
    """The status and the JSON of a reply."""
    try:
        reply = urllib.request.build_opener().open(urllib.request.Request(url, headers=headers or {}), timeout=30)
    except urllib.error.HTTPError as error:
        reply = error
    with reply:
        return reply.status, json.load(reply)


def shows(terminal, *words):
    assert terminal.wait_for(*words, seconds=60), "\n".join(terminal.screen().rows())


def displays(terminal, *words):
    """As `shows`, for words that may be on different rows."""
    until(lambda: all(word in "\n".join(terminal.screen().rows()) for word in words))


def match(number):
    return {"matchID": number, "teamA": f"Home{number}.", "teamB": "Away", "startTime": 1_900_000_000 + number * 60}


def quote(number, price, **more):
    return {"matchID": number, "teamAOdds": price, "teamBOdds": 1.5, **more}


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


class Site:
    """An HTTP server on loopback that gives every request to `handle`."""

    def __init__(self, handle=None, tls=None):
        self.handle, self.tls, self.port, self.requests = handle or self.handle, tls, 0, []

    async def dispatch(self, request):
        self.requests.append(request)
        return await self.handle(request)

    async def start(self):
        self.runner = web.ServerRunner(web.Server(self.dispatch, handler_cancellation=True), shutdown_timeout=0.01)
        await self.runner.setup()
        await web.TCPSite(self.runner, "127.0.0.1", self.port, ssl_context=self.tls).start()
        self.port = self.runner.addresses[0][1]
        self.url = f"{'https' if self.tls else 'http'}://localhost:{self.port}"

    async def stop(self):
        await self.runner.cleanup()

    def __enter__(self):
        wait(self.start())
        return self

    def __exit__(self, *_):
        wait(self.stop())


class Feed(Site):
    def __init__(self, tls=None, token=None, has_socket=True):
        super().__init__(tls=tls)
        self.token, self.has_socket = token, has_socket
        self.matches = {number: match(number) for number in (1, 2)}
        self.odds = {number: quote(number, 2.5) for number in (1, 2)}
        self.sockets = {}  # each with its mood: "well", "deaf" or "dead"
        self.answers = []  # given in place of the next replies to /odds
        self.gate = asyncio.Event()  # /odds is read at once, but sent only while this is set
        self.gate.set()

    async def handle(self, request):
        if self.token and request.headers.get("Authorization") != f"Bearer {self.token}":
            return web.Response(status=401, headers={"WWW-Authenticate": "Basic"})
        if request.path == "/stream" and self.has_socket:
            return await self.stream(request)
        if request.path == "/odds" and self.answers:
            return self.answers.pop()
        if request.path not in ("/matches", "/odds"):
            return web.Response(status=404)
        reply = web.json_response(list((self.odds if request.path == "/odds" else self.matches).values()))
        reply.enable_compression(web.ContentCoding.gzip)
        if request.path == "/odds":
            await self.gate.wait()
        return reply

    async def stream(self, request):
        socket = web.WebSocketResponse(autoping=False)
        await socket.prepare(request)
        socket.abort, self.sockets[socket] = request.transport.abort, "well"
        try:
            async for message in socket:
                if message.type == WSMsgType.PING and self.sockets[socket] != "dead":
                    await socket.pong(message.data)
        finally:
            del self.sockets[socket]
        return socket

    async def send(self, text):
        for socket, mood in list(self.sockets.items()):
            if mood == "well":
                try:
                    await socket.send_str(text)
                except ConnectionError:
                    pass

    async def move(self, number, price):
        self.odds[number] = quote(number, price)
        await self.send(json.dumps(self.odds[number]))
