"""From a price to the bet: the nearest bets, and links to their slips."""

import base64
import csv
import json
import re

import pytest
from support import FEEDS, ROOT, board, lines, match, needs_feeds, run, shows, until
from test_notify import Phone

POLLS = ROOT.parent / "shared/samples/polls"
SLIP = "https://south.example/slip?id=7"
HYPERLINK = re.compile(rb"\x1b\[(\d+);(\d+)H\x1b\]8;;([^\x1b]+)\x1b\\\x1b\[[\d;]*m([^\x1b]*)\x1b\]8;;\x1b\\")


def price(book, home, away, **more):
    return {"matchID": 1, "bookmaker": book, "teamAOdds": home, "teamBOdds": away, **more}


def feed_with(away, **more):
    return lines(match(1), price("pinnacle", 1.95, 1.95), price("south", 1.7, away, **more))


def scan(feed, *args):
    result = run("scan", "-", "--format", "json", *args, input=feed.decode())
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def written(terminal):
    return b"".join(data for _, data in terminal.writes)


def test_top_fills_with_near_bets_whose_price_makes_them_value():
    assert scan(feed_with(2.0)) == []
    [near] = scan(feed_with(2.0), "--top", 1, "--only-books", "south")
    assert (near["kind"], near["valueAt"], near["legs"][0]["stake"]) == ("near", 2.04, 0)
    assert [row["kind"] for row in scan(feed_with(2.0401), "--top", 5, "--only-books", "south")] == ["value", "near"]


def test_the_price_that_is_needed_allows_for_a_twin_that_would_then_judge_it():
    others = [price(f"book{n}", 1.85 - n / 50, 1.95 + n / 50) for n in range(4)] + [price("twin", 1.7, 2.1)]

    def at(away, *args):
        return scan(lines(match(1), *others, price("south", 1.7, away)), "--only-books", "south", *args)

    [needed] = [row["valueAt"] for row in at(2.1, "--top", 2) if row["legs"][0]["outcome"] == "teamB"]
    assert ([row["kind"] for row in at(needed)], at(needed - 0.001)) == (["value"], [])


def test_a_large_edge_with_too_little_behind_it_says_why_and_names_no_price():
    near = scan(lines(match(1), price("north", 1.9, 1.9), price("south", 1.7, 2.2)), "--top", 1, "--kind", "value")[0]
    assert (near["kind"], near["edge"], "valueAt" in near) == ("near", pytest.approx(0.1), False)
    assert "sharp book" in near["why"]


@pytest.mark.skipif(not POLLS.is_dir(), reason="there are no polls in ../shared/samples")
@pytest.mark.parametrize("league", ["nfl", "mlb", "wnba", "worldcup"])
def test_a_real_morning_has_five_bets_at_four_books_one_key_from_the_start(dashboard, league):
    poll = sorted((POLLS / league).glob("*T12*"))[1]
    books = ("--only-books", "dk,fd,mgm,betrivers")
    rows = json.loads(run("scan", poll, *books, "--top", 5, "--format", "json").stdout)
    assert len(rows) >= 5
    singles = [row for row in rows if "edge" in row]
    assert all(row["edge"] == pytest.approx(row["legs"][0]["net"] * row["fair"] - 1, abs=1e-4) for row in singles)
    assert all(row["edge"] < 0.02 or "why" in row for row in rows if row["kind"] == "near")
    terminal = dashboard(poll, *books, columns=80, lines=24)
    shows(terminal, "MONEYLINE", "EDGE")
    terminal.press("4")
    for row in singles[:5]:
        shows(terminal, f"{row['edge']:+.1%}".replace("-0.0", "0.0").replace("+0.0", "0.0"))


@needs_feeds
def test_a_real_prop_is_a_name_and_enter_away(dashboard):
    terminal = dashboard(FEEDS / "the-odds-api/event_props_mlb.json", "--odds", "american", columns=80, lines=24)
    shows(terminal, "All 1")
    terminal.press("/holmes\r")
    shows(terminal, "Clay Holmes", "3.5", "-130 FAN", "+115 DK")


