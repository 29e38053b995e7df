"""A fair price at any line, and the evidence that a signal needs."""

import csv
import gzip
import json
import random
import subprocess
import sys
import time
from pathlib import Path

import closing
import pytest
import refit
from support import BINARY, FEEDS, FIXTURES, ROOT, board, lines, shows, until, wait
from test_settlement import bets, note, ok

FAULTS = FIXTURES / "faults"
SHAPES = ROOT / "Sources/Pricing/ScoreModels/shapes.txt"
POLLS = FEEDS.parent / "samples/polls"
needs_polls = pytest.mark.skipif(not POLLS.is_dir(), reason="there are no polls in ../shared/samples")
NFL_LEAD = closing.SHAPES["americanfootball_nfl", "spread"]


def scan(*args):
    return json.loads(ok("scan", *args, "--format", "json"))


def quotes(name):
    (row,) = board(FAULTS / name)
    return row["quotes"] + row.get("otherQuotes", [])


def test_a_book_a_point_off_the_market_is_value():
    (row,) = scan(FAULTS / "off-market-line.jsonl")
    (leg,) = row["legs"]
    assert (leg["bookmaker"], leg["line"], row["modelled"], row["books"]) == ("draftkings", -2.5, True, 4)
    assert row["edge"] == pytest.approx(leg["net"] * row["fair"] - 1, abs=1e-5)
    assert 0.09 < row["edge"] < 1.909 * NFL_LEAD.move(0.5, 3.5, 2.5) - 1


def test_the_match_view_works_a_half_point_out(dashboard):
    terminal = dashboard(FAULTS / "half-point.jsonl", "--odds", "american", columns=100, lines=44)
    shows(terminal, "Bills")
    terminal.press("\r")
    shows(terminal, "Edge on Buffalo Bills -2.5 modelled")
    shows(terminal, "At -2.5:", "Pinnacle and 1 more -3 50.0% → 54.2%", "FanDuel -3.5 46.5% → 54.9%")
    shows(terminal, "Less a tenth of the 4.17 points that they were moved: 53.76%")
    shows(terminal, "-120 needs 54.56%", "-1.5%")
    shows(terminal, "BOOK", "FanDuel")
    rows = {row.split()[0]: row.split()[1:] for row in terminal.screen().rows() if row.strip()}
    assert rows["Best"][2:4] == ["-2.5", "-120"]
    assert rows["BEST"] == ["+105", "-105", "-120"]
    assert rows["FAIR"][rows["LINE"].index("-2.5")] == "-118"


def test_the_best_bet_goes_by_edge_and_not_by_line(dashboard):
    terminal = dashboard(FAULTS / "best-by-line.jsonl", "--odds", "american", columns=120)
    shows(terminal, "Bills")
    terminal.press("v")
    bills = until(lambda: next((row for row in terminal.screen().rows() if "Bills" in row and "│" in row), None))
    assert bills.split("Bills")[1].split()[:2] == ["-5.5", "+100"]


@pytest.mark.parametrize("later", ["clv-laggard.jsonl", "clv-moved.jsonl"])
def test_a_bet_closes_where_the_market_did(later):
    note("clv-open.jsonl", "colts", "--market", "spread", "--line", "6.5", book="draftkings", price="-110")
    (bet,) = bets(later)
    assert (bet["closingLine"], bet["closeModelled"]) == (3.5, True)
    assert bet["closingFair"] == pytest.approx(NFL_LEAD.move(0.5, -3.5, -6.5), abs=2e-4)
    assert bet["clv"] > 0.05
    assert bets() == [bet]
    assert "closed at +3.5 (modelled)" in ok("ledger")
    assert ",3.5,true,Indianapolis Colts +6.5," in ok("ledger", "--format", "csv")


def test_the_closing_line_is_that_of_the_bets_own_side():
    note("clv-open.jsonl", "jaguars", "--market", "spread", "--line", "-3.5", book="draftkings", price="-110")
    (bet,) = bets("clv-moved.jsonl")
    assert (bet["closingLine"], bet["closeModelled"], bet["closingFair"]) == (-3.5, False, 0.5)


@pytest.mark.parametrize("noted, real", [("14:30", "18:00"), ("18:00", "18:29")])
def test_a_close_outlasts_a_start_that_was_a_placeholder_or_ran_late(noted, real):
    early, late = ([*map(json.loads, (FAULTS / name).open())] for name in ("clv-open.jsonl", "clv-moved.jsonl"))
    early[0]["startTime"] = f"2030-01-06T{noted}:00Z"
    note(early, "colts", "--market", "spread", "--line", "6.5", book="draftkings", price="-110")
    late[-1]["time"] = "2030-01-06T18:40:00Z"
    (bet,) = bets([*late, late[0] | {"startTime": f"2030-01-06T{real}:00Z"}])
    assert bet["closingLine"] == 3.5


