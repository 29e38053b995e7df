"""A folder opens as its files, and saved polls are read in order of time however many there are."""

import gzip
import json
import os
import shutil
import subprocess

import pytest
from ledgers import bets
from support import BINARY, FIXTURES, IS_SANITIZED, ROOT, board, match, quote, run, shows

POLLS = ROOT.parent / "shared/samples/polls"


def poll(number, games=1, is_future=False):
    """Each is a minute after the one before, and has longer odds on the home side."""
    outcomes = [{"name": "Owls", "price": 2 + number / 1000}, {"name": "Foxes", "price": 1.7}]
    books = [
        {
            "key": f"book{book}",
            "last_update": 1_700_000_000 + 60 * number,
            "markets": [{"key": "outrights" if is_future else "h2h", "outcomes": outcomes}],
        }
        for book in range(10)
    ]
    game = {"sport_key": "rugby", "home_team": "Owls", "away_team": "Foxes", "bookmakers": books}
    if is_future:
        game |= {"sport_key": "rugby_winner", "sport_title": "Cup Winner", "home_team": None, "away_team": None}
    return json.dumps([game | {"id": f"g{n}", "commence_time": 1_800_000_000 + 86400 * n} for n in range(games)])


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


@pytest.fixture
def polls(home):
    """Their names are not in order of time."""
    return [write(home / f"polls/{name}.json", poll(number)) for name, number in (("a", 2), ("b/c", 3), ("d", 1))]


@pytest.mark.parametrize("command", ["print", "score", "history", "watch --alert odds>2"])
def test_a_folder_gives_what_its_files_do(polls, command):
    named, opened = run(*command.split(), *polls), run(*command.split(), "polls")
    assert (named.returncode, bool(named.stdout)) == (0, True)
    assert (opened.returncode, opened.stdout, opened.stderr) == (0, named.stdout, named.stderr)


def test_the_dashboard_opens_a_folder_and_says_what_it_passed_over(home, polls, dashboard):
    write(home / "polls/e.json", poll(500))
    write(home / "polls/README", "Saved hourly.\n")
    terminal = dashboard("polls/")
    shows(terminal, "Owls", "2.50")
    shows(terminal, "passed over 1 file")


def test_files_are_read_by_name_with_a_subfolder_in_its_place(home):
    write(home / "day/1.jsonl", json.dumps(match(1)))
    write(home / "day/2/late.jsonl", json.dumps(quote(1, 2.2)))
    write(home / "day/3.jsonl", json.dumps(quote(1, 2.3)))
    assert board("day")[0]["teamAOdds"] == 2.3


def test_what_holds_no_odds_is_passed_over_in_one_line(home, polls):
    write(home / "polls/README.md", "[![badge](b.svg)](b)\n# Polls\n\nSaved hourly.\n")
    write(home / "polls/SOURCES.tsv", "file\trepo\tnotes\na.json\tsome/where\t1 of 1 games\n")
    write(home / "polls/empty.json", "\n")
    (home / "polls/picture.png").write_bytes(bytes(range(256)) * 40)
    (home / "polls/Thumbs.db").write_bytes(b"\xd0\xcf\x11\xe0" * 4)
    write(home / "polls/.hidden.json", poll(8))
    write(home / "polls/.git/later.json", poll(9))
    os.mkfifo(home / "polls/pipe")
    result = run("print", "polls")
    assert (result.returncode, result.stdout) == (0, run("print", *polls).stdout)
    assert (
        result.stderr == "oddstop: polls: passed over 4 files with no odds (README.md, SOURCES.tsv, empty.json, ...)\n"
    )


def test_a_damaged_file_fails_as_it_does_when_named(home, polls):
    (home / "polls/e.json.gz").write_bytes(gzip.compress(poll(4).encode())[:60])
    result = run("print", "polls")
    assert result.returncode == 1
    assert "e.json.gz: the archive is damaged" in result.stderr


def test_a_poll_that_was_cut_short_fails_as_it_does_when_named(home, polls):
    write(home / "polls/e.json", poll(4)[:300])
    result = run("print", "polls")
    assert (result.returncode, "e.json: line 1: not valid JSON: it stops short" in result.stderr) == (1, True)


def test_a_log_of_bets_beside_odds_is_no_offer(home):
    write(home / "mix/odds.csv", "date,home,away,bookmaker,1,2\n2030-05-04,Owls,Foxes,pinnacle,1.9,1.95\n")
    bet = "2030-05-04,Owls v Foxes,Owls,bet365,2.12,50"
    write(home / "mix/mine.csv", f"date,event,selection,bookmaker,odds,stake\n{bet}\n")
    assert board("mix") == board("mix/odds.csv")
    shutil.copytree(FIXTURES / "bets", home / "mix/exports")
    assert board("mix") == board("mix/odds.csv")


def test_a_sheet_that_gives_no_prices_is_named_beside_one_that_does(home):
    write(home / "two/1.csv", "date,home,away,1,2\n2030-05-04,Owls,Foxes,2.1,1.8\n")
    write(home / "two/2.csv", "date,home,away,1,2\nsab 4 maio,Bats,Cats,2.1,1.8\n")
    assert '2.csv: no prices could be read. line 2: the date "sab 4 maio"' in run("print", "two").stderr


