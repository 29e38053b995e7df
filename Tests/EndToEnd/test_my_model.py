"""--model: reading the sheet, linking its rows, blending them, following the file, and `score`."""

import gzip
import json
import math
import os
import random
from datetime import date, timedelta

import pytest
from support import board, displays, lines, run, until
from test_stakes import scan
from test_worth import game, moneyline, price

PLAIN = "date,home,away,home_win_prob\n2030-03-17,Bills,Chiefs,0.6\n"


@pytest.fixture
def source(home):
    """Pinnacle has even chances at Bills -2.5 and 47.5, and 50%, 25% and 25% for Arsenal's game."""
    records = [
        game(1, "Buffalo Bills", "Kansas City Chiefs", league="NFL"),
        game(2, "Arsenal FC", "Chelsea", league="EPL"),
    ]
    for book, even in ("pinnacle", 2), ("north", 1.95):
        spread = moneyline(1, book, even, even) | {"market": "spread", "line": -2.5}
        total = {"matchID": 1, "bookmaker": book, "market": "total", "line": 47.5, "overOdds": even, "underOdds": even}
        records += [
            moneyline(1, book, even, even),
            spread,
            total,
            moneyline(2, book, even, 2 * even) | {"drawOdds": 2 * even},
        ]
    (home / "board.jsonl").write_bytes(lines(*records))
    return "board.jsonl", "--sharp", "pinnacle", "--only-books", "north", "--model", "mine.csv"


def save(text):
    with open("next.csv", "wb") as file:
        file.write(text if isinstance(text, bytes) else text.encode())
    os.replace("next.csv", "mine.csv")


@pytest.mark.parametrize(
    "sheet",
    [
        PLAIN,
        PLAIN.encode("utf-16"),
        gzip.compress(PLAIN.encode()),
        "Week 9\r\n\r\nHome Team;Away Team;Away Win %\r\nBUF;KC;40,0\r\n",
        "teamA,teamB,teamAProb,teamBProb,startTime\nKansas City,Buffalo,40%,60%,2030-03-17T17:47:00Z\n",
        "game,p_home,vegas_prob\nChiefs @ Bills,.6,.1\n",
        "Game,Pick,Win Prob\nChiefs @ Bills,Chiefs,40%\n",
        "away,home,home_prob\nChiefs,Bills,0.6\nBills,Chiefs,0.7\n",
        "team,win_prob\nChiefs,0.4\n",
        "team,opponent,win_prob\nChiefs,Bills,0.4\nBills,Chiefs,0.6\n",
        "home,away,home_odds,model_home_ml,model_away_ml\nBills,Chiefs,2.0,-150,150\n",
    ],
)
def test_a_sheet_as_people_write_it_gives_the_same_blend(source, sheet):
    save(sheet)
    [row] = price(*source, bets=["Bills"])
    assert [row[key] for key in ("model", "marketFair", "fair")] == pytest.approx([0.6, 0.5, 0.55], abs=1e-5)


def test_the_model_makes_value_but_is_no_book(source):
    save(PLAIN)
    [row] = scan(*source, "--model-weight", 0.8, "--kind", "value,arbitrage,hold,hedge", "--filter", "edge>0")
    assert (row["fair"], row["books"], row["legs"][0]["bookmaker"]) == (0.58, 1, "north")
    assert (row["edge"], "Your model has 60.0%" in row["caveat"]) == (pytest.approx(1.95 * 0.58 - 1), True)
    assert scan(*source, "--model-weight", 0) == []
    with_model, without = board(*source)[0], board(*source[:-2])[0]
    assert (with_model["fair"]["teamA"], with_model["quotes"]) == (0.55, without["quotes"])


def test_spreads_totals_and_scores_are_priced_at_any_line(source):
    def chances(titles, figures):
        save(f"home,away,{titles}\nBills,Chiefs,{figures}\n")
        return [row.get("model") for row in price(*source, bets=["Bills", "Bills -2.5", "Bills -6.5", "Bills o47.5"])]

    none, near, far, over = chances("spread,total", "-6.5,47.5")
    assert (none, 0.6 < near < 0.7, far, over) == (
        None,
        True,
        pytest.approx(0.5, abs=1e-4),
        pytest.approx(0.5, abs=1e-4),
    )
    assert chances("away_spread,O/U", "+6.5,47.5")[1] == chances("favorite,spread", "Bills,6.5")[1] == near
    assert chances("pick,spread", "Chiefs,+6.5")[1] == near
    _, _, far, over = chances("proj_home_score,proj_away_score,home_score", "29,22.5,3")
    assert (0.46 < far < 0.54, 0.56 < over < 0.64) == (True, True)


def test_a_draw_is_worked_out_from_the_other_two(source):
    save("home,away,home_prob,away_prob\nArsenal,Chelsea FC,0.4,0.3\n")
    assert [row["fair"] for row in price(*source, bets=["Arsenal", "Arsenal draw", "Chelsea"])] == [0.45, 0.275, 0.275]


