#!/usr/bin/env python3
"""Prints the tables of docs/performance.md.

bench.py ODDSTOP RUST_PEER [peers | SCENARIO ...]
"""

import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import glass
import scenarios

RUNS = 5


def text(value: float | None) -> str:
    return "-" if value is None else f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def median(runs: list[glass.Figures], name: str) -> float | None:
    values = [value for run in runs if (value := run.get(name)) is not None]
    return statistics.median(values) if values else None


def renamed(figures: glass.Figures, condition: str) -> glass.Figures:
    return {f"{name}, {condition}": value for name, value in figures.items() if "per_second" in name}


@contextmanager
def busy_core() -> Iterator[None]:
    """Another program that takes all the time it can get."""
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as other:
        try:
            yield
        finally:
            other.kill()


def compare(oddstop: str, rust: str) -> None:
    """The two fast programs take turns, so that a busy spell of the machine falls on both."""
    ours: list[glass.Figures] = []
    theirs: list[glass.Figures] = []
    for _ in range(RUNS):
        ours.append({})
        theirs.append({})
        for name in glass.SCENARIOS:
            ours[-1] |= glass.measure([oddstop, "-"], [name], 100_000)
            theirs[-1] |= glass.measure([rust, *(["--books"] if name == "books" else [])], [name], 100_000)
        ours[-1] |= renamed(glass.measure([oddstop, "-", "--alert", "edge>2"], ["books"], 0), "alert")
        with busy_core():
            ours[-1] |= renamed(glass.measure([oddstop, "-"], ["flood"], 100_000), "busy machine")
            theirs[-1] |= renamed(glass.measure([rust], ["flood"], 100_000), "busy machine")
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
