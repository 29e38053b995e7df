"""Sheets in the shapes that people keep, and workbooks."""

import itertools
import json
import re
import time
import zipfile

import pytest
from support import FEEDS, FIXTURES, IS_SANITIZED, board, needs_feeds, run

CASES, SHEETS = FIXTURES / "cases/reported", FEEDS / "sheets"
FAULTS, SAMPLES = FIXTURES / "faults", FEEDS.parent / "samples/sheets"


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


def results(*args):
    return [row.get("score") if row["status"] == "finished" else row["status"] for row in board(*args)]


def test_reported_results_are_kept():
    assert results(FAULTS / "scores-dropped.csv") == ["25-22"]
    assert results(FAULTS / "nil-nil.csv") == ["0-0", "1-1"]


@pytest.mark.parametrize(
    ("titles", "cells", "expected"),
    [
        ("home_score,away_score,teamAOdds,teamBOdds", "3,1", "3-1"),
        ("Score,1,2", "3:1", "3-1"),
        ("FTHG,FTAG,home_odds,away_odds", "3,1", "3-1"),
        ("Home Goals,Away Goals,Home Score,Away Score,1,2", "5,16,38,112", "38-112"),
        ("home_score,away_score,status,1,2", "0,0,Final", "0-0"),
        ("home_score,away_score,status,1,2", "3,1,Completed", "3-1"),
        ("home_score,away_score,status,1,2", "3,1,live", "live"),
        ("home_score,away_score,status,1,2", "0,0,postponed", "scheduled"),
        ("home_score,away_score,1,2", "-1,-1", "scheduled"),
    ],
)
def test_a_score_is_a_result_whatever_the_prices_are_called(home, titles, cells, expected):
    assert results(sheet(home, f"date,home,away,{titles}", f"2020-05-04,A,B,{cells},1.9,1.9")) == [expected]


@pytest.mark.parametrize(("title", "cell"), [("status", "2nd half"), ("last_update", "2020-05-04T19:30Z")])
def test_a_score_that_may_not_be_final_is_named(home, title, cell):
    path = sheet(home, f"date,home,away,home_score,away_score,1,2,{title}", f"2020-05-04,A,B,1,0,1.9,1.9,{cell}")
    assert results(path) == ["scheduled"]
    assert "the score of 1 game" in run("print", path).stderr


@pytest.mark.parametrize(("minutes_ago", "score"), [(30, "1"), (9000, "1 aet")])
def test_a_score_of_a_game_in_play_or_with_a_remark_is_named(home, minutes_ago, score):
    start = int(time.time()) - 60 * minutes_ago
    path = sheet(home, "start,home,away,home_score,away_score,1,2", f"{start},A,B,{score},0,1.9,1.9")
    assert results(path) == ["scheduled"]
    assert "the score of 1 game" in run("print", path).stderr


@pytest.mark.parametrize(
    "cells, markets",
    [
        (["2.1,1.76,1.9,1.9", "n/a,n/a,-,-"], 0),
        (["2.1,1.76,1.9,1.9", "NA,NA,1.8,2"], 1),
        (["2.1,1.76,1.9,1.9", "2.2,1.7,NA,NA"], 1),
        (["2.1,1.76,1.9,1.9", ",,,"], 2),
        (["2.1,1.76,NA,NA", "NA,NA,1.8,2", "2.2,1.7,NA,NA"], 2),
    ],
)
def test_a_later_row_of_blank_marks_withdraws_unless_the_sheet_has_a_row_for_each_market(home, cells, markets):
    rows = [f"2020-05-04,A,B,north,2020-05-04 12:0{n},2.5,{own}" for n, own in enumerate(cells)]
    [row] = board(sheet(home, "date,home,away,book,last_update,total,1,2,over,under", *rows))
    assert len(row["quotes"]) == markets