def test_score_closes_a_bet_at_a_line_that_the_books_have_left(home):
    def spread(book, line, hour):
        fields = {"market": "spread", "line": line, "teamAOdds": 1.95, "teamBOdds": 1.95}
        return {"matchID": 1, "bookmaker": book, **fields, "time": f"2030-01-06T{hour}:00Z"}

    game = json.loads((FAULTS / "clv-open.jsonl").read_text().splitlines()[0])
    early = [spread("pinnacle", -3.5, "12:00"), spread("north", -2.5, "12:00")]
    late = [spread(book, -4.5, hour) for hour in ("17:58", "18:00") for book in ("pinnacle", "north")]
    (home / "day.jsonl").write_bytes(lines(game, *early, *late))
    card = json.loads(ok("score", "day.jsonl", "--format", "json"))
    assert (card["bets"], card["closed"]) == (1, 1)
    assert card["edgeAtClose"] == pytest.approx(1.95 * NFL_LEAD.move(0.5, 4.5, 2.5) - 1, abs=1e-3)


def test_a_wide_order_book_judges_nothing():
    (row,) = board(FAULTS / "wide-book.jsonl")
    assert (row["fair"]["teamA"], row["fairBooks"], row["teamAOdds"]) == (0.5, 1, 1.91)
    assert row["quotes"][1]["noJudge"] == "wide gap"
    assert scan(FAULTS / "wide-book.jsonl", "--value-edge", 0.1) == []


def test_an_alternate_from_before_its_main_line_moved_is_stale(home):
    assert scan(FAULTS / "old-alternate.jsonl") == []
    assert [quote["unusable"] for quote in quotes("old-alternate.jsonl") if quote.get("alternate")] == ["stale"]
    (home / "printed.json").write_text(ok("print", FAULTS / "old-alternate.jsonl", "--format", "json"))
    assert board("printed.json")[0]["otherQuotes"] == board(FAULTS / "old-alternate.jsonl")[0]["otherQuotes"]


def test_a_spread_that_has_lost_its_sign_is_suspect():
    assert scan(FAULTS / "spread-sign-flipped.jsonl", "--kind", "value,arbitrage,middle") == []
    doubted = [
        (quote["bookmaker"], quote["notFirm"]) for quote in quotes("spread-sign-flipped.jsonl") if "why" in quote
    ]
    assert doubted == [("south", "contradicted")]


def test_a_players_spellings_are_one_bet():
    rows = scan(FAULTS / "player-suffix.jsonl")
    assert [row["subject"] for row in rows] == ["Gabriel Stone", "Ken Marsh III", "Sam Lake", "Tom Reed Jr."]
    assert rows[0]["caveat"] == "Books write Gabriel Stone and Gabe Stone: check that they are one player."


def test_a_one_sided_price_far_above_the_rest_is_pointed_out_and_is_no_value(dashboard):
    assert scan(FAULTS / "one-sided-prop.jsonl") == []
    assert [quote["bookmaker"] for quote in quotes("one-sided-prop.jsonl") if quote.get("farAbove")] == ["draftkings"]
    terminal = dashboard(FAULTS / "one-sided-prop.jsonl")
    shows(terminal, "Cubs")
    terminal.press("\r")
    shows(terminal, "far above")


def test_a_source_that_a_signal_waits_for_is_asked_at_once(feed, dashboard, home):
    pushed, polled = feed(), feed(has_socket=False)
    game = {"matchID": 1, "teamA": "Alder Owls", "teamB": "Birch Foxes", "startTime": int(time.time()) + 7200}
    for site, book in ((pushed, "north"), (polled, "south")):
        site.matches, site.odds = (
            {1: game},
            {1: {"matchID": 1, "bookmaker": book, "teamAOdds": 1.95, "teamBOdds": 1.95}},
        )
    terminal = dashboard(
        pushed.url, polled.url, "--interval", 600, "--alert", "is:arb", "--record", "day.jsonl", columns=120
    )
    shows(terminal, "Alder Owls", " 2 ", "1.95")
    until(lambda: pushed.sockets)
    terminal.press("4")
    shows(terminal, "Value and arbitrage")
    asked = sum(request.path == "/odds" for request in polled.requests)
    polled.gate.clear()
    pushed.odds[1] |= {"teamAOdds": 1.7, "teamBOdds": 2.3}
    wait(pushed.send(json.dumps(pushed.odds[1])))
    shows(terminal, "unconfirmed", "ML")
    shows(terminal, "Value 0")
    until(lambda: sum(request.path == "/odds" for request in polled.requests) > asked)
    wait(open_gate(polled))
    shows(terminal, "Value 1")
    terminal.press("q")
    assert terminal.child.wait(30) == 0
    records = [json.loads(line) for line in Path("day.jsonl").read_text().splitlines()]
    moved = next(record["received"] for record in records if record.get("teamBOdds") == 2.3)
    (alert,) = map(json.loads, ok("watch", "day.jsonl", "--alert", "is:arb").splitlines())
    assert closing.seconds(alert["time"]) > closing.seconds(moved)


async def open_gate(site):
    site.gate.set()


