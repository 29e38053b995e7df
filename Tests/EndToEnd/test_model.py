"""Which bet a quote is on, whose money a size is in, and what an order book gives, as a script sees them."""

import csv
import itertools
import json

import pytest
from support import board, lines, match, run

HOCKEY = match(1) | {"sport": "ice hockey"}


def quote(book, **fields):
    return {"matchID": 1, "bookmaker": book, **fields}


def moneyline(book, home, away, **more):
    return quote(book, teamAOdds=home, teamBOdds=away, **more)


def total(book, over, under, **more):
    return quote(book, market="total", line=5.5, overOdds=over, underOdds=under, **more)


@pytest.fixture
def feed(home):
    def write(*records, name="feed.jsonl"):
        (home / name).write_bytes(lines(*records))
        return name

    return write


def arbitrages(*args):
    result = run("scan", "--kind", "arbitrage", "--format", "json", *args)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def legs_in_csv(*args):
    return list(csv.DictReader(run("scan", "--kind", "arbitrage", "--format", "csv", *args).stdout.splitlines()))


@pytest.mark.parametrize("three_way_books", [1, 3])
def test_hockeys_arbitrage_is_there_in_any_order_beside_any_number_of_draws(feed, three_way_books):
    draws = [moneyline(f"euro{number}", 2.35, 2.55, drawOdds=4.1) for number in range(three_way_books)]
    for order in itertools.permutations([draws, [moneyline("east", 2.08, 1.8)], [moneyline("west", 1.8, 2.08)]]):
        [row] = arbitrages(feed(HOCKEY, *itertools.chain(*order)))
        assert row["return"] == pytest.approx(0.04)


def test_a_script_finds_no_other_bet_among_the_main_quotes(feed):
    three_way = [moneyline("euro", 2.35, 2.55, drawOdds=4.1), total("euro", 1.75, 2.12)]
    name = feed(HOCKEY, *three_way, moneyline("east", 1.9, 1.9), total("east", 2.1, 1.77))
    [row] = board(name)
    assert [entry["bookmaker"] for entry in row["quotes"]] == ["east", "east"]
    assert {entry["period"] for entry in row["otherQuotes"]} == {"regulation", "maybe regulation"}
    assert arbitrages(name) == []
    [again] = board(feed(row, name="printed.jsonl"))
    assert (again["quotes"], again["otherQuotes"]) == (row["quotes"], row["otherQuotes"])


@pytest.mark.parametrize("place", [0, 3])
def test_soccers_three_way_is_the_moneyline_under_the_name_of_regulation_time_too(feed, place):
    records = [moneyline("east", 2.3, 3.2, drawOdds=3.3, period="regulation")]
    records += [moneyline("north", 2.1, 1.75), moneyline("south", 1.75, 2.1)]
    records.insert(place, match(1) | {"sport": "soccer"})
    name = feed(*records)
    assert (board(name)[0]["drawOdds"], arbitrages(name)) == (3.3, [])


TWO_WAY, THREE_WAY = moneyline("north", 1.8, 2.05), moneyline("north", 2.3, 2.7, drawOdds=4.1)
MOVED = moneyline("north", 2.7, 2.3, drawOdds=4.1, period="regulation")


@pytest.mark.parametrize("sport", ["soccer", "ice hockey", "rugby", None])
def test_a_books_quotes_are_the_same_before_their_match_as_after_it(feed, sport):
    runs = list(itertools.product([TWO_WAY, THREE_WAY, MOVED], repeat=3))
    runs += [(TWO_WAY, THREE_WAY, moneyline("north", None, None))]
    runs += [(total("north", 2.1, 1.7), total("north", 1.7, 2.1, period="regulation"))]
    runs += [(THREE_WAY | {"time": 1_700_000_009}, MOVED | {"time": 1_700_000_000})]
    games = [match(number) | {"sport": sport} for number in range(len(runs))]
    quotes = [quote | {"matchID": number} for number, run in enumerate(runs) for quote in run]

    def prices(*records):
        return [
            sorted(q.get("teamAOdds") or q["overOdds"] for q in row["quotes"] + row.get("otherQuotes", []))
            for row in board(feed(*records))
        ]

    assert prices(*quotes, *games) == prices(*games, *quotes)


@pytest.mark.parametrize("quotes", [[TWO_WAY], [MOVED], [TWO_WAY, THREE_WAY]])
@pytest.mark.parametrize("outcomes", [None, 3])
def test_a_withdrawal_before_the_match_leaves_no_price(feed, quotes, outcomes):
    withdrawal = moneyline("north", None, None, outcomes=outcomes)
    assert board(feed(*quotes, withdrawal, match(1) | {"sport": "soccer"}))[0]["quotes"] == []


