"""`oddstop score` on recordings and seasons that are small enough to work out by hand."""

import csv
import gzip
import json
from pathlib import Path

import honesty
import pytest
from support import BINARY, FEEDS, FIXTURES, lines, needs_feeds, run

GAME = {"matchID": 1, "teamA": "Owls", "teamB": "Foxes", "startTime": "2020-05-04T19:00:00Z"}
HEADER = "Div,Date,HomeTeam,AwayTeam,FTHG,FTAG,B365H,B365D,B365A,BWH,BWD,BWA,WHH,WHD,WHA,PSH,PSD,PSA,PSCH,PSCD,PSCA\n"
OTHERS = "2.8,2.8,2.8,2.85,2.85,2.85,2.9,2.9,2.9"


def price(book, first, second, **more):
    return {"matchID": 1, "bookmaker": book, "teamAOdds": first, "teamBOdds": second, **more}


def final(score, **more):
    return {**GAME, "status": "finished", "score": score, **more}


def recording(moments, sources=("feed",)):
    """Takes the records of each time of day."""
    records = [{**record, "received": f"2020-05-04T{time}:00Z"} for time, some in moments.items() for record in some]
    head = {"oddstop": "recording", "version": 1, "sources": [{"name": name} for name in sources]}
    health = [{"oddstop": "health", "state": "live", "source": number} for number in range(len(sources))]
    opening = [{**record, "received": records[0]["received"]} for record in (head, *health)]
    Path("day.jsonl").write_bytes(lines(*opening, *records))
    return "day.jsonl"


def score(*args):
    result = run("score", "--format", "json", *args)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def figures(card):
    return [card[key] for key in ("bets", "claimedEdge", "edgeAtClose", "beatClose", "return")]


def near(*values):
    return pytest.approx(list(values), abs=1e-4)


# North's 2.2 is 10% over an even chance, and Pinnacle then closes at 60%.
OPENING = {"18:00": [GAME, price("pinnacle", 1.95, 1.95), price("north", 2.2, 1.7)]}
CLOSING = {"18:55": [price("pinnacle", 1 / 0.6, 2.5)]}


def test_a_signal_is_bet_once_at_its_first_price_and_closed_before_the_start():
    later = {
        "18:30": [price("north", 2.3, 1.65)],
        **CLOSING,
        "19:01": [price("pinnacle", 1.6, 2.6), price("north", 1.5, 2.4)],
        "21:00": [final("2-1")],
    }
    day = recording(OPENING | later)
    card = score(day)
    assert figures(card) == near(1, 0.1, 0.32, 1, 1.2)
    assert card["returnGiveOrTake"] is None
    assert [row["name"] for row in card["byBook"] + card["byMarket"]] == ["north", "moneyline"]
    assert figures(score(day, "--commission", "north=5")) == near(1, 0.07, 0.284, 1, 1.14)
    for choice in (["--only-books", "pinnacle"], ["--filter", "bears"], ["--market", "total"], ["--value-edge", 50]):
        assert figures(score(day, *choice)) == [0, None, None, None, None]
    assert "did you mean Pinnacle?" in run("score", day, "--sharp", "pinacle").stderr
    rows = list(csv.DictReader(run("score", day, "--format", "csv").stdout.splitlines()))
    assert (rows[0]["group"], rows[0]["return"]) == ("all", "1.2")
    assert "+32.0%" in run("score", day).stdout


def test_no_later_price_makes_a_signal():
    """North's first price would be value against Pinnacle's second, but they never stood together."""
    early = {"18:00": [GAME, price("pinnacle", 1.95, 1.95), price("north", 1.9, 1.9)]}
    late = {"18:55": [price("pinnacle", 1 / 0.6, 2.5), price("north", 1.6, 2.3)]}
    assert score(recording(early | late))["bets"] == 0


@pytest.mark.parametrize(
    "later",
    [
        {"18:20": [price("pinnacle", 1.9, 2)]},
        {"18:20": [{"oddstop": "health", "state": "reconnecting"}], "19:30": [price("north", 1.9, 1.9)]},
    ],
)
def test_a_recording_that_missed_the_start_has_no_close_and_guesses_no_result(later):
    day = recording(OPENING | later)
    assert figures(score(day)) == near(1, 0.1, None, None, None)
    assert score(day)["unsettled"] == 1
    assert "no bet has a closing price" in run("score", day).stderr


def test_a_signal_in_play_has_no_close():
    early = {"18:55": [GAME, price("pinnacle", 1.95, 1.95), price("north", 1.9, 1.9)]}
    late = {"19:10": [price("pinnacle", 1.95, 1.95), price("north", 2.2, 1.7)], "21:00": [final("0-1")]}
    assert figures(score(recording(early | late))) == near(1, 0.1, None, None, -1)


@pytest.mark.parametrize(
    "ending, profit",
    [
        (final("1-2", teamA="Foxes", teamB="Owls"), 1.2),
        (final("2-1", teamA="Bears", teamB="Wolves"), None),
        (final("2-1 (pens)"), None),
        (final("1-1"), None),
        (final("2-1", sport="tennis"), None),
    ],
)
def test_only_a_plain_result_of_the_same_game_settles_a_bet(ending, profit):
    card = score(recording(OPENING | CLOSING | {"21:00": [ending]}))
    assert figures(card) == near(1, 0.1, 0.32, 1, profit)


