"""Parlays, boosts and bets in free words; editing, payouts, currencies, what is at risk, and the upgrade."""

import json
import random
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing, suppress

import pytest
from ledgers import NORTH, bets, ok
from support import BINARY, FIXTURES, lines, run

START = 1_700_000_000
NAMES = [("Owls", "Bears"), ("Hares", "Foxes"), ("Bison", "Cranes")]
GAMES = [
    {"matchID": n, "teamA": a, "teamB": b, "startTime": START, "sport": "basketball"} for n, (a, b) in enumerate(NAMES)
]
RELEASED = FIXTURES / "released/a6c48db/ledger.sqlite"


def results(home, *scores, **more):
    finals = [game | {"status": "finished", "score": score} | more for game, score in zip(GAMES, scores, strict=False)]
    (home / "results.jsonl").write_bytes(lines(*finals))
    return bets("results.jsonl")


@pytest.fixture(autouse=True)
def day(home):
    quotes = [
        {"matchID": n, "bookmaker": book, "teamAOdds": a, "teamBOdds": b, "time": START - 60}
        for n in range(3)
        for book, a, b in [("pinnacle", 1.95, 1.95), ("north", 2.3, 1.6)]
    ]
    (home / "day.jsonl").write_bytes(lines(*GAMES, *quotes))


def parlay(*flags, legs="Owls ML | Hares -3 @ -110 | Bison over 200.5 @ 2.0"):
    return run("ledger", "add", "day.jsonl", "--parlay", "--bet", legs, *NORTH, *flags)


@pytest.mark.parametrize(
    ("scores", "flags", "result", "profit"),
    [
        (("101-100", "104-100", "101-100"), (), "won", 77.82),
        (("101-100", "103-100", "101-100"), (), "won", 36),
        (("101-100", "103-100", "101-100"), ("--boost", 50), "won", 54),
        (("101-100", "103-100", "101-100"), ("--price", "+778"), "won", 36),
        (("101-100", "104-100", "101-100"), ("--price", "+1000"), "won", 100),
        (("101-100", "103-100", "101-100"), ("--price", "+1000"), "open", None),
        (("99-100",), (), "lost", -10),
        (("99-100",), ("--free-bet",), "lost", 0),
        (("101-100", "104-100"), (), "open", None),
    ],
)
def test_a_parlay_settles_by_its_legs(home, scores, flags, result, profit):
    assert parlay(*flags).stdout == "Noted bet 1\n"
    [bet] = results(home, *scores)
    assert (bet["result"], bet["profit"], bet["teamA"], len(bet["legs"])) == (result, profit, None, 3)


def test_a_void_leg_drops_out_and_undo_keeps_what_was_learnt_since(home):
    parlay()
    ok("settle", "1.3", "void")
    assert results(home, "101-100", "104-100", "50-50")[0]["profit"] == 33.91
    ok("undo")
    assert [leg["result"] for leg in bets()[0]["legs"]] == ["won", "won", "open"]


def test_legs_of_one_game_need_the_price_of_the_whole_and_have_no_clv(home):
    legs = "Owls ML | Owls over 200.5 @ 2.0"
    assert "--price" in parlay(legs=legs).stderr
    parlay("--price", 4, legs=legs)
    parlay(legs="Owls ML | Hares ML")
    (home / "day.jsonl").write_bytes(
        (home / "day.jsonl").read_bytes() + lines({"matchID": 0, "status": "live"}, {"matchID": 1, "status": "live"})
    )
    same, apart = bets("day.jsonl")
    assert same["clv"] is None
    assert apart["clv"] == pytest.approx((2.3 * apart["legs"][0]["closingFair"]) ** 2 - 1, abs=1e-5)


