"""What each release stored still opens, and what it printed is still printed. Later releases may only add."""

import csv
import json
import re
import shutil
from pathlib import Path

import pytest
from support import FIXTURES, board, get, run, saved, shows, until

AS_RELEASED = ("--devig", "multiplicative")
MARGINS_AFTER_FEES = {
    ("board.json", "b-2"): -0.035448,
    ("profile.json", 1): 0.034724,
    ("profile.json", "b-2"): -0.030411,
}
# An order book with a margin of 10% was half of that match's fair price.
WITHOUT_WIDE_BOOK = {
    "fair": {"teamA": 0.414572, "draw": 0.283044, "teamB": 0.302384},
    "fairBooks": 1,
    "edge": {"outcome": "teamA", "bookmaker": "smarkets", "size": -0.097891, "odds": 2.2, "fair": 0.414572, "books": 1},
}
OF_1AE5515 = pytest.mark.parametrize("release", ["1ae5515"])
OF_A6C48DB = pytest.mark.parametrize("release", ["a6c48db"])
EVERY = pytest.mark.parametrize("release", sorted(folder.name for folder in (FIXTURES / "released").iterdir()))


@pytest.fixture(autouse=True)
def released(home, release):
    shutil.copytree(FIXTURES / "released" / release, home, dirs_exist_ok=True)


def install(kind, name):
    """Puts a stored file where oddstop looks for it."""
    folder = Path(kind, "oddstop")
    folder.mkdir(parents=True, exist_ok=True)
    return Path(shutil.copy(name, folder))


def printed(name):
    return Path("printed", name).read_text()


def output(*args):
    result = run(*args)
    assert result.returncode == 0, result.stderr
    return result.stdout


