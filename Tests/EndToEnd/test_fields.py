"""Futures and races through every command, and the futures of one title as several venues had them."""

import csv
import io
import json

import pytest
from support import FEEDS, FIXTURES, board, displays, get, lines, run, until

CUP = FIXTURES / "cases/field.jsonl"
SAMPLES = FEEDS.parent / "samples"
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="there are no samples in ../shared/samples")
START = "2031-05-04T19:00:00Z"


def listing(runners=("Owls", "Foxes", "Hares"), **more):
    names = {"matchID": "cup", "title": "River Cup winner", "runners": list(runners)}
    return {**names, "winners": 1, "complete": True, "startTime": START, **more}


def odds(book, minute=None, **prices):
    time = {} if minute is None else {"time": f"2031-05-04T18:{minute:02}:00Z"}
    return {"matchID": "cup", "bookmaker": book, "odds": prices, **time}


@pytest.fixture
def saved(home):
    def saved(*records):
        path = home / f"feed{len(list(home.glob('feed*')))}.jsonl"
        path.write_bytes(lines(*records))
        return path

    return saved


def answer(*args):
    result = run(*args, "--format", "json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def best(row):
    return {runner["name"]: (runner["odds"], runner["bookmaker"]) for runner in row["runners"]}


def test_a_field_is_a_row_with_runners_in_place_of_teams():
    game, cup = board(CUP)
    assert "teamA" not in cup
    assert (cup["title"], cup["winners"], cup["complete"]) == ("River Cup winner", 1, True)
    assert best(cup) == {
        "Owls": (2.1, "north"),
        "Foxes": (3.9, "south"),
        "Hares": (4.4, "south"),
        "Moles": (None, None),
    }
    assert [runner["status"] for runner in cup["runners"]] == ["active"] * 3 + ["removed"]
    assert sum(runner["fair"] or 0 for runner in cup["runners"]) == pytest.approx(1, abs=1e-5)
    assert [(quote["yesOdds"], quote["noOdds"]) for quote in game["otherQuotes"]] == [(1.8, 2.0)]


def test_what_is_printed_reads_back(home):
    printed = board(CUP)
    (home / "board.json").write_text(json.dumps(printed))
    assert board(home / "board.json") == printed


def test_the_csv_has_a_line_for_each_runner():
    rows = list(csv.DictReader(io.StringIO(run("print", "--format", "csv", CUP).stdout)))
    assert [(row["runner"], row["teamAOdds"], row["teamBOdds"]) for row in rows[1:3]] == [
        ("Owls", "2.1", "1.9"),
        ("Foxes", "3.9", ""),
    ]
    assert (rows[0]["teamA"], rows[0]["runner"]) == ("Owls", "")


@pytest.mark.parametrize(
    ("later", "left"),
    [
        (odds("north", Owls=2.2, Foxes=None), {"Owls": 2.2}),
        (odds("north"), {}),
        (odds("north", Owls=2.2, Foxes="long"), {}),
        ({"matchID": "cup", "bookmaker": "north", "suspended": True}, {}),
        ({"matchID": "cup", "bookmaker": "north", "market": "outright", "suspended": True}, {}),
        ({"matchID": "cup", "bookmaker": "north", "market": "outright", "yesOdds": None}, {}),
        ({"matchID": "cup", "bookmaker": "north", "odds": None}, {}),
        ({"matchID": "cup", "bookmaker": "north", "odds": "gone"}, {}),
        ({**odds("north", Owls=9), "period": "1st round"}, {"Owls": 2.1, "Foxes": 3.2, "Hares": 4}),
        (listing(["Owls", "Foxes", {"name": "Hares", "status": "scratched"}]), {}),
        ({"matchID": "cup", "suspended": True}, {}),
    ],
)
def test_a_books_next_word_leaves_none_of_its_old_prices(saved, later, left):
    (row,) = board(saved(listing(), odds("north", Owls=2.1, Foxes=3.2, Hares=4), later))
    assert {name: price for name, (price, _) in best(row).items() if price} == left


def test_too_many_runners_are_refused_by_name(saved):
    assert len(board(saved(listing(f"R{number}" for number in range(256))))[0]["runners"]) == 256
    result = run("print", saved(listing(f"R{number}" for number in range(257))))
    assert result.returncode == 1
    assert "257 runners, and a field may have at most 256" in result.stderr


def test_scan_names_each_legs_runner_and_the_settling_date():
    (row,) = answer("scan", CUP, "--kind", "arbitrage")
    assert [(leg["runner"], leg["outcome"], leg["stake"]) for leg in row["legs"]] == [
        ("Owls", "yes", 48),
        ("Foxes", "yes", 26),
        ("Hares", "yes", 23),
    ]
    assert row["settles"] == "2031-05-04T22:00:00Z"
    assert "settles about 2031-05-04" in row["caveat"]


@pytest.mark.parametrize(
    ("words", "market", "outcome", "price"),
    [
        ("Hares", "outright", "yes", 4.4),
        ("Owls River Cup", "outright", "yes", 2.1),
        ("Owls no river cup", "outright", "no", 1.9),
        ("Owls", "moneyline", "teamA", None),
        ("Owls btts no", "yes-no", "no", 2.0),
        ("Owls v Foxes both teams to score", "yes-no", "yes", 1.8),
    ],
)
def test_a_bet_in_words_reads_back(words, market, outcome, price):
    (row,) = answer("price", CUP, "--bet", words)
    assert (row["market"], row["outcome"], row["odds"]) == (market, outcome, price)
    assert answer("price", CUP, "--bet", row["bet"]) == [row]


def test_a_runner_has_a_fair_price_and_no_value():
    (row,) = answer("price", CUP, "--bet", "Hares @ 6")
    assert row["fair"] == board(CUP)[1]["runners"][2]["fair"]
    assert (row["edge"], row["stake"]) == (None, None)
    assert "value" in row["why"]


def test_alerts_fire_on_a_runner_and_on_the_field(saved):
    feed = saved(
        listing(), odds("north", 1, Owls=2.1, Foxes=3.2, Hares=4), odds("south", 2, Owls=1.8, Foxes=3.9, Hares=4.4)
    )
    for flags, words in [
        (["--bet", "Hares @ 4.3"], "Hares 4.40 at south"),
        (["--alert", "is:arb"], "arbitrage of 3.92%"),
        (["--alert", "foxes odds>3.5"], "Foxes 3.90 at south"),
    ]:
        alerts = run("watch", feed, *flags).stdout.splitlines()
        assert len(alerts) == 1
        assert words in alerts[0]


def test_a_runners_history_reads_back_as_a_feed(saved):
    feed = saved(
        listing(), odds("north", 1, Owls=2.1, Hares=4), odds("north", 2, Owls=2.0, Hares=4), odds("north", 3, Hares=5)
    )
    changes = answer("history", feed, "--filter", "owls")
    assert [(change["subject"], change["yesOdds"]) for change in changes] == [
        ("Owls", 2.1),
        ("Owls", 2.0),
        ("Owls", None),
    ]
    (row,) = board(saved(*answer("history", feed)))
    assert best(row) == {"Hares": (5, "north"), "Owls": (None, None)}


def result(**statuses):
    return [
        {"name": name, **(state if isinstance(state, dict) else {"status": state})} for name, state in statuses.items()
    ]


NON_RUNNER = {"status": "removed", "factor": 20}


@pytest.mark.parametrize(
    ("runners", "settled", "remark"),
    [
        (result(Owls="won", Foxes="lost", Hares="lost"), "won", ""),
        (result(Owls="lost", Foxes="active", Hares="active"), "lost", ""),
        (result(Owls="active", Foxes="won", Hares="active"), "lost", ""),
        (result(Owls="removed", Foxes="active", Hares="active"), "void", ""),
        (result(Owls="won", Foxes="won", Hares="lost"), "open", "dead heat"),
        (result(Owls="won", Foxes="lost", Hares=NON_RUNNER), "open", "Hares was a non-runner"),
        (result(Owls="won", Foxes="lost", Hares="removed"), "open", "Hares was a non-runner"),
        (result(Owls="won", Foxes="lost", Hares={**NON_RUNNER, "removedAt": "2020-01-01T00:00:00Z"}), "won", ""),
        (result(Owls="won", Foxes="lost", Hares={**NON_RUNNER, "factor": 2}), "won", ""),
    ],
)
def test_the_ledger_settles_a_runner_only_where_that_is_sure(saved, runners, settled, remark):
    before = saved(listing(sport="horse racing"), odds("north", Owls=2.1, Foxes=3.2, Hares=4))
    assert run("ledger", "add", before, "--bet", "Owls", "--book", "north", "--stake", 10).returncode == 0
    (entry,) = answer("ledger", saved(listing(runners, sport="horse racing")))
    assert (entry["result"], entry["title"], entry["teamA"]) == (settled, "River Cup winner", None)
    assert remark in (entry.get("remark") or "")
    assert entry["profit"] == {"won": 11, "lost": -10, "void": 0, "open": None}[settled]
    assert board(saved(listing(runners), odds("north", Owls=2.1)))


@pytest.mark.parametrize("more", [{"sport": "horse racing"}, {"settles": START}])
def test_another_running_settles_no_bet(saved, more):
    before = saved(listing(**more), odds("north", Owls=2.1))
    run("ledger", "add", before, "--bet", "Owls", "--book", "north", "--stake", 10)
    other = {**listing(result(Owls="won", Bats="lost"), **more), "startTime": "2031-05-11T19:00:00Z"}
    assert answer("ledger", saved(other))[0]["result"] == "open"


def test_commission_is_netted_over_the_field(saved):
    before = saved(listing(), {**odds("apex", Owls=3, Foxes=3), "commission": 0.1})
    for name in ("Owls", "Foxes"):
        run("ledger", "add", before, "--bet", name, "--book", "apex", "--stake", 10)
    entries = answer("ledger", saved(listing(result(Owls="won", Foxes="lost", Hares="lost"))))
    assert sum(entry["profit"] for entry in entries) == pytest.approx(9)


RIVALS = [odds("north", 10, Owls=2.1, Foxes=3.2, Hares=4), odds("south", 10, Owls=1.8, Foxes=3.9, Hares=4.4)]


@pytest.mark.parametrize(("minute", "rows"), [(5, 1), (11, 0)])
def test_a_price_from_before_a_non_runner_is_no_leg(saved, minute, rows):
    gone = {"name": "Moles", **NON_RUNNER, "removedAt": f"2031-05-04T18:{minute:02}:00Z"}
    assert len(answer("scan", saved(listing(["Owls", "Foxes", "Hares", gone]), *RIVALS))) == rows


def test_each_way_prices_are_no_win_prices(saved):
    assert answer("scan", saved(listing(eachWay=True), *RIVALS)) == []
    assert len(board("--link", saved(listing(), RIVALS[0]), saved(listing(eachWay=True), RIVALS[1]))) == 2


def test_a_runner_that_only_a_linked_source_prices_spoils_the_cover(saved):
    longer = listing(["Owls", "Foxes", "Hares", "Wolves"], complete=False)
    second = saved(longer, odds("south", 10, Owls=1.8, Foxes=3.9, Hares=4.4, Wolves=9))
    assert answer("scan", "--link", saved(listing(), RIVALS[0]), second) == []


@pytest.mark.parametrize(("names", "rows"), [(["Owls", "Foxes", "Hares"], 1), (["Owls", "Foxes"], 0)])
def test_a_poll_gives_no_signal_when_two_are_left(saved, names, rows):
    sides = [{"bookmaker": "north", "yesOdds": 2.2}, {"bookmaker": "south", "noOdds": 2.0}]
    quotes = [{"matchID": "cup", "market": "outright", "subject": "Owls", "polled": True, **side} for side in sides]
    assert len(answer("scan", saved(listing(names, settles=START), *quotes))) == rows


@pytest.mark.parametrize(
    ("words", "terms"),
    [
        ("Owls outright winner", {"title": "River Cup top 2", "winners": 2}),
        ("Owls NBA title", {"title": "NBA Eastern Conference Champion", "league": "NBA"}),
    ],
)
def test_words_for_the_title_fit_no_lesser_market(saved, words, terms):
    feed = saved(listing(**terms), RIVALS[0])
    assert run("price", feed, "--bet", "Owls").returncode == 0
    assert run("price", feed, "--bet", words).returncode != 0


def test_a_game_may_have_keys_of_its_own_called_runners_and_odds(saved):
    game = {"matchID": 1, "teamA": "Owls", "teamB": "Foxes", "startTime": START, "odds": {"home": 2}}
    quotes = [{"bookmaker": "north", "teamAOdds": 1.9, "teamBOdds": 1.9}]
    (row,) = board(saved({**game, "quotes": quotes}, {"matchID": 1, "score": "3-2", "runners": [1, 3]}))
    assert (row["score"], len(row["quotes"])) == ("3-2", 1)


def test_the_starting_price_is_the_close_and_the_export_reads_back(saved, home, monkeypatch):
    before = saved(listing(), odds("north", Owls=2.5, Foxes=3.2, Hares=3))
    run("ledger", "add", before, "--bet", "Owls", "--book", "north", "--stake", 10)
    after = listing(result(Owls={"status": "won", "startingPrice": 2}, Foxes="lost", Hares="lost"), status="finished")
    (entry,) = answer("ledger", saved(after))
    assert (entry["closingFair"], entry["clv"]) == (0.5, 0.25)
    (home / "bets.csv").write_text(run("ledger", "--format", "csv").stdout)
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "elsewhere"))
    assert run("ledger", "import", home / "bets.csv").returncode == 0
    assert answer("ledger") == [entry]