def test_a_three_way_without_its_draw_sets_its_books_total_apart_for_good(feed):
    north = [moneyline("north", 2.3, 2.7), total("north", 2.2, 1.7), moneyline("north", None, None)]
    south = [moneyline("south", 1.8, 2.05), total("south", 1.7, 2.2)]
    assert arbitrages(feed(HOCKEY | {"hasDraw": True}, *south, *north)) == []


def test_a_books_two_moneylines_become_one_when_the_sport_turns_out_to_have_one(feed):
    [row] = board(feed(match(1), THREE_WAY, MOVED, match(1) | {"sport": "soccer"}))
    assert [entry["teamAOdds"] for entry in row["quotes"]] == [2.7]


@pytest.mark.parametrize("period", [None, "regulation"])
def test_two_prices_that_leave_room_for_the_draw_may_be_best_in_any_order(feed, period):
    quotes = [moneyline("north", 2.2, 2.9, drawOdds=4.1, period=period), moneyline("south", 2.85, 2.25)]
    for order in itertools.permutations([match(1) | {"sport": "soccer"}, *quotes]):
        assert board(feed(*order))[0]["teamAOdds"] == 2.85


def test_the_other_moneyline_is_no_move(feed):
    early = [moneyline("euro", 2.35, 2.55, drawOdds=4.1, time=1_800_000_000)]
    [row] = board(feed(HOCKEY, *early, moneyline("east", 1.8, 2.05, time=1_800_000_060)))
    assert row["opening"] == {"teamA": 1.8, "teamB": 2.05}


REGULATION = moneyline("euro", 2.35, 2.55, drawOdds=4.1, period="regulation")
WITHDRAWN = moneyline("euro", None, None)


@pytest.mark.parametrize("news", [[REGULATION], [REGULATION, WITHDRAWN]])
def test_a_books_three_way_sets_its_total_apart_for_alerts_too_and_for_good(feed, news):
    before = [HOCKEY, total("euro", 1.75, 2.12), total("east", 1.8, 2.0)]
    name = feed(*before, *news, total("east", 2.1, 1.77))
    assert (run("watch", name, "--alert", "arb>1").stdout, arbitrages(name)) == ("", [])
    name = feed(*before, *news, total("east", 2.1, 1.77), moneyline("euro", 1.9, 1.9))
    assert len(run("watch", name, "--alert", "arb>1").stdout.splitlines()) == len(arbitrages(name)) == 1


def test_watch_links_the_sources_of_a_recording_as_scan_does(feed):
    at = {"received": "2026-03-01T12:00:00Z"}
    sources = [{"name": name, "kind": "pushed"} for name in ("one", "two")]
    records = [{"oddstop": "recording", "version": 1, "sources": sources}]
    for source, prices in enumerate([(2.08, 1.8), (1.8, 2.08)]):
        own = [{"oddstop": "health", "state": "live"}, match(1), moneyline(f"book{source}", *prices)]
        records += [record | {"source": source} for record in own]
    name = feed(*(record | at for record in records))
    [alert] = map(json.loads, run("watch", name, "--alert", "arb>1").stdout.splitlines())
    assert alert["bet"]["return"] == arbitrages(name)[0]["return"] == pytest.approx(0.04)


def test_sizes_in_two_currencies_give_stakes_only_with_a_rate(feed):
    yen = moneyline("osaka", 2.2, 1.7, teamASize=4000, currency="JPY")
    name = feed(match(1), yen, moneyline("leeds", 1.7, 2.2, teamBSize=300, currency="GBP"))
    [row] = arbitrages(name)
    assert (row["return"], [leg["stake"] for leg in row["legs"]]) == (pytest.approx(0.1), [None, None])
    [row] = arbitrages(name, "--currency", "GBP", "--fx", "JPY=0.005")
    assert [leg["stake"] for leg in row["legs"]] == [20, 20]
    assert "4000 JPY" in row["caveat"]
    assert [(leg["size"], leg["currency"]) for leg in legs_in_csv(name)] == [("4000", "JPY"), ("300", "GBP")]


def test_an_alert_says_that_hockeys_only_moneyline_is_on_regulation_time(feed):
    name = feed(HOCKEY, moneyline("east", 2.9, 2.1, drawOdds=4.2), moneyline("west", 2.2, 2.9, drawOdds=4.0))
    [alert] = map(json.loads, run("watch", name, "--alert", "is:arb").stdout.splitlines())
    assert "regulation Home1. 2.90" in alert["text"]
    name = feed(HOCKEY, moneyline("east", 2.9, 2.1, drawOdds=4.2))
    assert json.loads(run("watch", name, "--alert", "home>2").stdout)["threeWay"]


