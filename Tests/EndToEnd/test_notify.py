"""`--notify`, against servers on loopback and a stand-in for notify-send."""

import json
import sys

import pytest
from aiohttp import web
from support import Site, lines, match, quote, run, shows, until

TOPIC = "/secret-topic"
ALERT = ("--alert", "home>2")


class Phone(Site):
    def __init__(self, status=200, headers=None):
        super().__init__()
        self.status, self.headers, self.lines = status, headers, []

    async def handle(self, request):
        self.lines.append(await request.text())
        return web.Response(status=self.status, headers=self.headers, text=request.path)


def games(count, **names):
    return lines(*({**match(n), **names} for n in range(count)), *(quote(n, 2.5) for n in range(count)))


def watch(count, *args, **names):
    result = run("watch", "-", *ALERT, *args, input=games(count, **names).decode())
    assert result.returncode == 0, result.stderr
    return result


def test_a_storm_is_a_few_lines_that_account_for_every_alert(stack):
    phone = stack.enter_context(Phone())
    result = watch(42, "--notify", phone.url + TOPIC)
    assert phone.lines[0] == json.loads(result.stdout.splitlines()[0])["text"]
    summed = sum(int(line.split("(and ")[1].split()[0]) for line in phone.lines if "(and " in line)
    assert len(phone.lines) <= 6
    assert len(phone.lines) + summed == 42
    assert {(sent.method, sent.path, sent.content_type) for sent in phone.requests} == {("POST", TOPIC, "text/plain")}


def test_the_target_may_come_from_the_config_or_else_the_environment(stack, home, monkeypatch):
    phone = stack.enter_context(Phone())
    (home / "config.json").write_text(json.dumps({"notify": phone.url + "/config"}))
    watch(1, "--config", "config.json")
    monkeypatch.setenv("ODDSTOP_NOTIFY", phone.url + "/variable")
    watch(1, "--config", "config.json")
    watch(1, "--notify", phone.url + "/flag")
    run("print", "-", *ALERT, input=games(1).decode())
    assert [sent.path for sent in phone.requests] == ["/config", "/variable", "/flag"]


def test_a_redirect_is_not_followed_and_the_url_is_never_shown(stack, home):
    other = stack.enter_context(Phone())
    phone = stack.enter_context(Phone(307, {"Location": other.url + TOPIC}))
    result = watch(3, "--notify", phone.url + TOPIC, "--record", "day.jsonl")
    assert result.stderr.count("the server answered 307") == 1
    assert other.requests == []
    assert TOPIC not in result.stdout + result.stderr + (home / "day.jsonl").read_text()


@pytest.mark.parametrize("target", ["ftp://localhost" + TOPIC, "localhost" + TOPIC, "http://[" + TOPIC])
def test_a_bad_target_is_refused_without_repeating_it(target, monkeypatch):
    by_flag = run("watch", "--notify", target)
    monkeypatch.setenv("ODDSTOP_NOTIFY", target)
    for result in (by_flag, run("watch")):
        assert result.returncode == 2
        assert "must be desktop, or a URL" in result.stderr
        assert TOPIC not in result.stderr


def test_the_desktop_gets_the_text_as_one_escaped_argument(home, monkeypatch):
    monkeypatch.setenv("PATH", str(home))
    assert "needs notify-send" in watch(1, "--notify", "desktop").stderr
    program = home / "notify-send"
    program.write_text(f"#!{sys.executable}\nimport json, sys\njson.dump(sys.argv[1:], open('sent', 'w'))\n")
    program.chmod(0o755)
    watch(1, "--notify", "desktop", teamA=r"-u <b>A&B</b> \074 $HOME")
    *options, body = json.loads((home / "sent").read_text())
    assert options == ["--app-name=oddstop", "--", "oddstop"]
    assert body.startswith(r"-u &lt;b&gt;A&amp;B&lt;/b&gt; \\074 $HOME v Away")


def test_the_dashboard_and_serve_notify_and_say_when_prices_are_not_real(stack, home, dashboard, serve):
    phone = stack.enter_context(Phone())
    (home / "games.jsonl").write_bytes(games(1))
    shows(dashboard("games.jsonl", *ALERT, "--notify", phone.url + TOPIC), "Home0")
    assert until(lambda: phone.lines)[0].startswith("[not live] Home0")
    serve("demo", *ALERT, "--notify", phone.url + TOPIC)
    assert until(lambda: phone.lines[1:])[0].startswith("[simulated] ")
