"""`--notify`, against servers on loopback and a stand-in for notify-send."""

import json
import sys
import time

import pytest
from aiohttp import web
from support import Site, lines, match, quote, run, shows, until, wait

TOPIC = "/secret-topic"
ALERT = ("--alert", "home>2")


class Phone(Site):
    def __init__(self, status=200, headers=None):
        super().__init__()
        self.status, self.headers, self.lines, self.tries = status, headers, [], []

    async def handle(self, request):
        status, line = self.status, await request.text()
        if status == 200:
            self.lines.append(line)
        self.tries.append(time.monotonic())
        return web.Response(status=status, headers=self.headers, text=request.path)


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


def test_a_long_alert_is_never_cut_even_where_it_sums_up_others(stack):
    phone = stack.enter_context(Phone())
    result = watch(42, "--notify", phone.url + TOPIC, teamA="Owls" * 90, teamB="Foxes" * 70)
    texts = tuple(json.loads(line)["text"] for line in result.stdout.splitlines())
    assert min(map(len, texts)) > 1000
    assert all(line.startswith(texts) for line in phone.lines)
    assert "more alerts)" in phone.lines[-1]


@pytest.mark.parametrize("status, headers, seconds", [(503, {}, 1), (429, {"Retry-After": "3"}, 3)])
def test_a_line_that_fails_is_tried_again_and_no_sooner_than_it_is_told(stack, start, status, headers, seconds):
    phone = stack.enter_context(Phone(status, headers))
    child = start("watch", "-", *ALERT, "--notify", phone.url + TOPIC)
    child.stdin.write(games(1))
    until(lambda: phone.tries)
    phone.status = 200
    assert until(lambda: phone.lines) == [json.loads(child.stdout.readline())["text"]]
    assert phone.tries[-1] - phone.tries[-2] >= seconds
    assert f"the server answered {status}" in child.log()


def test_after_no_connection_only_the_bets_that_remain_are_sent_at_their_new_prices(stack, start):
    phone = stack.enter_context(Phone())
    wait(phone.stop())
    child = start("watch", "-", *ALERT, "--notify", phone.url + TOPIC)
    child.stdin.write(games(2))
    until(lambda: "could not send" in child.log())
    child.stdin.write(lines(quote(0, 1.9), quote(1, 2.25), match(2), quote(2, 2.5)))
    assert [json.loads(child.stdout.readline())["matchID"] for _ in range(3)] == [0, 1, 2]
    wait(phone.start())
    until(lambda: len(phone.lines) == 2)
    assert [line.split(": ")[1].split()[:2] for line in phone.lines] == [["Home1.", "2.25"], ["Home2.", "2.50"]]


def test_a_refusal_is_not_tried_again_and_an_exit_counts_what_was_not_sent(stack):
    refusing, busy = stack.enter_context(Phone(403)), stack.enter_context(Phone(429, {"Retry-After": "600"}))
    watch(1, "--notify", refusing.url + TOPIC)
    assert "ends with 3 alerts not sent" in watch(3, "--notify", busy.url + TOPIC).stderr
    assert (len(refusing.tries), len(busy.tries)) == (1, 1)


def test_restarts_draw_on_one_daily_budget_which_says_when_it_holds_lines_back(stack, home):
    phone = stack.enter_context(Phone())
    while "holding alerts back for its daily budget" not in watch(5, "--notify", phone.url + TOPIC).stderr:
        assert len(phone.lines) <= 60
    assert len(phone.lines) == 60
    assert ["(daily budget: no more for" in line for line in phone.lines] == [False] * 59 + [True]
    assert all(TOPIC.encode() not in path.read_bytes() for path in (home / "state/oddstop").iterdir())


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
