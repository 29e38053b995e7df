import bz2
import gzip
import json
import os
import random
import re
import subprocess
import tarfile
import zipfile
from datetime import datetime
from pathlib import Path

import betfair_peer
import pytest
from support import FEEDS, FIXTURES, board, get, lines, match, needs_feeds, quote, run, shows, until

BETFAIR = FIXTURES / "formats/betfair.jsonl"
COUNTER = """
#include <stdio.h>
static _Atomic long count;
void *__libc_malloc(size_t);
void *malloc(size_t size) { return count++, __libc_malloc(size); }
__attribute__((destructor)) static void report(void) { fprintf(stderr, "%ld", (long)count); }
"""


def test_archives_give_the_same_board(home):
    text = BETFAIR.read_bytes()
    (home / "a").write_bytes(gzip.compress(text))
    (home / "b").write_bytes(bz2.compress(text))
    with zipfile.ZipFile("c", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("README", "Not odds.")
        archive.writestr("1.1", text)
    with tarfile.open("d", "w") as archive:
        archive.add("b", "PRO/2030/May/4/1/1.1.bz2")
    assert [board(name) for name in "abcd"] == [board(BETFAIR)] * 4
    (home / "torn").write_bytes(gzip.compress(text)[:-40])
    assert "the archive is damaged" in run("torn").stderr


def test_an_archive_that_expands_too_far_is_refused(home):
    (home / "bomb").write_bytes(gzip.compress(lines(match(1))) + gzip.compress(b" " * (1 << 20)) * 4000)
    result = run("bomb")
    assert result.returncode == 1
    assert "expands to over 200 times" in result.stderr


def test_one_record_that_expands_too_far_is_refused_before_its_end(home):
    # Were it read that far, the torn end would be the complaint.
    (home / "record").write_bytes(gzip.compress(b'{"matches":[' + b"0," * (20 << 20))[:-40])
    result = run("record")
    assert result.returncode == 1
    assert "one record expands to over 50 times" in result.stderr


@pytest.mark.parametrize("seconds", [99_999_999_999_999, -99_999_999_999_999])
def test_a_file_opens_whenever_it_claims_to_have_been_written(seconds):
    with open(os.memfd_create("feed"), "w+b", buffering=0) as file:
        file.write(lines(match(1), quote(1, 2.5)))
        file.seek(0)
        os.utime(file.fileno(), (seconds, seconds))
        assert board("-", stdin=file)[0]["teamAOdds"] == 2.5


def test_a_catalogue_beside_a_market_names_its_runners(home):
    (home / "1.1").write_text(re.sub(r',"name":"[^"]*"', "", BETFAIR.read_text()))
    runners = [{"selectionId": 9, "runnerName": "Oakhollow"}, {"selectionId": 8, "runnerName": "Fernley"}]
    (home / "1.1.json").write_text(json.dumps({"marketId": "1.1", "runners": runners}))
    assert board("1.1")[0]["teamA"] == "Oakhollow"


def test_a_betfair_pipe_says_when_its_stream_has_failed(start):
    watch = start("watch", "-")
    watch.stdin.write(BETFAIR.read_bytes() + lines({"op": "status", "statusCode": "FAILURE", "errorCode": "TIMEOUT"}))
    until(lambda: "Betfair's stream has failed (TIMEOUT)" in watch.log())


def test_several_betfair_files_play_as_one_in_order_of_time(home, dashboard):
    later = (
        BETFAIR.read_text().replace('"1.1"', '"1.3"').replace("Northgate", "Fernley").replace("15600000", "15630000")
    )
    (home / "later").write_text(later)
    terminal = dashboard("later", BETFAIR, "--at", "2030-05-04T09:00:00Z")
    shows(terminal, "All 1 ")
    shows(terminal, "Fernley")
    terminal.press("l")
    shows(terminal, "Northgate", "closed")


@pytest.mark.parametrize("zone, start", [("America/New_York", "09 Mar 30 10:00"), ("Asia/Kolkata", "09 Mar 30 20:30")])
def test_times_are_shown_in_the_users_zone_on_both_sides_of_a_change(zone, start):
    records = [match(day) | {"startTime": f"2030-03-{day:02}T15:00Z"} for day in (9, 10)]
    table = run("print", "-", input=lines(*records).decode(), env=os.environ | {"TZ": zone}).stdout
    assert start in table
    assert ("10 Mar 30 11:00" in table) == (zone == "America/New_York")


@pytest.mark.parametrize(
    "arguments, status, words",
    [
        (["--fromat", "json"], 2, "did you mean --format?"),
        (["prnt"], 2, "did you mean print?"),
        (["espm:nba"], 2, "did you mean espn?"),
        (["missing.json"], 1, "missing.json: no such file"),
        (["--scenario", "failing"], 1, "HTTP 503"),
        ([FIXTURES / "cases/README.md"], 1, "its format is unknown"),
        ([FIXTURES / "cases/bad-lines.jsonl"], 0, "line 8: not valid JSON"),
    ],
)
def test_exit_status_and_message(arguments, status, words):
    result = run(*arguments)
    assert result.returncode == status
    assert words in result.stderr


@pytest.mark.parametrize(("name", "books"), [(int, 7), ("game-{:032x}".format, 30)], ids=["numbers", "real shape"])
def test_an_update_is_priced_only_when_somebody_asks(home, name, books):
    (home / "count.c").write_text(COUNTER)
    subprocess.run(["cc", "-shared", "-fPIC", "count.c", "-o", "count.so"], check=True)

    def allocations(count, *flags):
        rng = random.Random(1)
        matches = [match(number) | {"matchID": name(number)} for number in range(100)]
        updates = [
            {"matchID": name(rng.randrange(100)), "bookmaker": f"a bookmaker by the name of {rng.randrange(books)}"}
            | {"teamAOdds": rng.randint(180, 199) / 100, "teamBOdds": 1.9, "time": "2020-01-01T00:00:00Z"}
            for _ in range(count)
        ]
        (home / "feed").write_bytes(lines(*matches, *updates))
        result = run("watch", "feed", *flags, env=os.environ | {"LD_PRELOAD": "./count.so"})
        return int(result.stderr.split()[-1])

    def each(*flags):
        return (allocations(60_000, *flags) - allocations(30_000, *flags)) / 30_000

    assert each() < 12
    assert each("--alert", "edge>50") < 100


def test_a_recording_prints_as_the_live_board_did():
    live = run("print", "--format", "json", "--rate", "2000", "--for", "1", "--record", "tape")
    assert json.loads(Path("tape").read_text().splitlines()[0])["version"] == 2
    assert live.stdout == run("print", "--format", "json", "tape").stdout
    past = FIXTURES / "formats/recording.jsonl", "--at"
    assert [board(*past, f"2030-05-04T09:00:{second}Z")[0]["teamAOdds"] for second in (19, 20, 45)] == [
        1.95,
        2.05,
        None,
    ]


def test_a_recording_survives_a_kill_and_is_served_as_a_feed(start, serve, home):
    watch = start("watch", "-", "--record", "tape")
    watch.stdin.write(lines(match(1), quote(1, 2.5)))
    until(lambda: (home / "tape").exists() and "2.5" in (home / "tape").read_text())
    assert "another oddstop is recording" in run("watch", "--record", "tape").stderr
    watch.kill()
    relay = serve("tape")
    until(lambda: "teamAOdds': 2.5" in str(get(relay.url + "/odds")[1]))


def test_recordings_are_not_mixed_and_a_lost_reader_stops_only_the_recording(start):
    assert "cannot share a board" in run(*[FIXTURES / "formats/recording.jsonl"] * 2).stderr
    os.mkfifo("tape")
    watch = start("watch", "--record", "tape")
    with open("tape", "rb") as tape:
        assert b"recording" in tape.readline()
    until(lambda: "has stopped: broken pipe" in watch.log() and "demo: live" in watch.log())
    watch.terminate()
    assert watch.wait(30) == 1


def test_watch_fails_when_a_full_disk_cut_its_recording():
    result = run("watch", FIXTURES / "formats/native.jsonl", "--record", "/dev/full")
    assert result.returncode == 1
    assert "the recording is incomplete: no space left" in result.stderr


def test_quotes_with_no_times_alert_only_as_they_stand_at_the_end_of_the_files(home):
    path = FIXTURES / "faults/untimed.jsonl"
    records = [json.loads(line) for line in path.read_text().splitlines()]
    for name, part in {"first": records[:4], "rest": records[4:], "arrays": [[record] for record in records]}.items():
        (home / name).write_bytes(lines(*part))
    rows = [f"2030-05-04 19:00,A,B,{row['bookmaker']},{row['teamAOdds']},{row['teamBOdds']}\n" for row in records[1:]]
    (home / "sheet").write_text("".join(["date,home,away,book,1,2\n", *rows]))
    (home / "other").write_bytes(lines(match(2)))
    (home / "marked").write_bytes(lines(*records[:4], {"oddstop": "commit"}, records[4]))

    def alerts(*args, **options):
        result = run("watch", "--alert", "is:arb", *args, **options)
        assert result.returncode == 0, result.stderr
        return len(result.stdout.splitlines())

    for files in [(path, "--record", "tape"), ["tape"], ["first", "rest"], ["arrays"], ["sheet"]]:
        assert alerts(*files) == 0, files
    assert alerts("--link", path, "other") == alerts(path, "-", input=json.dumps(match(2))) == 0
    assert alerts("first") == alerts("marked") == alerts("-", input=path.read_text()) == 1


def test_books_that_lack_the_draw_of_a_file_with_no_times_make_no_arbitrage(home):
    whole = quote(1, 1.1, bookmaker="north", drawOdds=10, teamBOdds=25)
    partial = [quote(1, 1.1, bookmaker=book, teamBOdds=25) for book in ("south", "east")]
    (home / "feed").write_bytes(lines(match(1), whole, *partial))
    (row,) = board("feed")
    assert (row["drawOdds"], row["arbitrage"]) == (10, [])


def test_a_reported_result_is_not_shown_early():
    path = FIXTURES / "faults/hockey-after.jsonl"
    (early,), (late,) = (board(path, "--at", f"2030-05-04T{time}:00Z") for time in ("18:55", "22:00"))
    assert (early["status"], early.get("score")) == ("scheduled", None)
    assert (len(early["quotes"]), len(early["otherQuotes"])) == (2, 3)
    assert (late["status"], late["score"]) == ("finished", "3-2")


def stamp(clock):
    return {"time": f"2030-05-04T{clock}:00Z"}


GAME = match(1) | {"startTime": "2030-05-04T19:00:00Z"}
PRICED = quote(1, 2.5, **stamp("18:00"))
FINAL = {"matchID": 1, "status": "finished", "score": "3-2"}


@pytest.mark.parametrize(
    ("records", "expected"),
    [
        ([GAME, PRICED, {"matchID": 1, "status": "live", **stamp("19:01")}, FINAL | stamp("21:00")], ["live"]),
        ([GAME, PRICED, FINAL | stamp("19:20")], ["finished"]),
        ([GAME, PRICED, GAME | FINAL | stamp("21:00")], ["scheduled"]),
        ([GAME, PRICED, quote(1, 3, **stamp("20:00")), {"matchID": 1, "status": "live"}, quote(1, 4)], ["scheduled"]),
        ([GAME, PRICED, {"matchID": 1, "removed": True, **stamp("21:00")}], ["scheduled"]),
        ([GAME | FINAL, PRICED], ["scheduled"]),
        ([GAME, PRICED, FINAL], ["scheduled"]),
        ([GAME, PRICED, match(2) | stamp("20:00"), match(3)], ["scheduled"]),
        ([match(2) | stamp("20:00"), GAME, PRICED], ["scheduled"]),
    ],
)
def test_at_shows_nothing_that_came_later(home, records, expected):
    (home / "feed").write_bytes(lines(*records))
    rows = board("feed", "--at", "2030-05-04T19:30:00Z")
    assert [row["status"] for row in rows] == expected
    assert [offer["teamAOdds"] for offer in rows[0]["quotes"]] == [2.5]


def test_at_keeps_back_a_sheets_later_results(home):
    rows = [f"2020-05-0{day} 19:00,A,B,{score},2.5,3.3,2.8\n" for day, score in enumerate(["1,0", "0,0", "2,2"], 1)]
    (home / "odds.csv").write_text("".join(["date,home,away,home_score,away_score,1,X,2\n", *rows]))
    assert [row.get("score") for row in board("odds.csv", "--at", "2020-05-02T18:00:00Z")] == ["1-0", None, None]


def test_an_alert_from_a_file_with_no_times_has_none():
    [alert] = run("watch", FIXTURES / "cases/true-arbitrage.jsonl", "--alert", "is:arb").stdout.splitlines()
    assert "time" not in json.loads(alert)


@pytest.mark.parametrize("arguments", [("-", "--for", 30), ("tape", "demo", "--matches", 0)], ids=["pipe", "beside"])
def test_the_sources_of_a_recording_stay_apart_on_a_live_board(arguments, home):
    records = [{"oddstop": "recording", "version": 1, "sources": [{"name": "a"}, {"name": "b"}]}]
    for source, prices in enumerate([{"teamAOdds": 3, "teamBOdds": 1.4}, {"teamAOdds": 1.4, "teamBOdds": 3}]):
        snapshot = [{"oddstop": "begin", "group": "snapshot"}, match(1) | prices | {"bookmaker": f"b{source}"}]
        own = [*snapshot, {"oddstop": "commit"}, {"oddstop": "health", "state": "live"}]
        records += [record | {"source": source} for record in own]
    tape = lines(*[record | {"received": "2030-01-01T00:00:00Z"} for record in records])
    (home / "tape").write_bytes(tape)
    rows = board(*arguments, input=tape.decode())
    assert [(row["teamAOdds"], row["arbitrage"]) for row in rows] == [(3, []), (1.4, [])]


def test_a_full_disk_stops_the_recording_and_not_the_dashboard(dashboard):
    terminal = dashboard("--record", "/dev/full")
    shows(terminal, "the recording to /dev/full has stopped: no space left")
    shows(terminal, "▲")


READABLE = ["betfair", "espn", "football-data", "native", "polymarket", "seasons", "the-odds-api"]
READABLE += ["gemini", "kalshi", "matchbook", "polymarket-us", "sheets"]


@needs_feeds
@pytest.mark.parametrize(
    "path", sorted(set(FEEDS.rglob("*.*")) - set(FEEDS.rglob("SOURCES.tsv"))), ids=lambda path: path.name
)
def test_every_recorded_file_gives_a_board_or_says_why_not(path):
    result = run("print", "--format", "json", path)
    if path.parent.name not in READABLE:
        # Formats that oddstop does not read must still end in order, and say something.
        assert result.returncode in (0, 1)
        assert result.stdout or result.stderr
    elif result.returncode == 0:
        assert json.loads(result.stdout)
        assert len(re.findall(r"line \d+:", result.stderr)) <= 1
    else:
        assert result.returncode == 1
        assert " holds " in result.stderr or "Start from --columns" in result.stderr


@needs_feeds
@pytest.mark.parametrize(
    "pattern", ["basketball_pro*", "basketball_rec*", "football_live*", "football_sub*", "tennis_*sub*"]
)
def test_best_backs_equal_betfairlightweights_at_every_message(pattern, home):
    [path] = (FEEDS / "betfair").glob(pattern)
    text = bz2.decompress(path.read_bytes()) if path.suffix == ".bz2" else lines(json.loads(path.read_text()))
    (home / "plain").write_bytes(text)
    assert run("watch", "plain", "--record", "tape").returncode == 0
    ours = [record for line in open("tape") if "teamAOdds" in (record := json.loads(line)) and "market" not in record][
        ::-1
    ]
    # Messages with one publish time cannot be told apart by it, so the last of them counts.
    theirs = {}
    for books in betfair_peer.books(home / "plain"):
        for book in books:
            definition = book["marketDefinition"] or {}
            if definition.get("marketType") == "MATCH_ODDS" and book["status"] == "OPEN":
                backs = {runner["selectionId"]: runner["ex"]["availableToBack"][:1] for runner in book["runners"]}
                order = sorted(definition["runners"], key=lambda runner: runner["sortPriority"])
                if " @ " in definition.get("eventName", ""):
                    order.reverse()
                theirs[book["publishTime"], book["marketId"]] = [
                    (backs[r["id"]] or [{}])[0].get("price") for r in order
                ]
    held = {}
    for (time, market), prices in sorted(theirs.items()):
        while ours and round(datetime.fromisoformat(ours[-1]["received"]).timestamp() * 1000) <= time:
            held[ours[-1]["matchID"]] = ours[-1]
            ours.pop()
        assert [held.get(market, {}).get(key) for key in ("teamAOdds", "teamBOdds", "drawOdds")][
            : len(prices)
        ] == prices
    assert len(theirs) > 100
