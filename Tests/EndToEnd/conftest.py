import os
import subprocess
from collections import Counter
from contextlib import ExitStack

import pytest
from support import BINARY, Feed, until
from terminal import Terminal


def pytest_terminal_summary(terminalreporter):
    """A line for each reason to skip, where -rs would have one for each test."""
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", []))
    for reason, count in reasons.items():
        terminalreporter.write_line(f"{count} skipped: {reason.removeprefix('Skipped: ')}")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has folders of its own, and none of the user's secrets or proxies."""
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name in (
            "KALSHI_KEY_FILE",
            "KALSHI_KEY_ID",
            "ODDS_API_KEY",
            "ODDSTOP_TOKEN",
            "ODDSTOP_NOTIFY",
            "NO_COLOR",
            "TMUX",
        ):
            monkeypatch.delenv(name)
    for kind in ("CACHE", "CONFIG", "DATA", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path / kind.lower()))
    monkeypatch.setenv("TZ", "UTC")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def dashboard(stack):
    return lambda *args, **options: stack.enter_context(Terminal([BINARY, *map(str, args)], **options))


@pytest.fixture
def feed(stack):
    return lambda **options: stack.enter_context(Feed(**options))


@pytest.fixture
def start(stack, home):
    """Starts oddstop with a pipe for input. `log()` gives its standard error so far."""

    def start(*args):
        log = home / f"log{len(list(home.glob('log*')))}"
        with log.open("wb") as errors:
            command = [BINARY, *map(str, args)]
            child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors, bufsize=0)
        stack.enter_context(child)
        stack.callback(child.kill)
        child.log = log.read_text
        return child

    return start


@pytest.fixture
def serve(start):
    def serve(*args):
        child = start("serve", "--port", 0, *args)
        until(lambda: "\n" in child.log())
        child.url = child.log().splitlines()[0].split()[-1]
        return child

    return serve
