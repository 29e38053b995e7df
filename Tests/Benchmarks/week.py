"""A live dashboard of three linked pipes, whose clocks are moved on a minute at a time."""

import json
import mmap
import os
import random
import struct
import subprocess
import time
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from glass import Figures
from terminal import Terminal

SOURCES, GAMES, MINUTES_A_GAME = 3, 150, 2
Record = dict[str, object]

# Adds the seconds in the file $CLOCK to the program's clocks, and takes them off again where it sets a timer.
CLOCKS = """
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>
#include <unistd.h>
static volatile long none, *ahead = &none;
__attribute__((constructor)) static void start(void) {
  ahead = mmap(0, sizeof none, PROT_READ, MAP_SHARED, open(getenv("CLOCK"), O_RDONLY), 0);
}
int clock_gettime(clockid_t clock, struct timespec *now) {
  int status = syscall(SYS_clock_gettime, clock, now);
  now->tv_sec += *ahead;
  return status;
}
int timerfd_settime(int timer, int flags, const struct itimerspec *new, struct itimerspec *old) {
  struct itimerspec real = *new;
  if (flags & TFD_TIMER_ABSTIME && real.it_value.tv_sec > *ahead) real.it_value.tv_sec -= *ahead;
  return syscall(SYS_timerfd_settime, timer, flags, &real, old);
}
"""


@cache
def teams(game: int) -> tuple[str, str]:
    rng = random.Random(game)
    home, away = ("".join(rng.choice("bdfgklmnprstvz") + rng.choice("aeiou") for _ in range(4)).title() for _ in "AB")
    return home, away


def listing(game: int, source: int, began: float, status: str) -> Record:
    home, away = teams(game)[:: -1 if source == 1 else 1]
    start = began + game * MINUTES_A_GAME * 60 - 3600
    fields = {"teamA": home, "teamB": f"{away} FC" if source == 2 else away, "startTime": int(start), "status": status}
    return {"matchID": f"{source}-{game}", "sport": "basketball", "league": f"League {game // 50}", **fields}


def offer(rng: random.Random, game: int, source: int, now: float) -> Record:
    chance = rng.gauss(0.5, 0.008)
    spread = {"market": "spread", "line": rng.choice([-1.5, 1.5, 2.5])}
    bet = rng.choice([{}, {}, spread, spread | {"alternate": True}, spread | {"period": "1st half"}])
    prices = {"teamAOdds": round(0.96 / chance, 2), "teamBOdds": round(0.96 / (1 - chance), 2)}
    book = f"book {source}{rng.randrange(4)}"
    return {"matchID": f"{source}-{game}", "bookmaker": book, "time": int(now), **bet, **prices}


def week(binary: str, folder: Path) -> Figures:
    """Memory after each day: 150 games on show, a new one every two minutes, 5 updates a second, and keys."""
    (folder / "clocks.c").write_text(CLOCKS)
    subprocess.run(["cc", "-shared", "-fPIC", folder / "clocks.c", "-o", folder / "clocks.so"], check=True)
    (folder / "clock").write_bytes(bytes(8))
    paths = [str(folder / f"pipe{source}") for source in range(SOURCES)]
    for path in paths:
        os.mkfifo(path)
    env = {"LD_PRELOAD": str((folder / "clocks.so").resolve()), "CLOCK": str(folder / "clock")}
    rng, began = random.Random(11), time.time()
    figures: Figures = {}
    with ExitStack() as stack:
        terminal = stack.enter_context(Terminal([binary, "--link", "--alert", "is:arb", *paths], env=env))
        pipes = [stack.enter_context(open(path, "wb", buffering=0)) for path in paths]
        clock = mmap.mmap(stack.enter_context((folder / "clock").open("r+b")).fileno(), 8)
        for minute in range(7 * 1440):
            first, now = minute // MINUTES_A_GAME, began + 60 * minute
            clock[:] = struct.pack("q", max(0, int(now - time.time())))
            changes = [(first, "finished"), (first + 30, "live"), (first + GAMES, "scheduled")]
            if minute == 0:
                changes = [(game, "scheduled") for game in range(GAMES)] + changes
            for source, pipe in enumerate(pipes):
                records = [listing(game, source, began, status) for game, status in changes]
                records += [offer(rng, first + rng.randint(1, GAMES), source, now) for _ in range(100)]
                pipe.write("".join(json.dumps(record) + "\n" for record in records).encode())
            if minute % 60 == 0:
                terminal.press(rng.choice(["1", "4", "v", "j\r", "\x1b", "w", "[", "l", "l"]))
            time.sleep(0.004)
            if minute % 1440 == 1439:
                status = Path(f"/proc/{terminal.child.pid}/status").read_text()
                figures[f"day {minute // 1440 + 1}: MB"] = int(status.split("VmRSS:")[1].split()[0]) / 1024
        # Unlinked, there would be three times as many.
        terminal.press("\x1bl1")
        figures["rows at the end"] = next(
            (rows for rows in range(GAMES, 2 * GAMES) if terminal.wait_for(f"All {rows} ", seconds=0.2)), None
        )
    return figures