@needs_polls
def test_a_start_that_a_poll_moves_in_play_makes_no_arbitrage():
    polls = [POLLS / "ncaaf" / f"20251011T{name}Z.json.gz" for name in ("233433", "235736")]
    assert scan(*polls) == []
    (game,) = board(*polls, "--filter", "jayhawks")
    assert game["startTime"] < "2025-10-11T23:57"


@needs_polls
def test_spreads_and_totals_hold_their_value_at_the_close():
    table = subprocess.run(
        [sys.executable, closing.__file__, BINARY, POLLS], capture_output=True, text=True, check=True
    )
    rows = [
        row.split() for row in table.stdout.splitlines() if row.split()[:2] in (["all", "spread"], ["all", "total"])
    ]
    count = sum(int(row[2]) for row in rows)
    claimed, closed = (sum(int(row[2]) * float(row[column][:-1]) for row in rows) / count for column in (4, 5))
    assert count >= 40
    assert closed >= max(2.5, 0.8 * claimed)


@pytest.mark.skipif(not (FEEDS / "seasons").is_dir(), reason="there are no seasons in ../shared/feeds")
def test_a_soccer_handicap_that_no_book_quotes_closes_where_pinnacle_did(home):
    with gzip.open(FEEDS / "seasons/2019_Premier.csv.gz", "rt") as file:
        rows = list(csv.DictReader(file))[:40]
    records = []
    for number, row in enumerate(rows):
        said = {"matchID": number, "bookmaker": "pinnacle", "time": 1_900_000_000 - 60}
        records += [
            {"matchID": number, "teamA": f"Home{number}", "teamB": "Away", "league": "EPL", "startTime": 1_900_000_000},
            said | {"teamAOdds": row["PSCH"], "drawOdds": row["PSCD"], "teamBOdds": row["PSCA"]},
            said | {"line": 2.5, "overOdds": row["PC>2.5"], "underOdds": row["PC<2.5"]},
        ]
    (home / "close.jsonl").write_bytes(lines(*records))
    for number, row in enumerate(rows):
        note(
            "close.jsonl",
            "teamA",
            "--filter",
            f"id:{number}",
            "--market",
            "spread",
            "--line",
            row["AHCh"],
            price="1.95",
        )
    closes = bets("close.jsonl", [{"matchID": number, "status": "live", "time": 1_900_000_060} for number in range(40)])
    pinnacles = [closing.fair_chances([float(row["PCAHH"]), float(row["PCAHA"])])[0] for row in rows]
    assert all(bet["closeModelled"] for bet in closes)
    assert sum(abs(bet["closingFair"] - fair) for bet, fair in zip(closes, pinnacles, strict=True)) / 40 < 0.006


def test_a_refit_finds_the_shape_that_made_the_results(home):
    truth = refit.Shape("nfl-lead", "normal", 11, -80, 80, {"±0": 0, "±3": 3})
    rng, centres = random.Random(1), [-6.5, -2.5, 4.5]
    chances = truth.chances(refit.np.array(centres))
    with (home / "nfl.csv").open("w") as file:
        print("season,home_score,away_score,home_spread,home_spread_odds,away_spread_odds,total", file=file)
        for number in range(12_000):
            centre, row = centres[number % 3], chances[number % 3]
            lead, above = rng.choices(truth.results, row)[0], row[truth.results > centre].sum()
            odds = [100 * (1 - p) / p if p < 0.5 else -100 * p / (1 - p) for p in (above, 1 - above)]
            print(2020 + number % 4, 100 + lead, 100, -centre, *odds, "", sep=",", file=file)
    (home / "shapes.txt").write_text("# Shapes\n\nnfl-lead normal 14 -80 80\n  ±0=0 ±3=1.5\n\nhits count 0.8 0 10\n")
    done = subprocess.run(
        [sys.executable, refit.__file__, "shapes.txt", home, "--write"], capture_output=True, text=True
    )
    assert "| nfl-lead | 2020-2022 | 2023 | 3,000 |" in done.stdout, done.stderr
    _, lead, hits = (home / "shapes.txt").read_text().split("\n\n")
    found = refit.Shape.read(lead)
    assert (found.scale, found.weights["±3"]) == pytest.approx((11, 3), rel=0.06)
    assert (found.weights["±0"], hits) == (0, "hits count 0.8 0 10\n")


def test_a_refit_writes_shapes_as_the_program_reads_them():
    _, *blocks = SHAPES.read_text().strip().split("\n\n")
    assert [refit.Shape.read(block).text for block in blocks] == blocks


@pytest.mark.parametrize(
    "text, words",
    [
        ("Season;Home\n2020;3", "no column 'season'"),
        ("season,home_score,away_score,home_spread\n2020,3,n/a,-3", "nfl.csv, line 2"),
        ("", "no game"),
    ],
)
def test_a_refit_names_what_is_wrong_with_a_file(text, words, home):
    (home / "nfl.csv").write_text(text)
    done = subprocess.run([sys.executable, refit.__file__, SHAPES, home], capture_output=True, text=True)
    assert done.returncode == 1
    assert words in done.stderr
