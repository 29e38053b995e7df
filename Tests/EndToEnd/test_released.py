"""What commit 1ae5515 stored still opens, and what it printed is still printed. Later releases may only add."""

import csv
import json
import re
import shutil

import pytest
from support import FIXTURES, board, get, run, shows, until

AS_RELEASED = ("--devig", "multiplicative")


@pytest.fixture(autouse=True)
def released(home):
    shutil.copytree(FIXTURES / "released", home, dirs_exist_ok=True)


def printed(name):
    return (FIXTURES / "released/printed" / name).read_text()


def cut_to(new, old):
    """The new JSON without the keys that the old one lacks."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: cut_to(new[key], old[key]) for key in old if key in new}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(cut_to, new, old))
    return new


@pytest.mark.parametrize(
    "arguments, name",
    [
        (("board.jsonl", *AS_RELEASED), "board.json"),
        (("recording.jsonl", *AS_RELEASED), "recording.json"),
        (("--config", "config.json", "--profile", "us"), "profile.json"),
    ],
)
def test_json_has_every_released_field_and_figure(arguments, name):
    expected = json.loads(printed(name))
    assert cut_to(board(*arguments), expected) == expected


def test_csv_starts_with_the_released_columns():
    expected = list(csv.reader(printed("board.csv").splitlines()))
    rows = csv.reader(run("print", "board.jsonl", "--format", "csv", *AS_RELEASED).stdout.splitlines())
    assert [row[: len(expected[0])] for row in rows] == expected


def test_every_released_command_and_flag_is_still_there():
    def terms(text):
        return set(re.findall(r"^  (--[a-z-]+|oddstop [a-z]+|[a-z]+:LEAGUE)", text, re.M))

    assert len(terms(printed("help.txt"))) > 50
    assert terms(printed("help.txt")) <= terms(run("--help").stdout)


def test_every_released_flag_still_takes_its_kind_of_value():
    values = {"N": "1", "SECONDS": "1", "PERCENT": "1", "SHARE": "1", "MB": "1", "URL": "http://localhost:1"}
    values |= {"BOOK=PERCENT": "north=2", "TIME": "2031-03-01T14:00Z", "FILE": "board.jsonl"}
    choices = {"odds": "percent", "sort": "move", "market": "total", "devig": "odds-ratio", "format": "csv"}
    choices |= {"date-order": "mdy", "scenario": "flaky"}
    arguments = []
    for name, kind in re.findall(r"^  --([a-z-]+)(?: ([A-Z=]+))?", printed("help.txt"), re.M):
        arguments += [f"--{name}", choices.get(name) or values.get(kind, "north")] if kind else [f"--{name}"]
    assert run(*arguments).returncode == 0


def test_the_recording_replays_and_takes_another_run(dashboard, home):
    terminal = dashboard("recording.jsonl")
    shows(terminal, "Coral Sharks")
    before = (home / "recording.jsonl").read_text()
    live = board("--matches", 3, "--record", "recording.jsonl")
    assert (home / "recording.jsonl").read_text().startswith(before)
    assert board("recording.jsonl") == live


def test_stars_and_alerts_are_there_after_the_next_save(dashboard, home):
    state = home / "state/oddstop/state.json"
    state.parent.mkdir(parents=True)
    shutil.copy("state.json", state)
    terminal = dashboard("board.jsonl")
    shows(terminal, "Starred 2")
    shows(terminal, "!*", "Harbour City")
    terminal.press("*")
    shows(terminal, "Starred 1")
    terminal.press("*")
    shows(terminal, "Starred 2")
    old, new = json.loads((home / "state.json").read_text()), json.loads(state.read_text())
    assert new["alerts"] == old["alerts"]
    assert new["stars"] == old["stars"][::-1]


def test_the_routes_give_the_released_fields(serve):
    relay = serve("board.jsonl")
    until(lambda: get(relay.url + "/odds")[0] == 200)
    expected = json.loads(printed("board.json"))
    matches = [{key: row[key] for key in ("matchID", "teamA", "teamB", "startTime", "status")} for row in expected]
    quotes = [{"matchID": row["matchID"]} | quote for row in expected for quote in row["quotes"]]
    assert cut_to(get(relay.url + "/matches")[1], matches) == matches
    assert cut_to(get(relay.url + "/odds")[1], quotes) == quotes
