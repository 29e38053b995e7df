"""What is advised is what pays: printed stakes are paid on every result, by rules that owe nothing to oddstop's."""

import csv
import itertools
import json
import math
import random
from fractions import Fraction

import pytest
from support import FIXTURES, board, lines, match, run, shows

FAULTS = FIXTURES / "faults"
COMMISSIONS = {"betfair": 0.05, "matchbook": 0.02}
CONTRACT_FEES = {"kalshi": 0.07, "polymarket": 0.05}
BOOKS = ["north", "south", "pinnacle", *COMMISSIONS, *CONTRACT_FEES]


def scan(*args):
    result = run("scan", "--format", "json", *args)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def alerts(path, condition):
    return [json.loads(line) for line in run("watch", path, "--alert", condition).stdout.splitlines()]


def stakes(row):
    return [leg["stake"] for leg in row["legs"]]


def prize(leg):
    """What comes back on a win. Contracts are whole, and are bought at a price in cents and a fee."""
    book, stake, odds = leg["bookmaker"], leg["stake"], leg["odds"]
    if leg.get("lay"):
        return stake * odds
    if book not in CONTRACT_FEES:
        return stake * (1 + (odds - 1) * (1 - COMMISSIONS.get(book, 0)))
    price = Fraction(round(100 / odds), 100)
    each = price + Fraction(str(CONTRACT_FEES[book])) * price * (1 - price)
    # A price is printed to five places, which is worth a cent in some thousands of contracts.
    return math.floor((Fraction(str(stake)) + Fraction(1, 500)) / each)


def payout(row, leg, count, line):
    """With team A's lead, or the total, at `count`."""
    if line * 2 % 1:
        return sum(payout(row, leg, count, line + step) for step in (-0.25, 0.25)) / 2
    side = leg["outcome"]
    lead = {"over": count - line, "under": line - count, "teamA": count + line, "teamB": line - count}.get(side)
    if row["league"] == "EPL" and row["market"] == "moneyline":
        return prize(leg) if (count == 0 if side == "draw" else lead > 0) else 0
    if lead == 0:
        return prize(leg) / 2 if leg["bookmaker"] in CONTRACT_FEES else leg["stake"]
    return prize(leg) if lead > 0 else 0


def profit(row, count):
    total = 0
    for place, leg in enumerate(row["legs"]):
        gain = payout(row, leg, count, leg["line"] or 0) - leg["stake"]
        if leg.get("lay"):
            gain = -gain * (1 - COMMISSIONS[leg["bookmaker"]] if gain < 0 else 1)
        elif place == 0:
            gain = rewarded(gain, row)
        total += gain
    return total


def rewarded(gain, row):
    if gain > 0:
        return gain * (1 + row.get("boost", 0))
    return 0 if row.get("freeBet") else gain * (1 - row.get("refund", 0))


def random_quote(rng, book, names, chances):
    quote = {}
    for name, chance in zip(names, chances, strict=True):
        cents = min(98, max(2, round(100 * chance * rng.uniform(0.93, 1.09) + rng.uniform(-1, 1.5))))
        odds = round(100 / cents, 5 if book in CONTRACT_FEES else 2)
        quote[f"{name}Odds"] = odds
        if book in COMMISSIONS | CONTRACT_FEES:
            quote[f"{name}Size"] = round(rng.choice([3, 12, 60, 400]) * rng.uniform(0.3, 1), 2)
        if book in COMMISSIONS:
            quote |= {f"{name}Lay": round(odds * 1.04, 2), f"{name}LaySize": round(rng.uniform(1, 90), 2)}
    return quote


def random_board(seed):
    rng, records = random.Random(seed), []
    for number in range(120):
        league = rng.choice(["NBA", "NFL", "EPL"])
        records.append(match(number) | {"league": league})
        for market in ("moneyline", "spread", "total"):
            first = rng.uniform(0.06, 0.94) if market == "moneyline" else rng.uniform(0.4, 0.6)
            names, chances = ("over", "under") if market == "total" else ("teamA", "teamB"), (first, 1 - first)
            if (league, market) == ("EPL", "moneyline"):
                names, chances = ("teamA", "draw", "teamB"), (first * 0.75, 0.25, (1 - first) * 0.75)
            for book in rng.sample(BOOKS, rng.randint(2, 5)):
                quote = {"matchID": number, "bookmaker": book, "market": market}
                if market != "moneyline":
                    steps = [0.5, 1.5] if book in CONTRACT_FEES else [0, 0.25, 0.5, 0.5, 1, 1.5]
                    quote["line"] = rng.choice(steps) + (8 if market == "total" else number % 4 - 2)
                records.append(quote | random_quote(rng, book, names, chances))
    return lines(*records)