def test_links_are_followed_once_each(home, polls):
    (home / "polls/NOTES").symlink_to(write(home / "polls/README", "Saved hourly.\n"))
    (home / "polls/b/up").symlink_to("..")
    (home / "polls/knot").symlink_to("knot")
    (home / "polls/latest.json").symlink_to("d.json")
    (home / "polls/more").symlink_to(write(home / "elsewhere/e.json", poll(4)).parent)
    assert "passed over 1 file" in run("print", "polls").stderr
    assert board("polls")[0]["teamAOdds"] == 2.004


@pytest.mark.parametrize(("name", "words"), [(".keep", "has no files"), ("README", "has no file of odds")])
def test_a_folder_with_nothing_to_read_is_an_error(home, name, words):
    write(home / "folder" / name, "Nothing yet.\n")
    result = run("print", "folder")
    assert result.returncode == 1
    assert f"the folder folder {words}" in result.stderr


def test_a_folder_with_the_name_of_a_league_says_which_it_is(home, feed):
    write(home / "nfl/a.json", poll(1))
    url = feed().url
    result = run("print", "nfl", "--base-url", url, "--stream-url", url.replace("http", "ws"))
    assert result.returncode == 0
    assert "nfl is read as the folder" in result.stderr


def test_a_file_of_the_folder_is_not_recorded_to(polls):
    before = polls[0].read_text()
    assert "cannot be read and recorded to at once" in run("watch", "polls", "--record", polls[0]).stderr
    assert polls[0].read_text() == before


@pytest.mark.parametrize(
    ("lag", "flags", "doubt"), [(290, [], None), (310, [], "frozen"), (310, ["--stale-after", "900"], None)]
)
def test_a_price_that_is_far_behind_its_poll_gives_no_signal(home, lag, flags, doubt):
    (game,) = json.loads(poll(0))
    behind = game["bookmakers"][0]
    behind["last_update"] -= lag
    behind["markets"][0]["outcomes"] = [{"name": "Owls", "price": 2.6}, {"name": "Foxes", "price": 1.5}]
    (row,) = board(write(home / "poll.json", json.dumps([game])), *flags)
    assert (row["quotes"][0].get("notFirm"), bool(row["arbitrage"])) == (doubt, not doubt)


def test_later_alternates_freeze_no_main_line(home):
    (game,) = json.loads(poll(0))

    def save(name, key, line):
        sides = [{"name": "Over", "price": 1.9, "point": line}, {"name": "Under", "price": 1.9, "point": line}]
        for book in game["bookmakers"]:
            book["markets"] = [{"key": key, "outcomes": sides}]
            book["last_update"] += 360
        return write(home / name, json.dumps([game]))

    (row,) = board(save("main.json", "totals", 44.5), save("more.json", "alternate_totals", 47.5), "--market", "total")
    assert {quote.get("notFirm") for quote in row["quotes"]} == {None}


def test_a_folder_of_bets_is_imported(home, monkeypatch):
    write(home / "exports/README", "From the apps.\n")
    paths = [shutil.copy(FIXTURES / "bets" / name, home / "exports") for name in ("log.csv", "pikkit.csv")]
    result = run("ledger", "import", "exports")
    assert result.returncode == 0
    assert "passed over 1 file with no bets (README)" in result.stderr
    opened = bets()
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "other"))
    run("ledger", "import", *paths)
    assert len(opened) == len(bets()) > 0


def test_polls_that_are_too_many_for_memory_come_back_in_order(home):
    numbers = [number * 37 % 200 for number in range(200)]
    write(home / "joined.json", "\n".join(poll(number, games=10) for number in numbers))
    changes = json.loads(run("history", "joined.json", "--format", "json", "--filter", "id:g3 book:book0").stdout)
    assert [change["teamAOdds"] for change in changes] == [round(2 + number / 1000, 3) for number in range(200)]


@pytest.mark.skipif(IS_SANITIZED, reason="a sanitizer holds on to freed memory")
@pytest.mark.parametrize("is_future", [False, True])
def test_memory_is_level_however_many_polls_there_are(home, is_future):
    def peak_megabytes(count):
        for number in range(count):
            write(home / f"{count}/{number}.json", poll(number, 30, is_future))
        # It prints more than a pipe holds, and so is still there to be measured.
        with subprocess.Popen(
            [BINARY, "print", str(count), "--format", "json"], stdout=subprocess.PIPE, pipesize=4096
        ) as child:
            child.stdout.peek(1)
            with open(f"/proc/{child.pid}/status") as status:
                return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024

    assert peak_megabytes(1000) < 1.5 * peak_megabytes(100)


@pytest.mark.skipif(not POLLS.is_dir(), reason="there are no saved polls in ../shared/samples")
def test_real_polls_open_as_a_folder():
    assert board(POLLS / "wnba") == board(*sorted((POLLS / "wnba").iterdir(), reverse=True))
