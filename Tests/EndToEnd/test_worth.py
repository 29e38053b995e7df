"""Typed bets, offers and parlays: each figure is paid out by brute force, by rules that owe nothing to oddstop's."""

import csv
import itertools
import json
import math
import random

import pytest
from support import FEEDS, displays, lines, match, needs_feeds, run
from test_fair_lines import POLLS, needs_polls
from test_stakes import profit, random_board, rewarded, scan

OFFERS = [("--boost", 50), ("--free-bet",), ("--refund", 70)]
MONEY = "--currency", "USD", "--fx", "GBP=1"


def price(*args, bets=()):
    result = run("price", "--format", "json", *args, *(f"--bet={bet}" for bet in bets))
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def game(number, home, away, **more):
    return match(number) | {"teamA": home, "teamB": away} | more


def moneyline(number, book, home, away):
    return {"matchID": number, "bookmaker": book, "teamAOdds": home, "teamBOdds": away}


@pytest.fixture
def small(home):
    """Pinnacle makes the Owls 38%, the Hares 24% and the Herons and the Wrens 50%."""
    records = []
    for number, (teams, chance, odds) in enumerate(
        [("Owls Foxes", 0.38, 2.5), ("Hares Voles", 0.24, 4), ("Herons Bison", 0.5, 1.91), ("Wrens Moles", 0.5, 1.91)]
    ):
        records += [game(number, *teams.split()), moneyline(number, "pinnacle", 1 / chance, 1 / (1 - chance))]
        records += [moneyline(number, "north", odds, round(1 / (1.05 - 1 / odds), 2))]
    (home / "small.jsonl").write_bytes(lines(*records))
    return "small.jsonl", "--sharp", "pinnacle", "--book", "north"


@pytest.mark.parametrize(
    ("bets", "flags", "edge"),
    [
        (["Owls"], [], -0.05),
        (["Owls"], ["--boost", "50%"], 0.235),
        (["Hares"], ["--free-bet"], 0.72),
        (["Hares"], ["--refund", 70], 0.492),
        (["Herons", "Wrens"], ["--parlay"], -0.088),
        (["Herons", "Wrens"], ["--parlay", "--boost", 30], 0.111),
        (["Herons @ 2.0", "Wrens @ 2.1"], ["--parlay"], 0.05),
        (["Herons", "Wrens"], ["--parlay", "--price", "+320"], 0.05),
        (["Owls"], ["--boost", 50, "--min-odds", "+200"], -0.05),
    ],
)
def test_the_worked_examples(small, bets, flags, edge):
    [row] = price(*small, *flags, bets=bets)
    assert row["edge"] == pytest.approx(edge, abs=6e-4)
    assert (row["stake"] > 0) == (edge > 0)


@pytest.mark.parametrize("flags", [[], ["--boost", 25], ["--refund", 70], ["--commission", "north=5"]])
@pytest.mark.parametrize("bets", [["Owls"], ["Owls", "Hares"]])
def test_the_worst_price_worth_taking_has_the_edge_of_value(small, bets, flags):
    flags = [*flags, "--parlay"] if len(bets) > 1 else flags
    [row] = price(*small, *flags, bets=bets)
    [at] = price(*small, *flags, "--price", f"{row['valueAt']:.5f}", bets=bets)
    assert at["edge"] == pytest.approx(0.02, abs=1e-4)


def test_a_stake_is_kellys_up_to_the_offers_greatest(small):
    def stake(*flags):
        return price(*small, "--bankroll", 2000, *flags, bets=["Hares"])[0]["stake"]

    def best(win, loss):
        return max(range(1, 1999), key=lambda s: 0.24 * math.log(2000 + win * s) + 0.76 * math.log(2000 - loss * s))

    assert stake("--boost", 50, "--stake", 900) == pytest.approx(best(4.5, 1) / 4, abs=1)
    assert stake("--refund", 70, "--stake", 900) == pytest.approx(best(3, 0.3) / 4, abs=1)
    assert (stake("--boost", 50, "--stake", 10), stake("--free-bet", "--stake", 900)) == (10, 900)