@pytest.mark.parametrize("seed, budget", [(0, 100), (1, 100), (2, 7), (3, 35), (4, 1000), (5, 100)])
def test_printed_stakes_pay_the_printed_figures_on_every_result(seed, budget, home):
    (home / "board.jsonl").write_bytes(random_board(seed))
    money = "--stake", budget, "--currency", "USD", "--fx", "GBP=1"
    rows = scan("board.jsonl", "--kind", "value,arbitrage,middle,lay,hold", *money)
    rows += scan("board.jsonl", "--kind", "lay", "--free-bet", *money)
    assert {row["kind"] for row in rows} == {"value", "arbitrage", "middle", "lay", "hold"}
    for row in rows:
        total, legs = sum(stakes(row)), row["legs"]
        assert all(leg["stake"] <= (leg["size"] or math.inf) for leg in legs), row
        assert row["kind"] == "value" or min(stakes(row)) > 0, row
        if total == 0:
            continue
        counts = range(20) if row["market"] == "total" else range(-9, 10)
        can_tie = row["league"] != "NBA" or row["market"] != "moneyline"
        profits = [profit(row, count) for count in counts if count or can_tie]
        assert min(profits) / total == pytest.approx(row["worst"], abs=2e-6), row
        assert max(profits) / total >= row["best"] - 2e-6, row
        outright = min(prize(leg) for leg in legs) / total - 1
        if row["kind"] == "arbitrage":
            assert 0 < outright == pytest.approx(row["return"], abs=2e-6), row
            assert ("A tie loses" in row.get("caveat", "")) == (min(profits) <= -0.005), row
        elif row["kind"] == "hold":
            assert 1 / (1 + outright) - 1 == pytest.approx(row["hold"], abs=2e-6), row
            assert row["hold"] <= 0.03, row
        elif row["kind"] == "middle":
            assert row["worst"] >= -0.1, row
        elif row["kind"] == "lay":
            assert min(profits) == pytest.approx(row["locked"], abs=0.0051), row
            assert legs[1]["stake"] * (legs[1]["odds"] - 1) == pytest.approx(row["liability"], abs=0.0051), row

    # Whatever the table or an alert announces can be staked.
    announced = {(row["matchID"], row["market"]) for row in rows if row["kind"] == "arbitrage"}
    for market in ("moneyline", "spread", "total"):
        marked = board("board.jsonl", "--filter", f"arb>=0.5 market:{market}", *money)
        assert {row["matchID"] for row in marked} == {number for number, kind in announced if kind == market}


def test_a_size_on_the_long_shot_lowers_the_other_stake():
    (row,) = scan(FAULTS / "stakes-lose-larger.jsonl", "--kind", "arbitrage")
    assert (stakes(row), row["return"]) == ([84, 6.94], pytest.approx(92.4 / 90.94 - 1, abs=1e-6))
    (alert,) = alerts(FAULTS / "stakes-lose-larger.jsonl", "is:arb")
    assert "arbitrage of 1.61%" in alert["text"]


def test_an_arbitrage_that_cannot_be_staked_is_announced_nowhere():
    path = FAULTS / "stakes-zero.jsonl"
    assert scan(path, "--kind", "arbitrage") == alerts(path, "is:arb") == board(path)[0]["arbitrage"] == []
    assert all(min(stakes(row)) > 0 for row in scan(path, "--kind", "hold"))


def test_a_price_too_small_to_stake_hides_no_arbitrage_behind_it(home):
    behind = {"matchID": 1, "bookmaker": "north", "teamAOdds": 1.58, "teamBOdds": 2.4}
    (home / "board.jsonl").write_bytes((FAULTS / "stakes-zero.jsonl").read_bytes() + lines(behind))
    (row,) = scan("board.jsonl", "--kind", "arbitrage")
    assert [leg["bookmaker"] for leg in row["legs"]] == ["north", "fanduel"]


def test_nor_does_one_whose_whole_stakes_make_next_to_nothing(home):
    quotes = [("fanduel", 2.47, 1.5, {}), ("draftkings", 2.0, 1.83, {}), ("matchbook", 2.54, 1.5, {"teamASize": 2.35})]
    records = [{"matchID": 1, "bookmaker": book, "teamAOdds": a, "teamBOdds": b, **more} for book, a, b, more in quotes]
    (home / "board.jsonl").write_bytes(lines(match(1), *records))
    (alert,) = alerts("board.jsonl", "arb>1")
    assert [leg["bookmaker"] for leg in alert["bet"]["legs"]] == ["fanduel", "draftkings"]