def test_a_bet_in_free_words_has_every_field_and_each_can_be_edited_and_undone():
    more = (
        "--tag",
        "futures",
        "--tag",
        "long",
        "--note",
        "a hunch",
        "--currency",
        "EUR",
        "--placed",
        "2024-01-02T03:04Z",
    )
    ok("add", "--bet", "Owls to win the cup @ +600", *NORTH, *more)
    states = [bets()]
    expected = {"bet": "Owls to win the cup", "odds": 7, "tags": ["futures", "long"], "note": "a hunch", "teamA": None}
    assert states[0][0].items() >= (expected | {"currency": "EUR", "placed": "2024-01-02T03:04:00Z"}).items()
    for flags, change in [
        (("--bet", "Foxes to win the cup"), {"bet": "Foxes to win the cup", "odds": 7}),
        (("--book", "south", "--league", "Cup"), {"bookmaker": "south", "league": "Cup"}),
        (("--price", "5/1", "--stake", "0.05"), {"odds": 6, "stake": 0.05}),
        (("--tag", "", "--note", ""), {"tags": [], "note": None}),
        (("--currency", "USD", "--placed", "2024-02-02T00:00Z"), {"currency": "USD", "placed": "2024-02-02T00:00:00Z"}),
        (("--boost", 100), {"odds": 11, "boost": 1}),
        (("--boost", 0, "--lay"), {"odds": 6, "lay": True}),
    ]:
        ok("edit", 1, *flags)
        states.append(bets())
        assert states[-1][0].items() >= change.items()
    for state in reversed(states[:-1]):
        ok("undo")
        assert bets() == state


def test_a_flag_takes_away_only_its_own_reward():
    ok("add", "--bet", "Owls to win the cup @ 3.0", *NORTH, "--free-bet")
    for flags, expected in [
        (("--boost", 0), (True, None)),
        (("--free-bet=false",), (None, None)),
        (("--boost", 50), (None, 0.5)),
        (("--free-bet=false",), (None, 0.5)),
        (("--free-bet",), (True, None)),
    ]:
        ok("edit", 1, *flags)
        bet = bets()[0]
        assert (bet.get("freeBet"), bet.get("boost")) == expected


def test_a_bet_is_moved_to_its_right_side(home):
    ok("add", "day.jsonl", "--bet", "Owls ML", *NORTH)
    assert results(home, "99-100")[0]["result"] == "lost"
    ok("edit", 1, "day.jsonl", "--bet", "Bears ML @ 1.6")
    assert results(home, "99-100")[0]["profit"] == 6


@pytest.mark.parametrize(
    ("flags", "words", "result", "profit"),
    [
        ((), (), "cashed-out", 7.5),
        ((), ("won",), "won", 7.5),
        (("--free-bet",), (), "cashed-out", 17.5),
        (("--lay",), (), "cashed-out", 4.5),
    ],
)
def test_a_payout_is_the_last_word(home, flags, words, result, profit):
    ok("add", "day.jsonl", "--bet", "Owls ML @ 2.3", *NORTH, *flags)
    ok("settle", 1, *words, "--payout", "17.50")
    [bet] = results(home, "99-100")
    assert (bet["result"], bet["profit"]) == (result, profit)


@pytest.mark.parametrize(
    "command",
    [
        ("settle", 1, "cashed-out"),
        ("settle", 1, "--payout", "-1"),
        ("settle", "1.2", "won"),
        ("settle", 1, "lost", "--payout", 50),
        ("edit", 1, "--stake", "1.005"),
        ("edit", 1, "--lay", "--free-bet"),
        ("edit", 1),
        ("add", "--bet", "Owls", *NORTH),
        ("add", "--parlay", "--bet", "Owls @ 2.0", *NORTH),
    ],
)
def test_refusals_change_nothing(command):
    ok("add", "--bet", "Owls @ 2.0", *NORTH)
    before = bets()
    assert run("ledger", *command).returncode == 2
    assert bets() == before


def test_money_is_exact_and_currencies_are_not_added_up():
    for stake, currency in [(11000, "USD"), (0.1, "USD"), (0.2, "USD"), (110, "EUR")]:
        number = ok("add", "--bet", "x @ -110", "--book", "north", "--stake", stake, "--currency", currency).split()[-1]
        ok("settle", number, "won")
    assert [bet["profit"] for bet in bets()] == [10000, 0.09, 0.18, 100]

    def profits(*flags):
        return [line.split()[4] for line in ok(*flags).splitlines() if line.startswith("all")]

    assert profits() == ["+10000.27", "+100.00"]
    assert profits("--currency", "USD", "--fx", "EUR=1.1") == ["+10110.27"]


