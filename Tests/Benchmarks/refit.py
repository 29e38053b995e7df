#!/usr/bin/env python3
"""Refits the shapes of scores to closing lines and results, and tests the fit on seasons that it did not see.

    refit.py SHAPES FOLDER [--write]

FOLDER has a file for each league, named as its shapes are: nfl.csv or nfl.csv.gz, with mlb for baseball. The columns
are season, home_score, away_score, home_spread and total, and where known home_ml, away_ml, home_spread_odds,
away_spread_odds, over_odds and under_odds, in American odds. docs/models.md explains the method and the table.
"""

import argparse
import csv
import gzip
import math
import sys
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

FILES = {"baseball": "mlb"}
# Their handicap is nearly always 1.5, so it is the moneyline that tells the lead.
BY_MONEYLINE = ("baseball-lead", "nhl-lead")
# Scales drift between eras, so older seasons are left out.
SEASONS = 11
UNSEEN_SHARE = 0.25
# Each weight is drawn towards 1 as if by this many more games.
PRIOR_GAMES = 10
REACHES = (0.1, 0.2)


@dataclass(frozen=True)
class Shape:
    name: str
    kernel: str
    scale: float
    lowest: int
    highest: int
    weights: dict[str, float]

    @classmethod
    def read(cls, block: str) -> "Shape":
        name, kernel, scale, lowest, highest, *pairs = block.split()
        weights = {key: float(weight) for key, weight in (pair.split("=") for pair in pairs)}
        return cls(name, kernel, float(scale), int(lowest), int(highest), weights)

    @property
    def text(self) -> str:
        pairs = " ".join(f"{key}={round(weight, 2):g}" for key, weight in self.weights.items())
        lines = textwrap.wrap(pairs, 120, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False)
        return "\n".join([f"{self.name} {self.kernel} {self.scale:.3g} {self.lowest} {self.highest}", *lines])

    @property
    def results(self) -> Floats:
        return np.arange(self.lowest, self.highest + 1, dtype=np.float64)

    def named(self, key: str) -> NDArray[np.bool_]:
        """Which results a key of the weights stands for."""
        if key == "odd":
            return np.equal(self.results % 2, 1)
        return np.equal(np.abs(self.results), int(key[1:])) if key[0] == "±" else np.equal(self.results, int(key))

    def chances(self, centres: Floats) -> Floats:
        """A row for each centre, and a column for each result."""
        result, centre = self.results[None, :], centres[:, None]
        if self.kernel == "normal":
            logs = -(((result - centre) / self.scale) ** 2) / 2
        elif self.kernel == "logistic":
            logs = -2 * np.log(np.cosh((result - centre) / (2 * self.scale)))
        elif self.kernel == "root-normal":
            logs = -(((np.sqrt(result + 0.5) - np.sqrt(centre + 0.5)) / self.scale) ** 2) / 2 - np.log(result + 0.5) / 2
        else:
            logs = (result * np.log(centre) - np.array([math.lgamma(k + 1) for k in self.results])) / self.scale
        chances = np.exp(logs - logs.max(axis=1, keepdims=True))
        for key, weight in self.weights.items():
            chances[:, self.named(key)] *= weight
        return np.asarray(chances / chances.sum(axis=1, keepdims=True))

    def above(self, chances: Floats, lines: Floats) -> Floats:
        """Among the stakes that are not returned."""
        share = np.clip(2 * (self.results[None, :] - lines[:, None]), -1, 1)
        return np.asarray((chances * np.maximum(share, 0)).sum(axis=1) / (chances * np.abs(share)).sum(axis=1))