@pytest.mark.parametrize("mark", ["n/a", "oops"])
def test_a_withdrawal_holds_wherever_its_row_stands(home, mark):
    rows = [("north", 1, f"{mark},{mark}"), ("south", 1, "1.7,2.2"), ("north", 0, "2.2,1.7")]
    for order in itertools.permutations(f"2020-05-04,A,B,{book},2020-05-04 12:0{n},{own}" for book, n, own in rows):
        [row] = board(sheet(home, "date,home,away,book,last_update,1,2", *order))
        assert [entry["bookmaker"] for entry in row["quotes"]] == ["south"]


def test_a_blank_mark_withdraws_in_a_sheet_that_names_no_book(home):
    rows = ["2020-05-04,A,B,2020-05-04 12:00,2.1,1.76", "2020-05-04,A,B,2020-05-04 13:00,n/a,n/a"]
    assert board(sheet(home, "date,home,away,last_update,1,2", *rows))[0]["quotes"] == []


def test_a_sheet_of_nothing_but_blank_marks_is_refused(home):
    path = sheet(home, "date,home,away,book,last_update,1,2", "2020-05-04,A,B,north,2020-05-04 12:00,n/a,n/a")
    assert run("print", path).returncode == 1


def test_a_later_row_without_the_score_keeps_the_result(home):
    rows = ["2020-05-04,A,B,north,3,1,1.9,1.9", "2020-05-04,A,B,south,,,1.9,1.9"]
    assert results(sheet(home, "date,home,away,book,home_score,away_score,1,2", *rows)) == ["3-1"]


@pytest.mark.parametrize(
    ("year", "draw", "scores", "expected"),
    [
        (2020, 3.3, ["0,0", "0,0", "2,1", "0,0"], ["0-0", "0-0", "2-1", "0-0"]),
        (2020, 3.3, ["2,1", "0,0", "0,0"], ["2-1", "scheduled", "scheduled"]),
        (2020, "", ["0,0", "101,99"], ["scheduled", "101-99"]),
        (2090, 3.3, ["0,0"], ["scheduled"]),
    ],
)
def test_nil_nil_is_a_result_only_where_it_was_played(home, year, draw, scores, expected):
    rows = [f"{year}-05-0{day + 1},A,B,{score},2.5,{draw},2.8" for day, score in enumerate(scores)]
    path = sheet(home, "date,home,away,home_score,away_score,1,X,2", *rows)
    assert results(path) == expected
    assert ("may not have been played" in run("print", path).stderr) == (year == 2020 and "scheduled" in expected)


@pytest.mark.parametrize(
    ("title", "date", "clock", "start"),
    [
        ("Time (ET)", "2030-01-04", "19:05", "2030-01-05T00:05"),
        ("Time EST", "2030-03-10", "7:05 PM", "2030-03-10T23:05"),
        ("Time (ET)", "2006-03-20", "7:05 PM ET", "2006-03-21T00:05"),
        ("start_time_pt", "2030-11-03", "13:00", "2030-11-03T21:00"),
        ("Kickoff CET", "2030-07-04", "21:00", "2030-07-04T19:00"),
        ("Kickoff CET", "1995-10-01", "21:00", "1995-10-01T20:00"),
        ("Time CT", "2050-07-04", "13:00", "2050-07-04T18:00"),
        ("Time MT", "2030-07-04", "13:00", "2030-07-04T19:00"),
        ("Time EET", "2030-07-04", "21:00", "2030-07-04T18:00"),
        ("Time MSK", "2012-07-04", "21:00", "2012-07-04T17:00"),
        ("UK Time", "2030-07-04", "15:00", "2030-07-04T14:00"),
        ("Time (UTC+5:30)", "2030-07-04", "19:30", "2030-07-04T14:00"),
        ("Time GMT-3", "2030-07-04", "19:00", "2030-07-04T22:00"),
        ("Kick Off (local)", "2030-07-04", "15:20", "2030-07-04T15:20"),
    ],
)
def test_a_title_may_name_its_zone(home, title, date, clock, start):
    path = sheet(home, f"Date,{title},Home,Away,1,2", f"{date},{clock},A,B,1.9,1.9")
    assert (board(path)[0]["startTime"], run("print", path).stderr) == (f"{start}:00Z", "")