@needs_samples
@pytest.mark.parametrize(
    ("moment", "settled", "close"), [("2023-03-09T06:40:00Z", "won", 1.86), ("2023-03-08T20:00:00Z", "open", None)]
)
def test_a_bet_from_a_race_file_is_cut_only_by_later_non_runners(moment, settled, close):
    race = SAMPLES / "betfair/horse_win_basic_1.211006011.bz2"
    run("ledger", "add", race, "--at", moment, "--bet", "Sisterhood @ 2", "--book", "betfair", "--stake", 10)
    (entry,) = answer("ledger", race)
    assert (entry["result"], entry["closingFair"] and round(1 / entry["closingFair"], 2)) == (settled, close)


@pytest.mark.parametrize(("score", "settled"), [("1-1", "won"), ("2-0", "lost")])
def test_the_score_settles_both_teams_to_score(saved, score, settled):
    run("ledger", "add", CUP, "--bet", "Owls btts", "--book", "north", "--stake", 10)
    game = {"matchID": 1, "teamA": "Owls", "teamB": "Foxes", "startTime": "2031-05-01T19:00:00Z", "sport": "soccer"}
    assert answer("ledger", saved({**game, "status": "finished", "score": score}))[0]["result"] == settled


def test_a_recording_and_a_relay_give_the_same_field(home, serve):
    feed = lines(listing(), odds("north", Owls=2.1, Foxes=3.2, Hares=4), odds("north", Owls=2.2, Hares=4))
    wanted = {"Owls": (2.2, "north"), "Foxes": (None, None), "Hares": (4, "north")}
    assert best(board("-", "--record", home / "run.jsonl", input=feed.decode())[0]) == wanted
    assert best(board(home / "run.jsonl")[0]) == wanted
    relay = serve("-")
    relay.stdin.write(feed)
    until(lambda: [best(row) for row in board(relay.url)] == [wanted])
    assert get(relay.url + "/matches")[1] == get(relay.url + "/odds")[1] == []