@dataclass(frozen=True)
class Games:
    seasons: Floats
    lines: Floats
    overs: Floats  # The fair chance above the line
    results: Floats

    def where(self, kept: NDArray[np.bool_]) -> "Games":
        return Games(self.seasons[kept], self.lines[kept], self.overs[kept], self.results[kept])

    def chances(self, shape: Shape) -> Floats:
        """Of each result, at the centre that gives each game its closing price."""
        quotes, places = np.unique(np.stack([self.lines, self.overs.round(3)], axis=1), axis=0, return_inverse=True)
        low, high = np.full(len(quotes), shape.lowest + 1e-6), np.full(len(quotes), float(shape.highest))
        for _ in range(20):
            middle = (low + high) / 2
            is_low = shape.above(shape.chances(middle), quotes[:, 0]) < quotes[:, 1]
            low, high = np.where(is_low, middle, low), np.where(is_low, high, middle)
        return np.asarray(shape.chances(low)[places.reshape(-1)])


def fair_chance(first: str, second: str) -> float | None:
    """By the power method. A line with no prices is taken to be even."""
    if not first or not second:
        return None
    implied = [100 / (100 + odds) if odds > 0 else -odds / (100 - odds) for odds in (float(first), float(second))]
    if min(abs(float(first)), abs(float(second))) < 100 or not 0.97 < sum(implied) < 1.15:
        return None
    power = 1.0
    for _ in range(8):
        power -= (sum(x**power for x in implied) - 1) / sum(x**power * math.log(x) for x in implied)
    return float(implied[0] ** power)


def closes(rows: Iterator[dict[str, str]], shape: Shape) -> Iterator[tuple[float, float, float, float]]:
    for row in rows:
        season, home, away = (float(row[column]) for column in ("season", "home_score", "away_score"))
        if shape.name in BY_MONEYLINE:
            if chance := fair_chance(row.get("home_ml", ""), row.get("away_ml", "")):
                yield season, 0, chance, home - away
        elif shape.name.endswith("lead") and row["home_spread"]:
            chance = fair_chance(row.get("home_spread_odds", ""), row.get("away_spread_odds", ""))
            yield season, -float(row["home_spread"]), chance or 0.5, home - away
        elif shape.name.endswith("total") and row["total"]:
            chance = fair_chance(row.get("over_odds", ""), row.get("under_odds", ""))
            yield season, float(row["total"]), chance or 0.5, home + away


def read_games(folder: Path, shape: Shape) -> Games | None:
    league, _, count = shape.name.partition("-")
    path = next(folder.glob(f"{FILES.get(league, league)}.csv*"), None)
    if path is None or count not in ("lead", "total"):
        return None
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    rows = csv.DictReader(data.decode("utf-8-sig", "replace").splitlines(), restval="")
    try:
        found = list(closes(rows, shape))
    except KeyError as column:
        sys.exit(f"{path}: its first line names no column {column}; --help lists them, and commas must part them")
    except ValueError as error:
        sys.exit(f"{path}, line {rows.line_num}: {error}; write plain numbers, such as -110")
    if not found:
        sys.exit(f"{path} has no game with the closing line that {shape.name} needs")
    games = Games(*np.array(found).T)
    # A result that the shape rules out is a fault of the file, or a game that was cut short.
    possible = shape.results[shape.chances(np.array([shape.results.mean()]))[0] > 0]
    is_sound = np.isin(games.results, possible) & (shape.lowest < games.lines) & (games.lines < shape.highest)
    return games.where(is_sound & np.isin(games.seasons, np.unique(games.seasons)[-SEASONS:]))


def likelihood(shape: Shape, games: Games) -> float:
    places = (games.results - shape.lowest).astype(int)
    return float(np.log(games.chances(shape)[np.arange(len(places)), places]).sum())


def reweighted(shape: Shape, games: Games) -> Shape:
    """Each weight goes to where its results are expected as often as they came. One of 0 is a rule of the game."""
    expected = games.chances(shape).sum(axis=0)
    weights = {}
    for key, weight in shape.weights.items():
        came = np.isin(games.results, shape.results[shape.named(key)]).sum()
        weights[key] = weight and (came + PRIOR_GAMES) / (expected[shape.named(key)].sum() / weight + PRIOR_GAMES)
    return replace(shape, weights=weights)