def test_a_bonus_bet_is_converted_between_two_sportsbooks(home, dashboard):
    records = [game(1, "Owls", "Foxes", league="NBA"), moneyline(1, "north", 3.43, 1.3), moneyline(1, "south", 3, 1.4)]
    (home / "two.jsonl").write_bytes(lines(*records))
    [row] = scan("two.jsonl", "--free-bet", "--book", "north", "--kind", "hedge")
    assert ([leg["stake"] for leg in row["legs"]], row["locked"]) == ([100, 173.57], 69.43)
    assert price("two.jsonl", "--free-bet", "--book", "north", bets=["Owls"])[0]["hedge"] == row
    terminal = dashboard("two.jsonl")
    displays(terminal, "Owls")
    terminal.press("4mmm")
    displays(terminal, "Free bet", "locks +69.43", "173.57  ")


@pytest.mark.parametrize(("seed", "offer"), list(enumerate([*OFFERS, (), *OFFERS])))
def test_each_row_for_an_offer_pays_its_figures_on_every_result(home, seed, offer):
    (home / "board.jsonl").write_bytes(random_board(seed))
    flags = "board.jsonl", *offer, "--book", "north", "--min-odds", "1.5", "--stake", 40 + seed * 30, *MONEY
    rows = scan(*flags, "--kind", "value,hedge,lay")
    assert {row["kind"] for row in rows} == {"value", "hedge", "lay"}
    for row in rows:
        back, *hedges = legs = row["legs"]
        assert (back["bookmaker"], back["odds"] >= 1.5) == ("north", True), row
        assert all(leg["bookmaker"] != "north" and leg["stake"] <= (leg["size"] or math.inf) for leg in hedges), row
        if not hedges:
            expected = row["fair"] * rewarded(back["odds"] - 1, row) + (1 - row["fair"]) * rewarded(-1, row)
            assert row["edge"] == pytest.approx(expected, abs=1e-4), row
            continue
        counts = range(20) if row["market"] == "total" else range(-9, 10)
        profits = [
            profit(row, count) for count in counts if count or row["league"] != "NBA" or back["line"] is not None
        ]
        assert row["locked"] == pytest.approx(min(profits), abs=0.0051), row
        assert row["worst"] == pytest.approx(min(profits) / sum(leg["stake"] for leg in legs), abs=2e-6), row
        # A hedge is even, but for a cent of its stake or one contract.
        assert abs(profits[0] - profits[-1]) <= 1 + 0.01 * max(leg["odds"] for leg in legs), row
    edges = [row["edge"] for row in rows if row["kind"] == "value"]
    assert edges == sorted(edges, reverse=True)


def football(seed):
    """Lines that can be pushed, or halved, at books that differ a little."""
    rng, records = random.Random(seed), []
    for number in range(6):
        league = "NFL" if number % 2 else "EPL"
        records.append(game(number, f"Home{number}", f"Away{number}", league=league))
        total = rng.choice([41, 44, 44.5] if league == "NFL" else [2, 2.25, 2.5, 2.75])
        for market, line, sides in ("total", total, "over under"), ("spread", rng.choice([-1, -0.5]), "teamA teamB"):
            chance = rng.uniform(0.3, 0.7)
            for book in "pinnacle", "north", "south":
                first, second = (round(rng.uniform(0.92, 0.99) / share, 2) for share in (chance, 1 - chance))
                prices = dict(zip((side + "Odds" for side in sides.split()), (first, second), strict=True))
                records.append({"matchID": number, "bookmaker": book, "market": market, "line": line} | prices)
    return records


def ends(leg):
    """Each result of a total, with its chance and what a stake of 1 brings back."""
    fair, returned, odds, quarter = leg["fair"], leg.get("push", 0), leg["odds"], leg["line"] % 1
    won, lost = fair * (1 - returned), (1 - fair) * (1 - returned)
    if quarter in (0, 0.5):
        return [(won, odds), (returned, 1), (lost, 0)]
    if (quarter == 0.75) == (leg["outcome"] == "over"):
        return [(won - returned, odds), (2 * returned, (1 + odds) / 2), (lost, 0)]
    return [(won, odds), (2 * returned, 0.5), (lost - returned, 0)]


