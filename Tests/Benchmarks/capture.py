#!/usr/bin/env python3
"""Films the demo on a pseudo-terminal for the README.

capture.py BINARY OUTPUT.gif
"""

import sys
import tempfile
import time
from functools import cache

from PIL import Image, ImageDraw, ImageFont
from terminal import Screen, Terminal

CELL_WIDTH, CELL_HEIGHT, BORDER = 9, 19, 10
DARK, LIGHT = ("#d8dee9", "#14161b"), ("#1c1c1c", "#ffffff")
FONTS = "/usr/share/fonts/"
COLUMNS, LINES = 110, 34
FRAME_SECONDS = 0.4
PAGE_DOWN = "\x1b[6~"
# The demo plays the same day each time. This puts the list of bets in a spell when none of them goes.
WARM_UP_SECONDS = 31

# The keys to press, the seconds to film after them, and the caption.
SCENES = [
    ("", 4.0, "The table: the best price for each outcome, across all books"),
    ("f", 3.2, "[f] The FPS overlay: a frame is painted only when something changes"),
    ("f4", 4.8, "[4] The list of bets, best first, and the working behind the selected one"),
    ("1gvm" + PAGE_DOWN, 4.0, "[v] The grid: every book side by side, here on spreads, with the best bet lit"),
]


@cache
def font(character: str, bold: bool) -> ImageFont.FreeTypeFont:
    if character >= "\u2e80":
        return ImageFont.truetype(FONTS + "opentype/noto/NotoSansCJK-Regular.ttc", 15)
    if character >= "\u2800":
        return ImageFont.truetype(FONTS + "truetype/dejavu/DejaVuSans.ttf", 15)
    return ImageFont.truetype(FONTS + f"truetype/dejavu/DejaVuSansMono{'-Bold' if bold else ''}.ttf", 15)


def colour(name: str, default: str) -> str:
    return default if name == "default" else f"#{name}" if set(name) <= set("0123456789abcdef") else name


def picture(screen: Screen, theme: tuple[str, str] = DARK) -> Image.Image:
    size = (screen.columns * CELL_WIDTH + 2 * BORDER, screen.lines * CELL_HEIGHT + 2 * BORDER)
    image = Image.new("RGB", size, theme[1])
    draw = ImageDraw.Draw(image)
    for y in range(screen.lines):
        # From the right, so that the second cell of a wide character does not cover it.
        for x in reversed(range(screen.columns)):
            cell = screen.buffer[y][x]
            ink, paper = colour(cell.fg, theme[0]), colour(cell.bg, theme[1])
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


def film(binary: str) -> list[tuple[Screen, str]]:
    """Only copies each screen, since drawing it would take the processor from the program being timed."""
    shots = []
    with tempfile.TemporaryDirectory() as home:
        env = {f"XDG_{kind}_HOME": home for kind in ("CACHE", "CONFIG", "DATA", "STATE")}
        with Terminal([binary], columns=COLUMNS, lines=LINES, env=env) as terminal:
            time.sleep(WARM_UP_SECONDS)
            terminal.screen()
            for keys, seconds, caption in SCENES:
                terminal.press(keys)
                for _ in range(round(seconds / FRAME_SECONDS)):
                    time.sleep(FRAME_SECONDS)
                    shot = Screen(COLUMNS, LINES)
                    for y, line in terminal.screen().buffer.items():
                        shot.buffer[y].update(line)
                    shots.append((shot, caption))
    return shots


def main(binary: str, output: str) -> None:
    frames = [
        captioned(picture(screen), caption).quantize(255, dither=Image.Dither.NONE, method=Image.Quantize.FASTOCTREE)
        for screen, caption in film(binary)
    ]
    frames[0].save(
        output, save_all=True, append_images=frames[1:], duration=round(FRAME_SECONDS * 1000), loop=0, optimize=True
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
