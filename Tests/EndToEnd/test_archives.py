"""The shapes of the public archives, and sheets whose titles alone would mislead."""

import csv
import re
import zipfile
from collections import defaultdict
from datetime import date, timedelta
from xml.etree import ElementTree

import pytest
from support import IS_SANITIZED, board, needs_feeds, run
from test_sheets import FAULTS, SAMPLES, SHEETS, prices, sheet

SBRO = "Date,Rot,VH,Team,Final,Open,Close"
slow_when_sanitized = pytest.mark.skipif(IS_SANITIZED, reason="a workbook of this size takes minutes under a sanitizer")


def decimal(american):
    number = float(american)
    return round(1 + (number / 100 if number > 0 else -100 / number), 5)


def games(*args):
    return [(row["teamA"], row["teamB"], row.get("score"), prices(row)) for row in board(*args)]


def moneyline(*odds, book=None):
    return (book, None, None, *odds)


@pytest.mark.parametrize(
    ("name", "score", "quotes"),
    [
        ("two-rows-a-game", "3-2", {moneyline(1.66667, 2.3)}),
        ("row-a-team", "117-96", {moneyline(1.66667, 2.3)}),
        ("team-and-price", None, {moneyline(1.6, 2.4, book="north")}),
        ("visitor-prefix", None, {moneyline(2.5, 1.58824), (None, "total", 6.5, 1.83333, 2)}),
        ("back-and-lay-columns", None, {moneyline(3.3, 3.7, 2.34)}),
        (
            "market-and-wide-columns",
            None,
            {
                moneyline(1.66667, 2.3, book="north"),
                ("north", "spread", -3.5, 1.90909, 1.90909),
                ("north", "total", 140.5, 1.90909, 1.90909),
            },
        ),
    ],
)
def test_reported_shapes(name, score, quotes):
    assert games(FAULTS / f"{name}.csv") == [("Owls", "Foxes", score, quotes)]


def test_an_exchanges_sheet_has_its_prices_to_lay():
    (quote,) = board(FAULTS / "back-and-lay-columns.csv")[0]["quotes"]
    assert (quote["teamALay"], quote["drawLay"], quote["teamBLay"]) == (3.35, 3.75, 2.36)


def test_a_winner_is_the_first_side_and_has_won():
    (row,) = board(FAULTS / "winner-loser.csv")
    assert (row["teamA"], row["winner"], row["status"], row["sport"]) == ("Berg A.", "teamA", "finished", "tennis")
    assert prices(row) == {moneyline(1.28, 3.5, book="bet365"), moneyline(1.31, 3.73, book="pinnacle")}


@pytest.mark.parametrize(
    "header",
    [
        "R_fighter,B_fighter,B_odds,R_odds",
        "RedFighter,BlueFighter,BlueOdds,RedOdds",
        "Team A,Team B,Odds B,Odds A",
        "Player A,Player B,odds_b,odds_a",
        "Favorite,Underdog,Underdog ML,Favorite ML",
        "winner_name,loser_name,odds_l,odds_w",
    ],
)
def test_two_sides_may_have_any_pair_of_marks(home, header):
    path = sheet(home, f"date,{header}", "2020-05-04,Ray,Lee,2.4,1.6")
    assert games(path) == [("Ray", "Lee", None, {moneyline(1.6, 2.4)})]


def test_a_winners_price_is_not_given_to_the_home_side(home):
    path = sheet(home, "date,home,away,winner,loser,winner_odds,loser_odds", "2020-05-04,Owls,Foxes,Foxes,Owls,2.4,1.6")
    assert run("print", path).returncode == 1


@pytest.mark.parametrize(("year", "winner"), [(2020, "teamB"), (2090, None)])
def test_a_winner_is_believed_only_once_the_game_is_past(home, year, winner):
    (row,) = board(sheet(home, "date,R_fighter,B_fighter,R_odds,B_odds,Winner", f"{year}-05-04,Ray,Lee,-150,130,Blue"))
    assert (row.get("winner"), row["status"] == "finished") == (winner, bool(winner))