@pytest.mark.parametrize(("seed", "offer"), list(enumerate([(), *OFFERS, ("--boost", 30), ()])))
def test_a_parlays_edge_is_that_of_every_result(home, seed, offer):
    records = football(seed)
    (home / "board.jsonl").write_bytes(lines(*records))
    totals = {record["matchID"]: record["line"] for record in records if record.get("market") == "total"}
    bets = [f"Home{number} {'ou'[(number + seed) % 3 % 2]}{totals[number]}" for number in range(5)]
    [best] = price("board.jsonl", "--parlay", *offer, bets=bets)
    assert any(leg.get("push") for leg in best["legs"])
    assert best["edge"] == max(entry["edge"] for entry in best["offers"])
    for entry in best["offers"]:
        legs = price("board.jsonl", "--book", entry["bookmaker"], bets=bets)
        edge = sum(
            math.prod(chance for chance, _ in way) * rewarded(math.prod(paid for _, paid in way) - 1, entry)
            for way in itertools.product(*map(ends, legs))
        )
        assert entry["odds"] == pytest.approx(math.prod(leg["odds"] for leg in legs), abs=1e-5)
        assert entry["fair"] == pytest.approx(math.prod(leg["fair"] for leg in legs), rel=1e-4)
        assert entry["edge"] == pytest.approx(edge, abs=1e-4)


@pytest.mark.parametrize("seed", range(4))
def test_the_suggested_legs_are_the_best_of_all(home, seed):
    rng, records = random.Random(seed), []
    for number in range(9):
        chance = rng.uniform(0.1, 0.9)
        records += [game(number, f"Home{number}", f"Away{number}")]
        records += [moneyline(number, "pinnacle", 1 / chance, 1 / (1 - chance))]
        records += [moneyline(number, "north", *(1 + (1 / p - 1) * rng.uniform(0.85, 1) for p in (chance, 1 - chance)))]
    (home / "board.jsonl").write_bytes(lines(*records))
    source, least = ("board.jsonl", "--book", "north"), [2, 5, 30, 100][seed]
    legs = price(*source, bets=[f"{side}{number}" for side in ("Home", "Away") for number in range(9)])
    edges = [
        math.prod(leg["fair"] for leg in trio) * (1 + (odds - 1) * 1.4) - 1
        for trio in itertools.combinations(legs, 3)
        if len({leg["matchID"] for leg in trio}) == 3 and (odds := math.prod(leg["odds"] for leg in trio)) >= least
    ]
    [row] = scan(*source, "--parlay", "--boost", 40, "--min-odds", f"{least}.0")
    assert row["edge"] == pytest.approx(max(edges), abs=1e-4)
    [again] = price(*source, "--parlay", "--boost", 40, bets=[row["bet"]])
    assert again["edge"] == row["edge"]
    [filled] = price(*source, "--legs", 4, "--boost", 40, bets=["Home3"])
    assert (filled["legs"][0]["bet"], len({leg["matchID"] for leg in filled["legs"]})) == ("Home3 ML", 4)


def test_legs_of_one_game_get_no_figure(small):
    [row] = price(*small, "--parlay", "--price", "9.0", bets=["Owls", "Hares", "Foxes"])
    assert [row[key] for key in ("odds", "fair", "edge", "stake", "valueAt")] == [None] * 5
    assert "not independent" in row["why"]


