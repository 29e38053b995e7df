"""3,000 markets in play at 5,000 deltas a second, from a stand-in for Kalshi and Gemini in a process of its own."""

import asyncio
import json
import multiprocessing
import random
import subprocess
import time
from datetime import UTC, datetime, timedelta
from multiprocessing.connection import Connection
from pathlib import Path
from zoneinfo import ZoneInfo

from aiohttp import web
from glass import Figures, Probe, delays, quantile
from terminal import Terminal

MARKETS, MARKETS_IN_A_GAME, RATE, SECONDS = 3000, 30, 5000, 30
TICK = 0.002
# How often a delta is at the best level of a side, at the second, and so on, and how often it moves the best price.
LEVEL_WEIGHTS, MOVES_BEST = [25, 15, 10] + [3] * 17, 0.02
START = datetime.now(UTC).replace(second=0, microsecond=0) - timedelta(minutes=30)

Book = dict[str, dict[int, int]]  # by side, the count at each price in hundredths of a cent


def name(side: str, game: int) -> str:
    return side + "".join(chr(ord("a") + int(digit)) for digit in f"{game:02d}")


def questions(game: int) -> list[tuple[str, str, str, float, float]]:
    """Each market's kind, code, words, line and chance. The first is the home side's to win."""
    home, away = name("Home", game), name("Away", game)
    winners = [("M", team.upper(), team, 0.0, 0.5) for team in (home, away)]
    spreads = [
        ("S", f"{team.upper()}{by}", f"{team} wins by over {by}.5", by + 0.5, 0.46 - 0.03 * by)
        for team in (home, away)
        for by in range(1, 8)
    ]
    totals = [("T", f"O{200 + n}", f"Over {200 + n}.5", 200.5 + n, 0.71 - 0.03 * n) for n in range(14)]
    return winners + spreads + totals


def dollars(units: int) -> str:
    return f"{units / 10_000:.4f}"


