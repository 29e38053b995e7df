"""`oddstop service`. No unit is installed: systemd only reads it, and the test runs its command."""

import json
import os
import re
import shutil
import subprocess

import pytest
from support import BINARY, lines, match, run, until
from test_notify import ALERT, TOPIC, Phone

SECRET = "hunter2-sesame"
AWKWARD = "printf %s \"$HOME ${PATH} \\n %h\" 'é' ; \n\t\x1b $$ \\"


def unit(*args, **options):
    result = run("service", *args, **options)
    assert result.returncode == 0, result.stderr
    return result


def values(text, key):
    return re.findall(f"^{key}=(.*)$", text, re.M)


def words(value):
    """By systemd.syntax(7): quotation marks, then escapes, then specifiers."""
    assert "%" not in value.replace("%%", "")
    found = [quoted or plain for quoted, plain in re.findall(r'"((?:[^"\\]|\\.)*)"|(\S+)', value)]
    return [word.encode().decode("unicode_escape").encode("latin-1").decode().replace("%%", "%") for word in found]


def command(text):
    [value] = values(text, "ExecStart")
    assert "$" not in value.replace("$$", "")
    return [word.replace("$$", "$") for word in words(value)]


def variables(text):
    return dict(word.split("=", 1) for value in values(text, "Environment") for word in words(value))


def test_the_units_command_sends_alerts_with_the_shells_folders_and_config(feed, stack, home, monkeypatch):
    server, phone = feed(token=SECRET), stack.enter_context(Phone())
    monkeypatch.setenv("ODDSTOP_TOKEN", SECRET)
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    (home / "my config.json").write_text(json.dumps({"odds": "american"}))
    text = unit(server.url, *ALERT, "--config", "my config.json", "--notify", phone.url + TOPIC).stdout
    assert (server.requests, phone.requests, os.listdir(home)) == ([], [], ["my config.json"])
    assert command(text)[:3] == [os.path.realpath(BINARY), "watch", server.url]
    assert values(text, "EnvironmentFile") == [f"-{home}/config/oddstop/service.env"]
    assert (values(text, "Restart"), values(text, "RestartPreventExitStatus")) == (["on-failure"], ["2"])
    for name in ("TZ", *(f"XDG_{kind}_HOME" for kind in ("CACHE", "CONFIG", "DATA", "STATE"))):
        assert variables(text)[name] == os.environ[name]
    secrets = {"ODDSTOP_TOKEN": SECRET, "ODDSTOP_NOTIFY": phone.url + TOPIC}
    assert re.findall(r"^#   (\w+)=", text, re.M) == list(secrets)
    [folder] = values(text, "WorkingDirectory")
    child = stack.enter_context(subprocess.Popen(command(text), cwd=folder, env=variables(text) | secrets))
    stack.callback(child.kill)
    assert "+150" in until(lambda: phone.lines)[0]


@pytest.mark.parametrize("word", [AWKWARD, ";", "$HOME", "a\nExecStartPost=/bin/false"])
def test_outside_text_stays_text(word):
    assert command(unit("demo", "--on-alert", word).stdout)[1:] == ["watch", "demo", f"--on-alert={word}"]


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="there is no systemd")
def test_systemd_reads_the_unit_as_it_was_meant(home, monkeypatch):
    folder = home / '100% "odd" $HOME\'s [1]'
    folder.mkdir()
    monkeypatch.setenv("XDG_DATA_HOME", str(folder))
    (home / "oddstop.service").write_text(unit("demo", "--on-alert", AWKWARD, cwd=folder).stdout)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(home))
    verify = ["systemd-analyze", "--user", "verify", "./oddstop.service"]
    result = subprocess.run(verify, capture_output=True, text=True, timeout=60)
    assert (result.returncode, "oddstop.service" in result.stdout + result.stderr) == (0, False), result.stderr
    monkeypatch.setenv("SYSTEMD_LOG_LEVEL", "debug")
    dump = subprocess.run(verify, capture_output=True, text=True, timeout=60).stdout
    assert f"WorkingDirectory: {folder}\n" in dump
    assert f"Environment: XDG_DATA_HOME={folder}\n" in dump
    assert dump.count("Command Line:") == 1


@pytest.mark.parametrize("name", ["ODDS_API_KEY", "ODDSTOP_TOKEN", "ODDSTOP_NOTIFY", "https_proxy", "ALL_PROXY"])
def test_a_secret_variable_is_named_and_never_shown(name, monkeypatch):
    monkeypatch.setenv(name, f"http://me:{SECRET}@localhost:1")
    monkeypatch.setenv("http_proxy", "http://localhost:2")
    result = unit("demo")
    assert SECRET not in result.stdout + result.stderr
    assert f"put {name} in " in result.stderr
    assert variables(result.stdout)["http_proxy"] == "http://localhost:2"


@pytest.mark.parametrize(
    "key, args",
    [
        ("sources", [f"http://me:{SECRET}@localhost:1"]),
        ("sources", [f"http://localhost:1/?token={SECRET}"]),
        ("base-url", ["demo", "--base-url", f"espn=http://{SECRET}@localhost:1"]),
        ("stream-url", ["demo", f"--stream-url=ws://localhost:1/?k={SECRET}"]),
        ("on-alert", ["demo", "--on-alert", f"curl -d @- localhost:1/{SECRET}"]),
        ("on-alert", ["demo", "--on-alert", f"API_TOKEN={SECRET} ./send"]),
    ],
)
def test_a_word_that_may_hold_a_secret_is_refused_with_a_fix_that_works(key, args, home):
    result = run("service", *args)
    assert (result.returncode, result.stdout, SECRET in result.stderr) == (2, "", False)
    assert f'"{key}" in the config' in result.stderr
    (home / "c.json").write_text(json.dumps({"sources": "demo", key: args[-1].removeprefix("--stream-url=")}))
    assert SECRET not in unit("--config", "c.json").stdout


def test_a_known_key_is_found_wherever_it_is_typed(monkeypatch):
    monkeypatch.setenv("ODDS_API_KEY", SECRET)
    assert run("service", "demo", "--on-alert", f"./send {SECRET}").returncode == 2
    assert run("service", f"http://localhost:1/{SECRET}").returncode == 2


def test_the_desktop_is_no_secret(monkeypatch):
    monkeypatch.setenv("ODDSTOP_NOTIFY", "desktop")
    result = unit("demo")
    assert ("--notify=desktop" in command(result.stdout), result.stderr) == (True, "")


@pytest.mark.parametrize(
    "args, reason",
    [
        ([], "needs a source"),
        (["-"], "no standard input"),
        (["demo", "--for", "60"], "leave out --for"),
        (["day.jsonl"], "would end at once"),
        (["demo", "--alrt", "arb>1"], "did you mean --alert"),
        (["demo", "--at", "2030-01-01T00:00:00Z"], "--at is for files"),
        (["nosuch:thing"], "unknown provider"),
    ],
)
def test_what_makes_no_service_is_refused(args, reason, home):
    (home / "day.jsonl").write_bytes(lines(match(1)))
    result = run("service", *args)
    assert (result.returncode, result.stdout) == (2, "")
    assert reason in result.stderr


def test_a_folder_that_no_unit_can_name_is_refused(home):
    folder = home / "a\nExecStartPre=false"
    folder.mkdir()
    result = run("service", "demo", cwd=folder)
    assert (result.returncode, result.stdout) == (2, "")