def test_a_hold_near_its_limit_takes_a_total_that_keeps_within_it(home):
    prices = {"north": (1.94, 1.8), "south": (1.8, 1.95)}
    quotes = [{"matchID": 1, "bookmaker": book, "teamAOdds": a, "teamBOdds": b} for book, (a, b) in prices.items()]
    (home / "board.jsonl").write_bytes(lines(match(1), *quotes))
    # 50 and 50 would keep 3.09%, and no whole stakes up to 100 keep less.
    assert scan("board.jsonl", "--kind", "hold") == []
    (row,) = scan("board.jsonl", "--kind", "hold", "--stake", 300)
    assert row["hold"] <= 0.03


def test_a_lay_and_a_hedge_show_their_profit_and_the_tie_apart(home, dashboard):
    back = {"matchID": 1, "bookmaker": "north", "teamAOdds": 2.3, "teamBOdds": 1.65}
    lay = {"matchID": 1, "bookmaker": "betfair", "teamAOdds": 2.06, "teamBOdds": 1.9, "teamALay": 2.08}
    (home / "board.jsonl").write_bytes(lines(match(1) | {"league": "NFL"}, back, lay))
    text = run("scan", "board.jsonl", "--kind", "lay").stdout
    assert "makes +7.64 +7.6%" in text
    assert "A push or a tie makes only 0.00." in text
    run("ledger", "add", "board.jsonl", "--outcome", "away", "--book", "south", "--price", "2.5", "--stake", 92)
    terminal = dashboard("board.jsonl")
    shows(terminal, "Home1.")
    terminal.press("5")
    shows(terminal, "Lock +38.00, but 0.00 on a tie: 100.00 on Home1.")


def test_the_bets_of_one_side_share_one_stake(dashboard, home):
    path = home / "sharp.jsonl"
    path.write_text((FAULTS / "kelly-same-side.jsonl").read_text().replace("south", "pinnacle"))
    rows = scan(path, "--kind", "value")
    assert len(rows) == 6
    assert sum(row["legs"][0]["stake"] for row in rows) == 28
    assert all("6 bets on this side share one stake" in row["caveat"] for row in rows)
    assert all(alert["bet"] in rows for alert in alerts(path, "is:value"))
    terminal = dashboard(path)
    shows(terminal, "Owls")
    terminal.press("4")
    shows(terminal, "shared Owls")
    terminal.press("\r")
    shows(terminal, "Kelly", f"stake {rows[0]['legs'][0]['stake']}")


def test_another_count_has_a_stake_of_its_own(home):
    bets = [{"line": 200.5}, {"line": 20.5, "subject": "Ann Ray", "stat": "points"}]
    books = {"pinnacle": (1.95, 1.95), "north": (2.2, 1.7)}
    quotes = [
        {"matchID": 1, "bookmaker": book, "market": "total", "overOdds": over, "underOdds": under, **bet}
        for bet, (book, (over, under)) in itertools.product(bets, books.items())
    ]
    (home / "board.jsonl").write_bytes(lines(match(1), *quotes))
    assert [(stakes(row), row.get("caveat")) for row in scan("board.jsonl", "--kind", "value")] == [([20], None)] * 2


@pytest.mark.parametrize(
    "name, words, tag", [("nfl-tie", "A tie loses 31.", "tie loses"), ("tennis-caveat", "retirement", "retirement")]
)
def test_a_caveat_goes_wherever_the_bet_goes(name, words, tag, dashboard):
    path = FAULTS / f"{name}.jsonl"
    arguments = (path, "--kind", "arbitrage")
    (alert,) = alerts(path, "is:arb")
    legs = list(csv.DictReader(run("scan", "--format", "csv", *arguments).stdout.splitlines()))
    texts = [alert["text"], alert["bet"]["caveat"], scan(*arguments)[0]["caveat"], legs[0]["caveat"]]
    assert all(
        words in text for text in [*texts, run("scan", *arguments).stdout, board(path)[0]["arbitrage"][0]["caveat"]]
    )
    terminal = dashboard(*arguments)
    shows(terminal, "%", tag)
    terminal.press("4")
    shows(terminal, f"ARB {tag}")
    terminal.press("\r")
    shows(terminal, words)