def rescaled(shape: Shape, games: Games) -> Shape:
    """One step of Newton's method. A count keeps its scale, as one above 1 would be another kernel."""
    if shape.kernel == "count":
        return shape
    step = 0.02
    less, same, more = (likelihood(replace(shape, scale=shape.scale * (1 + n * step)), games) for n in (-1, 0, 1))
    return replace(
        shape, scale=shape.scale * (1 + np.clip(step * (more - less) / (2 * (2 * same - less - more)), -0.1, 0.1))
    )


def fitted(shape: Shape, games: Games) -> Shape:
    """It starts from even weights, so that it owes the old ones nothing."""
    shape = replace(shape, weights={key: float(weight > 0) for key, weight in shape.weights.items()})
    for _ in range(12):
        shape = rescaled(reweighted(reweighted(shape, games), games), games)
    return shape


def within(shape: Shape, games: Games, reach: float) -> tuple[Floats, NDArray[np.bool_]]:
    """Each game's chances, and the results that lie between the lines which are at most `reach` from its own."""
    chances = games.chances(shape)
    below, up_to = chances.cumsum(axis=1) - chances, chances.cumsum(axis=1)
    under = 1 - games.overs[:, None]
    return chances, (below >= under - reach) & (up_to <= under + reach)


def calibration(shape: Shape, games: Games, reach: float) -> str:
    chances, is_within = within(shape, games, reach)
    said = (chances * is_within).sum(axis=1)
    came = is_within[np.arange(len(said)), (games.results - shape.lowest).astype(int)]
    if not said.any():
        return "- | -"
    return f"{said.mean():.1%} | {came.mean():.1%} ±{100 * math.sqrt((said * (1 - said)).sum()) / len(said):.1f}"


def drift(old: Shape, new: Shape, games: Games) -> float:
    """The mean distance between the two shapes' chances above the lines that may give a signal."""
    chances, is_within = within(old, games, max(REACHES))
    return float(np.abs(chances.cumsum(axis=1) - games.chances(new).cumsum(axis=1))[is_within].mean())


def span(seasons: Floats) -> str:
    return "-".join(f"{season:.0f}" for season in dict.fromkeys([seasons.min(), seasons.max()]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shapes", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "-w", "--write", action="store_true", help="replace the shapes by those fitted to all the seasons"
    )
    options = parser.parse_args()
    heading, *blocks = options.shapes.read_text("utf-8").strip().split("\n\n")
    known = [
        (place, shape, games)
        for place, shape in enumerate(map(Shape.read, blocks))
        if (games := read_games(options.folder, shape))
    ]
    if not known:
        parser.error(f"{options.folder} has no file of results, such as nfl.csv")

    print(
        "| Shape | Fitted on | Tested on | Games | Within 10: said | Came | Within 20: said | Came | From the file's |"
    )
    print("|---|---|---|---|---|---|---|---|---|")
    for place, shape, games in known:
        seasons = np.unique(games.seasons)
        if len(seasons) < 2:
            parser.error(f"{shape.name} needs two seasons or more, to keep one unseen")
        is_unseen = games.seasons >= seasons[-max(1, round(UNSEEN_SHARE * len(seasons)))]
        seen, unseen = games.where(~is_unseen), games.where(is_unseen)
        trial, whole = fitted(shape, seen), fitted(shape, games)
        tests = " | ".join(calibration(trial, unseen, reach) for reach in REACHES)
        row = [shape.name, span(seen.seasons), span(unseen.seasons), f"{len(unseen.lines):,}", tests]
        print("|", " | ".join(row), f"| {100 * drift(shape, whole, games):.1f} |", flush=True)
        blocks[place] = whole.text
    if options.write:
        options.shapes.write_text("\n\n".join([heading, *blocks]) + "\n", "utf-8")


if __name__ == "__main__":
    main()