@pytest.mark.parametrize(
    ("market", "outcomes", "line"),
    [
        ("ou_2.5", ("over", "under"), 2.5),
        ("OVER_UNDER_35", ("Over 3.5 Goals", "Under 3.5 Goals"), 3.5),
        ("ou25", ("over", "under"), None),
        ("corners_ou_9.5", ("over", "under"), None),
    ],
)
def test_a_totals_line_may_be_in_its_name(home, market, outcomes, line):
    rows = [("1x2", "home"), ("1x2", "away"), *((market, outcome) for outcome in outcomes)]
    path = sheet(home, "game,date,market,outcome,price", *(f"A v B,2030-05-04,{m},{o},1.9" for m, o in rows))
    assert [quote["line"] for quote in board(path)[0]["quotes"] if "line" in quote] == [line] * bool(line)


def test_prices_under_another_markets_titles_are_not_read(home):
    rows = ["2030-05-04,A,B,h2h,1.4,3", "2030-05-04,A,B,spreads,1.9,1.9"]
    path = sheet(home, "date,home,away,market,home_ml,away_ml", *rows)
    assert prices(board(path)[0]) == {moneyline(1.4, 3)}
    assert "its market is a spread" in run("print", path).stderr


def test_plain_prices_that_ignore_the_handicap_are_the_spreads(home):
    header = "date,home,away,home_spread,home_odds,away_odds"
    assert games(sheet(home, header, "2030-05-04,A,B,-9.5,-110,-110"))[0][3] == {
        (None, "spread", -9.5, 1.90909, 1.90909)
    }
    assert games(sheet(home, header, "2030-05-04,A,B,-9.5,-400,300"))[0][3] == {moneyline(1.25, 4)}


def test_half_time_prices_with_lettered_titles_are_no_book(home):
    header = "Date,Home,Away,HT_Odd_H,HT_Odd_D,HT_Odd_A,FT_Odd_H,FT_Odd_D,FT_Odd_A"
    assert games(sheet(home, header, "2030-05-04,A,B,2.6,2.1,4.5,2,3.4,3.8"))[0][3] == {moneyline(2, 3.4, 3.8)}


def test_chosen_columns_that_are_not_odds_are_refused(home):
    path = sheet(home, "date,home,away,hs,as", *(f"2030-05-04,A{n},B,{n + 9},{n + 7}" for n in range(6)))
    assert run("print", path, "--columns", "1=hs,2=as").returncode == 1


def test_a_game_with_only_opening_prices_has_those(home):
    header = "Date,Home,Away,Home Odds Open,Away Odds Open,Home Odds Close,Away Odds Close"
    rows = board(sheet(home, header, "2030-05-04,A,B,1.8,2,1.6,2.4", "2030-05-05,C,D,1.5,2.6,,"))
    assert [prices(row) for row in rows] == [{moneyline(1.6, 2.4)}, {moneyline(1.5, 2.6)}]


def test_a_book_with_no_close_is_named(home):
    header = "Date,Home,Away,Pinnacle Home Close,Pinnacle Away Close,Unibet Home,Unibet Away"
    path = sheet(home, header, "2030-05-04,A,B,1.7,2.2,2.2,1.7")
    assert (board(path)[0]["arbitrage"], '"Unibet Home"' in run("print", path).stderr) == ([], True)


@pytest.mark.parametrize("step", [1, -1])
def test_a_rows_stage_may_be_in_a_column(home, step):
    rows = ["pinnacle,open,2.1,1.8", "unibet,open,2,1.85", "unibet,Close,1.8,2.05"][::step]
    path = sheet(home, "date,home,away,book,type,home_odds,away_odds", *(f"2030-05-04,A,B,{row}" for row in rows))
    (row,) = board(path)
    assert (prices(row), row.get("ambiguous")) == ({moneyline(1.8, 2.05, book="unibet")}, None)


def season(home, name, header, *rows):
    (home / name).write_text("\n".join([header, *rows]) + "\n")
    return name


def pair(day, number, visitor="Foxes", host="Owls"):
    return f"{day},{number},V,{visitor},2,120,130", f"{day},{number + 1},H,{host},3,-140,-150"