@pytest.mark.parametrize(
    ("row", "words", "fair"),
    [
        ("2030-03-17,Owls,Foxes,0.6", "line 3, Owls v Foxes, found no game", 0.55),
        ("2030-03-24,Bills,Chiefs,0.9", "line 3, Bills v Chiefs, found no game", 0.55),
        ("2030-03-17,Bills,Chiefs,0.8", "is far from the market on Buffalo Bills: 80% against 50%", 0.65),
        ("2030-03-17,Bills,Chiefs,0.5", "line 2, Bills v Chiefs, gives way in the moneyline to line 3", 0.5),
        ("2030-03-17,Arsenal,Chelsea,0.5", "needs a chance for the draw", 0.55),
        ("2030-03-17,Bills,Chiefs,high", 'line 3 is skipped: "home_win_prob" is "high"', 0.55),
        ("2030-03-17,Bills,Chiefs,0,7", "line 3 is skipped: it has more cells", 0.55),
    ],
)
def test_a_row_that_needs_a_look_is_named(source, row, words, fair):
    save(PLAIN + row)
    result = run("price", *source, "--bet", "Bills", "--format", "json")
    assert words in result.stderr
    assert json.loads(result.stdout)[0]["fair"] == fair


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ("a,b\n1,2\n", "no sheet with a home and an away column"),
        ("matchup,win_prob\nBills @ Chiefs,0.6\n", "does not say whose it is"),
        ("home,away,rating\nBills,Chiefs,3\n", "no column is a chance"),
        ("home,away,prob,home_win\nBills,Chiefs,0.6,1\n", "say the same"),
        (PLAIN.replace("2030-03-17", "03/04/2030"), "--date-order"),
        (PLAIN + "2030-03-17,Owls,Foxes,0.6\n" * 100_000, "at most 100000 rows"),
    ],
    ids=range(6),
)
def test_a_sheet_that_cannot_be_used_says_why(source, sheet, words):
    save(sheet)
    result = run("scan", *source)
    assert (result.returncode, words in result.stderr) == (1, True), result.stderr


def test_the_file_is_followed_and_a_broken_one_changes_nothing(source, dashboard):
    save(PLAIN)
    terminal = dashboard(*source)
    displays(terminal, "Bills")
    terminal.press("M")
    displays(terminal, "60.0% 50.0%")
    save("nonsense")
    displays(terminal, "mine.csv: it is no sheet", "60.0% 50.0%")
    save(PLAIN.replace("0.6", "0.57"))
    displays(terminal, "57.0% 50.0%")


def test_watch_alerts_when_a_new_reading_makes_value(source, start, home):
    save(PLAIN.replace("0.6", "0.5") + "2030-03-17,Owls,Foxes,0.6\n")
    child = start("watch", "-", *source[1:], "--alert", "is:value")
    child.stdin.write((home / "board.jsonl").read_bytes())
    until(lambda: "found no game" in child.log())
    save(PLAIN)
    assert "Buffalo Bills 1.95 at north, edge 7.3%" in json.loads(child.stdout.readline())["text"]


def season(seed, noise):
    """1,200 games whose first prices and closes are off by 10 points, and a model that is off by `noise`."""
    rng, records, rows, games = random.Random(seed), [], ["date,home,away,home_win_prob"], []
    for number in range(1200):
        day, truth = date(2021, 1, 1) + timedelta(days=number), rng.uniform(0.3, 0.7)
        first, close, mine = (round(min(0.95, max(0.05, rng.gauss(truth, off))), 3) for off in (0.1, 0.1, noise))
        won = rng.random() < truth
        teams = f"Team {number % 7}", f"Side {number % 5}"
        listing = game(number, *teams, league="NBA", startTime=f"{day}T19:00:00Z")
        records.append(listing)
        for chance, time in (first, "12:00"), (close, "18:55"):
            for book in "pinnacle", "north":
                records.append(moneyline(number, book, 1 / chance, 1 / (1 - chance)) | {"time": f"{day}T{time}:00Z"})
        records.append(listing | {"status": "finished", "score": "101-99" if won else "99-101"})
        rows.append(f"{day},{teams[0]},{teams[1]},{mine}")
        games.append([-math.log(chance if won else 1 - chance) for chance in (mine, close)] + [first, mine, won])
    return records, "\n".join(rows), games


@pytest.mark.parametrize(("noise", "beats"), [(0.01, True), (0.25, False)])
def test_score_says_whether_the_model_beat_the_close_and_which_weight_was_best(home, noise, beats):
    records, sheet, games = season(1, noise)
    (home / "season.jsonl").write_bytes(lines(*records))
    save(sheet)
    flags = "score", "season.jsonl", "--model", "mine.csv", "--sharp", "pinnacle"
    score = json.loads(run(*flags, "--format", "json").stdout)["model"]

    def loss(some, weight):
        blends = [(first + weight * (mine - first), won) for *_, first, mine, won in some]
        return sum(-math.log(chance if won else 1 - chance) for chance, won in blends) / len(some)

    best = min((step / 20 for step in range(21)), key=lambda weight: loss(games[:600], weight))
    assert (score["games"], score["beatClose"], score["bestWeight"], best > 0.5) == (1200, beats, best, beats)
    assert score["lead"] == pytest.approx(sum(close - mine for mine, close, *_ in games) / 1200, abs=1e-4)
    assert score["bestWeightGain"] == pytest.approx(loss(games[600:], 0) - loss(games[600:], best), abs=1e-4)
    assert ("It beat the close" if beats else "It did not beat the close") in run(*flags).stdout


def test_a_close_leaves_the_model_out(home):
    listing = game(1, "Owls", "Foxes", startTime="2021-01-01T19:00:00Z")
    quotes = [
        moneyline(1, book, 2, 2) | {"time": f"2021-01-01T{time}:00Z"}
        for time in ("12:00", "18:55")
        for book in ("pinnacle", "north")
    ]
    (home / "day.jsonl").write_bytes(lines(listing, *quotes))
    save("home,away,home_win_prob\nOwls,Foxes,0.6\n")
    card = json.loads(
        run("score", "day.jsonl", "--model", "mine.csv", "--sharp", "pinnacle", "--format", "json").stdout
    )
    assert (card["bets"], card["claimedEdge"], card["edgeAtClose"]) == (1, 0.1, 0)
