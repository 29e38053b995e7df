#!/usr/bin/env python3
"""Takes the manual's pictures on a pseudo-terminal, from the demo and in the shell of docs/sample.

capture.py BINARY FOLDER
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from terminal import Screen, Terminal

SHELL = Path(__file__).resolve().parents[2] / "docs/sample/shell"
CELL_WIDTH, CELL_HEIGHT, BORDER = 9, 19, 10
INK, PAPER = "#d8dee9", "#14161b"
FONTS = "/usr/share/fonts/truetype/dejavu/"
COLUMNS, FILM_LINES = 110, 26
FRAME_SECONDS = 0.4
LOAD_SECONDS, KEY_SECONDS = 0.5, 0.15
DOWN, ENTER = "\x1bOB", "\r"


@dataclass(frozen=True)
class Scene:
    command: str
    keys: list[str]
    # Text that the screen must come to hold, so that no picture is of something else.
    proof: str
    lines: int = FILM_LINES


BOARD = "oddstop board.jsonl --layout slate"
MY_BOOKS = ["B", " ", DOWN * 3, " ", DOWN, " ", ENTER]
HISTORY = "oddstop sunday.jsonl --layout slate"
LEDGER = """{
oddstop ledger add board.jsonl --bet 'Bills -2.5' --book fd --stake 22
oddstop ledger add board.jsonl --bet 'Packers u41 @ -110' --book dk --stake 11
oddstop ledger sunday.jsonl
oddstop ledger import log.csv
} &> /dev/null; oddstop board.jsonl"""

GUIDES = {
    "set-up": Scene(BOARD, MY_BOOKS, "my 3 books", lines=18),
    "find-a-bet": Scene(BOARD, ["4", "$", "Bills -3.5 @ +105"], "or better", lines=22),
    "promotions": Scene(BOARD, ["O", "50% dk min -200 max 25", ENTER], "50% boost at DraftKings", lines=14),
    "follow-a-line": Scene(HISTORY, [" ", "i", "m", "h"], "was -3"),
    "ledger": Scene(LEDGER, ["5"], "EXPECTED"),
    "model-and-feed": Scene(f"{BOARD} --model model.csv", ["M"], "HOME COVERS", lines=13),
}

# Each with the seconds to film it for, and its caption.
FILM = [
    (
        Scene("oddstop --layout slate --rate 40 --filter league:gridiron,hoops", [], "MONEYLINE"),
        4.0,
        "The slate, on the demo: each side's best bet in all three markets, as prices move",
    ),
    (Scene(BOARD, ["4"], "needs"), 3.6, "[4] The bets worth making, then the nearest to it (invented prices)"),
    (Scene(BOARD, [*MY_BOOKS, "v", "m"], "SPREAD"), 3.2, "[v] The books side by side, mine first (invented prices)"),
    (Scene(BOARD, ["$", "Bills -3.5 @ +105"], "or better"), 4.0, "[$] What any bet is worth (invented prices)"),
    (GUIDES["follow-a-line"], 4.0, "[h] How each book's line has moved (invented prices)"),
]


@cache
def font(character: str, bold: bool) -> ImageFont.FreeTypeFont:
    # The monospaced font has no braille, of which the charts are made.
    name = "DejaVuSans" if character >= "\u2800" else "DejaVuSansMono-Bold" if bold else "DejaVuSansMono"
    return ImageFont.truetype(f"{FONTS}{name}.ttf", 15)


def colour(name: str, default: str) -> str:
    return default if name == "default" else f"#{name}" if set(name) <= set("0123456789abcdef") else name


def picture(screen: Screen) -> Image.Image:
    size = (screen.columns * CELL_WIDTH + 2 * BORDER, screen.lines * CELL_HEIGHT + 2 * BORDER)
    image = Image.new("RGB", size, PAPER)
    draw = ImageDraw.Draw(image)
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            ink, paper = colour(cell.fg, INK), colour(cell.bg, PAPER)
            if cell.reverse:
                ink, paper = paper, ink
            left, top = BORDER + x * CELL_WIDTH, BORDER + y * CELL_HEIGHT
            draw.rectangle((left, top, left + CELL_WIDTH - 1, top + CELL_HEIGHT - 1), paper)
            if cell.underscore:
                draw.line((left, top + CELL_HEIGHT - 2, left + CELL_WIDTH - 1, top + CELL_HEIGHT - 2), ink)
            if cell.data.strip():
                draw.text((left, top + 14), cell.data, ink, font(cell.data, cell.bold), anchor="ls")
    return image


def captioned(image: Image.Image, caption: str) -> Image.Image:
    result = Image.new("RGB", (image.width, image.height + CELL_HEIGHT + 2 * BORDER), "#2b303b")
    result.paste(image)
    middle = (image.width // 2, (image.height + result.height) // 2)
    ImageDraw.Draw(result).text(middle, caption, "#ffffff", font(" ", True), anchor="mm")
    return result


def paletted(image: Image.Image) -> Image.Image:
    return image.quantize(255, dither=Image.Dither.NONE, method=Image.Quantize.FASTOCTREE)


@contextmanager
def staged(scene: Scene, binary: str) -> Iterator[Terminal]:
    env = {"ODDSTOP_BINARY": str(Path(binary).resolve())}
    with Terminal([str(SHELL), "-c", scene.command], columns=COLUMNS, lines=scene.lines, env=env) as terminal:

        def wait_for(text: str) -> None:
            if not terminal.wait_for(text):
                sys.exit("\n".join([f"{scene.command}: the screen never showed {text!r}", *terminal.screen().rows()]))

        wait_for("EDGE")
        time.sleep(LOAD_SECONDS)
        # A frame that is drawn while a file loads can leave marks of moves, which go after ten seconds.
        while scene.command.startswith(BOARD) and terminal.wait_for("▲", seconds=FRAME_SECONDS):
            time.sleep(FRAME_SECONDS)
        for keys in scene.keys:
            terminal.press(keys)
            time.sleep(KEY_SECONDS)
        wait_for(scene.proof)
        yield terminal
        # Unlike a kill, this lets the shell remove its folder.
        terminal.press("\x03")
        terminal.child.wait(10)


def shot(terminal: Terminal) -> Screen:
    """Only a copy of the screen, since drawing it would make the frames of a film uneven."""
    time.sleep(FRAME_SECONDS)
    screen = Screen(terminal.columns, terminal.lines)
    for y, line in terminal.screen().buffer.items():
        screen.buffer[y].update(line)
    return screen


def main(binary: str, folder: str) -> None:
    for name, scene in GUIDES.items():
        with staged(scene, binary) as terminal:
            paletted(picture(shot(terminal))).save(Path(folder, f"{name}.png"), optimize=True)

    frames = []
    for scene, seconds, caption in FILM:
        with staged(scene, binary) as terminal:
            screens = [shot(terminal) for _ in range(round(seconds / FRAME_SECONDS))]
        frames += [paletted(captioned(picture(screen), caption)) for screen in screens]
    duration = round(FRAME_SECONDS * 1000)
    frames[0].save(
        Path(folder, "tour.gif"), save_all=True, append_images=frames[1:], duration=duration, loop=0, optimize=True
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
