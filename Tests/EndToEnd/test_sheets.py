"""Sheets in the shapes that people keep, and workbooks."""

import json
import re
import zipfile

import pytest
from support import FEEDS, FIXTURES, IS_SANITIZED, board, needs_feeds, run

CASES, SHEETS = FIXTURES / "cases/reported", FEEDS / "sheets"


def prices(row):
    """Each quote as its book, market, line and prices."""
    names = ("teamAOdds", "overOdds", "drawOdds", "teamBOdds", "underOdds")
    return {
        (quote.get("bookmaker"), quote.get("market"), quote.get("line"), *(quote[n] for n in names if quote.get(n)))
        for quote in row["quotes"]
    }


def sheet(home, *rows):
    (home / "odds.csv").write_text("\n".join(rows) + "\n")
    return "odds.csv"


@pytest.mark.parametrize("shape", ["by-book", "by-column", "by-outcome", "by-outcome-and-column"])
def test_every_shape_gives_the_same_board(shape):
    result = run("print", "--format", "json", FIXTURES / f"sheets/{shape}.csv")
    (row,) = json.loads(result.stdout)
    assert (row["teamA"], row["teamB"], row["startTime"]) == ("Alder Owls", "Birch Foxes", "2030-05-04T19:00:00Z")
    assert prices(row) == {
        ("north", None, None, 1.8, 2.1),
        ("south", None, None, 1.5, 2.5),
        ("north", "spread", -1.5, 2.5, 1.5),
        ("south", "spread", -2.5, 2.1, 1.8),
        ("north", "total", 8.5, 2, 1.8),
        ("south", "total", 8.5, 1.8, 2),
    }
    assert result.stderr == ""


@pytest.mark.parametrize(
    ("case", "best"),
    [
        ("unknown_draw_column.csv", (2.6, 3.2, 2.9)),
        ("unknown_price_columns.csv", (1.8, None, 2.1)),
        ("sheet_quote_times.csv", (2, None, 1.85)),
        ("gameday_columns.csv", (1.57143, None, 2.5)),
        ("oddsapi_sheet_by_book.csv", (1.42, None, 3.05)),
        ("oddsapi_sheet_by_outcome.csv", (1.4, None, 3.05)),
        ("doubleheader.csv", (2.2, None, 2.4)),
        ("workbook.xlsx", (2.5, 3.2, 2.9)),
    ],
)
def test_reported_cases(case, best):
    (row,) = board(CASES / case)
    assert (row["teamAOdds"], row["drawOdds"], row["teamBOdds"]) == best
    assert row["arbitrage"] == []
    assert ("doubleheader" in run("print", CASES / case).stderr) == (case == "doubleheader.csv")


def test_a_refusal_gives_a_line_that_opens_the_sheet_and_can_live_in_a_profile(home):
    path = sheet(home, "quando,casa,fora,cc,ce,cf", "2030-05-04,Alder,Birch,2.5,3.2,2.9")
    result = run("print", path)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    columns = re.search(r"--columns (\S+),", result.stderr)[1]
    assert columns == "home=casa,away=fora,date=quando,1=cc,x=ce,2=cf"
    (home / "config.json").write_text(json.dumps({"profiles": {"pt": {"columns": columns}}}))
    assert board(path, "--config", "config.json", "--profile", "pt")[0]["drawOdds"] == 3.2
    assert "did you mean home?" in run("print", path, "--columns", "hoem=casa").stderr


def test_unused_odds_are_named_and_a_repeated_fault_is_told_once(home):
    bad = [f"2030-05-04,C{n},D,soon,2.0,3.3,1.95,2.05" for n in range(20)]
    header = "Date,Home,Away,odds_home_ml,odds_away_ml,Gleich,home_odds_1h,away_odds_1h"
    result = run("print", sheet(home, header, "2030-05-04,A,B,2.5,2.9,3.2,3.1,3.3", *bad))
    assert result.returncode == 0
    assert '"Gleich", "home_odds_1h", "away_odds_1h"' in result.stderr
    assert result.stderr.count("soon") == 1
    assert "19 more rows" in result.stderr


@pytest.mark.parametrize(("lines", "expected"), [((-3.5, 6), [-3.5, 6]), ((3.5, -6), [-3.5, 6]), ((-3.5, -6), [])])
def test_a_spreads_sign_is_told_by_the_moneyline_or_not_at_all(home, lines, expected):
    rows = [f"2030-05-0{n + 4},A,B,{odds},{lines[n]},-110,-110" for n, odds in enumerate(["-180,150", "220,-270"])]
    path = sheet(home, "date,home,away,home_ml,away_ml,spread,home_spread_odds,away_spread_odds", *rows)
    assert [quote["line"] for row in board(path) for quote in row["quotes"] if "line" in quote] == expected
    assert ("sign of" in run("print", path).stderr) == (not expected)
    assert board(path, "--columns", "home_spread=spread")[1]["quotes"][1]["line"] == lines[1]


