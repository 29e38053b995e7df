"""A bet settles on evidence: this very game, the bet as its own book offers it, and a plain ending."""

import json
import random
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from support import FIXTURES, lines, run, until

FAULTS = FIXTURES / "faults"
START = 1_700_000_000
GAME = {"matchID": 1, "teamA": "Alder Owls", "teamB": "Birch Foxes", "startTime": START}


def ok(*args):
    result = run(*args)
    assert result.returncode == 0, result.stderr
    return result.stdout


def path(source):
    """A file of the fixtures by its name, or a new one of these records."""
    if isinstance(source, str):
        return FAULTS / source if (FAULTS / source).exists() else source
    name = f"file{len(list(Path().glob('file*')))}.jsonl"
    Path(name).write_bytes(lines(*source))
    return name


def note(source, outcome="owls", *flags, book="north", price="2.5", stake=100):
    ok("ledger", "add", path(source), "--outcome", outcome, "--book", book, "--price", price, "--stake", stake, *flags)


def bets(*sources, flags=()):
    return json.loads(ok("ledger", *map(path, sources), *flags, "--format", "json"))


def result(*sources):
    return bets(*sources)[-1]["result"]


def quote(book, first, second, seconds=-60, **more):
    return {"matchID": 1, "bookmaker": book, "teamAOdds": first, "teamBOdds": second, "time": START + seconds, **more}


def over(game, score, **more):
    return game | {"status": "finished", "score": score, **more}


def test_game_two_waits_for_its_own_score():
    note("dh-game2-only.json", "foxley")
    assert [result("dh-game1-over.json"), result("dh-both-over.json")] == ["open", "won"]


@pytest.mark.parametrize(
    "noted, games, outcome",
    [
        (0, [(7, 0, "1-6"), (8, 12_000, "5-2")], "lost"),
        (12_000, [(7, 0, "1-6"), (8, 12_300, "5-2")], "won"),
        (300, [(7, 0, "1-6"), (8, 12_000, "5-2")], "open"),
        (0, [(7, 0, "1-6"), (8, 300, "5-2")], "open"),
        (0, [(7, 0, "1-6"), (8, 0, "5-2")], "open"),
        (12_000, [(1, 0, "1-6"), (2, 12_000, "5-2")], "won"),
        (12_000, [(1, 0, "1-6")], "open"),
    ],
)
def test_another_source_settles_a_doubleheader_only_by_a_clear_start(noted, games, outcome):
    game = GAME | {"league": "MLB"}
    note([game | {"startTime": START + noted}])
    (bet,) = bets([over(game, score, matchID=number, startTime=START + delay) for number, delay, score in games])
    assert (bet["result"], outcome != "open" or "teams" in bet["remark"]) == (outcome, True)


def test_a_bet_remembers_that_its_teams_play_twice():
    first, second = GAME | {"league": "MLB"}, GAME | {"league": "MLB", "matchID": 2, "startTime": START + 300}
    note([first, second], "owls", "--filter", "id:2")
    assert result([over(first, "1-6", matchID="other")]) == "open"
    assert result([over(first, "1-6", matchID=2)]) == "open"


def test_a_draw_in_soccer_loses_unless_the_book_offered_none():
    note("draw-before.json", "alder")
    assert result("draw-after.json") == "lost"
    game = GAME | {"sport": "soccer"}
    note([game, quote("north", 1.6, 2.3), quote("south", 2.2, 3.3, drawOdds=3.3)], price="1.6")
    assert result([over(game, "1-1")]) == "push"


def test_a_hockey_bet_is_its_own_books():
    note("hockey-before.jsonl", book="coral", price="2.25")
    note("hockey-before.jsonl", book="elsewhere", price="1.80")
    note("hockey-before.jsonl", book="draftkings", price="1.80")
    three_way, unseen, two_way = bets("hockey-after.jsonl")
    assert (two_way["result"], two_way["clv"]) == ("won", pytest.approx(-0.045, abs=0.005))
    assert (three_way["result"], "overtime" in three_way["remark"]) == ("open", True)
    assert three_way["closingFair"] == pytest.approx(0.423, abs=0.005)
    assert (unseen["result"], unseen["clv"]) == ("open", None)