def cut_to(new, old):
    """The new JSON without the keys that the old one lacks."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: cut_to(new[key], old[key]) for key in old if key in new}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(cut_to, new, old))
    return new


def table(text, width=None):
    """The rows of a CSV by their headings, without the columns beyond `width`."""
    header, *rows = (row[:width] for row in csv.reader(text.splitlines()))
    return [list(zip(header, row, strict=True)) for row in rows]


def ledger():
    return json.loads(output("ledger", "--format", "json"))


@OF_1AE5515
@pytest.mark.parametrize(
    "arguments, name",
    [
        (("board.jsonl", *AS_RELEASED), "board.json"),
        (("recording.jsonl", "--link=false", *AS_RELEASED), "recording.json"),
        (("--config", "config.json", "--profile", "us"), "profile.json"),
    ],
)
def test_json_has_every_released_field_and_figure(arguments, name):
    expected, rows = json.loads(printed(name)), board(*arguments)
    # The released margins leave out the fees of the best prices.
    for row in expected:
        row["margin"] = MARGINS_AFTER_FEES.get((name, row["matchID"]), row["margin"])
    assert cut_to(rows, expected) == expected


@OF_1AE5515
def test_csv_starts_with_the_released_columns():
    expected = table(printed("board.csv").replace("-0.040497", "-0.035448"))
    assert table(output("print", "board.jsonl", "--format", "csv", *AS_RELEASED), len(expected[0])) == expected


@OF_A6C48DB
@pytest.mark.parametrize(
    "arguments, name",
    [
        (("a.jsonl",), "a.json"),
        (("--link", "a.jsonl", "b.jsonl"), "linked.json"),
        (("--link", "recording.jsonl"), "recording.json"),
    ],
)
def test_print_has_every_field_and_figure(arguments, name):
    expected = json.loads(printed(name))
    for row in expected:
        row |= WITHOUT_WIDE_BOOK if row["teamA"] == "Sparta Věž" else {}
    assert cut_to(board(*arguments), expected) == expected


@OF_A6C48DB
def test_print_starts_with_the_released_columns():
    expected = table(printed("a.csv").replace("0.417846,0.281122,0.301032", "0.414572,0.283044,0.302384"))
    assert table(output("print", "a.jsonl", "--format", "csv"), len(expected[0])) == expected


@OF_A6C48DB
def test_scan_by_the_profile_has_every_field_and_figure():
    expected = json.loads(printed("scan.json"))
    rows = json.loads(output("scan", "--config", "config.json", "--profile", "both", "--format", "json"))
    # `return` is that of the stakes beside it, and the released figure is `exactReturn`.
    expected[0] |= {"exactReturn": expected[0]["return"], "return": expected[0]["worst"]}
    assert cut_to(rows, expected) == expected


@OF_A6C48DB
def test_the_config_sets_the_odds_format():
    assert "+112" in output("print", "a.jsonl", "--config", "config.json")


@OF_A6C48DB
def test_the_ledger_has_every_field_and_figure():
    install("data", "ledger.sqlite")
    expected = json.loads(printed("ledger.json"))
    assert cut_to(ledger(), expected) == expected


@OF_A6C48DB
def test_the_ledger_starts_with_the_released_columns():
    install("data", "ledger.sqlite")
    expected = table(printed("ledger.csv"))
    assert table(output("ledger", "--format", "csv"), len(expected[0])) == expected


@OF_A6C48DB
def test_undo_brings_back_the_removed_bet():
    install("data", "ledger.sqlite")
    before = ledger()
    output("ledger", "undo")
    *others, seventh = ledger()
    assert others == before
    expected = {"id": 7, "teamA": "Cedar Bison", "outcome": "teamA", "odds": 1.5, "stake": 99, "result": "open"}
    assert cut_to(seventh, expected) == expected


@OF_A6C48DB
def test_the_ledger_takes_a_new_bet_and_keeps_the_old():
    install("data", "ledger.sqlite")
    before = ledger()
    bet = ("--outcome", "Hares", "--book", "north", "--price", 2.6, "--stake", 5)
    output("ledger", "add", "a.jsonl", "--filter", "Hares", *bet)
    *others, new = ledger()
    assert (others, new["id"], new["stake"]) == (before, 8, 5)


@OF_A6C48DB
def test_the_star_and_the_alert_are_there():
    install("state", "state.json")
    assert [row["teamA"] for row in board("a.jsonl", "--filter", "is:starred")] == ["Alder Owls"]
    with open("a.jsonl", "a") as feed:
        print(json.dumps({"matchID": 1, "bookmaker": "north", "teamAOdds": 2.5, "teamBOdds": 1.55}), file=feed)
    alert = json.loads(output("watch", "a.jsonl"))
    assert (alert["alert"], alert["matchID"], alert["outcome"], alert["target"]) == ("target", 1, "teamA", 2.5)


@OF_A6C48DB
def test_my_books_and_the_split_are_there(dashboard):
    assert len(board("--link", "a.jsonl", "b.jsonl")) == 3
    install("state", "choices.json")
    teams = {row["teamA"] for row in board("--link", "a.jsonl", "b.jsonl")}
    assert teams == {"Alder Owls", "Sparta Věž", "Cedar Bison", "Bison"}
    shows(dashboard("a.jsonl", "b.jsonl"), "oddstop", "· north")


@OF_A6C48DB
def test_the_recording_replays_with_its_links(dashboard):
    terminal = dashboard("recording.jsonl")
    shows(terminal, "All 3")
    shows(terminal, "Alder Owls", "2.12", "2.02")


@EVERY
def test_every_released_command_and_flag_is_still_there():
    def terms(text):
        return set(re.findall(r"^  (--[a-z-]+|oddstop [a-z]+|[a-z-]+:LEAGUE)", text, re.M))

    assert len(terms(printed("help.txt"))) > 50
    assert terms(printed("help.txt")) <= terms(output("--help"))


@EVERY
def test_every_released_flag_still_takes_its_kind_of_value():
    values = {"N": "1", "SECONDS": "1", "PERCENT": "1", "SHARE": "1", "MB": "1", "URL": "http://localhost:1"}
    values |= {"BOOK=PERCENT": "north=2", "TIME": "2031-03-01T14:00Z", "FILE": "config.json", "PRICE": "2.5"}
    values |= {"[NAME=]URL": "espn=http://localhost:1", "[NAME=]SECONDS": "espn=1", "TARGET": "desktop"}
    choices = {"odds": "percent", "sort": "move", "market": "total", "devig": "odds-ratio", "format": "csv"}
    choices |= {"date-order": "mdy", "scenario": "flaky", "kind": "lay,hold", "venues": "espn", "columns": "home=casa"}
    choices |= {"profile": next(iter(json.loads(Path("config.json").read_text())["profiles"]))}
    flags = re.findall(r"^  --([a-z-]+)(?: ([][A-Z=]+))?", printed("help.txt"), re.M)
    arguments = []
    for name, kind in flags:
        arguments += [f"--{name}", choices.get(name) or values.get(kind, "north")] if kind else [f"--{name}"]
    assert len(flags) > 40
    assert output(*arguments)


@OF_1AE5515
def test_a_released_recording_replays(dashboard):
    shows(dashboard("recording.jsonl"), "Coral Sharks")


@EVERY
def test_the_recording_takes_another_run(home):
    before = (home / "recording.jsonl").read_text()
    live = board("--matches", 3, "--record", "recording.jsonl")
    assert (home / "recording.jsonl").read_text().startswith(before)
    assert board("recording.jsonl") == live


@OF_1AE5515
def test_stars_and_alerts_are_there_after_the_next_save(dashboard, home):
    state = install("state", "state.json")
    terminal = dashboard("board.jsonl")
    shows(terminal, "Starred 2")
    shows(terminal, "!*", "Harbour City")
    terminal.press("*")
    shows(terminal, "Starred 1")
    terminal.press("*")
    shows(terminal, "Starred 2")
    assert saved("SELECT match_id FROM stars") == [("b-2",), ("1",)]
    teams = {row["matchID"]: (row["teamA"], row["teamB"]) for row in board("board.jsonl")}
    assert saved("SELECT * FROM alerts") == [
        ("board.jsonl", "1", *teams[1], "moneyline", 0, "teamA", 2.5, 0, 0, None, None, None, 0),
        ("board.jsonl", "b-2", *teams["b-2"], "spread", -2.5, "teamA", 1.7, 1, 0, None, None, None, 0),
    ]
    assert state.read_bytes() == (home / "state.json").read_bytes()


@OF_1AE5515
def test_the_routes_give_the_released_fields(serve):
    relay = serve("board.jsonl")
    until(lambda: get(relay.url + "/odds")[0] == 200)
    expected = json.loads(printed("board.json"))
    matches = [{key: row[key] for key in ("matchID", "teamA", "teamB", "startTime", "status")} for row in expected]
    quotes = [{"matchID": row["matchID"]} | quote for row in expected for quote in row["quotes"]]
    assert cut_to(get(relay.url + "/matches")[1], matches) == matches
    assert cut_to(get(relay.url + "/odds")[1], quotes) == quotes
