"""The first ten minutes: setup, paths, books' names, the locale, and a view that is remembered."""

import json
import stat
import termios

import pytest
from support import FIXTURES, lines, match, quote, run, saved, shows, until
from test_oddsapi import Service

KEY = "0123456789abcdef"


def setup(*answers):
    return run("setup", input="".join(answer + "\n" for answer in answers))


def leave(terminal):
    terminal.press("q")
    assert terminal.child.wait(30) == 0


def write_config(home, **settings):
    (home / "config/oddstop").mkdir(parents=True, exist_ok=True)
    (home / "config/oddstop/config.json").write_text(json.dumps(settings))


@pytest.fixture
def games(home):
    (home / "games.jsonl").write_bytes(
        lines(
            match(1),
            quote(1, 2.5, bookmaker="draftkings"),
            quote(1, 2.6, bookmaker="bovada"),
            {"matchID": 1, "bookmaker": "bovada", "market": "total", "line": 8.5, "overOdds": 1.9, "underOdds": 1.9},
        )
    )
    return "games.jsonl"


def test_after_setup_oddstop_alone_opens_my_leagues_with_my_key(home, stack, dashboard):
    result = setup("us", "nba", "dk, fd", KEY, "NJ")
    assert result.returncode == 0, result.stderr
    assert "costs 3 credits" in " ".join(result.stdout.split())
    assert "Pinnacle" in result.stdout
    config = (home / "config/oddstop/config.json").read_text()
    assert json.loads(config)["us-state"] == "nj"
    assert KEY not in config + result.stdout
    assert stat.S_IMODE((home / "config/oddstop/odds-api.key").stat().st_mode) == 0o600
    assert saved("SELECT book FROM books") == [("draftkings",), ("fanduel",)]

    site = stack.enter_context(Service(500))
    shows(dashboard("--venues", "oddsapi", "--base-url", site.url), "MONEYLINE", "EDGE")
    query = site.requests[0].query
    assert (query["apiKey"], query["oddsFormat"]) == (KEY, "american")
    assert query["bookmakers"].split(",")[:3] == ["draftkings", "fanduel", "pinnacle"]
    assert len(query["bookmakers"].split(",")) == 10
    run("print", "--venues", "oddsapi", "--base-url", site.url, "--regions", "uk")
    assert site.requests[-1].query["regions"] == "uk"


def test_setup_asks_again_after_a_mistake_and_keeps_an_unknown_book_only_when_told_twice(home):
    result = setup("mars", "uk", "eppl", "epl", "ladbrokes, bet356", "ladbrokes, localbet", "ladbrokes, localbet", "")
    assert result.returncode == 0, result.stderr
    assert all(words in result.stdout for words in ("unknown region", "did you mean epl?", "did you mean Bet365?"))
    assert saved("SELECT book FROM books") == [("ladbrokesuk",), ("localbet",)]
    assert "key-file" not in json.loads((home / "config/oddstop/config.json").read_text())


def test_setup_never_overwrites_and_writes_nothing_if_it_is_cut_short(home):
    assert setup("us", "nba").returncode == 2
    assert not (home / "config").exists()
    (home / "config/oddstop").mkdir(parents=True)
    (home / "config/oddstop/config.json").write_text("{broken")
    result = setup("us", "nba", "", "")
    assert (result.returncode, (home / "config/oddstop/config.json").read_text()) == (1, "{broken")
    assert "never overwrites" in result.stderr


def test_a_key_is_not_shown_as_it_is_typed(dashboard):
    terminal = dashboard("setup")
    terminal.press("\n\n\n")
    shows(terminal, "Your key")
    terminal.press(KEY + "\n\n")
    assert terminal.child.wait(30) == 0
    until(lambda: b"Now run" in b"".join(data for _, data in terminal.writes))
    assert KEY.encode() not in b"".join(data for _, data in terminal.writes)


def test_ctrl_c_at_the_key_writes_nothing_and_leaves_the_echo_on(home, dashboard):
    terminal = dashboard("setup")
    terminal.press("\n\n\n")
    shows(terminal, "Your key")
    terminal.press("abc\x03")
    assert terminal.child.wait(30) == 1
    assert termios.tcgetattr(terminal.slave) == terminal.modes_at_start
    assert not (home / "config").exists()


def test_the_demo_says_how_to_get_real_odds(dashboard):
    shows(dashboard(columns=80, lines=24), "real odds: oddstop setup", "? help")


def test_a_tilde_is_the_home_folder_in_the_config_and_in_flags(home, games, monkeypatch):
    monkeypatch.setenv("HOME", str(home))
    (home / "key").write_text(KEY)
    (home / "my.json").write_text(json.dumps({"sources": ["~/games.jsonl"], "key-file": "~/key"}))
    result = run("print", "--config=~/my.json")
    assert "Home1." in result.stdout, result.stderr


def test_dk_is_draftkings_and_a_misspelt_book_is_questioned(games):
    result = run("print", games, "--only-books", "dk,fanduell")
    assert "2.50" in result.stdout
    assert "DraftKings" in result.stdout
    assert result.stderr == 'oddstop: no quote is from "fanduell"; did you mean FanDuel?\n'


@pytest.mark.parametrize(
    "locale, flags, time",
    [("en_US.UTF-8", (), " 5:47p"), ("de_DE.UTF-8", (), " 17:47"), ("en_US.UTF-8", ("--clock", 24), " 17:47")],
)
def test_times_follow_the_locale(dashboard, games, locale, flags, time):
    shows(dashboard(games, *flags, env={"LC_ALL": locale}), time, "Home1.")


def test_the_view_is_remembered_but_not_by_scripts_or_the_demo(dashboard, games):
    terminal = dashboard(games)
    shows(terminal, "Home1.")
    terminal.press("ommsv")
    shows(terminal, "TOTAL", "BEST")
    leave(terminal)
    terminal = dashboard(games)
    shows(terminal, "o8.5", "-111")
    shows(terminal, "TOTAL", "BEST")
    shows(terminal, "by margin")
    shows(dashboard(games, "--odds", "decimal", "--layout", "slate"), "Home1.", "o8.5", "2.60")
    assert "2.60" in run("print", games).stdout
    shows(dashboard(), "HOME", "AWAY", "MARGIN")


def test_a_key_outlasts_the_config_until_that_is_edited(home, dashboard, games):
    write_config(home, odds="american")
    terminal = dashboard(games)
    shows(terminal, "+160")
    terminal.press("o")
    shows(terminal, "8/5")
    leave(terminal)
    shows(dashboard(games), "8/5")
    write_config(home, odds="decimal")
    shows(dashboard(games), "2.60")


def test_a_saved_poll_opens_as_a_slate(dashboard):
    shows(dashboard(FIXTURES / "formats/oddsapi.json"), "SPREAD", "MONEYLINE")