def test_the_price_tells_which_of_a_books_two_moneylines_was_bet():
    game = GAME | {"sport": "ice hockey"}
    for price in ("2.30", "1.85"):
        note([game, quote("north", 2.25, 2.7, drawOdds=4.2), quote("north", 1.8, 2.05)], price=price)
    assert [bet["result"] for bet in bets([over(game, "3-2 OT")])] == ["lost", "won"]


@pytest.mark.parametrize("period", [{}, {"period": "regulation"}])
def test_a_books_only_moneyline_is_the_one_that_was_bet_however_it_is_marked(period):
    game = GAME | {"sport": "ice hockey"}
    three_way = quote("north", 2.45, 2.5, drawOdds=4.1, **period)
    for book in ("north", "south", "elsewhere"):
        note([game, three_way, quote("south", 1.9, 1.95)], book=book, price="2.4")
    noted = bets([three_way, over(game, "3-2 OT")])
    assert [(bet["result"], bet.get("threeWay")) for bet in noted] == [("lost", True), ("won", None), ("open", None)]
    assert ok("ledger").count("regulation Alder") == 1


@pytest.mark.parametrize("others", [[], [quote("south", 1.9, 1.95)]])
def test_a_book_that_marks_its_three_way_has_a_two_way_too(others):
    game = GAME | {"sport": "ice hockey"}
    for price in ("1.90", "2.40"):
        note([game, quote("north", 2.45, 2.5, drawOdds=4.1, period="regulation"), *others], price=price)
    assert [bet["result"] for bet in bets([over(game, "3-2 OT")])] == ["won", "lost"]


def test_a_price_that_may_be_a_withdrawn_three_ways_is_not_paid_on_overtime():
    game = GAME | {"sport": "ice hockey"}
    both = [game, quote("north", 1.8, 2.05), quote("north", 2.3, 2.7, drawOdds=4.1)]
    before = [*both, quote("north", None, None, seconds=-50, outcomes=3)]
    for price in ("2.30", "1.85"):
        note(before, price=price)
    noted = bets([*before, over(game, "3-2 OT") | {"time": START + 9000}])
    assert [(bet["result"], bet["clv"] is None) for bet in noted] == [("open", True), ("won", False)]


TWO_WAY, THREE_WAY = quote("north", 1.8, 2.05), quote("north", 2.3, 2.7, drawOdds=4.1)
GONE = quote("north", None, None, seconds=-50)


@pytest.mark.parametrize("is_timed", [True, False])
@pytest.mark.parametrize(
    "sport, quotes, price, score",
    [
        ("ice hockey", [TWO_WAY, THREE_WAY, GONE], "1.80", "3-2 OT"),
        ("ice hockey", [TWO_WAY, THREE_WAY, GONE], "2.30", "3-2 OT"),
        ("ice hockey", [TWO_WAY, THREE_WAY, GONE, THREE_WAY | {"time": START - 40}], "1.80", "3-2 OT"),
        ("ice hockey", [q | {"period": "regulation", "outcomes": 3} for q in (THREE_WAY, GONE)], "2.30", "3-2 OT"),
        ("ice hockey", [THREE_WAY, GONE | {"outcomes": 3}, quote("north", 4.2, 1.24)], "5.25", "3-2 OT"),
        ("basketball", [THREE_WAY, GONE | {"outcomes": 3}, quote("north", 1.87, 1.95)], "2.00", "110-105 OT"),
        ("soccer", [THREE_WAY, quote("north", 1.55, 2.4)], "2.30", "1-1"),
    ],
)
def test_a_bet_that_may_be_on_a_moneyline_not_on_offer_stays_open_where_that_matters(
    sport, quotes, price, score, is_timed
):
    game = GAME | {"sport": sport}
    quotes = [*quotes, quote("south", 1.82, 2.0)]
    note([game, *(q if is_timed else q | {"time": None} for q in quotes)], price=price)
    # Basketball's score does not tell that there was no overtime.
    assert result([over(game, "5-1")]) == ("open" if sport == "basketball" else "won")
    assert result([over(game, score)]) == "open"


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("other", [TWO_WAY, THREE_WAY])
def test_a_book_that_is_seen_only_later_tells_the_moneyline_by_its_price_and_not_by_its_order(other, step):
    game = GAME | {"sport": "ice hockey"}
    for price in ("1.80", "2.30"):
        note([game, other | {"bookmaker": "south"}], price=price)
    noted = bets([game, *[TWO_WAY, THREE_WAY][::step], over(game, "3-2 OT") | {"time": START + 9000}])
    assert [(bet["result"], round(bet["clv"], 2)) for bet in noted] == [("won", -0.04), ("lost", -0.04)]