def test_a_book_is_not_its_own_judge_and_my_books_give_the_best_price(small):
    source = small[0], "--devig", "power"
    [own], [other] = (
        price(*source, *book, bets=["Owls @ 2.7"]) for book in (["--book", "pinnacle"], ["--book", "west"])
    )
    assert (own["books"], other["books"], own["fair"] != other["fair"]) == (1, 2, True)
    [mine] = price(*source, "--only-books", "north", bets=["Owls"])
    assert (mine["bookmaker"], mine["best"]["odds"], mine["fair"]) == ("north", 2.5, pytest.approx(0.38, abs=1e-5))
    [absent] = price(*source, bets=["Owls 1H -1.5 @ 2.0"])
    assert (absent["fair"], absent["edge"], absent["why"]) == (None, None, "no book quotes this bet")


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--bet", "Owsl"], 'called "Owsl"; try Owls ML'),
        (["--bet", "Owls @ 56"], "is far from"),
        (["--bet", "x" * 3000], "at most 2000 bytes"),
        (["--bet", "Owls", "--boost", "0.5"], "write 50"),
        (["--bet", "Owls", "--boost", 50, "--free-bet"], "only one of"),
        (["--bet", "Owls", "--parlay"], "2 to 12 legs"),
        (["--bet", "Owls at pinnacle"], "another book"),
        ([], "name a bet"),
    ],
)
def test_what_cannot_be_priced_exits_with_2_and_says_why(small, flags, words):
    result = run("price", *small, *flags)
    assert (result.returncode, result.stdout) == (2, "")
    assert words in result.stderr


def test_a_price_that_is_too_good_gets_no_stake(small):
    for flags, bets in ([], ["Owls @ 15.0"]), (["--parlay", "--price", "40.0"], ["Owls", "Hares"]):
        [row] = price(*small, *flags, bets=bets)
        assert (row["edge"] > 1, row["stake"], "too far" in row["why"]) == (True, 0, True)


def test_a_price_with_the_wrong_sign_gets_no_stake(home):
    quotes = [moneyline(1, book, 1.7, 2.25) for book in ("pinnacle", "north")]
    (home / "game.jsonl").write_bytes(lines(game(1, "Owls", "Foxes"), *quotes))
    slip, gift = price("game.jsonl", bets=["Owls @ +143", "Owls @ +100"])
    assert (slip["stake"], "check the sign" in slip["why"], gift["stake"] > 0) == (0, True, True)


def test_a_spread_with_the_wrong_sign_gets_no_stake(home):
    spreads = [moneyline(1, book, 1.91, 1.91) | {"market": "spread", "line": -2.5} for book in ("pinnacle", "north")]
    (home / "game.jsonl").write_bytes(lines(game(1, "Owls", "Foxes", league="NFL"), *spreads))
    slip, alternate = price("game.jsonl", bets=["Owls +2.5 @ -110", "Owls +2.5 @ -130"])
    assert (slip["stake"], "at -2.5" in slip["why"], alternate["stake"] > 0) == (0, True, True)


def test_a_parlay_that_no_book_takes_whole_says_so(home):
    records = [game(1, "Owls", "Foxes"), game(2, "Hares", "Voles")]
    records += [moneyline(1, "north", 1.9, 1.92), moneyline(1, "south", 1.93, 1.9)]
    records += [moneyline(2, "east", 1.9, 1.92), moneyline(2, "west", 1.93, 1.9)]
    (home / "apart.jsonl").write_bytes(lines(*records))
    (parlay,) = price("apart.jsonl", "--parlay", bets=["Owls", "Hares"])
    assert parlay["odds"] is None
    assert "firm price for every leg" in parlay["why"]


def test_a_price_that_is_only_copied_has_no_judge_and_says_so(home):
    copies = [moneyline(1, book, 1.9, 1.92) for book in ("north", "south")]
    (home / "copied.jsonl").write_bytes(lines(game(1, "Owls", "Foxes"), *copies))
    (row,) = price("copied.jsonl", bets=["Owls"])
    assert row["fair"] is None
    assert "only copy its prices" in row["why"]


def test_in_hockey_a_typed_price_tells_which_moneyline(home):
    records = [game(1, "Bruins", "Blues", league="NHL")]
    for book, away in ("pinnacle", 2.1), ("north", 2.05):
        records += [
            moneyline(1, book, 1.8, away),
            moneyline(1, book, 2.3, away + 0.7) | {"period": "regulation", "drawOdds": 4.2},
        ]
    (home / "ice.jsonl").write_bytes(lines(*records))
    rows = price("ice.jsonl", bets=["Bruins @ 2.3 at north", "Bruins @ 2.3", "Bruins two-way @ 2.3", "Bruins @ 1.9"])
    assert [(row.get("threeWay", False), row["edge"] > 0.2) for row in rows] == [(True, False)] * 2 + [
        (False, True),
        (False, False),
    ]