def test_a_link_reaches_scan_the_phone_and_a_relays_client(stack, serve):
    feed = feed_with(2.1, link="https://south.example/game", teamBLink=SLIP)
    assert scan(feed, "--kind", "value")[0]["legs"][0]["link"] == SLIP
    table = run("scan", "-", "--kind", "value", "--format", "csv", input=feed.decode()).stdout
    assert next(csv.DictReader(table.splitlines()))["link"] == SLIP
    assert f"\n   {SLIP}\n" in run("scan", "-", input=feed.decode()).stdout
    phone = stack.enter_context(Phone())
    run("watch", "-", "--alert", "is:value", "--notify", phone.url, input=feed.decode())
    assert phone.lines[0].endswith(" " + SLIP)
    relay = serve("-")
    relay.stdin.write(feed)
    until(lambda: SLIP in run("scan", relay.url).stdout)


@pytest.mark.parametrize("link", ["javascript:alert(1)", "http://south.example/", 7, {"href": SLIP}])
def test_a_bad_link_costs_only_itself(link):
    [leg] = scan(feed_with(2.1, link=link), "--kind", "value")[0]["legs"]
    assert (leg["odds"], "link" in leg) == (2.1, False)


def test_a_book_is_a_hyperlink_that_follows_its_price_and_goes_with_y(dashboard):
    terminal = dashboard("-", "--layout", "slate", piped=True, columns=80, lines=12)
    terminal.feed(feed_with(2.1, teamBLink=SLIP + "\x1b]52;c;x\x07"))
    row, column, address, text = until(lambda: HYPERLINK.search(written(terminal))).groups()
    assert (address.decode(), text) == (SLIP + "]52;c;x", b"south")
    assert terminal.screen().row(int(row) - 1)[int(column) - 6 :].startswith("2.10 south")

    # The same letters with another link, and then with none, must not keep the old one.
    terminal.feed(lines(price("south", 1.7, 2.1, teamBLink=SLIP)))
    until(lambda: HYPERLINK.findall(written(terminal))[-1][2].decode() == SLIP)
    terminal.press("y")
    copied = until(lambda: re.search(rb"\x1b\]52;c;([^\x07]+)\x07", written(terminal)))[1]
    assert base64.b64decode(copied).decode().endswith(" " + SLIP)
    shows(terminal, "Copied with 1 link")
    before = len(written(terminal))
    terminal.feed(lines(price("south", 1.7, 2.1)))
    until(lambda: b"south" in written(terminal)[before:])
    assert not HYPERLINK.search(written(terminal)[before:])


def test_the_odds_api_gives_its_deepest_link_with_my_state_filled_in(home):
    outcomes = [
        {"name": "Owls", "price": 1.9, "link": "https://{state}.book.example/?coupon={pickType}|1|{wagerAmount}"},
        {"name": "Foxes", "price": 1.9, "link": None},
    ]
    book = {"key": "north", "link": "https://book.example/game", "markets": [{"key": "h2h", "outcomes": outcomes}]}
    game = {"id": "e", "sport_key": "baseball_mlb", "home_team": "Owls", "away_team": "Foxes", "bookmakers": [book]}
    (home / "poll.json").write_text(json.dumps([game | {"commence_time": "2030-05-04T19:00:00Z"}]))
    [plain], [filled] = (board("poll.json", *flags)[0]["quotes"] for flags in ((), ("--us-state", "NJ")))
    assert (plain["link"], "teamALink" in plain) == ("https://book.example/game", False)
    assert (filled["teamALink"], "teamBLink" in filled) == ("https://nj.book.example/?coupon=single|1|", False)


@needs_feeds
def test_espns_links_are_each_sides_own():
    path = FEEDS / "espn/scoreboard_mlb_2026-08.json"
    odds = {
        event["id"]: event["competitions"][0]["odds"][0]
        for event in json.loads(path.read_text())["events"]
        if event["competitions"][0].get("odds")
    }
    spreads = [(row, quote) for row in board(path) for quote in row["quotes"] if quote.get("market") == "spread"]
    assert spreads
    for row, quote in spreads:
        sides = odds[str(row["matchID"])]["pointSpread"]
        assert [quote["teamALink"], quote["teamBLink"]] == [sides[s]["close"]["link"]["href"] for s in ("home", "away")]
