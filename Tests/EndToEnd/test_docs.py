"""Runs the manual's shell blocks as they are printed, and the installed program away from the checkout."""

import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
from pathlib import Path

import pytest
from support import BINARY, FIXTURES, ROOT, run, shows, until
from terminal import Terminal

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
GUIDES = sorted((ROOT / "docs/guides").glob("*.md"))
MOST_WORDS = 22_000
LEAGUES = "nba|nfl|mlb|nhl|wnba|ncaa.|mls|epl|laliga|bundesliga|seriea|ligue1|u[ce]l|atp|wta|tennis"
LEAGUES += "|golf|worldcup|masters|pga|usopen|open"
NEEDS_PROVIDER = rf"--check|--profile|(oddsapi|espn|polymarket|kalshi|-us|gemini|matchbook):|(?<!:)\b({LEAGUES})\b"


def blocks(language):
    found = [
        (page, block) for page in PAGES for block in re.findall(f"```{language}\n(.*?)```", page.read_text(), re.S)
    ]
    return [pytest.param(block, id=f"{page.stem}-{number}") for number, (page, block) in enumerate(found)]


def anchors(page):
    titles = re.findall("^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.fixture
def port(home, monkeypatch):
    """A free port, in a folder with the files that the manual names and with oddstop on the PATH."""
    monkeypatch.setenv("PATH", f"{Path(BINARY).parent}:{os.environ['PATH']}")
    names = {"1.234567.bz2": "betfair.jsonl", "E0.csv": "football-data.csv", "odds.csv": "sheet.csv"}
    for name, fixture in (names | {"feed.jsonl": "native.jsonl", "day.jsonl": "recording.jsonl"}).items():
        shutil.copy(FIXTURES / "formats" / fixture, home / name)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return str(probe.getsockname()[1])


@pytest.mark.parametrize("block", blocks("sh"))
def test_every_command_that_needs_no_provider_works(block, port, stack):
    for line in block.replace("8765", port).splitlines():
        command = line.split("  #")[0].strip()
        if re.search(f"{NEEDS_PROVIDER}|^make |^sudo ", command):
            continue
        # Nobody need wait a real hour.
        command = re.sub(r"--for \d+", "--for 1", command)
        terminal = stack.enter_context(Terminal(["bash", "-o", "pipefail", "-c", command]))
        if "oddstop serve" in command:
            shows(terminal, "serving")
        elif re.search("oddstop (print|scan|price|history|watch|sources|--help)", command):
            assert terminal.child.wait(60) == 0, (command, terminal.screen().rows())
        else:
            until(lambda shown=terminal: any(re.search("All [1-9]", row) for row in shown.screen().rows()))
            os.killpg(terminal.child.pid, signal.SIGTERM)
            terminal.child.wait(30)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```console" in page.read_text()], ids=lambda page: page.stem
)
def test_each_example_prints_what_the_manual_shows(page, home, monkeypatch):
    """A guide's are typed into the sample's shell, as its reader is told to."""
    monkeypatch.setenv("PATH", f"{Path(BINARY).parent}:{os.environ['PATH']}")
    text = page.read_text()
    script = ""
    for name, contents in re.findall(r"`(\w+\.(?:csv|jsonl))`:\n\n```(?:text|json)\n(.*?)```", text, re.S):
        script += f"printf %s {shlex.quote(contents)} > {name}\n"
    shown = "".join(re.findall("```console\n(.*?)```", text, re.S))
    for command in re.findall(r"^\$ (.*)", shown, re.M):
        assert not re.search(NEEDS_PROVIDER, command)
        script += f"echo {shlex.quote('$ ' + command)}\n{command}\n"
    shell = ROOT / "docs/sample/shell" if page in GUIDES else "bash"
    result = subprocess.run([shell, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert [line.rstrip() for line in result.stdout.splitlines()] == shown.splitlines()
    assert page not in GUIDES or not list(home.iterdir()), "the sample's shell wrote to the user's own folders"


def test_the_config_of_the_manual_is_read(home):
    (home / "config.json").write_text(re.findall("```json\n(.*?)```", (ROOT / "docs/settings.md").read_text(), re.S)[0])
    result = run("print", ROOT / "docs/sample/board.jsonl", "--config", "config.json")
    assert result.returncode == 0, result.stderr
    assert "+144" in result.stdout


def test_the_feed_of_the_sample_is_shown_live(stack):
    command = [str(ROOT / "docs/sample/shell"), "-c", "python3 feed.py | oddstop -"]
    shows(stack.enter_context(Terminal(command, env={"TMPDIR": os.getcwd()})), "Bills", "Chiefs", "-3")


def test_the_manual_is_short_and_each_guide_has_a_picture():
    assert sum(len(page.read_text().split()) for page in PAGES) < MOST_WORDS
    for guide in GUIDES:
        assert f"](../pictures/{guide.stem}.png)" in guide.read_text()
        assert f"](docs/guides/{guide.name})" in PAGES[0].read_text()


def test_the_manual_names_only_flags_and_pages_that_exist():
    flags = set(re.findall("--[a-z-]+", run("--help").stdout)) | {"--user", "--now"}
    for page in PAGES:
        text = page.read_text()
        assert set(re.findall(r"(?<![\w-])--[a-z][a-z-]+", text)) <= flags, page
        for path, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", text):
            target = page.parent / path if path else page
            assert target.exists(), (page, path)
            assert not anchor or anchor in anchors(target), (page, path, anchor)


def test_install_runs_without_the_toolchain_and_uninstall_leaves_nothing(home):
    # The binary under test is built already.
    make = ["make", "-C", ROOT, "--old-file=.build/release/oddstop", f"DESTDIR={home}/root", "PREFIX=/opt/o"]
    subprocess.run([*make, "install"], check=True, capture_output=True)
    prefix = home / "root/opt/o"
    assert "swift" not in subprocess.run(["ldd", prefix / "bin/oddstop"], capture_output=True, text=True).stdout
    with Terminal([str(prefix / "bin/oddstop")], env={"PATH": "/usr/bin:/bin"}) as terminal:
        shows(terminal, "All 100")
    assert r"\-\-stale\-after" in (prefix / "share/man/man1/oddstop.1").read_text()
    line = "COMP_LINE='oddstop --odds am' COMP_POINT=17 _oddstop oddstop am --odds; echo $COMPREPLY"
    script = f". {prefix}/share/bash-completion/completions/oddstop; {line}"
    assert subprocess.run(["bash", "-c", script], capture_output=True, text=True).stdout == "american\n"
    subprocess.run([*make, "uninstall"], check=True, capture_output=True)
    assert not [path for path in prefix.rglob("*") if path.is_file()]