def test_two_sources_are_linked_runner_by_runner(saved):
    first = saved(listing(["Boston", "Denver"], league="NBA"), odds("north", Boston=2.1, Denver=1.7))
    second = saved(listing(["Nuggets", "Celtics"], league="NBA"), odds("south", Celtics=1.7, Nuggets=2.1))
    (row,) = board("--link", first, second)
    assert best(row) == {"Boston Celtics": (2.1, "north"), "Denver Nuggets": (2.1, "south")}
    other = saved(listing(["Nuggets", "Celtics"], league="NBA", title="River Cup top 2"), odds("south", Celtics=1.7))
    assert len(board("--link", first, other)) == 2


def test_a_star_on_a_field_is_kept(dashboard, saved):
    feed = saved(listing(), odds("north", Owls=2.1, Foxes=3.2, Hares=4))
    terminal = dashboard(feed)
    displays(terminal, "RUNNER", "Hares")
    terminal.press("*")
    displays(terminal, "*River Cup winner")
    until(lambda: board(feed, "--filter", "is:starred"))


@needs_samples
def test_a_race_is_a_card_with_a_chart(dashboard):
    terminal = dashboard(FEEDS / "betfair/greyhound_recorded_1.197931750.jsonl", "--at", "2022-04-19T18:25:00Z")
    displays(terminal, "Races", "Sheffield 19:26 win", "BACK", "LAY", "TRADED", "History of 6. Coolavanny Galiv")


