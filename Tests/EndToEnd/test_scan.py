"""`scan` against a search that tries every combination of the quotes that `print` gives."""

import csv
import itertools
import json
import random

import pytest
from support import FEEDS, board, lines, match, needs_feeds, run, shows

KINDS = "value,arbitrage,middle,lay,hold"
FEES = {"betfair": 0.05, "matchbook": 0.02, "smarkets": 0.02}
TOPIC = ("period", "subject", "stat")


def scan(*args):
    result = run("scan", "--format", "json", *args)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def bet_of(record):
    return record.get("market", "moneyline"), *(record.get(part) for part in TOPIC)


def fee(quote):
    return quote.get("commission", FEES.get(quote["bookmaker"].split("_ex")[0], 0))


def net(quote, side):
    odds = quote[side + "Odds"]
    return 1 + (odds - 1) * (1 - fee(quote))


def sides(quote):
    return ["over", "under"] if "overOdds" in quote else ["teamA", "draw", "teamB"][:: 1 if "drawOdds" in quote else 2]


def payout(market, side, line, odds, count):
    """For a unit stake, with team A's lead or the total at `count`. A quarter line is two half stakes."""
    if line * 2 % 1:
        return sum(payout(market, side, line + step, odds, count) for step in (-0.25, 0.25)) / 2
    lead = (count - line if market == "total" else count + line) * (1 if side in ("over", "teamA") else -1)
    return odds if lead > 0 else 1 if lead == 0 else 0


def covers(quotes):
    """The return of each way to back every side of one line, at two books or more."""
    for line in {quote.get("line") for quote in quotes}:
        here = [quote for quote in quotes if quote.get("line") == line]
        for chosen in itertools.product(here, repeat=len(sides(here[0]))):
            if len({quote["bookmaker"] for quote in chosen}) > 1:
                yield (
                    line,
                    1 / sum(1 / net(quote, side) for quote, side in zip(chosen, sides(here[0]), strict=True)) - 1,
                )


def middles(market, quotes):
    """Each middle's return on a miss, and on each result of its window."""
    for low, high in itertools.permutations(quotes, 2):
        ends = [quote["line"] * (1 if market == "total" else -1) for quote in (low, high)]
        legs = [(side, quote["line"], net(quote, side)) for quote, side in zip((low, high), sides(low), strict=True)]
        cost = sum(1 / odds for *_, odds in legs)
        if (
            ends[1] - ends[0] < 1
            or low["bookmaker"] == high["bookmaker"]
            or 1 - 1 / cost > 0.1
            or min(-ends[0], ends[1]) >= 3
        ):
            continue
        counts = range(int(ends[0]) - 2, int(ends[1]) + 3)
        returns = {n: sum(payout(market, *leg, n) / leg[2] for leg in legs) / cost - 1 for n in counts}
        yield min(returns.values()), {n: gain for n, gain in returns.items() if ends[0] <= n <= ends[1]}


def lays(quotes):
    for back, exchange in itertools.permutations(quotes, 2):
        for side in sides(back):
            price = exchange.get(side + "Lay")
            if price and back.get("line") == exchange.get("line") and price >= exchange[side + "Odds"]:
                yield net(back, side) / (price - fee(exchange)) * (1 - fee(exchange)) - 1


def edges(quotes):
    """Against the book named by --sharp, whose margin is taken out in proportion."""
    for sharp in (quote for quote in quotes if quote["bookmaker"] == "pinnacle"):
        total = sum(1 / sharp[side + "Odds"] for side in sides(sharp))
        others = [quote for quote in quotes if quote is not sharp and quote.get("line") == sharp.get("line")]
        for side in sides(sharp):
            edge = max((net(quote, side) / sharp[side + "Odds"] / total - 1 for quote in others), default=0)
            if edge >= 0.02003:
                yield (side, sharp.get("line")), edge


def is_firm(quote):
    return "unusable" not in quote and "notFirm" not in quote