def test_a_three_way_that_is_far_from_the_price_leaves_a_doubt_until_the_two_way_is_seen():
    game = GAME | {"sport": "ice hockey"}
    note([game, THREE_WAY | {"bookmaker": "south"}], price="1.85")
    assert [result([game, own, over(game, "3-2 OT")]) for own in (THREE_WAY, TWO_WAY)] == ["open", "won"]


def test_a_price_that_was_hockeys_two_way_stays_so_when_the_three_way_comes_down_to_it():
    game = GAME | {"sport": "ice hockey"}
    note([game, quote("south", 2.25, 1.68)], price="2.30")
    assert result([game, THREE_WAY, TWO_WAY, over(game, "3-2 OT")]) == "won"


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("west", [quote("west", 3.5, 1.33), quote("west", 4.0, 1.7, drawOdds=4.7)])
def test_an_underdogs_three_way_is_not_taken_for_the_two_way(west, step):
    game = GAME | {"sport": "ice hockey"}
    note([game, quote("south", 3.3, 1.36), west], price="4.00")
    own = [quote("north", 4.0, 1.7, drawOdds=4.7), quote("north", 3.45, 1.33)]
    assert result([game, *own[::step], over(game, "3-2 OT")]) == "lost"


@pytest.mark.parametrize("more", [{"suspended": True}, {"time": START - 200_000}])
def test_a_price_that_cannot_be_had_does_not_make_a_bet_two_way(more):
    game = GAME | {"sport": "ice hockey"}
    note([game, quote("south", 1.8, 2.05), quote("west", 2.1, 1.77) | more], price="2.30")
    assert result([game, THREE_WAY, over(game, "3-2 OT")]) == "lost"


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("sport", ["baseball", "american football", "basketball"])
def test_a_small_move_does_not_turn_a_two_way_into_a_bet_on_regulation_time(sport, step):
    game = GAME | {"sport": sport}
    note([game, quote("south", 2.0, 1.83)], price="2.00")
    own = [quote("north", 1.87, 1.95), quote("north", 2.08, 2.25, drawOdds=9)]
    [bet] = bets([game, *own[::step], over(game, "5-2") | {"time": START + 9000}])
    assert (bet["result"], round(bet["clv"], 2)) == ("won", 0.02)


def test_a_hockey_price_far_above_every_two_way_is_not_paid_on_overtime_at_a_book_never_seen():
    game = GAME | {"sport": "ice hockey"}
    for price in ("2.30", "1.85"):
        note([game, quote("south", 1.8, 2.05)], price=price)
    assert [bet["result"] for bet in bets([over(game, "3-2 OT")])] == ["open", "won"]


def test_a_two_way_that_has_shortened_leaves_no_doubt_where_no_book_has_a_draw():
    game = GAME | {"sport": "basketball"}
    note([game, quote("south", 2.3, 1.65)], price="2.30")
    [bet] = bets([game, TWO_WAY, over(game, "110-105 OT") | {"time": START + 9000}])
    assert (bet["result"], round(bet["clv"], 2)) == ("won", 0.23)


def test_one_price_alone_is_no_sign_of_draw_no_bet():
    game = GAME | {"sport": "soccer"}
    note([game, quote("north", 2.0, None), THREE_WAY | {"bookmaker": "south"}], price="2.30")
    assert result([game, THREE_WAY, over(game, "1-1")]) == "lost"


def test_soccers_three_way_under_the_name_of_regulation_time_stays_one_beside_a_later_two_way():
    game = GAME | {"sport": "soccer"}
    note([game, THREE_WAY | {"period": "regulation"}], price="2.30")
    assert result([game, quote("north", 2.25, 1.65), over(game, "1-1")]) == "lost"


def test_a_price_to_lay_tells_which_moneyline_was_laid():
    game = GAME | {"sport": "ice hockey"}
    three_way = quote("north", 2.45, 2.5, drawOdds=4.1, period="regulation")
    note([game, three_way, quote("north", None, None, teamALay=1.92)], "owls", "--lay", price="1.92")
    assert result([over(game, "3-2 OT")]) == "lost"