@needs_samples
def test_the_world_cup_at_two_venues_is_one_field(saved):
    folder = SAMPLES / "same-future"
    teams = json.loads((folder / "worldcup_2026-06-20_kalshi.json").read_text())["tournament_winner"]
    markets = list(csv.DictReader((folder / "worldcup_2026-06-20_polymarket.csv").open()))
    lists = [[team["team"] for team in teams], [market["market_team"] for market in markets]]
    (row,) = board("--link", *[saved(listing(names, sport="soccer", complete=False)) for names in lists])
    assert len(row["runners"]) == max(map(len, lists)), [each["name"] for each in row["runners"] if "unmatched" in each]


@needs_samples
def test_the_stanley_cup_at_fifteen_books_has_fair_chances_and_no_arbitrage(saved):
    teams = json.loads((SAMPLES / "same-future/nhl_2026-08-20_many_books.json").read_text())["to_win"]["cup"]
    books = {book for prices in teams.values() for book in prices}
    quotes = [odds(book, **{team: f"{at[book]:+}" for team, at in teams.items() if book in at}) for book in books]
    (row,) = board(saved(listing(teams, league="NHL"), *quotes))
    assert len(row["runners"]) == 32
    assert row["arbitrage"] == []
    assert sum(runner["fair"] for runner in row["runners"]) == pytest.approx(1, abs=1e-4)