def brute_force(*sources):
    found = {}
    for row in board(*sources):
        firm = [quote for quote in row["quotes"] + row.get("otherQuotes", []) if is_firm(quote)]
        for bet in {bet_of(quote) for quote in firm}:
            quotes, key = [quote for quote in firm if bet_of(quote) == bet], (row["matchID"], bet)
            found |= {("value", *key, side): edge for side, edge in edges(quotes)}
            returns = list(covers(quotes))
            announced = {line for line, gain in returns if gain >= 0.005}
            figures = {
                "arbitrage": [gain for _, gain in returns if gain >= 0.005],
                "hold": [gain for line, gain in returns if line not in announced and 1 / (1 + gain) <= 1.03],
                "lay": list(lays(quotes)),
                "middle": [],
            }
            for worst, window in middles(bet[0], quotes) if bet[0] != "moneyline" else []:
                counts_tie = bet[0] == "total" or row.get("league") == "NFL" and len(window) == 1
                hits = [gain for n, gain in window.items() if n or counts_tie]
                if max(hits, default=-1) > max(worst, 0) + 1e-9:
                    figures["middle"].append(
                        worst / (sum(hits) / len(hits) - worst) / len(hits) if worst < 0 else worst
                    )
            found |= {(kind, *key): max(values) for kind, values in figures.items() if values}
    return found


def assert_equals_brute_force(*sources):
    rows, found = (
        scan("--kind", KINDS, "--sharp", "pinnacle", "--value-edge", 2.003, "--stake", 1_000_000, *sources),
        {},
    )
    for row in rows:
        key, first, last = (row["kind"], row["matchID"], bet_of(row)), row["legs"][0], row["legs"][-1]
        if row["kind"] == "value":
            line = first["line"] and first["line"] * (-1 if first["outcome"] == "teamB" else 1)
            found[(*key, (first["outcome"], line))] = row["edge"]
        elif row["kind"] == "middle":
            results = [n for n in range(row["window"][0], row["window"][1] + 1) if n or row["market"] == "total"]
            found[key] = -row["breakEven"] / max(1, len(results)) if row["breakEven"] else row["worst"]
        elif row["kind"] == "lay":
            found[key] = (
                row["locked"] / first["stake"]
                if row["market"] == "moneyline"
                else row["best"] * (1 + last["stake"] / first["stake"])
            )
        else:
            found[key] = row.get("return", 1 / (1 + row.get("hold", 0)) - 1)
    assert len(found) == len(rows)
    expected = brute_force(*sources)
    assert found.keys() == expected.keys()
    assert found == pytest.approx(expected, abs=1e-4)
    figures = [row.get("edge", row.get("return")) for row in rows if row["kind"] in ("value", "arbitrage")]
    assert figures == sorted(figures, reverse=True)
    return rows


@pytest.mark.parametrize("seed", range(5))
def test_seeded_boards(seed, home):
    rng, records = random.Random(seed), []
    for number in range(25):
        records.append(match(number))
        bets = [{}, {"market": "spread"}, {"market": "total"}, {"market": "total", "subject": "Ann", "stat": "points"}]
        for bet, book in itertools.product(bets, ["pinnacle", "north", "south", "west", "smarkets"]):
            names = ("over", "under") if bet.get("market") == "total" else ("teamA", "teamB")
            chance = rng.uniform(0.46, 0.54)
            quote = {f"{name}Odds": round(0.965 / p, 2) for name, p in zip(names, (chance, 1 - chance), strict=True)}
            if book == "smarkets" and not bet:
                quote |= {f"{name}Lay": round(quote[f"{name}Odds"] + 0.15, 2) for name in names}
            if bet:
                quote["line"] = rng.choice([0, 0.25, 0.5, 0.5, 1, 1.5]) + (8 if names[0] == "over" else number % 5 - 3)
            records.append({"matchID": number, "bookmaker": book, **bet, **quote})
    (home / "board.jsonl").write_bytes(lines(*records))
    assert {row["kind"] for row in assert_equals_brute_force("board.jsonl")} == set(KINDS.split(","))