@pytest.mark.parametrize(
    ("name", "days", "dates"),
    [
        ("nba odds 2019-20.csv", (1231, 101, 814, 820), ["2019-12-31", "2020-01-01", "2020-08-14", "2020-08-20"]),
        ("nba 2018-19.csv", (1016, 315, 1017), ["2018-10-16", "2018-10-17", "2019-03-15"]),
        ("nba 2018-19 and 2019-20.csv", (1016, 315, 1017), ["2018-10-16", "2019-03-15", "2019-10-17"]),
        ("nfl 2019-20.csv", (808, 815, 822), ["2019-08-08", "2019-08-15", "2019-08-22"]),
        ("nhl 2020-2021.csv", (113,), ["2021-01-13"]),
        ("nba 2018-19.csv", (102, 613, 1016), ["2018-10-16", "2019-01-02", "2019-06-13"]),
        ("nba 2018-19.csv", (613, 102, 1231), ["2018-12-31", "2019-01-02", "2019-06-13"]),
        ("nfl_2019.csv", (905, 202, 910), ["2019-09-05", "2020-02-02", "2020-09-10"]),
    ],
)
def test_a_seasons_dates_take_their_year_from_its_name(home, name, days, dates):
    path = season(home, name, SBRO, *(row for day in days for row in pair(day, 1)))
    assert [(row["startTime"][:10], row.get("ambiguous")) for row in board(path)] == [(day, None) for day in dates]
    assert "by the file's name" in run("print", path).stderr


def test_a_season_with_no_year_says_so_and_settles_nothing():
    assert "until the year is in the file's name" in run("print", FAULTS / "two-rows-a-game.csv").stderr
    assert board(FAULTS / "two-rows-a-game.csv")[0]["ambiguous"]


@pytest.mark.parametrize("title", ["", "Unnamed: 0"])
def test_an_index_is_no_team(home, title):
    path = season(home, "2021.csv", f"{title},{SBRO}", *(f"{n},{row}" for n, row in enumerate(pair(504, 1))))
    assert games(path) == [("Owls", "Foxes", "3-2", {moneyline(1.66667, 2.3)})]


def test_a_column_with_no_title_may_say_who_is_away(home):
    path = sheet(
        home, "Date,Team,,Opp,ML,Opp ML", "2030-05-04,Foxes,@,Owls,150,-170", "2030-05-06,Foxes,,Bats,-150,130"
    )
    assert [game[:2] for game in games(path)] == [("Owls", "Foxes"), ("Foxes", "Bats")]


@pytest.mark.parametrize(
    ("titles", "cells"),
    [("player", "{}"), ("team", "{}"), ("stat,player", "assists,{}"), ("market,player", "player_assists,{}")],
)
def test_totals_of_two_players_are_two_bets(home, titles, cells):
    rows = [f"north,{cells.format('Ann Lee')},5.5,1.75,2.1", f"south,{cells.format('Bea Kim')},5.5,2.1,1.75"]
    path = sheet(home, f"date,home,away,book,{titles},line,over,under", *(f"2030-05-04,A,B,{row}" for row in rows))
    (row,) = board(path)
    assert sorted(quote["subject"] for quote in row["otherQuotes"]) == ["Ann Lee", "Bea Kim"]


@pytest.mark.parametrize("step", [1, -1])
def test_fixtures_do_not_undo_a_seasons_closes_and_results(home, step):
    titles, game = "Div,Date,Time,HomeTeam,AwayTeam,B365H,B365D,B365A", "E0,16/08/2025,15:00,Owls,Foxes,2.4,3.4,3"
    played = season(home, "E0.csv", f"{titles},FTHG,FTAG,B365CH,B365CD,B365CA", f"{game},1,0,1.95,3.6,4")
    coming = season(home, "fixtures.csv", f"{titles},BWH,BWD,BWA", f"{game},2.4,3.4,3")
    assert games(*[played, coming][::step]) == [("Owls", "Foxes", "1-0", {moneyline(1.95, 3.6, 4, book="bet365")})]


@pytest.mark.parametrize("titles", ["Date,Away,Home", "DATE,Visitor,HOME", "\ufeffDate,Away,Home"])
def test_files_that_were_joined_may_each_have_their_own_columns(home, titles):
    first = ["Date,Home,Away,Home Odds,Away Odds", "2030-05-04,Owls,Foxes,1.5,2.7"]
    second = [f"{titles},Home Odds,Away Odds", "2030-05-05,Bats,Cats,1.6,2.4"]
    assert games(sheet(home, *first, *second)) == [
        ("Owls", "Foxes", None, {moneyline(1.5, 2.7)}),
        ("Cats", "Bats", None, {moneyline(1.6, 2.4)}),
    ]