def test_dates_are_local_and_totals_go_by_tag_and_month(home, monkeypatch):
    monkeypatch.setenv("TZ", "America/New_York")
    ok("add", "day.jsonl", "--bet", "Owls ML", *NORTH, "--tag", "model")
    ok("add", "--bet", "x @ 2.0", *NORTH, "--placed", "2024-02-01T03:00Z")
    ok("settle", 2, "lost")
    (home / "day.jsonl").write_bytes(
        (home / "day.jsonl").read_bytes() + lines({"matchID": 0, "status": "finished", "score": "2-1"})
    )
    clv = bets("day.jsonl")[0]["clv"]
    table = {words[0]: words[1:] for line in ok().splitlines() if (words := line.split())}
    assert (table["2"][:2], table["2024-01"][3]) == (["2024-01-31", "22:00"], "-10.00")
    assert table["model"][-4:-2] == table["all"][-4:-2] == ["+13.00", f"{10 * clv:+.2f}"]
    assert "expected, 1/2 closed" in ok()
    for term, ids in [("tag:model", [1]), ("-tag:model", [2]), ("month:2024-01", [2]), ("result:won,void", [1])]:
        assert [bet["id"] for bet in bets(f"--filter={term}")] == ids


def test_kellys_next_stake_is_less_by_what_is_at_risk_on_that_side():
    def stakes():
        rows = json.loads(run("scan", "day.jsonl", "--kind", "value", "--format", "json").stdout)
        [row] = json.loads(run("price", "day.jsonl", "--bet", "Owls ML", "--format", "json").stdout)
        by_game = {row["matchID"]: row["legs"][0]["stake"] for row in rows}
        assert by_game[0] == row["stake"]
        return [by_game[n] for n in range(3)]

    whole = stakes()[0]
    ok("add", "day.jsonl", "--bet", "Owls -2.5 @ 2.5", *NORTH)
    ok("add", "day.jsonl", "--bet", "Foxes ML", *NORTH)
    assert stakes() == [whole - 10, whole, whole]
    assert ["1", "10.00", "10.00"] in [line.split()[-3:] for line in ok().splitlines() if line.startswith("Owls v")]
    ok("add", "day.jsonl", "--bet", "Owls ML", "--book", "north", "--stake", whole)
    assert stakes()[0] == 0
    ok("settle", 3, "void")
    assert stakes()[0] == whole - 10
    ok("add", "--bet", "Bison ML +130", *NORTH, "--placed", "2023-11-14T12:00Z")
    assert stakes()[2] == whole - 10


def install(home):
    shutil.rmtree(home / "data", ignore_errors=True)
    (home / "data/oddstop").mkdir(parents=True)
    return shutil.copyfile(RELEASED, home / "data/oddstop/ledger.sqlite")


def test_the_upgrade_keeps_a_copy_and_every_step_of_undo(home):
    path = install(home)
    with closing(sqlite3.connect(path)) as database, database:
        [(steps,)] = database.execute("SELECT max(step) FROM undo")
        database.execute("INSERT INTO undo VALUES (?, 'editing', 1, 3, 7, 'open', NULL, NULL, NULL)", [steps + 1])
    original = path.read_bytes()
    assert (bets()[0]["stake"], path.with_suffix(".sqlite.v1").read_bytes()) == (25, original)
    assert ok("undo") == "Undid editing bet 1\n"
    assert [bets()[0][key] for key in ("odds", "stake", "result", "profit")] == [3, 7, "won", 14]
    said = [ok("undo") for _ in range(steps)]
    assert ("Undid settling bet 6\n" in said, bets(), run("ledger", "undo").returncode) == (True, [], 2)


def test_a_kill_during_the_upgrade_loses_nothing(home):
    install(home)
    began = time.monotonic()
    expected = bets()
    usual, rng = time.monotonic() - began, random.Random(1)
    for _ in range(40):
        path = install(home)
        with subprocess.Popen([BINARY, "ledger"], stdout=subprocess.DEVNULL) as child:
            with suppress(subprocess.TimeoutExpired):
                child.wait(usual * rng.random())
            child.kill()
        assert bets() == expected
        assert path.with_suffix(".sqlite.v1").read_bytes() == RELEASED.read_bytes()