@needs_feeds
@pytest.mark.parametrize("path", sorted(FEEDS.glob("the-odds-api/*odds_*.json")), ids=lambda path: path.stem)
def test_real_files(path):
    assert_equals_brute_force(path)


@pytest.fixture
def middle(home):
    quotes = [
        {"matchID": 1, "bookmaker": book, "market": "total", "line": line, "overOdds": 1.91, "underOdds": 1.91}
        for book, line in (("north", 8.5), ("south", 9.5))
    ]
    (home / "board.jsonl").write_bytes(lines(match(1) | {"teamA": "=Owls"}, *quotes))
    return "board.jsonl"


def test_hits_that_round_alike_are_one_figure(home):
    quotes = [
        {"matchID": 1, "bookmaker": book, "market": "total", "line": line, "overOdds": odds, "underOdds": odds}
        for book, line, odds in (("north", 8, 1.893), ("south", 9, 1.907))
    ]
    (home / "board.jsonl").write_bytes(lines(match(1), *quotes))
    assert "hit +45%" in run("scan", "--kind", "middle", "board.jsonl").stdout


def test_the_fields_that_scripts_read(middle):
    assert scan(middle) == []
    (row,) = scan("--kind", "middle", middle)
    assert (row["matchID"], row["market"], row["worst"], row["best"]) == (1, "total", -0.045, 0.91)
    over = {"outcome": "over", "line": 8.5, "bookmaker": "north", "odds": 1.91, "net": 1.91, "stake": 50, "size": None}
    assert row["legs"] == [over, over | {"outcome": "under", "line": 9.5, "bookmaker": "south"}]
    legs = list(csv.DictReader(run("scan", "--kind", "middle", "--format", "csv", middle).stdout.splitlines()))
    assert [(leg["teamA"], leg["line"]) for leg in legs] == [("'=Owls", "8.5"), ("'=Owls", "9.5")]
    assert "needs 4.7%" in run("scan", "--filter", "is:middle", middle).stdout
    assert "did you mean middle?" in run("scan", "--kind", "midle", middle).stderr


def test_my_books_are_remembered_for_scan_but_leave_print_alone(middle, dashboard, home):
    terminal = dashboard(middle)
    shows(terminal, "OVER")
    terminal.press("B \r")
    shows(terminal, "oddstop", "· north")
    terminal.press("q")
    assert terminal.child.wait(30) == 0
    assert scan("--kind", "middle", middle) == []
    assert len(scan("--kind", "middle", "--only-books", "north,south", middle)) == 1
    assert len(board("--filter", "is:middle market:total", middle)) == 1
    shows(dashboard(middle), "oddstop", "· north")


def test_watch_alerts_at_my_books_where_the_board_has_any(middle, dashboard, home):
    def alerts(*args):
        return len(run("watch", "--alert", "is:middle market:total", *args).stdout.splitlines())

    assert alerts(middle) == 1
    terminal = dashboard(middle)
    shows(terminal, "OVER")
    terminal.press("B \r")
    shows(terminal, "oddstop", "· north")
    terminal.press("q")
    assert terminal.child.wait(30) == 0
    assert "only at your 1 book" in run("watch", middle).stderr
    assert alerts(middle) == 0
    assert alerts(middle, "--only-books", "north,south") == 1
    (home / "elsewhere").write_text((home / middle).read_text().replace("north", "east"))
    assert alerts("elsewhere") == 1


def test_mistakes_get_a_pointer(middle, dashboard):
    assert "Usage" in run("help").stdout
    assert "--only-books draftkings" in run("--books", "draftkings").stderr
    shows(dashboard(middle, "--only-books", "nort"), "did you mean north?")