@pytest.mark.parametrize(
    ("titles", "cells"),
    [("Away,Home", "Foxes,Owls"), ("Game", "Foxes @ Owls"), ("Home,Away,Winner", "Owls,Foxes,Foxes")],
)
def test_a_score_that_could_be_either_way_round_is_left_out(home, titles, cells):
    path = sheet(home, f"Date,{titles},Score,Away ML,Home ML", f"2020-05-04,{cells},110-102,150,-170")
    assert (games(path)[0][2], "the home side's may not be first" in run("print", path).stderr) == (None, True)
    assert games(path, "--columns", "score=Score")[0][2] == "110-102"


def test_numbered_prices_go_with_numbered_teams(home):
    path = sheet(home, "date,home_team,away_team,team1,team2,odds1,odds2", "2030-05-04,Owls,Foxes,Foxes,Owls,2.7,1.5")
    assert games(path) == [("Owls", "Foxes", None, {moneyline(1.5, 2.7)})]
    path = sheet(home, "Date,Game,Odds 1,Odds 2", "2030-05-04,Foxes @ Owls,2.5,1.58")
    assert '"Odds 1" is read as the home side\'s' in run("print", path).stderr


@pytest.mark.parametrize("away_line", [1.5, -1.5])
def test_both_rows_of_a_spread_may_have_the_home_sides_handicap(home, away_line):
    rows = (f"2030-05-04,A,B,Asian Handicap,{side}" for side in ("Home,-1.5,2.45", f"Away,{away_line},1.62"))
    path = sheet(home, "date,home,away,market,selection,line,price", *rows)
    assert games(path)[0][3] == {(None, "spread", -1.5, 2.45, 1.62)}


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("book", ["1XB", "888sport"])
def test_a_joined_header_may_bring_a_book_that_begins_with_a_figure(home, mark, book):
    titles = "Div,Date,HomeTeam,AwayTeam"
    first = [f"{titles},B365H,B365D,B365A", "E0,19/05/2024,Owls,Foxes,2.4,3.4,3"]
    second = [f"{mark}{titles},{book}H,{book}D,{book}A,B365H,B365D,B365A", "E0,16/08/2024,Bats,Cats,2,3.5,4,1.9,3.6,4"]
    assert moneyline(1.9, 3.6, 4, book="bet365") in games(sheet(home, *first, *second))[1][3]


def test_a_labels_handicap_is_its_own_sides(home):
    rows = (f"2030-05-04,Owls,Foxes,spreads,{side},3.5" for side in ("Owls +3.5,1.87", "Foxes -3.5,1.95"))
    path = sheet(home, "date,home,away,market,label,price,point", *rows)
    assert games(path)[0][3] == {(None, "spread", 3.5, 1.87, 1.95)}


def test_a_total_with_a_player_in_its_row_is_not_the_games(home):
    sides = ("north,Al,Over,2.2", "north,Al,Under,1.68", "south,Bo,Over,1.75", "south,Bo,Under,2.15")
    rows = (f"2030-05-04,A,B,totals,{side},3.5" for side in sides)
    (row,) = board(sheet(home, "date,home,away,market,book,player,label,price,point", *rows))
    assert sorted(quote["subject"] for quote in row["otherQuotes"]) == ["Al", "Bo"]


@pytest.mark.parametrize(("later", "taken"), [("close", ""), ("current", ""), ("close", "2026-05-04T18:00Z")])
def test_a_column_of_stages_keeps_openers_from_later_prices(home, later, taken):
    quotes = (f"north,{later},1.85,2.05", "north,open,2.3,1.65", "south,open,2.3,1.62")
    header = "date,home,away,book,stage,home_odds,away_odds," + (taken and "scraped_at")
    path = sheet(home, header, *(f"2030-05-04,A,B,{quote},{taken}" for quote in quotes))
    assert games(path)[0][3] == {moneyline(1.85, 2.05, book="north")}


@pytest.mark.parametrize("step", [1, -1])
def test_timed_closes_put_an_end_to_another_files_openers(home, step):
    opening = season(home, "a.csv", "date,home,away,book,open_home,open_away", "2030-05-04,A,B,south,2.3,1.62")
    header = "date,home,away,book,close_home,close_away,last_update"
    closing = season(home, "b.csv", header, "2030-05-04,A,B,north,1.85,2.05,2026-05-04T18:00Z")
    assert games(*[opening, closing][::step])[0][3] == {moneyline(1.85, 2.05, book="north")}