@pytest.mark.parametrize(
    "sport, others, score",
    [("ice hockey", [], "3-2 OT"), ("ice hockey", [quote("east", 1.9, 1.95)], "3-2 OT"), ("rugby", [], "10-10")],
)
def test_two_prices_that_leave_room_for_the_draw_are_settled_as_they_are_priced(sport, others, score):
    game = GAME | {"sport": sport}
    note([game, quote("north", 2.45, 2.5), quote("south", 2.4, 2.5, drawOdds=4.1), *others], price="2.45")
    assert result([over(game, score)]) == "lost"


def test_a_three_way_has_its_close_once_the_two_way_has_gone():
    game = GAME | {"sport": "ice hockey"}
    three_way = quote("north", 2.45, 2.5, drawOdds=4.1)
    note([game, three_way, quote("south", 1.9, 1.95)])
    [bet] = bets([game, three_way, over(game, "4-1") | {"time": START + 9000}])
    assert bet["closingFair"] == pytest.approx(0.39, abs=0.005)


def test_half_a_goal_may_be_on_regulation_time():
    note("puck-line-before.jsonl", "owls", "--market", "spread", "--line", "-0.5")
    assert result("puck-line-after.jsonl") == "open"


@pytest.mark.parametrize(
    "score, more, three_way, two_way",
    [
        ("3-2", {}, "open", "won"),
        ("4-2", {}, "won", "won"),
        ("3-2", {"periodScores": "1-0 1-1 1-1"}, "won", "won"),
        ("3-2", {"periodScores": "1-0 0-1 1-1 1-0"}, "lost", "won"),
        ("3-2", {"periodScores": "1-0 0-0 0-0"}, "open", "open"),
        ("3-2 OT", {}, "lost", "won"),
        ("3-2", {"ending": "shootout"}, "lost", "won"),
        ("3-2", {"ending": "after review"}, "open", "open"),
        (None, {"winner": "teamA"}, "open", "won"),
    ],
)
def test_regulation_time_in_hockey(score, more, three_way, two_way):
    game = GAME | {"league": "NHL"}
    before = [game, quote("north", 2.25, 2.7, drawOdds=4.2), quote("south", 1.8, 2.05)]
    note(before, book="north")
    note(before, book="south")
    assert [bet["result"] for bet in bets([over(game, score, **more)])] == [three_way, two_way]


@pytest.mark.parametrize(
    "before, after, bet",
    [
        ("pm-before.json", "pm-extra-time.json", ["alder"]),
        ("rain-before.json", "rain-after.json", ["over", "--market", "total", "--line", "8.5"]),
        ("settle-progress-ending.jsonl", "settle-progress-ending.jsonl", ["owls"]),
        ("settle-extra-time.jsonl", "settle-extra-time.jsonl", ["owls"]),
    ],
)
def test_an_ending_that_is_not_plain_leaves_it_open(before, after, bet):
    note(before, *bet)
    (bet,) = bets(after)
    assert bet["result"] == "open"
    assert "extra time" in bet["remark"] or "cut short" in bet["remark"]


@pytest.mark.parametrize("mark", ["extra time", "rain"])
def test_a_source_that_marks_no_ending_does_not_undo_one_that_did(mark):
    game = GAME | {"sport": "soccer"}
    note([game])
    results = [result([over(game, "2-1", ending=ending)]) for ending in (mark, None, "regulation")]
    assert results == ["open", "open", "won"]


@pytest.mark.parametrize(
    "league, score, periods, outcome",
    [
        ("EPL", "2-1", "1-0 1-1", "won"),
        ("EPL", "2-1", "1-0 0-1 1-0 0-0", "open"),
        ("MLB", "2-1", "1-0 0-1 1-0 0-0 0-0", "open"),
        ("NFL", "6-3", "3-0 0-3 0-0 0-0 3-0", "won"),
        ("NFL", "3-3", None, "push"),
        ("NPB", "4-4", None, "push"),
        ("MLB", "4-4", None, "open"),
    ],
)
def test_periods_and_ties_are_judged_by_the_sport(league, score, periods, outcome):
    game = GAME | {"league": league}
    note([game])
    assert result([over(game, score, periodScores=periods)]) == outcome


