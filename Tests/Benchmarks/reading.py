"""How fast files are read, and in how much memory."""

import csv
import json
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

import betfair_data
import betfair_peer
from glass import Figures

# The Odds API's name for each market, and oddstop's.
MARKETS = {"h2h": "moneyline", "spreads": "spread", "totals": "total"}
BOOKS = [f"book{number}" for number in range(10)]
FIRST_POLL = datetime(2025, 1, 1, tzinfo=UTC)
START = f"{FIRST_POLL + timedelta(days=30):%FT%TZ}"

Outcome = tuple[str, float, float | None]  # its name, price and line


def poll_times(count: int) -> Iterator[str]:
    return (f"{FIRST_POLL + timedelta(minutes=10 * number):%FT%TZ}" for number in range(count))


def teams(game: int) -> tuple[str, str]:
    return f"Home {game}", f"Away {game}"


def outcomes(rng: random.Random, game: int, market: str) -> list[Outcome]:
    """One book's prices, a little off the game's own chance."""
    chance = (0.3 + game % 40 / 100 if market == "h2h" else 0.5) + rng.uniform(-0.01, 0.01)
    prices = round(0.955 / chance, 2), round(0.955 / (1 - chance), 2)
    names = ("Over", "Under") if market == "totals" else teams(game)
    lines = {"h2h": (None, None), "spreads": (-3.5, 3.5), "totals": (44.5, 44.5)}[market]
    return list(zip(names, prices, lines, strict=True))


def write_log(path: Path) -> None:
    rng = random.Random(1)
    with path.open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["fetched_at", "game", "commence_time", "bookmaker", "market", "outcome", "price", "point"])
        rows.writerows(
            [fetched, " vs ".join(teams(game)), START, book, market, *outcome]
            for fetched in poll_times(50)
            for game in range(100)
            for book in BOOKS
            for market in MARKETS
            for outcome in outcomes(rng, game, market)
        )


def timed_rows(*command: str | Path) -> tuple[float, list[dict[str, str]]]:
    """The seconds from a program's start to its exit, and the CSV that it printed."""
    begin = time.monotonic()
    text = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return time.monotonic() - begin, list(csv.DictReader(text.splitlines()))


def best_prices(board: list[dict[str, str]]) -> dict[tuple[str, str], float]:
    """By game and outcome, as the log names them."""
    best = {}
    for row in board:
        sides = row["teamA"], row["teamB"]
        names = ("Over", "Under") if row["market"] == "total" else sides
        for name, price in zip(names, (row["teamAOdds"], row["teamBOdds"]), strict=True):
            best[" vs ".join(sides), name] = float(price)
    return best


def quote_log(binary: str, folder: Path) -> Figures:
    """A CSV log of 300,000 rows to one market's best prices, beside pandas; start to exit, the best of three."""
    write_log(path := folder / "log.csv")
    ours = theirs = float("inf")
    for key, market in MARKETS.items():
        own_seconds, board = timed_rows(binary, "print", path, "--format", "csv", "--market", market)
        peer_seconds, rows = timed_rows(sys.executable, Path(__file__).parent / "peers/pandas_best.py", path, key)
        assert best_prices(board) == {(row["game"], row["outcome"]): float(row["price"]) for row in rows}, market
        ours, theirs = min(ours, own_seconds), min(theirs, peer_seconds)
    return {"oddstop, s": ours, "pandas, s": theirs, "ratio": ours / theirs}


def betfair(binary: str, folder: Path) -> Figures:
    """Messages a second on one uncompressed file, beside each peer's fastest mode; the best of three."""
    path = folder / "betfair.json"
    count = betfair_peer.write_long_stream(path)

    def oddstop() -> None:
        subprocess.run([binary, "print", path], check=True, stdout=subprocess.DEVNULL)

    def lightweight() -> None:
        assert sum(1 for _ in betfair_peer.books(path)) == count

    def data() -> None:
        # It gives up on a file that it cannot read, and raises nothing.
        assert sum(1 for file in betfair_data.Files([str(path)], mutable=True) for _ in file) == count

    readers: dict[str, Callable[[], None]] = {
        "oddstop": oddstop,
        "betfairlightweight": lightweight,
        "betfair_data": data,
    }
    rates = dict.fromkeys(readers, 0.0)
    for _ in range(3):
        for name, read in readers.items():
            begin = time.monotonic()
            read()
            rates[name] = max(rates[name], count / (time.monotonic() - begin))
    ratios = {f"ratio to {name}": rates["oddstop"] / rate for name, rate in rates.items() if name != "oddstop"}
    return {**rates, **ratios}


def write_polls(folder: Path, count: int) -> None:
    """Replies of The Odds API for one slate of 16 games."""
    rng = random.Random(2)

    def market(game: int, key: str) -> dict[str, object]:
        sides = [{"name": name, "price": price, "point": line} for name, price, line in outcomes(rng, game, key)]
        return {"key": key, "outcomes": sides}

    def listing(game: int, fetched: str) -> dict[str, object]:
        books = [
            {"key": book, "last_update": fetched, "markets": [market(game, key) for key in MARKETS]} for book in BOOKS
        ]
        names = dict(zip(("home_team", "away_team"), teams(game), strict=True))
        return {"id": f"g{game}", "sport_key": "rugby", "commence_time": START, **names, "bookmakers": books}

    folder.mkdir()
    for number, fetched in enumerate(poll_times(count)):
        (folder / f"{number}.json").write_text(json.dumps([listing(game, fetched) for game in range(16)]))


def peak_megabytes(*command: str | Path) -> float:
    """By GNU time, since the peak of a child of this process would start from the size of this one."""
    timed: list[str | Path] = ["/usr/bin/time", "--format", "%M", *command]
    errors = subprocess.run(timed, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE).stderr
    return int(errors.split()[-1]) / 1024


def polls(binary: str, folder: Path) -> Figures:
    """Memory for a folder of 1,000 saved polls, beside that for 100 of them."""
    write_polls(folder / "few", 100)
    write_polls(folder / "many", 1000)
    figures: Figures = {}
    for command in ("print", "scan", "score", "history"):
        few = peak_megabytes(binary, command, folder / "few")
        begin = time.monotonic()
        many = peak_megabytes(binary, command, folder / "many")
        figures[f"{command}: 100, MB"], figures[f"{command}: 1,000, MB"] = few, many
        figures[f"{command}: ratio"] = many / few
        figures[f"{command}: 1,000, s"] = time.monotonic() - begin
    return figures