def test_a_cell_does_not_change_the_stage_that_a_title_gives(home):
    header = "date,home,away,state,open_home_odds,open_away_odds,close_home_odds,close_away_odds"
    assert games(sheet(home, header, "2030-05-04,A,B,open,2.5,1.55,1.8,2.05"))[0][3] == {moneyline(1.8, 2.05)}


def test_a_row_to_lay_is_no_offer_to_back(home):
    path = sheet(home, "date,home,away,side,1,2", "2030-05-04,A,B,back,1.9,2", "2030-05-04,A,B,lay,2,2.12")
    assert (games(path)[0][3], "prices to lay" in run("print", path).stderr) == ({moneyline(1.9, 2)}, True)


def test_initial_prices_are_no_second_book(home):
    header = "date,home,away,pinnacle_home,pinnacle_away,pinnacle_initial_home,pinnacle_initial_away"
    assert games(sheet(home, header, "2030-05-04,A,B,1.4,3.1,1.7,2.2"))[0][3] == {moneyline(1.4, 3.1, book="pinnacle")}


def test_an_exchanges_file_of_all_markets_has_its_last_prices(home):
    prices_before = ",".join(f"BEST_{side}_PRICE_{n}_MIN_PRIOR" for n in (60, 1) for side in ("BACK", "LAY"))
    header = f"EVENT_DATE,MARKET_TYPE,MARKET_ID,SELECTION_ID,RUNNER_NAME,HANDICAP,HOME_TEAM,AWAY_TEAM,{prices_before}"
    rows = [
        f"2020-05-04,OVER_UNDER_25,1,2,{name} 2.5 Goals,0,A,B,3,3.1,{last}"
        for name, last in (("Over", "1.8,1.82"), ("Under", "2.2,2.24"))
    ]
    assert games(sheet(home, header, *rows))[0][3] == {("betfair_ex", "total", 2.5, 1.8, 2.2)}


def test_a_doubleheader_is_two_games(home):
    assert len(board(season(home, "2021.csv", SBRO, *pair(504, 1), *pair(504, 31)))) == 2


@pytest.mark.parametrize("has_numbers", [True, False])
@pytest.mark.parametrize("lost", [2, 3])
def test_a_lost_row_costs_only_its_own_game(home, lost, has_numbers):
    rows = [SBRO, *(row for n in range(4) for row in pair(504, 2 * n + 1, f"V{n}", f"H{n}"))]
    del rows[lost + 1]
    if not has_numbers:
        rows = [re.sub(",[^,]*", "", row, count=1) for row in rows]
    path = season(home, "2021.csv", *rows)
    assert [game[:2] for game in games(path)] == [("H0", "V0"), ("H2", "V2"), ("H3", "V3")]
    assert "not followed by its opponent's" in run("print", path).stderr


def test_a_season_whose_open_and_close_are_lines_has_only_its_moneyline(home):
    rows = ["1022,501,V,Foxes,122,231.5,229.5,230", "1022,502,H,Owls,130,6.5,6.5,-280"]
    rows += ["1023,503,N,Hares,99,pk,2,-120", "1023,504,N,Elks,98,210,212,100"]
    assert games(season(home, "2019-20.csv", SBRO + ",ML", *rows)) == [
        ("Owls", "Foxes", "130-122", {moneyline(1.35714, 3.3)}),
        ("Elks", "Hares", "98-99", {moneyline(2, 1.83333)}),
    ]


@pytest.mark.parametrize("titles", [",RunLine,,CloseOU,", ",Run Line,Unnamed: 9,Close OU,Unnamed: 11"])
def test_a_column_with_no_title_prices_the_line_before_it(home, titles):
    rows = ["504,1,V,Foxes,2,120,130,x,1.5,-150,7.5,-120", "504,2,H,Owls,3,-140,-150,x,-1.5,130,7.5,100"]
    (row,) = board(season(home, "2021.csv", f"{SBRO},9th{titles}", *rows))
    assert prices(row) > {(None, "spread", -1.5, 2.3, 1.66667), (None, "total", 7.5, 1.83333, 2)}
    assert row["ending"] == "shortened"


@pytest.mark.parametrize("venues", [("@", "vs"), ("away", "home"), ("@", ""), ("N", "N")])
def test_two_teams_rows_may_each_have_one_side(home, venues):
    rows = [f"2030-05-04,Foxes,{venues[0]},Elks,130,3.5,-105", f"2030-05-04,Elks,{venues[1]},Foxes,-150,-3.5,-115"]
    path = sheet(home, "date,team,H/A,opp,ml,spread,spread_odds", *rows)
    assert games(path) == [("Elks", "Foxes", None, {moneyline(1.66667, 2.3), (None, "spread", -3.5, 1.86957, 1.95238)})]