def test_reported_columns_are_read_or_named():
    assert board(FAULTS / "zone-in-title.csv")[0]["startTime"] == "2030-07-04T23:05:00Z"
    (row,) = board(FAULTS / "close-not-preferred.csv")
    assert (prices(row), row["opening"]["teamA"]) == ({(None, None, None, 1.6, 2.4)}, 2.1)
    assert 'the lines in "home_line", "over_under"' in run("print", FAULTS / "lines-without-prices.csv").stderr


def test_a_match_has_its_closing_prices_or_its_earlier_ones_but_never_both(home):
    rows = ["A,B,north,2.2,1.7,,", "A,B,south,2.2,1.7,1.7,2.2", "A,B,east,2.3,1.6,,", "C,D,north,1.8,2,,"]
    header = "Date,Home,Away,Book,Home Odds,Away Odds,Home Odds Close,Away Odds Close"
    path = sheet(home, header, *(f"2030-05-04 19:00,{row}" for row in rows))
    assert [prices(row) for row in board(path)] == [{("south", None, None, 1.7, 2.2)}, {("north", None, None, 1.8, 2)}]
    assert ("south", None, None, 2.2, 1.7) in prices(board(path, "--columns", "1=Home Odds,2=Away Odds")[0])


@pytest.mark.parametrize(
    ("title", "cell", "content"),
    [
        ("Line", "-3.5", "lines"),
        ("Total Close", "47", "lines"),
        ("Result", "2-1", "scores"),
        ("home_score", "2", "scores"),
        ("Home Score 1H", "2", "scores"),
        ("Time (Mars)", "19:05", "times"),
        ("Anpfiff", "19:05", "times"),
        ("home_odds_1h", "2.5", "odds"),
    ],
)
def test_a_column_that_is_not_used_is_named_however_late_it_is_filled(home, title, cell, content):
    rows = [f"2030-05-04,A{number},B,1.9,1.9,{cell if number == 210 else ''}" for number in range(211)]
    path = sheet(home, f"Date,Home,Away,1,2,{title}", *rows)
    assert f'the {content} in "{title}"' in run("print", path).stderr
    assert run("print", path, "--columns", f"ignore={title}").stderr == ""


@needs_feeds
def test_a_real_archive_keeps_every_result():
    rows = board(SAMPLES / "afl_odds.csv")
    assert (len(rows), {row["status"] for row in rows}) == (2579, {"finished"})
    assert sum(row["teamAOdds"] is not None for row in rows) == 2577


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


def test_an_encoding_is_named_and_never_guessed():
    path = FAULTS / "cp1250.csv"
    [row] = board(path, "--encoding", "windows-1250")
    assert (row["teamA"], row["teamB"]) == ("Śląsk Wrocław", "Łódź")
    assert run("print", path, "--encoding", "windows-1250").stderr == ""
    unnamed = run("print", path)
    [warning] = unnamed.stderr.splitlines()
    assert (unnamed.returncode, "--encoding" in warning, "Œ" in unnamed.stdout) == (0, True, False)
    unknown = run("print", path, "--encoding", "polish")
    assert (unknown.returncode, 'unknown encoding "polish"' in unknown.stderr) == (2, True)


@pytest.mark.parametrize("encoding", ["utf-16-le", "cp1250"])
def test_a_file_that_fails_for_its_encoding_names_the_flag(home, encoding):
    (home / "odds.csv").write_text("Dom,Gość,Date,1,2\nA,B,2030-05-04,2.1,1.8\n", encoding=encoding)
    columns = ("--columns", "home=Dom,away=Gość")
    result = run("print", "odds.csv", *columns)
    assert (result.returncode, "--encoding" in result.stderr) == (1, True)
    assert len(board("odds.csv", *columns, "--encoding", encoding.replace("-le", "le"))) == 1


def test_a_workbook_has_its_own_encoding():
    assert board(CASES / "workbook.xlsx", "--encoding", "utf-16le") == board(CASES / "workbook.xlsx")
