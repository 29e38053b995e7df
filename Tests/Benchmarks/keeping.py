"""What keeping the history costs in CPU. The pace of a whole season is `make season`'s."""

import asyncio
import json
import random
import statistics
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

from aiohttp import web
from glass import Figures
from terminal import Terminal

GAMES, BOOKS, SECONDS, RUNS = 100, 10, 20, 3


def offer(rng: random.Random, game: int, book: int) -> dict[str, object]:
    home, away = (round(rng.uniform(1.8, 1.99), 2) for _ in "AB")
    return {"matchID": game, "bookmaker": f"book{book}", "teamAOdds": home, "teamBOdds": away}


async def cpu_share(binary: str, has_screen: bool, flags: list[str]) -> float:
    """In percent of a core, on a socket that sends a quote every millisecond."""
    rng = random.Random(1)
    games = [{"matchID": n, "teamA": f"Home {n}", "teamB": f"Away {n}", "startTime": 1.9e9 + n} for n in range(GAMES)]
    sockets: asyncio.Queue[web.WebSocketResponse] = asyncio.Queue()

    async def handle(request: web.BaseRequest) -> web.StreamResponse:
        if request.path != "/stream":
            odds = [offer(rng, game, book) for game in range(GAMES) for book in range(BOOKS)]
            return web.json_response(games if request.path == "/matches" else odds)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await sockets.put(socket)
        async for _ in socket:
            pass
        return socket

    runner = web.ServerRunner(web.Server(handle), shutdown_timeout=0.01)
    await runner.setup()
    # One port for all runs, so that they add to the same games.
    await web.TCPSite(runner, "127.0.0.1", 18765).start()
    arguments = ["http://127.0.0.1:18765", "--no-cache", *flags]
    with ExitStack() as stack:
        if has_screen:
            pid = stack.enter_context(Terminal([binary, *arguments], columns=120, lines=40)).child.pid
        else:
            child = stack.enter_context(subprocess.Popen([binary, "watch", *arguments], stderr=subprocess.DEVNULL))
            stack.callback(child.terminate)
            pid = child.pid
        socket = await sockets.get()
        await asyncio.sleep(3)
        begin, cpu = time.monotonic(), time.clock_gettime((~pid << 3) | 2)
        for step in range(SECONDS * 1000):
            await socket.send_str(json.dumps(offer(rng, rng.randrange(GAMES), rng.randrange(BOOKS))))
            time.sleep(max(0, begin + (step + 1) / 1000 - time.monotonic()))
            await asyncio.sleep(0)
        cpu = time.clock_gettime((~pid << 3) | 2) - cpu
    await runner.cleanup()
    return 100 * cpu / SECONDS


def history(binary: str, _: Path) -> Figures:
    """100 games of 10 books at 1,000 updates a second on a socket, with the history and without."""
    figures: Figures = {}
    for name, has_screen in (("dashboard", True), ("watch", False)):
        choices: list[list[str]] = [["--no-history"], []]
        runs = [[asyncio.run(cpu_share(binary, has_screen, flags)) for flags in choices] for _ in range(RUNS)]
        without, kept = (statistics.median(shares) for shares in zip(*runs, strict=True))
        figures[f"{name} CPU without, %"] = without
        figures[f"{name} CPU with, %"] = kept
        figures[f"{name} CPU added, %"] = 100 * (kept / without - 1)
    return figures
