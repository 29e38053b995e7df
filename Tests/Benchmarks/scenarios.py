"""The measurements that have no peer. Each takes the binary and a scratch folder, and returns named figures."""

import asyncio
import json
import os
import random
import re
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import aiohttp
from glass import END_KEY, HOME_KEY, Figures, Probe, board, churn, delays, fixtures, odds, quantile, sleep_until, team
from keeping import history
from order_books import order_books
from reading import betfair, polls, quote_log
from terminal import Terminal, cpu_seconds
from week import week


def quote(rng: random.Random, match: int, book: int) -> bytes:
    prices = rng.uniform(1.8, 1.99), rng.uniform(1.8, 1.99)
    return b'{"matchID":%d,"bookmaker":"book%d","teamAOdds":%.2f,"teamBOdds":%.2f}\n' % (match, book, *prices)


def pump(terminal: Terminal, blocks: list[bytes], seconds: float) -> threading.Thread:
    """Feeds a block every 10 ms."""

    def run() -> None:
        begin = time.monotonic()
        for step in range(int(seconds * 100)):
            sleep_until(begin + step / 100)
            terminal.feed(blocks[step % len(blocks)])

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    return thread


def hard_case(binary: str, _: Path) -> Figures:
    """100,000 matches of 10 books at 100,000 updates a second, sorted by edge, typing a filter."""
    rng, count = random.Random(4), 100_000
    blocks = [b"".join(quote(rng, rng.randint(1, count), rng.randrange(10)) for _ in range(1000)) for _ in range(500)]
    with board([binary, "-"], count) as terminal:
        terminal.feed(b"".join(quote(rng, match, book) for match in range(1, count + 1) for book in range(10)))
        terminal.press("ss/")
        time.sleep(1)
        begin, feeder = time.monotonic(), pump(terminal, blocks, 30)
        probes: list[Probe] = []
        while time.monotonic() < begin + 28:
            word = f"{rng.choice(['home', 'away'])}0{rng.randrange(1000):03d}"
            for length in range(len(word) + 1):
                time.sleep(rng.uniform(0.08, 0.12))
                probes.append((time.monotonic(), ("/" + word[: length + 1] if length < len(word) else "a name, or",)))
                terminal.press(word[length] if length < len(word) else "\x15")
        feeder.join()
        rate, shown = 3e6 / (time.monotonic() - begin), delays(terminal, probes)
        return {
            "updates a second": rate,
            "key p50, ms": quantile(shown, 0.5),
            "key p99, ms": quantile(shown, 0.99),
            "memory, MB": terminal.peak_megabytes(),
        }


def growth(binary: str, _: Path) -> Figures:
    """Loading, memory and a whole new page, from 1,000 to 1,000,000 matches."""
    figures: Figures = {}
    for count in (1000, 10_000, 100_000, 1_000_000):
        with board([binary, "-"], count) as terminal:
            probes: list[Probe] = [(terminal.started, (team(1), "4.44"))]
            for step in range(40):
                time.sleep(0.05)
                probes.append((time.monotonic(), (team(1 if step % 2 else count),)))
                terminal.press(HOME_KEY if step % 2 else END_KEY)
            time.sleep(0.2)
            load, *frames = delays(terminal, probes)
            figures[f"{count:,}: load, ms"] = load
            figures[f"{count:,}: memory, MB"] = terminal.peak_megabytes()
            figures[f"{count:,}: frame, ms"] = quantile(frames, 0.5)
    return figures


def holding_down(binary: str, _: Path) -> Figures:
    """Down at 60 a second, over 1,000 matches at 1,000 updates a second."""
    rng = random.Random(5)
    with board([binary, "-"], 1000) as terminal:
        terminal.press("j" * 40)
        feeder = pump(terminal, [churn(rng, range(1, 1001), 10) for _ in range(300)], 4)
        time.sleep(0.5)
        begin, drawn = time.monotonic(), terminal.bytes_drawn()
        probes: list[Probe] = []
        for step in range(180):
            probes.append((time.monotonic(), (team(42 + step),)))
            terminal.press("\x1bOB")
            sleep_until(begin + (step + 1) / 60)
        drawn = terminal.bytes_drawn() - drawn
        feeder.join()
        on_time = sum(delay < 1000 / 60 for delay in delays(terminal, probes))
        return {"frames a second": on_time / 3, "bytes a frame": drawn / 180}


