#!/usr/bin/env python3
"""Counts what each rule of evidence takes away from saved polls, to show that none silences prices wholesale.

    evidence.py BINARY FOLDER

FOLDER is as for closing.py. Each poll is printed after the few before it, since some rules need a book's history.
Only games before their start are counted.
"""

import json
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from closing import Json, seconds, time_of

HISTORY = 6
VALUE = 0.02


def findings(row: Json) -> Iterator[str]:
    for quote in row["quotes"]:
        if not quote.get("suspended"):
            yield f"quotes: {quote.get('why', 'firm')}"
    if (edge := row.get("edge")) and edge["size"] >= VALUE:
        yield f"moneyline edges of 2%: {edge.get('why', 'value')}"


def main(binary: str, folder: str) -> None:
    counts: Counter[str] = Counter()
    for league in sorted({file.parent for file in Path(folder).rglob("*.json*")}):
        files = sorted(league.glob("*.json*"), key=time_of)
        for number, file in enumerate(files):
            command = [binary, "print", *map(str, files[max(0, number - HISTORY) : number + 1]), "--format", "json"]
            for row in json.loads(subprocess.run(command, capture_output=True, check=True).stdout):
                if seconds(row["startTime"]) > time_of(file):
                    counts.update(findings(row))
    for finding, count in sorted(counts.items()):
        print(f"{count:>8,}  {finding}")


if __name__ == "__main__":
    main(*sys.argv[1:])