@pytest.mark.parametrize(
    "sport, bet, prices, words",
    [
        ("basketball", {"market": "total", "line": 20.5, "subject": "Ann Ray", "stat": "points"}, 2, "inactive"),
        ("soccer", {}, 3, "pays the draw"),
    ],
)
def test_polymarket_can_lose_a_leg_that_a_book_would_refund(sport, bet, prices, words, home):
    names = ["overOdds", "underOdds"] if bet else ["teamAOdds", "teamBOdds", "drawOdds"]
    odds = {"polymarket": [1.2, 0.82, 0.95], "north": [0.82, 1.2, 0.95]}
    quotes = [
        {
            "matchID": 1,
            "bookmaker": book,
            **bet,
            **{name: share * prices for name, share in zip(names, shares, strict=False)},
        }
        for book, shares in odds.items()
    ]
    (home / "board.jsonl").write_bytes(lines(match(1) | {"sport": sport}, *quotes))
    (row,) = scan("board.jsonl", "--kind", "arbitrage")
    assert words in row["caveat"]
    assert "a whole leg can be lost" in row["caveat"]


def test_the_best_price_and_the_margin_are_after_fees(home, dashboard):
    quotes = [("kalshi", 2.04, 1.9), ("north", 2.0, 1.85), ("betfair", 1.9, 2.02)]
    records = [{"matchID": 1, "bookmaker": book, "teamAOdds": a, "teamBOdds": b} for book, a, b in quotes]
    (home / "board.jsonl").write_bytes(lines(match(1), *records))
    (row,) = board("board.jsonl")
    assert (row["teamAOdds"], row["teamBOdds"]) == (2.0, 2.02)
    assert row["margin"] == pytest.approx(1 / 2 + 1 / (1 + 1.02 * 0.95) - 1, abs=1e-6)
    assert board("board.jsonl", "--commission", "kalshi=0")[0]["teamAOdds"] == 2.04
    terminal = dashboard("board.jsonl")
    shows(terminal, "2.00", "2.02", "0.8%")
    terminal.press("n")
    shows(terminal, "Note", "north at 2.00")


def note(*flags):
    bet = ("--outcome", "owls", "--book", "north", "--stake", 100)
    return run("ledger", "add", FAULTS / "one-game.jsonl", *bet, *flags)


@pytest.mark.parametrize(
    "odds, typed, price",
    [
        ("cents", "56", 1.78571),
        ("percent", "56.5", 1.76991),
        ("american", "150", 2.5),
        ("american", "150.0", 2.5),
        ("fractional", "2", 3),
        ("cents", "2.10", 2.1),
        ("american", "2.10", 2.1),
        ("decimal", "3", 3),
        ("decimal", "56.0", 56),
        ("decimal", "56¢", 1.78571),
    ],
)
def test_a_bare_price_is_in_the_format_of_odds(odds, typed, price):
    assert note("--price", typed, "--odds", odds).returncode == 0
    assert json.loads(run("ledger", "--format", "json").stdout)[0]["odds"] == price


@pytest.mark.parametrize(
    "odds, typed, advice",
    [
        ("decimal", "56", "56¢"),
        ("decimal", "150", "+150"),
        ("american", "56", "56¢"),
        ("decimal", "+4.5", "+110"),
        ("american", "1,500", "+1500"),
    ],
)
def test_a_bare_price_far_from_the_boards_is_refused(odds, typed, advice):
    assert note("--price", "2.1").returncode == 0
    for result in (note("--price", typed, "--odds", odds), run("ledger", "edit", 1, "--price", typed, "--odds", odds)):
        assert (result.returncode, advice in result.stderr) == (2, True), result.stderr
    assert [bet["odds"] for bet in json.loads(run("ledger", "--format", "json").stdout)] == [2.1]


@pytest.mark.parametrize(
    "typed, words", [("+4.5", "+4.5 or better"), ("4.5", "write +4.5 or -4.5"), ("-3", "-3 or better")]
)
def test_a_line_is_no_price_for_an_alert(typed, words, dashboard):
    terminal = dashboard(FAULTS / "kelly-same-side.jsonl", "--odds", "american", "--market", "spread")
    shows(terminal, "Owls")
    terminal.press(f"a{typed}\r")
    shows(terminal, words)
    terminal.press("a\x15+120\r")
    shows(terminal, "falls to +120")


def test_chance_and_edge_are_of_one_named_side(dashboard):
    terminal = dashboard(FAULTS / "edge-column.jsonl")
    shows(terminal, "Colts")
    terminal.press("\r")
    shows(terminal, "CHANCE", "for Jaguars")
    shows(terminal, "DraftKings", "42.7%", "+12.2%")
    terminal.press("\x1bOD")
    shows(terminal, "CHANCE", "for Colts")
    shows(terminal, "DraftKings", "57.3%", "-15.")