def test_a_script_can_tell_a_three_way_bet_from_the_two_way(feed):
    two_way = [moneyline("east", 2.1, 1.8), moneyline("west", 1.8, 2.1)]
    three_way = [moneyline("east", 2.4, 1.85, drawOdds=12), moneyline("west", 1.9, 2.3, drawOdds=12)]
    name = feed(HOCKEY, *(entry | {"period": "1st period"} for entry in two_way + three_way))
    assert {len(row["legs"]): row.get("threeWay") for row in arbitrages(name)} == {2: None, 3: True}
    assert sorted(leg["threeWay"] for leg in legs_in_csv(name)) == ["", "", "true", "true", "true"]
    assert [entry.get("threeWay") for entry in board(name)[0]["otherArbitrage"]] == [None, True]


def test_a_known_exchanges_size_is_printed_with_its_currency(feed):
    [row] = board(feed(match(1), moneyline("smarkets", 2.0, 1.9, teamASize=40), moneyline("kalshi", 2.0, 1.9)))
    assert [entry.get("currency") for entry in row["quotes"]] == ["GBP", None]


def order_book(book):
    level = {"back": {"teamA": 2.1}, "backSize": {"teamA": 500}}
    depth = {"back": {"teamA": 2.2, "teamB": 1.7}, "backSize": {"teamA": 10, "teamB": 80}, "deeper": [level]}
    return [moneyline(book, 2.2, 1.7, teamASize=10), {"matchID": 1, "depth": depth}]


def test_an_arbitrage_goes_down_the_order_book(feed):
    [row] = arbitrages(feed(match(1), *order_book("swap"), moneyline("west", 1.7, 2.12)))
    assert [(leg["stake"], leg["odds"]) for leg in row["legs"]] == [(50, pytest.approx(2.12, abs=2e-5)), (50, 2.12)]
    assert "take all down to 2.1" in row["caveat"]
    # Another 460 is on offer, but not at that mean.
    assert row["legs"][0]["size"] == 50


@pytest.mark.parametrize("heir", ["swap", "other"])
def test_an_order_book_that_was_left_behind_is_not_staked(feed, heir):
    moved = moneyline("swap", 2.0, 1.7, teamASize=10)
    back = moneyline(heir, 2.2, 1.7, teamASize=8)
    [row] = arbitrages(feed(match(1), *order_book("swap"), moved, back, moneyline("west", 1.7, 2.12)))
    assert row["legs"][0]["stake"] == 8


@pytest.mark.parametrize("level", [{"back": {"teamA": 2.15}}, {"back": {"teamA": 2.6}, "backSize": {"teamA": 90}}])
def test_behind_a_thin_price_a_level_needs_a_size_and_a_worse_price(feed, level):
    thin = moneyline("swap", 2.2, 1.7, teamASize=0.4, depth={"back": {"teamA": 2.2}, "deeper": [level]})
    assert arbitrages(feed(match(1), thin, moneyline("west", 1.7, 2.12))) == []


def test_an_alert_names_stakes_that_meet_its_threshold(feed):
    name = feed(match(1), *order_book("swap"), moneyline("west", 1.7, 2.2))
    for threshold, most in [(9, 10), (2, 51)]:
        [alert] = map(json.loads, run("watch", name, "--alert", f"arb>{threshold}").stdout.splitlines())
        assert alert["bet"]["return"] > threshold / 100
        assert alert["bet"]["legs"][0]["stake"] == pytest.approx(most, abs=1)


def test_an_order_book_goes_with_a_snapshot_that_lacks_it():
    before = [match(1), *order_book("swap")]
    snapshot = [{"oddstop": "begin", "group": "snapshot"}, match(1), before[1], {"oddstop": "commit"}]
    rows = [board("-", "--for", 60, input=lines(*feed).decode())[0] for feed in (before, before + snapshot)]
    assert ["depth" in row for row in rows] == [True, False]


def test_a_teams_total_is_one_bet_under_each_sources_name_for_it(feed):
    game = match(1) | {"sport": "basketball", "teamA": "Cedar Elks", "teamB": "Maple Voles"}
    first = feed(game, total("east", 2.1, 1.75, subject="Cedar Elks", stat="points"), name="a.jsonl")
    turned = game | {"teamA": "Maple", "teamB": "Cedar"}
    second = feed(turned, total("west", 1.75, 2.1, subject="Cedar", stat="points"), name="b.jsonl")
    [row] = arbitrages("--link", first, second)
    assert (row["subject"], row["return"]) == ("Cedar Elks", pytest.approx(0.05))


def test_a_command_wins_over_a_file_of_its_name(home):
    (home / "ledger").touch()
    assert run("ledger", "--format", "json").stdout == "[]\n"