@pytest.mark.parametrize("cell, outcome", [("AET", "open"), ("Y", "open"), ("0", "won"), ("", "won")])
def test_a_sheet_can_mark_extra_time(cell, outcome, home):
    note([GAME | {"league": "EPL"}])
    (home / "results.csv").write_text(
        "start,league,home,away,home_odds,away_odds,home_score,away_score,extra_time\n"
        f"2023-11-14T22:13:20Z,EPL,Alder Owls,Birch Foxes,2.2,3.3,3,2,{cell}\n"
    )
    assert result("results.csv") == outcome


def test_a_stated_winner_settles_the_moneyline_alone():
    note("settle-winner-only.jsonl")
    note("settle-winner-only.jsonl", "owls", "--market", "spread", "--line", "-1.5")
    assert [bet["result"] for bet in bets("settle-winner-only.jsonl")] == ["won", "open"]


def test_a_corrected_score_is_followed_but_never_over_the_user():
    note("score-before.jsonl")
    note("score-before.jsonl")
    assert [bet["result"] for bet in bets("score-first.jsonl")] == ["lost", "lost"]
    ok("ledger", "settle", 2, "lost")
    assert "bet 1 is now won" in run("ledger", path("score-corrected.jsonl")).stderr
    # Neither an older listing nor one with less to say takes a result back.
    bare = json.loads(path("score-before.jsonl").read_text()) | {"status": "finished"}
    for sources in (["score-before.jsonl"], [[bare]]):
        ours, theirs = bets(*sources)
        assert (ours["result"], ours["profit"], theirs["result"]) == ("won", 150, "lost")
        assert "corrected from lost by 102-101" in ours["remark"]


def test_watch_follows_a_correction(start):
    game = GAME | {"startTime": int(time.time()) - 3600}
    note([game])
    watch = start("watch", "-")
    for score, outcome in (("0-1", "lost"), ("2-1", "won")):
        watch.stdin.write(lines(over(game, score)))
        until(lambda wanted=outcome: result() == wanted)


def test_a_game_that_has_moved_says_so():
    note("postponed-before.jsonl")
    (bet,) = bets("postponed-after.jsonl")
    assert (bet["result"], "moved to 2030-05-05T17:00:00Z" in bet["remark"]) == ("open", True)


@pytest.mark.parametrize(
    "change", [{"stoppage": "postponed"}, {"startTime": START + 80_000}, {"startTime": START + 14_400}]
)
def test_a_game_that_is_put_off_has_no_close_at_its_old_start(change, home):
    game = GAME | {"league": "MLB"}
    day = home / "day.jsonl"
    day.write_bytes(lines(game, quote("south", 1.9, 1.9), quote("south", 1.9, 1.9, seconds=60)))
    note("day.jsonl")
    assert bets("day.jsonl")[0]["closingFair"] == 0.5
    day.write_bytes(lines(game | change))
    assert bets("day.jsonl")[0]["closingFair"] is None


@pytest.mark.parametrize("others, early", [(3, {}), (1, {"startGuessed": True})])
def test_one_early_start_does_not_fix_the_close(others, early):
    game = GAME | {"league": "NBA"}
    prices = [quote("south", 1.9, 1.9, seconds=-600), quote("south", 1.6, 2.4), quote("south", 1.1, 7, seconds=60)]
    sources = [[game | {"startTime": START - 120, **early}], *[[game]] * (others - 1), [game, *prices]]
    note([game])
    assert bets(*sources, flags=["--link"])[0]["closingFair"] == pytest.approx(0.605, abs=0.005)


def test_commission_is_on_the_markets_net_win():
    def profit():
        return sum(bet["profit"] for bet in bets("one-game-after.jsonl"))

    note("one-game.jsonl", book="betfair_ex_uk", price="3")
    note("one-game.jsonl", "owls", "--lay", book="betfair", price="2", stake=150)
    assert profit() == 47.5
    assert "+47.50" in ok("ledger")
    ok("ledger", "remove", 2)
    assert profit() == 190
    ok("ledger", "undo")
    ok("ledger", "edit", 2, "--stake", 250)
    assert profit() == -50
    # Another market's loss, or another exchange's, is not set against it.
    ok("ledger", "remove", 2)
    note("one-game.jsonl", "foxes", "--market", "spread", "--line", "1.5", book="betfair")
    note("one-game.jsonl", "foxes", book="smarkets")
    assert profit() == -10


