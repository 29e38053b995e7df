#!/usr/bin/env python3
"""Prints the tables of docs/performance.md.

bench.py ODDSTOP RUST_PEER [peers | SCENARIO ...]
"""

import os
import statistics
import sys
import tempfile
from pathlib import Path

import glass
import scenarios

RUNS = 3


def text(value: float | None) -> str:
    return "-" if value is None else f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def median(runs: list[glass.Figures], name: str) -> float | None:
    values = [value for run in runs if (value := run.get(name)) is not None]
    return statistics.median(values) if values else None


def compare(oddstop: str, rust: str) -> None:
    """The two fast programs take turns, so that a busy spell of the machine falls on both."""
    ours, theirs = [], []
    for _ in range(RUNS):
        ours.append(glass.measure([oddstop, "-"], list(glass.SCENARIOS), 100_000))
        theirs.append(glass.measure([rust], list(glass.SCENARIOS), 100_000))
    # Textual cannot load 100,000 rows in the time allowed.
    textual = glass.measure([sys.executable, str(Path(__file__).parent / "peers/textual_board.py")], ["card"], 0)
    print("| Figure | oddstop | Rust | Ratio | Textual |\n|---|---|---|---|---|")
    for name in ours[0]:
        own, peer = median(ours, name), median(theirs, name)
        ratio = own / peer if own is not None and peer else None
        print(f"| {name} | {text(own)} | {text(peer)} | {text(ratio)} | {text(textual.get(name))} |", flush=True)


def main(oddstop: str, rust: str, *chosen: str) -> None:
    if not chosen or "peers" in chosen:
        compare(oddstop, rust)
    for scenario in scenarios.ALL:
        if chosen and scenario.__name__ not in chosen:
            continue
        with tempfile.TemporaryDirectory(dir=".build") as folder:
            os.environ.update({f"XDG_{kind}_HOME": folder for kind in ("CACHE", "CONFIG", "DATA", "STATE")})
            figures = scenario(oddstop, Path(folder))
        print(f"\n{scenario.__name__}: {scenario.__doc__}")
        print("\n".join(f"  {name}: {text(value)}" for name, value in figures.items()), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
