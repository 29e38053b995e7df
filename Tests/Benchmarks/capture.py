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

# Seconds to film, and the keys to press first.
SCRIPT = [(4.0, ""), (0.4, "jjj"), (0.4, "jjj"), (2.5, "f"), (2.0, "f\t\t\t"), (5.0, "g\r")]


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


def main(binary: str, output: str) -> None:
    frames = []
    with tempfile.TemporaryDirectory() as home:
        env = {f"XDG_{kind}_HOME": home for kind in ("CACHE", "CONFIG", "DATA", "STATE")}
        with Terminal([binary], columns=110, lines=26, env=env) as terminal:
            time.sleep(32)
            for seconds, keys in SCRIPT:
                terminal.press(keys)
                for _ in range(round(seconds / 0.4)):
                    time.sleep(0.15)
                    frames.append(
                        picture(terminal.screen()).quantize(
                            255, dither=Image.Dither.NONE, method=Image.Quantize.FASTOCTREE
                        )
                    )
    frames[0].save(output, save_all=True, append_images=frames[1:], duration=400, loop=0, optimize=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