def test_a_free_bet_has_figures_of_its_own():
    day = [GAME, quote("south", 1.9, 1.9), over(GAME, "2-1")]
    note([GAME], price="2.2")
    note([GAME], "owls", "--free-bet", price="3.0")
    assert [bet["clv"] for bet in bets(day)] == [0.1, 1]
    table = ok("ledger").splitlines()
    assert "100%fb" in table[1] + table[2]
    assert next(line for line in table if line.startswith("all")).split()[-2:] == ["+10.0%", "1"]


def test_day_and_id_tell_the_games_of_a_series_apart():
    today = int(time.time())
    series = [GAME, GAME | {"matchID": "b", "startTime": START + 86_400}, GAME | {"matchID": 3, "startTime": today}]
    refusal = run("ledger", "add", path(series), "--outcome", "owls", "--book", "x", "--price", "2.5", "--stake", 1)
    assert (refusal.returncode, "id:b" in refusal.stderr) == (2, True)
    for stake, term in enumerate(["day:2023-11-14", "id:b", "day:today"], 1):
        note(series, "owls", "--filter", term, stake=stake, book=f"book{stake}")
    assert [bet["startTime"][:10] for bet in bets()][:2] == ["2023-11-14", "2023-11-15"]
    chosen = {"day:2023-11-15": [2], "day:today": [3], "-id:1": [2, 3], "owls book:book1": [1], "market:total": []}
    for term, stakes in chosen.items():
        assert [bet["stake"] for bet in bets(flags=[f"--filter={term}"])] == stakes
    table = ok("ledger", "--filter", "id:2")
    assert "book2" in table
    assert "book1" not in table
    assert [run("ledger", "--filter", term).returncode for term in ("edge>2", "day:4/5")] == [2, 2]


@pytest.fixture
def old_ledger(home):
    (home / "data/oddstop").mkdir(parents=True)
    with closing(sqlite3.connect(home / "data/oddstop/ledger.sqlite")) as database:
        database.executescript((FAULTS / "ledger-1.sql").read_text())


@pytest.mark.parametrize(
    "number, was, source, now",
    [
        (1, "push", "draw-after.json", "lost"),
        (2, "lost", "dh-game1-over.json", "open"),
        (2, "lost", "dh-both-over.json", "won"),
        (3, "open", "hockey-after.jsonl", "won"),
        (4, "won", "puck-line-after.jsonl", "open"),
        (7, "push", "draw-after.json", "push"),
    ],
)
def test_a_result_of_the_old_rules_is_judged_again(old_ledger, number, was, source, now):
    assert bets()[number - 1]["result"] == was
    bet = bets(source)[number - 1]
    assert bet["result"] == now
    assert (f"corrected from {was}" in bet.get("remark", "")) == (was not in ("open", now))
    assert number != 3 or bet["clv"] == pytest.approx(-0.045, abs=0.005)


def test_an_old_hockey_bet_is_its_own_books_whatever_the_others_offered(old_ledger, home):
    with closing(sqlite3.connect(home / "data/oddstop/ledger.sqlite")) as database, database:
        database.execute(
            "UPDATE bets SET book = 'coral', three_way = 0, result = 'won', score_a = 3, score_b = 2 WHERE id = 3"
        )
    assert bets("hockey-after.jsonl")[2]["result"] == "open"


@pytest.mark.parametrize("price, outcome, close", [(2.3, "lost", 0.42), (1.92, "won", 0.53)])
def test_an_old_hockey_bet_at_a_book_with_both_moneylines_goes_by_its_price(old_ledger, home, price, outcome, close):
    with closing(sqlite3.connect(home / "data/oddstop/ledger.sqlite")) as database, database:
        database.execute("UPDATE bets SET book = 'north', price = ? WHERE id = 3", [price])
    game = GAME | {"sport": "ice hockey", "startTime": "2030-05-04T19:00:00Z"}
    quotes = [own | {"time": "2030-05-04T18:50:00Z"} for own in (TWO_WAY, THREE_WAY)]
    bet = bets([game, *quotes, over(game, "3-2 OT", time="2030-05-04T22:00:00Z")])[2]
    assert (bet["result"], round(bet["closingFair"], 2)) == (outcome, close)


def test_score_takes_no_close_from_a_line_that_the_books_have_left():
    def spreads(line, seconds, north):
        prices = {"pinnacle": (1.95, 1.95), "north": north}
        return [quote(book, *odds, seconds=seconds, market="spread", line=line) for book, odds in prices.items()]

    day = [GAME, *spreads(-3, -9000, (2.2, 1.7)), *spreads(2.5, -8900, (1.9, 1.9)), *spreads(2.5, -60, (1.9, 1.9))]
    card = json.loads(ok("score", path(day), "--format", "json"))
    assert (card["bets"], card["edgeAtClose"]) == (1, None)