def offered(*args):
    result = run("print", *args)
    assert result.returncode == 1
    return (found := re.search(r"Start from --columns (\S+),", result.stderr)) and found[1]


def test_a_line_is_offered_only_if_its_teams_repeat_and_its_prices_add_up(home):
    teams = ["Owls", "Foxes", "Hares", "Elks"]
    rows = [
        f"2030-05-{n + 1:02},{'Sat' if n % 2 else 'Sun'},Ray{n},{teams[n % 4]},{teams[(n + 1) % 4]},4.5,7.5,1.6,2.4"
        for n in range(24)
    ]
    header = "wann,tag,werfer,heim,gast,wind,regen"
    assert offered(sheet(home, header + ",q_gast,q_heim", *rows)) == "home=heim,away=gast,date=wann,1=q_heim,2=q_gast"
    path = sheet(home, header, *(row.rsplit(",", 2)[0] for row in rows))
    assert (offered(path), 'Its columns are "wann", "tag"' in run("print", path).stderr) == (None, True)


@pytest.mark.parametrize("titles", ["fav_ml,dog_ml", "o25,u25", "GG,NG", "ML,ML", "B365W,B365L"])
def test_no_line_is_offered_for_two_prices_that_could_be_anyones(home, titles):
    assert offered(sheet(home, f"date,home,away,{titles}", "2020-05-04,Owls,Foxes,1.5,2.7")) is None


def test_an_offered_line_may_name_outcomes(home):
    rows = [f"2030-05-04,A,B,{side},{price}" for side, price in (("A", 1.6), ("B", 2.4))]
    assert offered(sheet(home, "date,home,away,wer,kurs", *rows)) == "outcome=wer,price=kurs"


@pytest.mark.parametrize(
    ("title", "zone", "start"),
    [
        ("Time", "ET", "2030-07-04T23:00"),
        ("Time", "Australia/Sydney", "2030-07-04T09:00"),
        ("Kick Off (local)", "UTC+2", "2030-07-04T17:00"),
        ("Time (UTC)", "ET", "2030-07-04T19:00"),
    ],
)
def test_zone_is_that_of_the_times_that_name_none(home, title, zone, start):
    path = sheet(home, f"Date,{title},Home,Away,1,2", "2030-07-04,19:00,A,B,1.9,1.9")
    assert board(path, "--zone", zone)[0]["startTime"] == f"{start}:00Z"


@pytest.mark.parametrize("zone", ["Mars", "/etc/passwd", "../UTC", "ET x"])
def test_an_unknown_zone_is_refused(zone):
    result = run("print", FAULTS / "team-and-price.csv", "--zone", zone)
    assert (result.returncode, "unknown zone" in result.stderr) == (2, True)


def test_days_that_were_saved_with_a_midnight_stay_days(home):
    path = sheet(home, "Date,Home,Away,1,2", *(f"2030-05-0{day} 00:00:00,A,B,1.9,1.9" for day in (4, 5, 6)))
    assert [(row["startTime"][:10], row["dateOnly"]) for row in board(path)] == [
        (f"2030-05-0{d}", True) for d in (4, 5, 6)
    ]


def test_football_data_that_was_saved_with_the_month_first_is_read_so(home):
    path = sheet(home, "Date,HomeTeam,AwayTeam,B365H,B365D,B365A", "8/9/2025,A,B,2,3.4,3.8", "8/15/2025,C,D,2,3.4,3.8")
    assert [row["startTime"][:10] for row in board(path)] == ["2025-08-09", "2025-08-15"]


@slow_when_sanitized
def test_a_cell_far_to_the_right_changes_nothing():
    assert games(FAULTS / "farcolumn.xlsx")[0][:2] == ("Owls", "Foxes")


def table(name):
    with (SAMPLES / name).open(newline="") as file:
        return list(csv.DictReader(file))


def cells(name):
    """A workbook's rows below its header, each by the letters of its columns."""
    with zipfile.ZipFile(SAMPLES / name) as book:
        strings = ["".join(item.itertext()) for item in ElementTree.fromstring(book.read("xl/sharedStrings.xml"))]
        rows = ElementTree.fromstring(book.read("xl/worksheets/sheet1.xml")).findall(".//{*}row")
    return [
        {
            cell.get("r").rstrip("0123456789"): strings[int(value)] if cell.get("t") == "s" else value
            for cell in row
            if (value := cell.findtext("{*}v"))
        }
        for row in rows[1:]
    ]


