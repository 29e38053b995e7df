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
from terminal import Terminal, cpu_seconds

GAMES, BOOKS, SECONDS, RUNS = 100, 10, 20, 5


def offer(rng: random.Random, game: int, book: int) -> dict[str, object]:
    home, away = (round(rng.uniform(1.8, 1.99), 2) for _ in "AB")
    return {"matchID": game, "bookmaker": f"book{book}", "teamAOdds": home, "teamBOdds": away}


def start(stack: ExitStack, binary: str, has_screen: bool, arguments: list[str]) -> int:
    if has_screen:
        return stack.enter_context(Terminal([binary, *arguments], columns=120, lines=40)).child.pid
    child = stack.enter_context(subprocess.Popen([binary, "watch", *arguments], stderr=subprocess.DEVNULL))
    stack.callback(child.terminate)
    return child.pid


async def cpu_shares(binary: str, has_screen: bool) -> list[float]:
    """In percent of a core, without the history and with it. Both run at once, so a busy spell falls on both."""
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
    arguments = ["http://127.0.0.1:18765", "--no-cache"]
    with ExitStack() as stack:
        pids = [start(stack, binary, has_screen, each) for each in ([*arguments, "--no-history"], arguments)]
        clients = [await sockets.get() for _ in pids]
        await asyncio.sleep(3)
        begin, before = time.monotonic(), [cpu_seconds(pid) for pid in pids]
        for step in range(SECONDS * 1000):
            quote = json.dumps(offer(rng, rng.randrange(GAMES), rng.randrange(BOOKS)))
            # Neither is always the first to wake.
            clients.reverse()
            for client in clients:
                await client.send_str(quote)
            time.sleep(max(0, begin + (step + 1) / 1000 - time.monotonic()))
            await asyncio.sleep(0)
        shares = [100 * (cpu_seconds(pid) - used) / SECONDS for pid, used in zip(pids, before, strict=True)]
    await runner.cleanup()
    return shares


def history(binary: str, _: Path) -> Figures:
    """100 games of 10 books at 1,000 updates a second on a socket, with the history and without."""
    figures: Figures = {}
    for name, has_screen in (("dashboard", True), ("watch", False)):
        runs = [asyncio.run(cpu_shares(binary, has_screen)) for _ in range(RUNS)]
        added = [100 * (kept / without - 1) for without, kept in runs]
        figures[f"{name} CPU without, %"] = statistics.median(without for without, _ in runs)
        figures[f"{name} CPU added, %"] = statistics.median(added)
        figures[f"{name} CPU added at most, %"] = max(added)
    return figures
