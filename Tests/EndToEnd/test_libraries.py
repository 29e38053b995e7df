"""The libraries that are loaded on first use."""

import gzip
import re
import subprocess
from pathlib import Path

import pytest
from support import BINARY, ROOT, board, lines, match, quote, run, shows, until

LIBRARIES = ["libarchive", "libcurl", "libsqlite3", "libwebsockets"]
BET = ["ledger", "add", "day.jsonl", "--outcome", "Away", "--book", "apex", "--price", "2", "--stake", "10"]


def output(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, check=True, **options).stdout


def linker_file(library):
    return Path(output("cc", f"-print-file-name={library}.so").strip()).resolve()


def soname(library):
    return re.search(r"SONAME +(\S+)", output("objdump", "-p", linker_file(library)))[1]


def package_of(library):
    return output("dpkg-query", "--search", f"*/{linker_file(library).name}").split(":")[0]


def loaded(pid):
    return [library for library in LIBRARIES if f"/{library}.so" in Path(f"/proc/{pid}/maps").read_text()]


@pytest.fixture(autouse=True)
def day(home):
    (home / "day.jsonl").write_bytes(lines(match(1), quote(1, 2.5)))
    (home / "day.gz").write_bytes(gzip.compress(lines(match(1), quote(1, 2.5))))


@pytest.fixture
def hide(home, monkeypatch):
    """Puts a file that cannot be loaded ahead of a library."""

    def hide(*libraries):
        for library in libraries:
            (home / soname(library)).touch()
        monkeypatch.setenv("LD_LIBRARY_PATH", str(home))

    return hide


def test_the_demo_and_a_pipe_load_none(dashboard):
    demo, pipe = dashboard(), dashboard("-", piped=True)
    pipe.feed(lines(match(1), quote(1, 2.5)))
    shows(demo, "All 100", "live")
    shows(pipe, "Home1.", "2.50")
    assert loaded(demo.child.pid) == loaded(pipe.child.pid) == []


def test_a_star_loads_sqlite_alone_and_without_it_lasts_for_the_run(hide, dashboard):
    terminal = dashboard("day.jsonl")
    shows(terminal, "Home1.")
    terminal.press("*")
    shows(terminal, "Starred 1")
    assert loaded(terminal.child.pid) == ["libsqlite3"]
    hide("libsqlite3")
    terminal = dashboard("day.jsonl")
    shows(terminal, "Home1.")
    terminal.press("*")
    shows(terminal, "not saved", "libsqlite3")
    shows(terminal, "Starred 1")


def test_a_ledger_that_appears_loads_sqlite_alone(dashboard):
    terminal = dashboard("day.jsonl")
    shows(terminal, "Home1.")
    assert run(*BET).returncode == 0
    assert until(lambda: loaded(terminal.child.pid)) == ["libsqlite3"]


@pytest.mark.parametrize(
    ("library", "args", "purpose", "status"),
    [
        ("libarchive", ["print", "day.gz"], "compressed files", 1),
        ("libcurl", ["print", "http://127.0.0.1:{port}"], "HTTP", 1),
        ("libcurl", ["print", "espn:nba", "--base-url", "http://127.0.0.1:{port}"], "HTTP", 2),
        ("libcurl", ["watch", "day.jsonl", "--notify", "http://127.0.0.1:{port}"], "HTTP", 2),
        ("libcurl", ["serve", "--port", "0"], "HTTP", 1),
        ("libsqlite3", BET, "the ledger", 1),
        ("libwebsockets", ["serve", "--port", "0"], "oddstop serve", 1),
    ],
)
def test_a_missing_one_is_named_with_its_use_and_its_package(hide, feed, library, args, purpose, status):
    port, names = feed().port, output("dpkg-query", "-Wf", "${Package} ${Provides}", package_of(library))
    hide(library)
    result = run(*(arg.format(port=port) for arg in args))
    assert result.returncode == status
    said = re.search(f"{library} is needed for (.*); install the Debian package (\\S+)", result.stderr)
    assert said, result.stderr
    assert purpose in said[1]
    assert said[2] in re.split("[ ,]", names)


def test_what_needs_none_works_without_them(hide, dashboard):
    assert run(*BET).returncode == 0
    hide(*LIBRARIES)
    assert len(board("day.jsonl")) == 1
    assert len(board("demo")) == 100
    shows(dashboard("day.jsonl"), "Home1.", "2.50")


def test_a_server_is_polled_without_libwebsockets(hide, feed, start):
    origin = feed()
    hide("libwebsockets")
    assert len(board(origin.url)) == 2
    watcher = start("watch", origin.url)
    until(lambda: "libwebsockets is needed" in watcher.log())


def test_the_package_depends_on_them(home):
    root = home / "package/root/usr"
    for folder in ("bin", "share/zsh/site-functions", "share/man/man1"):
        (root / folder).mkdir(parents=True)
    (root / "share/man/man1/oddstop.1").touch()
    output("install", "-s", BINARY, root / "bin/oddstop")
    output(ROOT / ".scripts/package", home / "package")
    [package] = (home / "package").glob("*.deb")
    depends = [entry.split()[0] for entry in output("dpkg-deb", "--field", package, "Depends").split(",")]
    assert {package_of(library) for library in LIBRARIES} | {"tzdata"} <= set(depends)
