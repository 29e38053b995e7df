"""betfairlightweight as a peer for speed and as an oracle for prices."""

import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from betfairlightweight import StreamListener
from betfairlightweight.streaming import HistoricalGeneratorStream


def books(path: Path) -> Iterator[list[dict[str, Any]]]:
    """The state of every market after each message, in the library's fastest mode."""
    listener = StreamListener(max_latency=None, lightweight=True, update_clk=False)
    yield from HistoricalGeneratorStream(str(path), listener, "marketSubscription", 0).get_generator()()


def write_long_stream(path: Path, count: int = 500_000) -> int:
    """One market in the shape of Betfair's PRO files: deep ladders, and a few small changes to a message."""
    rng = random.Random(9)
    runners = [
        {"id": number, "sortPriority": number, "status": "ACTIVE", "name": f"Team {number}"} for number in (1, 2)
    ]
    flags = ["bspMarket", "turnInPlayEnabled", "persistenceEnabled", "bspReconciled", "complete", "inPlay"]
    definition = dict.fromkeys([*flags, "crossMatching", "runnersVoidable", "discountAllowed"], False) | {
        "marketType": "MATCH_ODDS",
        "status": "OPEN",
        "marketTime": "2030-01-01T12:00:00.000Z",
        "openDate": "2030-01-01T12:00:00.000Z",
        "timezone": "UTC",
        "eventId": "1",
        "eventTypeId": "2",
        "bettingType": "ODDS",
        "betDelay": 0,
        "marketBaseRate": 5,
        "numberOfWinners": 1,
        "numberOfActiveRunners": 2,
        "regulators": [],
        "version": 1,
        "runners": runners,
    }
    with path.open("w") as file:
        for step in range(count):
            change: dict[str, Any] = {"id": "1.100000001", "rc": [], "con": True, "img": False}
            if step == 0:
                change["marketDefinition"] = definition
            for _ in range(rng.choice([1, 1, 2, 3])):
                side, distance = rng.choice(["atb", "atl"]), min(60, int(rng.expovariate(1 / 8))) + 1
                price = round(2 + distance * (0.02 if side == "atl" else -0.01), 2)
                size = 0 if rng.random() < 0.2 else round(rng.uniform(2, 900), 2)
                change["rc"].append({side: [[price, size]], "id": rng.choice([1, 2])})
            message = {"op": "mcm", "clk": str(10**9 + step), "pt": 1_893_456_000_000 + step * 50, "mc": [change]}
            file.write(json.dumps(message, separators=(",", ":")) + "\n")
    return count