def by_day(name):
    found = defaultdict(list)
    for row in board(SAMPLES / name):
        found[row["startTime"][:10], row["teamA"], row["teamB"]].append(row)
    return found


@needs_feeds
@slow_when_sanitized
def test_a_real_season_of_two_rows_a_game():
    rows, found = cells("sbro_mlb_2021.xlsx"), by_day("sbro_mlb_2021.xlsx")
    assert sum(map(len, found.values())) == len(rows) / 2 == 2462
    for away, host in zip(rows[::2], rows[1::2], strict=True):
        quotes = {moneyline(decimal(host["Q"]), decimal(away["Q"]))}
        # A few are mistyped, as -6 is.
        if all(abs(float(row["W"])) >= 100 for row in (away, host)):
            quotes.add((None, "total", float(away["V"]), decimal(away["W"]), decimal(host["W"])))
        if "S" in away and float(host["R"]) == -float(away["R"]):
            quotes.add((None, "spread", float(host["R"]), decimal(host["S"]), decimal(away["S"])))
        day = f"2021-{int(away['A']) // 100:02}-{int(away['A']) % 100:02}"
        own = [(row["score"], prices(row)) for row in found[day, host["D"], away["D"]]]
        assert (f"{host['O']}-{away['O']}", quotes) in own


@needs_feeds
@slow_when_sanitized
def test_a_real_season_of_tennis():
    rows, found = cells("tennis_data_2017.xlsx"), by_day("tennis_data_2017.xlsx")
    assert len(found) == len(rows) == 2633
    for row in rows:
        day = date(1899, 12, 30) + timedelta(float(row["D"]))
        (own,) = found[day.isoformat(), row["J"].strip(), row["K"].strip()]
        assert (own["winner"], own.get("ending", "Completed")) == ("teamA", row["AB"])
        if "AI" in row:
            assert moneyline(round(float(row["AI"]), 5), round(float(row["AJ"]), 5), book="pinnacle") in prices(own)


@needs_feeds
def test_real_fights():
    rows, found = table("kaggle_ufc_master.csv"), by_day("kaggle_ufc_master.csv")
    assert len(found) == len(rows)
    for row in rows:
        month, day, year = map(int, row["date"].split("/"))
        (own,) = found[date(year, month, day).isoformat(), row["R_fighter"].strip(), row["B_fighter"].strip()]
        assert prices(own) == {moneyline(decimal(row["R_odds"]), decimal(row["B_odds"]))}
        assert own["winner"] == {"Red": "teamA", "Blue": "teamB"}[row["Winner"]]


@needs_feeds
def test_a_real_exchanges_sheet():
    rows, found = (
        [row for row in table("betfair_aleague_2024.csv") if row["HOME_TEAM"]],
        by_day("betfair_aleague_2024.csv"),
    )
    assert len(found) * 3 == len(rows) == 513
    for row in rows:
        (own,) = found[row["EVENT_DATE"][:10], row["HOME_TEAM"], row["AWAY_TEAM"]]
        side = {row["HOME_TEAM"]: "teamA", row["AWAY_TEAM"]: "teamB", "The Draw": "draw"}[row["RUNNER_NAME"]]
        (quote,) = own["quotes"]
        assert quote[f"{side}Odds"] == float(row["BEST_BACK_KICK_OFF"])
        assert quote[f"{side}Lay"] == float(row["BEST_LAY_KICK_OFF"])


@needs_feeds
def test_a_real_log_of_teams_and_prices():
    found = {str(row["matchID"]): row for row in board(SAMPLES / "sport_tracker_odds.csv")}
    for row in table("sport_tracker_odds.csv"):
        (quote,) = [own for own in found[row["game_id"]]["quotes"] if own["bookmaker"] == row["bookmaker"]]
        assert quote["teamAOdds" if row["team"] == row["home_team"] else "teamBOdds"] == float(row["moneyline_odds"])


@needs_feeds
def test_nflverse_is_on_eastern_time():
    assert board(SHEETS / "nflverse_games.csv")[0]["startTime"] == "2024-12-27T01:15:00Z"