def test_a_start_with_no_year_needs_the_time_of_its_prices(home):
    path = sheet(home, "Date,Home,Away,1,2,stamp", "02.01. 18:00,A,B,1.9,1.9,2024-12-30 10:00")
    assert (run("print", path).returncode, "has no year" in run("print", path).stderr) == (1, True)
    assert board(path, "--columns", "taken=stamp")[0]["startTime"] == "2025-01-02T18:00:00Z"


def test_a_draw_that_is_not_read_leaves_no_arbitrage(home):
    rows = ["2030-05-04 19:00,A,B,north,1.05,15,34", "2030-05-04 19:00,A,B,south,1.06,15,29"]
    path = sheet(home, "Date,Home,Away,Book,1,Gleich,2", *rows)
    assert board(path)[0]["arbitrage"] == []
    assert board(path, "--columns", "x=Gleich")[0]["drawOdds"] == 15


def test_flattened_json_keeps_its_books(home):
    header = "commence_time,home_team,away_team,bookmakers.key,bookmakers.markets.key,name,price"
    path = sheet(home, header, *(f"2030-05-04 19:00,A,B,north,h2h,{side},1.9" for side in "AB"))
    assert prices(board(path)[0]) == {("north", None, None, 1.9, 1.9)}


def test_snapshots_are_a_history(home):
    rows = [f"2030-05-04,A,B,{price},1.9,2024-05-0{day}T10:00Z" for day, price in ((1, 1.8), (2, 1.85), (3, 1.95))]
    path = sheet(home, "Date,Home,Away,1,2,scraped_at", *rows)
    (row,) = board(path)
    assert (row["opening"]["teamA"], row["teamAOdds"]) == (1.8, 1.95)
    assert board(path, "--at", "2024-05-02T12:00:00Z")[0]["quotes"][0]["teamAOdds"] == 1.85


def workbook(home, change=lambda text: text):
    parts = (FIXTURES / "sheets/workbook").read_text().splitlines()
    with zipfile.ZipFile(home / "odds.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in zip(parts[::2], parts[1::2], strict=True):
            archive.writestr(name, change(text))
    return "odds.xlsx"


def test_a_workbook_has_its_dates_strings_and_fractions(home):
    result = run("print", "--format", "json", workbook(home))
    (row,) = json.loads(result.stdout)
    assert (row["teamA"], row["teamB"], row["startTime"]) == ("Alder Owls", 'Birch "B", Foxes', "2030-05-04T19:00:00Z")
    assert (prices(row), result.stderr) == ({(None, None, None, 1.8, 2.25)}, "")
    mac = workbook(home, lambda text: text.replace("<sheets>", '<workbookPr date1904="1"/><sheets>'))
    assert board(mac)[0]["startTime"] == "2034-05-05T19:00:00Z"


def test_other_and_damaged_workbooks_get_one_line(home):
    (home / "odds.xls").write_bytes(bytes.fromhex("D0CF11E0A1B11AE1") + bytes(600))
    with zipfile.ZipFile(home / "odds.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    damaged = workbook(home, lambda text: text.replace("<sst>", '<!DOCTYPE a [<!ENTITY b "c">]><sst>'))
    for path, words in (("odds.xls", "save it as CSV or .xlsx"), ("odds.ods", "save it as CSV"), (damaged, "damaged")):
        result = run("print", path)
        assert (result.returncode, result.stderr.count("\n"), words in result.stderr) == (1, 1, True)


@needs_feeds
@pytest.mark.parametrize(
    ("name", "columns", "home", "quote"),
    [
        ("oddsapi_row_per_book.csv", None, "Carolina Hurricanes", ("draftkings", "spread", -1.5, 2.9, 1.43478)),
        ("oddsapi_row_per_outcome.csv", None, "Chicago Cubs", ("BetMGM", None, None, 1.53)),
        ("nflverse_games.csv", None, "CHI", (None, "spread", 3.5, 1.98039, 1.84746)),
        (
            "portuguese.csv",
            "home=casa,away=fora,date=data,1=odd_casa,x=odd_empate,2=odd_fora",
            "Goiás",
            (None, None, None, 1.53, 3.78, 6.64),
        ),
        ("polish.csv", "home=home_f,away=away_f", "ODRA OPOLE", (None, None, None, 3.05, 3.25, 2.3)),
        ("book_per_column.csv", None, "Houston Rockets", ("Optibet", None, None, 1.05, 9.03)),
        ("team_ids.csv", None, "GER", (None, None, None, 1.54, 5, 7.2)),
        ("aussportsbetting_nfl.xlsx", None, "Tampa Bay Buccaneers", (None, "total", 55.5, 1.9, 1.9)),
    ],
)
def test_real_sheets(name, columns, home, quote):
    if IS_SANITIZED and name.endswith(".xlsx"):
        pytest.skip("a workbook of this size takes minutes under a sanitizer")
    rows = board(SHEETS / name, *(["--columns", columns] if columns else []))
    assert any(quote in prices(row) for row in rows if row["teamA"] == home)