def test_half_of_a_poll_makes_no_signal():
    early = {"18:00": [GAME, price("pinnacle", 1.95, 1.95), price("north", 1.9, 1.9)]}
    torn = {"18:55": [{"oddstop": "begin", "group": "together"}, price("pinnacle", 1 / 0.6, 2.5)]}
    assert score(recording(early | torn))["bets"] == 0


def test_a_bet_follows_its_match_into_a_linked_row_and_out_again():
    def second(*records):
        return [{**record, "source": 1} for record in records]

    names = {"teamA": "Harbour Owls", "teamB": "Northgate Foxes", "league": "nba"}
    swapped = {**GAME, **names, "teamA": names["teamB"], "teamB": names["teamA"]}
    moments = {
        "18:00": second({**GAME, **names}, *OPENING["18:00"][1:]),
        "18:10": [swapped],
        "18:55": second(*CLOSING["18:55"]),
        "20:00": [{"matchID": 1, "removed": True}],
        "21:00": second(final("2-1", **names)),
    }
    card = score(recording(moments, sources=("first", "second")))
    assert figures(card) == near(1, 0.1, 0.32, 1, 1.2)
    assert card["matches"] == 1


def test_a_quarter_line_is_half_won():
    spread = {"market": "spread", "line": -0.75}
    early = {"18:00": [GAME, price("pinnacle", 1.95, 1.95, **spread), price("north", 2.2, 1.7, **spread)]}
    late = {"18:55": [price("pinnacle", 1.9, 1.9, **spread)], "21:00": [final("1-0")]}
    assert figures(score(recording(early | late))) == near(1, 0.1, 0.1, 1, 0.6)


def test_quotes_with_times_are_scored_only_in_order_of_time(home):
    first = [price("pinnacle", 1.95, 1.95), price("north", 2.2, 1.7)]
    first = [{**quote, "time": "2020-05-04T18:50:00Z"} for quote in first]
    last = price("pinnacle", 1 / 0.6, 2.5, time="2020-05-04T18:55:00Z")
    (home / "feed.jsonl").write_bytes(lines(GAME, *first, last))
    assert figures(score("feed.jsonl")) == near(1, 0.1, 0.32, 1, None)
    for quotes, words in [
        ([first[0], last, first[1]], "not in order of time"),
        (first, "one snapshot"),
        ([first[0], last], "one book"),
        ([price("north", 2, 1.8)], "no times"),
        ([], "no prices"),
    ]:
        (home / "feed.jsonl").write_bytes(lines(GAME, *quotes))
        result = run("score", "feed.jsonl")
        assert (result.returncode, result.stdout) == (1, "")
        assert words in result.stderr


def test_an_old_quote_in_a_marked_group_is_not_out_of_order(home):
    old = price("pinnacle", 1.95, 1.95, time="2020-05-04T18:48:00Z")
    new = price("north", 2.2, 1.7, time="2020-05-04T18:50:00Z")
    last = price("pinnacle", 1 / 0.6, 2.5, time="2020-05-04T18:55:00Z")
    (home / "feed.jsonl").write_bytes(lines(GAME, {"oddstop": "begin"}, new, old, {"oddstop": "commit"}, last))
    assert figures(score("feed.jsonl")) == near(1, 0.1, 0.32, 1, None)


def test_a_season_is_bet_at_its_early_prices_whatever_the_close(home):
    rows = [
        f"X0,04/05/20,Owls,Foxes,2,1,3.3,2.7,2.7,{OTHERS},2,4,4\n",
        # Value only for one who knew the close.
        f"X0,05/05/20,Bears,Wolves,2,1,2.9,2.7,2.7,{OTHERS},2,4,4\n",
        f"X0,06/05/20,Hares,Stags,2,1,3.3,2.7,2.7,{OTHERS},,,\n",
    ]
    (home / "X0.csv.gz").write_bytes(gzip.compress((HEADER + "".join(rows)).encode()))
    card = score("X0.csv.gz", "X0.csv.gz")
    assert figures(card) == near(1, 0.1, 0.65, 1, 2.3)
    assert card["matches"] == 2
    assert "left out 1 match with no closing price" in run("score", "X0.csv.gz").stderr


def test_what_cannot_be_scored_says_why():
    result = run("score", FIXTURES / "formats/football-data.csv")
    assert result.returncode == 1
    assert "no closing price from Pinnacle" in result.stderr
    assert "`oddstop score` with no file" in run("score", "demo").stderr
    assert run("score").returncode == 2


@pytest.mark.parametrize("command", ["score", "ledger", "help"])
def test_a_command_wins_over_a_file_of_its_name(home, command):
    without = run(command)
    (home / command).write_bytes(lines(GAME, price("north", 2, 1.8)))
    beside = run(command)
    assert (beside.returncode, beside.stdout, beside.stderr) == (without.returncode, without.stdout, without.stderr)
    assert "Owls" in run(f"./{command}").stdout


@needs_feeds
def test_seasons_agree_with_an_independent_reckoning():
    expected = honesty.measure([BINARY], list(honesty.matches(FEEDS / "seasons")), set())
    card = score(*sorted((FEEDS / "seasons").glob("*.csv*")))
    keys = ("bets", "claimed_edge", "edge_at_close", "beat_close", "return", "matches", "return_give_or_take")
    found = [*figures(card), card["matches"], card["returnGiveOrTake"]]
    assert found == pytest.approx([expected[key] for key in keys], abs=6e-4)