class SlowTerminal(Terminal):
    """Takes 960 bytes a second, and answers a status request on reaching it, as real terminals do."""

    def _read(self) -> None:
        tail = b""
        with suppress(OSError):
            while data := os.read(self.master, 48):
                time.sleep(len(data) / 960)
                self.writes.append((time.monotonic(), data))
                if b"\x1b[5n" in (tail := tail[-3:] + data):
                    self.press("\x1b[0n")


def slow_terminal(binary: str, _: Path) -> Figures:
    """At 9,600 baud, while every row changes ten times a second: the age of the top price on arrival."""
    rng, sent = random.Random(10), {}
    with SlowTerminal([binary, "-"], piped=True, columns=80, lines=24) as terminal:
        terminal.feed(fixtures(100))
        terminal.wait_for(team(18), seconds=30)
        begin = time.monotonic()
        for step in range(300):
            sleep_until(begin + step / 10)
            sent[f"{5 + step / 100:.2f}"] = time.monotonic()
            terminal.feed(odds(1, 5 + step / 100, 1.1) + b"".join(churn(rng, range(n, n + 1), 1) for n in range(2, 20)))
        ages = [
            when - sent.pop(price)
            for when, rows in terminal.history()
            for row in rows
            for price in re.findall(r"\d\.\d\d", row)[:1]
            if team(1) in row and price in sent
        ]
        return {"frames shown": len(ages), "age p50, s": quantile(ages, 0.5), "age max, s": max(ages)}