def test_names_stay_text_in_the_csv(home):
    (home / "odd.jsonl").write_bytes(lines(game(1, "=Owls, FC", "Foxes"), moneyline(1, "north", 2, 1.8)))
    [row] = csv.DictReader(run("price", "odd.jsonl", "--bet", "Owls", "--format", "csv").stdout.splitlines())
    assert (row["bet"], row["odds"], row["fair"]) == ("'=Owls, FC ML", "2", "")


def test_the_ledger_and_watch_take_the_same_words(small):
    source = small[0]
    for flags in ["--bet", "Hares"], ["--bet", "Owls +3.5 @ -110"], ["--bet", "Hares", "--boost", 50]:
        assert run("ledger", "add", source, "--book", "north", "--stake", 10, *flags).returncode == 0
    bets = sorted(json.loads(run("ledger", "--format", "json").stdout), key=lambda bet: bet["id"])
    assert [(bet["bet"], bet["odds"]) for bet in bets] == [("Hares ML", 4), ("Owls +3.5", 1.90909), ("Hares ML", 5.5)]
    unpriced = run("ledger", "add", source, "--book", "north", "--stake", 10, "--bet", "Owls -1")
    assert (unpriced.returncode, "add its price" in unpriced.stderr) == (2, True)
    watched = run("watch", source, "--bet", "Hares @ 4.1", "--bet", "Owls @ 2.9")
    assert [json.loads(line)["teamA"] for line in watched.stdout.splitlines()] == ["Hares"]
    for flags in ["Otters @ 2.0"], ["Hares @ 4.1", "--book", "north"], ["Hares @ 4.1", "--filter", "owls"]:
        assert run("watch", source, "--bet", *flags).returncode == 2


def real_boards():
    polls = [sorted(folder.iterdir())[0] for folder in sorted(POLLS.glob("*/"))]
    names = "event_props_mlb", "historical_event_props", "odds_epl_decimal_lay_2024", "odds_ncaab_decimal_2024"
    return polls + [FEEDS / f"the-odds-api/{name}.json" for name in (*names, "odds_tennis_atp_2026")]


@needs_feeds
@needs_polls
@pytest.mark.parametrize("path", real_boards(), ids=lambda path: f"{path.parent.name}-{path.name}")
def test_on_real_boards_each_listed_bet_reads_back_with_the_figures_of_scan(path):
    rows = scan(path, "--kind", "value,near")

    def words(row):
        [leg] = row["legs"]
        side = row.get(leg["outcome"], leg["outcome"])
        line = "" if leg["line"] is None else format(leg["line"], "+g" if row["market"] == "spread" else "g")
        family = " ".join(row[key] for key in ("subject", "period", "stat") if key in row)
        return f"{row['teamA']} v {row['teamB']}: {family} {side} {line} id:{row['matchID']} at {leg['bookmaker']}"

    def bet(row, leg):
        return [row.get(key) for key in ("matchID", "market", "period", "subject", "stat")], leg["outcome"], leg["line"]

    assert rows
    typed = price(path, bets=map(words, rows))
    for row, answer, again in zip(rows, typed, price(path, bets=[row["bet"] for row in typed]), strict=True):
        assert bet(row, row["legs"][0]) == bet(answer, answer) == bet(again, again)
        assert [answer[key] for key in ("fair", "edge", "books")] == [row[key] for key in ("fair", "edge", "books")]


@needs_polls
@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("O50 dk\r", ("50% boost at DraftKings", "Jaguars ML", "+26.6%")),
        ("Ofree fd\r", ("free bet at FanDuel", "Panthers ML", "+77.78")),
        ("j&j&j&X", ("Bengals +3", "Packers ML", "3.21 at BetRivers", "-10.6%")),
    ],
)
def test_each_job_takes_under_ten_keys_on_a_real_poll(dashboard, keys, words):
    terminal = dashboard(POLLS / "nfl/20251031T014603Z.json.gz", columns=80, lines=24)
    displays(terminal, "All 26")
    terminal.press(keys)
    displays(terminal, *words)