def test_an_old_ledger_gets_its_commission_back(old_ledger):
    assert [bet["profit"] for bet in bets()[4:6]] == [197.5, -150]


def test_a_gap_in_the_polls_leaves_score_no_close():
    days_before = [quote("pinnacle", 1.95, 1.95, seconds=-250_000), quote("north", 2.2, 1.7, seconds=-250_000)]
    after = quote("pinnacle", 1.5, 2.7, seconds=3600)
    card = json.loads(ok("score", path([GAME, *days_before, after]), "--format", "json"))
    assert (card["bets"], card["edgeAtClose"]) == (1, None)


def random_game(rng):
    """The records of a game in which north has one value bet, that bet, and its book's price."""
    sport = rng.choice(
        ["soccer", "ice hockey", "ice hockey", "basketball", "american football", "tennis", "darts", None]
    )
    game = GAME | {"sport": sport}
    market = rng.choice(["moneyline", "moneyline", "spread", "total"])
    line = {"moneyline": None, "spread": rng.choice([-1.25, -0.5, 0, 1]), "total": rng.choice([2.5, 3, 4.75])}[market]
    has_draw = sport in ("soccer", "ice hockey", "basketball") and rng.random() < 0.6
    names = ["overOdds", "underOdds"] if market == "total" else ["teamAOdds", "teamBOdds"]
    records = [game]
    if market != "moneyline":
        for book in ("north", "pinnacle"):
            # It tells how the book settles. Suspended, it cannot contradict a spread that was drawn without it.
            moneyline = quote(book, 2.4, 2.9, drawOdds=3.6) if has_draw else quote(book, 1.9, 1.9)
            records.append(moneyline | {"suspended": True})
    is_three_way = has_draw and market == "moneyline"
    prices = (
        {"pinnacle": (2.9, 2.9, 2.9), "north": (3.3, 2.6, 2.7)}
        if is_three_way
        else {"pinnacle": (1.95, 1.95), "north": (2.2, 1.7)}
    )
    for seconds in (-60, -30):
        for book, odds in prices.items():
            fields = dict(zip([*names, "drawOdds"], odds, strict=False))
            records.append(
                {"matchID": 1, "bookmaker": book, "market": market, "line": line, "time": START + seconds, **fields}
            )
    score = rng.choice([f"{rng.randint(0, 4)}-{rng.randint(0, 3)}"] * 5 + ["3-2 OT", "6-3 6-4", None])
    news = {"status": "finished", "score": score}
    news |= rng.choice([{}] * 6 + [{"ending": word} for word in ("overtime", "extra time", "shortened", "odd")])
    news |= rng.choice([{}] * 8 + [{"winner": "teamA"}, {"winner": "draw"}, {"periodScores": "1-0 0-1 1-1 1-0"}])
    ends = [{"matchID": 1} | news] * 4 + [game | news] * 4 + [game | {"status": "postponed"}]
    records.append(rng.choice([*ends, game | news | {"startTime": START + 90_000}]))
    flags = ["over" if market == "total" else "teamA", "--market", market] + ([] if line is None else ["--line", line])
    return records, flags, prices["north"][0]


@pytest.mark.parametrize("seed", range(4))
def test_the_ledger_and_score_agree_on_random_games_and_endings(seed, home, monkeypatch):
    rng, profits = random.Random(seed), set()
    for number in range(30):
        monkeypatch.setenv("XDG_DATA_HOME", str(home / f"data{number}"))
        records, flags, price = random_game(rng)
        (home / "game.jsonl").write_bytes(lines(*records[:-1]))
        note("game.jsonl", *flags, price=price, stake=1)
        (home / "game.jsonl").write_bytes(lines(*records))
        (bet,) = bets("game.jsonl")
        card = json.loads(ok("score", "game.jsonl", "--format", "json"))
        assert (card["bets"], card["return"]) == (1, pytest.approx(bet["profit"])), records
        assert bet["result"] != "open" or not bet["remark"].startswith("no close"), records
        profits.add(bet["profit"] and bet["profit"] > 0)
    assert profits >= {None, True, False}