def relay(binary: str, _: Path) -> Figures:
    """One serve, 200 clients, 1,000 updates a second: how late a marked price reaches the slowest client."""

    async def measure() -> Figures:
        server = await asyncio.create_subprocess_exec(
            binary, "serve", "-", "--port", "0", stdin=subprocess.PIPE, stderr=subprocess.PIPE
        )
        assert server.stdin
        assert server.stderr
        url = (await server.stderr.readline()).split()[-1].decode()
        server.stdin.write(fixtures(1000))
        sent: dict[str, float] = {}
        lateness: list[float] = []

        async def listen(socket: aiohttp.ClientWebSocketResponse) -> None:
            async for message in socket:
                lateness.extend(time.monotonic() - sent[mark] for mark in re.findall(r'AOdds":(5\d\d)', message.data))

        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
            tasks = [asyncio.create_task(listen(await session.ws_connect(url + "/stream"))) for _ in range(200)]
            rng, begin = random.Random(6), time.monotonic()
            cpu = cpu_seconds(server.pid)
            for step in range(1000):
                server.stdin.write(churn(rng, range(2, 1001), 10))
                if step % 10 == 0:
                    sent[str(500 + step // 10)] = time.monotonic()
                    server.stdin.write(odds(1, 500 + step // 10, 1.01))
                await asyncio.sleep(begin + (step + 1) / 100 - time.monotonic())
            cpu = cpu_seconds(server.pid) - cpu
            await asyncio.sleep(0.5)
            server.terminate()
            await asyncio.gather(server.wait(), *tasks)
        return {
            "marks delivered, %": len(lateness) / 200,
            "delay p50, ms": quantile([late * 1000 for late in lateness], 0.5),
            "delay max, ms": max(lateness) * 1000,
            "server CPU, %": cpu * 10,
        }

    return asyncio.run(measure())


START = datetime(2030, 1, 1, tzinfo=UTC)


def received(lines: list[bytes], second: float) -> bytes:
    stamp = f',"received":"{START + timedelta(seconds=second):%Y-%m-%dT%H:%M:%S}Z"}}\n'.encode()
    return b"".join(line.rstrip()[:-1] + stamp for line in lines)


def opening() -> bytes:
    source = b'{"name":"bench"}'
    return received(
        [b'{"oddstop":"recording","version":1,"sources":[%s]}' % source, b'{"oddstop":"health","state":"live"}'], 0
    )


def fixture(match: int, status: bytes = b"live") -> bytes:
    fields = b'"matchID":%d,"teamA":"Home%d","teamB":"Away"' % (match, match)
    return b'{%s,"startTime":1893456000,"status":"%s"}' % (fields, status)


def seek(binary: str, folder: Path) -> Figures:
    """Steps of five minutes through a recording of 10 million updates: 1,000 matches of 5 books."""
    rng, path = random.Random(7), folder / "seek.jsonl"
    blocks = [[quote(rng, rng.randint(1, 1000), rng.randrange(5)) for _ in range(1000)] for _ in range(100)]
    with path.open("wb") as file:
        file.write(opening() + received([fixture(match) for match in range(1, 1001)], 0))
        for second in range(10_001):
            file.write(received(blocks[second % 100], second))
    with Terminal([binary, str(path)], env={"TZ": "UTC"}) as terminal:
        terminal.wait_for("REPLAY", seconds=120)
        indexed = time.monotonic() - terminal.started
        terminal.press(" l")
        probes: list[Probe] = []
        for step in range(1, 33):
            time.sleep(0.3)
            probes.append((time.monotonic(), (f"{START + timedelta(seconds=10_000 - 300 * step):%H:%M:%S}",)))
            terminal.press("{")
        time.sleep(0.3)
        shown = delays(terminal, probes)
        return {
            "indexing, s": indexed,
            "seek p50, ms": quantile(shown, 0.5),
            "seek max, ms": quantile(shown, 1),
            "memory, MB": terminal.peak_megabytes(),
        }


def busiest(binary: str, _: Path) -> Figures:
    """Enter, Space and rewind on a match with 50,000 updates behind it, which goes on at 4,000 a second."""
    rng, figures = random.Random(10), {}
    for books in (40, 256):
        blocks = [b"".join(quote(rng, 1, rng.randrange(books)) for _ in range(40)) for _ in range(500)]
        with board([binary, "-"], 100) as terminal:
            terminal.feed(b'{"matchID":1,"teamAOdds":null}\n')
            pump(terminal, blocks, 12.5).join()
            feeder = pump(terminal, blocks, 16)
            probes: dict[str, list[Probe]] = {"Enter": [], "a new match meanwhile": [], "Space": [], "rewind": []}
            for turn in range(1, 11):
                listing = b'{"matchID":-%d,"teamA":"New","teamB":"Late","startTime":4e9}\n' % turn
                for name, word in zip(
                    probes, (f"of {books}, ↑↓", f"All {100 + turn}", "NOT LIVE", " 10s ago"), strict=True
                ):
                    probes[name].append((time.monotonic(), (word,)))
                    if key := {"Enter": "\r", "Space": " ", "rewind": "["}.get(name):
                        terminal.press(key)
                    else:
                        terminal.feed(listing)
                    time.sleep(rng.uniform(0.2, 0.3))
                terminal.press("l\x1b")
                time.sleep(0.5)
            feeder.join()
            for name, sent in probes.items():
                shown = delays(terminal, sent)
                figures[f"{books} books: {name}, median, ms"] = quantile(shown, 0.5)
                figures[f"{books} books: {name}, worst, ms"] = quantile(shown, 1)
    return figures


def ladders(binary: str, folder: Path) -> Figures:
    """CPU for an update on a match of 50 quotes and on one of 5,000, at five books a line."""
    updates = 300_000

    def rung(rng: random.Random, number: int) -> bytes:
        book, line, player = number % 5, number // 5 % 5, number // 25
        bet = b'"subject":"Player %03d","stat":"points",' % player if player else b""
        over = rng.uniform(1.8, 2.05)
        return (
            b'{"matchID":0,"bookmaker":"book%d","market":"total",%s"alternate":true,"line":%d.5,'
            b'"overOdds":%.2f,"underOdds":%.2f}\n' % (book, bet, 20 + line, over, 3.8 - over)
        )

    def seconds(quotes: int) -> float:
        rng = random.Random(1)
        # Half of the updates are to the full game's ladder and half to props, whatever the size.
        order = [rng.randrange(25) if step % 2 else rng.randrange(25, quotes) for step in range(updates)]
        path = folder / f"{quotes}.jsonl"
        path.write_bytes(
            fixture(0, b"scheduled") + b"\n" + b"".join(rung(rng, number) for number in [*range(quotes), *order])
        )
        usages = [
            os.wait4(subprocess.Popen([binary, "watch", path], stderr=subprocess.DEVNULL).pid, 0)[2] for _ in range(5)
        ]
        return min(usage.ru_utime + usage.ru_stime for usage in usages)

    few, many = (seconds(quotes) / updates * 1e6 for quotes in (50, 5000))
    return {"50 quotes, µs": few, "5,000 quotes, µs": many, "ratio": many / few}


def linking(binary: str, folder: Path) -> Figures:
    """Five files of the same games, each with its own spelling and order, read and linked; and keys meanwhile."""

    def files(count: int) -> list[str]:
        rng = random.Random(6)

        def word() -> str:
            return "".join(rng.choice("bdfgklmnprstvz") + rng.choice("aeiou") for _ in range(4)).title()

        # A thousand games share each start.
        games = [([(word(), rng.choice(["City", "United", "Owls"])) for _ in "AB"], n // 1000) for n in range(count)]
        for source, style in enumerate(["{0} {1}", "{0}", "FC {0}", "{0} {1} FC", "{0} {1}"]):
            with (folder / f"{count}-{source}.jsonl").open("w") as file:
                for number, (teams, hour) in enumerate(rng.sample(games, count)):
                    home, away = (style.format(*name) for name in (teams[::-1] if source % 2 else teams))
                    listing = {"matchID": number, "teamA": home, "teamB": away, "startTime": 2e9 + 3600 * hour}
                    print(json.dumps(listing | {"sport": "soccer"}), file=file)
        return sorted(map(str, folder.glob(f"{count}-*")))

    figures: Figures = {}
    for count in (10_000, 100_000):
        paths = files(count)
        with Terminal([binary, "--link", *paths]) as terminal:
            assert terminal.wait_for("All ", seconds=60)
            terminal.press("/")
            probes: list[Probe] = []
            # The count falls to that of the games only when the last link is made, after it has been higher.
            while not re.search(f"All {count} .* not live *$", terminal.screen().row(0)):
                assert time.monotonic() < terminal.started + 120, terminal.screen().row(0)
                time.sleep(0.05)
                probes.append((time.monotonic(), ("a name, or",) if len(probes) % 2 else ("/is: ",)))
                terminal.press("is:" if len(probes) % 2 else "\x15")
            figures[f"5 x {count:,}: seconds"] = time.monotonic() - terminal.started
            shown = delays(terminal, probes[:-1])
            figures[f"5 x {count:,}: key p50, ms"] = quantile(shown, 0.5)
            figures[f"5 x {count:,}: key p99, ms"] = quantile(shown, 0.99)
    return figures


def shopping(binary: str, _: Path) -> Figures:
    """2,000 games of 30 books in three markets at 20,000 updates a second, scrolling each screen of them."""
    rng, count = random.Random(8), 2000

    def offer(match: int, book: int, market: int) -> bytes:
        # Wide enough that about one game in three has value or an arbitrage.
        chance = rng.gauss(0.5, 0.007)
        bet = [
            b'"teamAOdds":%.2f,"teamBOdds":%.2f',
            b'"market":"spread","line":-3.5,"teamAOdds":%.2f,"teamBOdds":%.2f',
            b'"market":"total","line":8.5,"overOdds":%.2f,"underOdds":%.2f',
        ][market]
        return b'{"matchID":%d,"bookmaker":"book%d",%s}\n' % (match, book, bet % (0.968 / chance, 0.968 / (1 - chance)))

    blocks = [
        b"".join(offer(rng.randint(1, count), rng.randrange(30), rng.randrange(3)) for _ in range(200))
        for _ in range(1500)
    ]
    figures: Figures = {}
    for name, layout, flags, keys in (
        ("slate", "slate", [], ""),
        ("list", "table", [], "4"),
        ("grid", "grid", ["--market", "spread"], ""),
        ("boost", "table", ["--boost", "50", "--book", "book7"], "4"),
        ("bonus bet", "table", ["--free-bet", "--book", "book7", "--kind", "hedge"], "4"),
    ):
        with Terminal([binary, "-", "--layout", layout, *flags], piped=True, columns=200, lines=55) as terminal:
            terminal.feed(fixtures(count))
            terminal.feed(
                b"".join(
                    offer(match, book, market)
                    for match in range(1, count + 1)
                    for book in range(30)
                    for market in range(3)
                )
            )
            terminal.press(keys)
            feeder = pump(terminal, blocks, 27)
            time.sleep(2)
            probes: list[Probe] = []
            # Down and up the first screenful, where each row's number can be foretold.
            for step in range(200):
                row = 21 - abs(20 - (step + 1) % 40)
                # A pause lets the order and the preview's chart catch up, so some keys meet that work.
                time.sleep(1.1 if step % 25 == 24 else rng.uniform(0.04, 0.12))
                probes.append((time.monotonic(), (f" {row}/",)))
                terminal.press("j" if step % 40 < 20 else "k")
            feeder.join()
            shown = delays(terminal, probes)
            figures[f"{name}: key p50, ms"] = quantile(shown, 0.5)
            figures[f"{name}: key p99, ms"] = quantile(shown, 0.99)
    return figures


def field(binary: str, _: Path) -> Figures:
    """A field of 200 runners at 20 books, one of which quotes it all anew ten times a second, scrolled down and up."""
    rng, names = random.Random(9), [f"Runner {number:03}" for number in range(200)]
    weights = [(place + 4) ** -1.1 for place in range(200)]
    chances = [weight / sum(weights) for weight in weights]
    listing = {"matchID": 1, "title": "Cup", "runners": names, "winners": 1, "complete": True, "startTime": 4e9}

    def offer(book: int, margin: float) -> bytes:
        odds = {
            name: round(rng.uniform(0.9, 1.1) / chance / margin, 1) for name, chance in zip(names, chances, strict=True)
        }
        return json.dumps({"matchID": 1, "bookmaker": f"book{book}", "odds": odds}).encode() + b"\n"

    figures: Figures = {}
    for name, margin in (("still", 1.3), ("usual", 1.3), ("with an arbitrage", 1.06)):
        with Terminal([binary, "-"], piped=True, columns=200, lines=55) as terminal:
            terminal.feed(json.dumps(listing).encode() + b"\n" + b"".join(offer(book, margin) for book in range(20)))
            terminal.wait_for(" 1/200")
            probes: list[Probe] = []
            for step in range(200):
                if name != "still":
                    terminal.feed(offer(rng.randrange(20), margin))
                time.sleep(1.1 if step % 25 == 24 else rng.uniform(0, 0.2))
                # The order may change meanwhile, and the first and the last row stay where they are.
                probes.append((time.monotonic(), (" 1/200" if step % 2 else " 200/200",)))
                terminal.press("g" if step % 2 else "G")
            time.sleep(0.5)
            shown = delays(terminal, probes)
            figures[f"{name}: key p50, ms"] = quantile(shown, 0.5)
            figures[f"{name}: key p99, ms"] = quantile(shown, 0.99)
    return figures


def ledger(binary: str, folder: Path) -> Figures:
    """Importing 100,000 bets of a Pikkit export, doing so again, listing their totals, and noting one more."""
    env, day = os.environ | {"XDG_DATA_HOME": str(folder / "ledger")}, folder / "ledger.jsonl"
    day.write_text(json.dumps({"matchID": 1, "teamA": "Owls", "teamB": "Bears", "startTime": 1_700_000_000}))

    def timed(*args: str) -> float:
        begin = time.monotonic()
        subprocess.run([binary, "ledger", *args], env=env, check=True, capture_output=True)
        return (time.monotonic() - begin) * 1000

    rng = random.Random(1)
    rows = [
        "bet_id,sportsbook,type,status,odds,closing_line,ev,amount,profit,time_placed,time_settled,bet_info,tags,sports,leagues"
    ]
    for number in range(100_000):
        odds, stake, has_won = round(rng.uniform(1.3, 4), 2), rng.randrange(5, 200), rng.random() < 0.4
        placed = time.strftime("%m/%d/%Y %H:%M:%S GMT", time.gmtime(1_600_000_000 + 900 * number))
        game = f"Birch Foxes {rng.randrange(30)} @ Alder Owls {rng.randrange(30)}"
        legs = [f"Over {rng.randrange(9)}.5 Total Runs {game}" for _ in range(3 if number % 10 == 0 else 1)]
        kind, status = "parlay" if len(legs) > 1 else "straight", "SETTLED_WIN" if has_won else "SETTLED_LOSS"
        money = f"{odds},{odds - 0.05:.2f},,{stake},{stake * (odds - 1) if has_won else -stake:.2f}"
        words = f"{' | '.join(legs)},,Baseball,league{rng.randrange(30)}"
        rows.append(f"b{number},book{rng.randrange(20)},{kind},{status},{money},{placed},{placed},{words}")
    (log := folder / "pikkit.csv").write_text("\n".join(rows))
    add = ("add", str(day), "--bet", "Owls ML @ 2.0", "--book", "apex", "--stake", "10")
    return {
        "import, ms": timed("import", str(log)),
        "import again, ms": timed("import", str(log)),
        "open, ms": quantile([timed() for _ in range(5)], 0.5),
        "note a bet, ms": quantile([timed(*add) for _ in range(11)], 0.5),
    }


def sheets(binary: str, folder: Path) -> Figures:
    """A CSV with a row for each outcome, of ten books a match."""

    def seconds(rows: int) -> float:
        path = folder / "odds.csv"
        with path.open("w") as file:
            print("commence_time,home_team,away_team,bookmaker,market,outcome,price", file=file)
            for row in range(rows):
                teams = f"Home {row // 20}", f"Away {row // 20}"
                print(
                    "2030-05-04T19:00:00Z",
                    *teams,
                    f"book{row // 2 % 10}",
                    "h2h",
                    teams[row % 2],
                    1.9,
                    sep=",",
                    file=file,
                )
        begin = time.monotonic()
        subprocess.run([binary, "watch", path], stderr=subprocess.DEVNULL, check=True)
        return time.monotonic() - begin

    few, many = seconds(100_000), seconds(1_000_000)
    return {"100,000 rows, s": few, "1,000,000 rows, s": many, "ratio": many / few}


def crowd(binary: str, _: Path) -> Figures:
    """400 clients at once on a relay of 10,000 matches of 5 books, at 1,000 updates a second: /odds, then a socket."""
    rng, count, clients = random.Random(9), 10_000, 400

    async def measure(server: asyncio.subprocess.Process, session: aiohttp.ClientSession) -> Figures:
        assert server.stderr
        url = (await server.stderr.readline()).split()[-1].decode()

        def feed(data: bytes) -> None:
            assert server.stdin
            server.stdin.write(data)

        def peak_megabytes() -> float:
            return int(Path(f"/proc/{server.pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024

        async def update() -> None:
            while True:
                feed(b"".join(quote(rng, rng.randint(1, count), rng.randrange(4)) for _ in range(10)))
                await asyncio.sleep(0.01)

        async def quotes(query: str = "") -> int:
            async with session.get(f"{url}/odds{query}") as reply:
                async for _ in reply.content.iter_any():
                    pass
                return int(reply.headers.get("X-Total-Count", 0))

        async def follow() -> None:
            """A socket is sent the whole board when it widens its subscription."""
            async with session.ws_connect(url + "/stream") as socket:
                await socket.send_json({"op": "subscribe", "matchIDs": []})
                await socket.send_json({"op": "subscribe", "id": "all"})
                while '"id":"all"' not in (await socket.receive_str())[:40]:
                    pass

        feed(fixtures(count) + b"".join(quote(rng, match, book) for match in range(1, count + 1) for book in range(4)))
        while await quotes("?limit=0") < 5 * count:
            await asyncio.sleep(0.1)
        updates, begin = asyncio.create_task(update()), time.monotonic()
        assert await asyncio.gather(*(quotes() for _ in range(clients))) == [5 * count] * clients
        figures: Figures = {"/odds, s": time.monotonic() - begin, "/odds, MB": peak_megabytes()}
        begin = time.monotonic()
        await asyncio.gather(*(follow() for _ in range(clients)))
        updates.cancel()
        return figures | {"sockets, s": time.monotonic() - begin, "sockets, MB": peak_megabytes()}

    async def serve() -> Figures:
        server = await asyncio.create_subprocess_exec(
            binary, "serve", "-", "--port", "0", stdin=subprocess.PIPE, stderr=subprocess.PIPE
        )
        try:
            async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
                return await measure(server, session)
        finally:
            server.kill()
            await server.wait()

    return asyncio.run(serve())


ALL: list[Callable[[str, Path], Figures]] = [
    hard_case,
    growth,
    holding_down,
    slow_terminal,
    relay,
    seek,
    busiest,
    week,
    betfair,
    ladders,
    linking,
    shopping,
    field,
    sheets,
    quote_log,
    polls,
    ledger,
    crowd,
    history,
    order_books,
]