class Venue:
    def __init__(self, is_kalshi: bool, games: int) -> None:
        self.is_kalshi, self.games = is_kalshi, games
        self.books: dict[str, Book] = {}
        self.sockets: dict[str, web.WebSocketResponse] = {}
        self.number = 0
        self.numbers: dict[str, int] = {}
        for game in range(games):
            for place, (kind, code, _, _, chance) in enumerate(questions(game)):
                middle = round(chance * 100) * 100
                # The first has room inside its spread for the marked prices.
                bids = {middle - (900 if place == 0 else 100) - 100 * n: 1000 for n in range(20)}
                self.books[self.symbol(game, kind, code)] = {
                    "yes": bids,
                    "no": {middle + 100 * n: 1000 for n in range(1, 21)},
                }
        self.symbols = list(self.books)

    def event(self, game: int, kind: str) -> str:
        away, home = name("Away", game).upper(), name("Home", game).upper()
        if not self.is_kalshi:
            return f"NBA-{START:%y%m%d%H%M}-{away}-{home}-{kind}"
        series = {"M": "GAME", "S": "SPREAD", "T": "TOTAL"}[kind]
        return f"KXNBA{series}-{START.astimezone(ZoneInfo('America/New_York')):%y%b%d%H%M}{away}{home}".upper()

    def symbol(self, game: int, kind: str, code: str) -> str:
        return ("" if self.is_kalshi else "GEMI-") + f"{self.event(game, kind)}-{code}"

    def listed(self, game: int, kind: str) -> dict[str, object]:
        markets: list[dict[str, object]] = []
        for _, code, words, _, _ in (question for question in questions(game) if question[0] == kind):
            symbol = self.symbol(game, kind, code)
            bid, ask = max(self.books[symbol]["yes"]), min(self.books[symbol]["no"])
            yes, no = dollars(ask), dollars(10_000 - bid)
            kalshi = {"ticker": symbol, "status": "active", "yes_sub_title": words}
            prices = {"buy": {"yes": yes, "no": no}, "bestAsk": yes, "bestBid": dollars(bid)}
            gemini = {"ticker": code, "instrumentSymbol": symbol, "label": words, "marketState": "open"}
            markets.append(
                {**kalshi, "yes_ask_dollars": yes, "no_ask_dollars": no}
                if self.is_kalshi
                else {**gemini, "prices": prices}
            )
        away, home, ticker = name("Away", game), name("Home", game), self.event(game, kind)
        if self.is_kalshi:
            return {"event_ticker": ticker, "title": f"{away} at {home}", "markets": markets}
        sides = [{"name": team, "abbreviation": team.upper(), "side": team[:4].lower()} for team in (away, home)]
        return {"ticker": ticker, "status": "active", "startTime": START.isoformat(), "participants": sides} | {
            "contracts": markets
        }

    async def handle(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.path.endswith("/events"):
            kinds = {"KXNBAGAME": "M", "KXNBASPREAD": "S", "KXNBATOTAL": "T"}.get(
                request.query.get("series_ticker", "")
            )
            events = [self.listed(game, kind) for game in range(self.games) for kind in kinds or "MST"]
            pages = {"offset": 0, "total": len(events)}
            return web.json_response(
                {"events": events, "cursor": ""} if kinds else {"data": events, "pagination": pages}
            )
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        async for message in socket:
            command = message.json()
            asked = command["params"]
            names = asked.get("market_tickers", []) if self.is_kalshi else asked
            for symbol in (each.removesuffix("@depth@100ms") for each in names):
                if symbol in self.books and command.get("method") != "UNSUBSCRIBE":
                    self.sockets[symbol] = socket
                    await socket.send_str(self.snapshot(symbol))
        return socket

    def snapshot(self, symbol: str) -> str:
        yes, no = ([[dollars(p), f"{n}.00"] for p, n in side.items()] for side in self.books[symbol].values())
        if not self.is_kalshi:
            last = self.numbers.setdefault(symbol, 0)
            return json.dumps({"e": "depthUpdate", "s": symbol.lower(), "U": last, "u": last, "b": yes, "a": no})
        self.number += 1
        body = {"market_ticker": symbol, "yes_dollars_fp": yes, "no_dollars_fp": no}
        return json.dumps({"type": "orderbook_snapshot", "sid": 1, "seq": self.number, "msg": body})

    async def put(self, symbol: str, side: str, price: int, count: int) -> None:
        levels = self.books[symbol][side]
        change = count - levels.pop(price, 0)
        if count:
            levels[price] = count
        self.number += 1
        if self.is_kalshi:
            frame = (
                f'{{"type":"orderbook_delta","sid":1,"seq":{self.number},"msg":{{"market_ticker":"{symbol}",'
                f'"market_id":"5dab3432-0000-4000-8000-21a9ffe9cffe","price_dollars":"{dollars(price)}",'
                f'"delta_fp":"{change}.00","side":"{side}","ts":"2030-05-04T19:00:00.130428Z","ts_ms":1904151600130}}}}'
            )
        else:
            first, self.numbers[symbol] = self.numbers[symbol], self.number
            frame = (
                f'{{"e":"depthUpdate","E":1904151600130428000,"s":"{symbol.lower()}","U":{first},"u":{self.number},'
                f'"{"b" if side == "yes" else "a"}":[["{dollars(price)}","{count}.00"]]}}'
            )
        await self.sockets[symbol].send_str(frame)

    async def churn(self, rng: random.Random) -> None:
        place, side = rng.randrange(len(self.symbols)), rng.choice(["yes", "no"])
        symbol = self.symbols[place]
        levels = self.books[symbol][side]
        prices = sorted(levels, reverse=side == "yes")
        if rng.random() >= MOVES_BEST or place % MARKETS_IN_A_GAME == 0:
            price = rng.choices(prices[1:] if len(prices) > 20 else prices, LEVEL_WEIGHTS[: len(prices)])[0]
            await self.put(symbol, side, price, rng.randrange(200, 5000))
        elif len(prices) == 20:
            await self.put(symbol, side, prices[0], 0)
        else:
            await self.put(symbol, side, prices[0] + (100 if side == "yes" else -100), 1000)


async def serve(pipe: Connection, count: int) -> None:
    """Sends its addresses, and when told to, its deltas. Then it sends the marked prices among them."""
    venues = [Venue(place == 0, MARKETS // MARKETS_IN_A_GAME // count) for place in range(count)]
    runners = [web.ServerRunner(web.Server(venue.handle)) for venue in venues]
    for runner in runners:
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
    pipe.send([f"http://127.0.0.1:{runner.addresses[0][1]}" for runner in runners])
    await asyncio.to_thread(pipe.recv)
    rng, begin, kalshi = random.Random(30), time.monotonic(), venues[0]
    probes: list[Probe] = []
    marked: dict[str, int] = {}
    for step in range(round(SECONDS / TICK)):
        await asyncio.sleep(begin + step * TICK - time.monotonic())
        if rng.random() < 5 * TICK:
            game, price = len(probes) % 8, 4950 - 50 * (len(probes) // 8 % 16)
            symbol = kalshi.symbols[game * MARKETS_IN_A_GAME]
            probes.append((time.monotonic(), (name("Home", game), f"{10_000 / price:.2f}")))
            await kalshi.put(symbol, "no", price, 500)
            if symbol in marked:
                await kalshi.put(symbol, "no", marked[symbol], 0)
            marked[symbol] = price
        for _ in range(round(RATE * TICK)):
            await rng.choice(venues).churn(rng)
    pipe.send((probes, time.monotonic() - begin))
    await asyncio.to_thread(pipe.recv)


def run(pipe: Connection, count: int) -> None:
    asyncio.run(serve(pipe, count))


def measure(binary: str, key: Path, names: list[str], keys: str) -> Figures:
    pipe, far_end = multiprocessing.Pipe()
    server = multiprocessing.Process(target=run, args=(far_end, len(names)), daemon=True)
    server.start()
    command = [binary, "--no-cache"]
    for venue, address in zip(names, pipe.recv(), strict=True):
        command += [f"{venue}:nba", "--base-url", f"{venue}={address}"]
    try:
        with Terminal(command, env={"KALSHI_KEY_ID": "bench", "KALSHI_KEY_FILE": str(key)}) as terminal:
            if not terminal.wait_for(f"All {MARKETS // MARKETS_IN_A_GAME // len(names)} ", "● live", seconds=60):
                raise RuntimeError("the sockets never came up:\n" + "\n".join(terminal.screen().rows()))
            terminal.press(keys)
            time.sleep(3)
            cpu = terminal.cpu_seconds()
            pipe.send("go")
            probes, seconds = pipe.recv()
            cpu = terminal.cpu_seconds() - cpu
            time.sleep(0.2)
            shown = delays(terminal, probes)
            return {
                "deltas a second": RATE * SECONDS / seconds,
                "CPU, %": 100 * cpu / seconds,
                "price p50, ms": quantile(shown, 0.5),
                "price p95, ms": quantile(shown, 0.95),
                "memory, MB": terminal.peak_megabytes(),
            }
    finally:
        server.kill()


def order_books(binary: str, folder: Path) -> Figures:
    """3,000 markets in play at 5,000 deltas a second: at Kalshi on the slate, and halved with Gemini on In play."""
    key = folder / "key.pem"
    subprocess.run(["openssl", "genpkey", "-algorithm", "ed25519", "-out", key], check=True)
    alone, linked = measure(binary, key, ["kalshi"], "1"), measure(binary, key, ["kalshi", "gemini"], "2")
    return {f"{what}: {name}": value for what, run in (("one", alone), ("two", linked)) for name, value in run.items()}
