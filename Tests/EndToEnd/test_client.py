import asyncio
import base64
import json
import os
import random
import shutil
import ssl
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest
from aiohttp import web
from support import IS_SANITIZED, LOOP, board, get, match, run, shows, until, wait


@pytest.fixture
def tls():
    subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", "key", "-out", "ca", *subject]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("ca", "key")
    return context


@pytest.fixture
def proxied(feed, tls, stack):
    """A secure feed, and a proxy that leads only to it. `tunnels` holds the head of each request to the proxy."""
    server, tunnels = feed(tls=tls), []

    async def copy(reader, writer):
        while data := await reader.read(65536):
            writer.write(data)
        writer.close()

    async def tunnel(reader, writer):
        tunnels.append(await reader.readuntil(b"\r\n\r\n"))
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", server.port)
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer), return_exceptions=True)

    proxy = wait(asyncio.start_server(tunnel, "127.0.0.1", 0))
    stack.callback(LOOP.call_soon_threadsafe, proxy.close)
    return SimpleNamespace(server=server, tunnels=tunnels, proxy=f"127.0.0.1:{proxy.sockets[0].getsockname()[1]}")


def test_prices_come_over_https_and_wss_with_a_token(dashboard, feed, tls):
    server = feed(tls=tls, token="sesame")
    terminal = dashboard(server.url, "--ca-file", "ca", env={"ODDSTOP_TOKEN": "sesame"})
    shows(terminal, "● live")
    wait(server.move(1, 3.75))
    shows(terminal, "Home1.", "3.75")


def test_a_certificate_is_checked_for_requests_and_sockets(dashboard, feed, tls):
    secure = feed(tls=tls)
    result = run("print", secure.url)
    assert result.returncode == 1
    assert "certificate" in result.stderr
    assert "--ca-file" in result.stderr
    shows(dashboard(feed().url, "--stream-url", f"wss://localhost:{secure.port}/stream"), "no socket: TLS failed")
    wrong_name = f"wss://127.0.0.1:{secure.port}/stream"
    shows(dashboard(feed().url, "--stream-url", wrong_name, "--ca-file", "ca"), "no socket: TLS failed")
    assert not secure.requests


def test_a_socket_trusts_no_certificate_that_lies_near_the_working_folder(dashboard, feed, tls, home, monkeypatch):
    """Left to itself, libwebsockets looks in ../share."""
    for name in ("share", "work"):
        (home / name).mkdir()
    shutil.copy("ca", "share/ca.pem")
    subprocess.run(["openssl", "rehash", "share"], check=True)
    monkeypatch.chdir("work")
    secure = feed(tls=tls)
    terminal = dashboard(feed().url, "--stream-url", f"wss://localhost:{secure.port}/stream")
    until(lambda: secure.requests or "TLS failed" in "".join(terminal.screen().rows()))
    assert not secure.requests


def test_the_proxy_variables_hold_for_requests_and_sockets(dashboard, proxied):
    env = {"https_proxy": f"http://{proxied.proxy}"}
    shows(dashboard(proxied.server.url, "--ca-file", "ca", env=env | {"no_proxy": "localhost"}), "● live")
    assert not proxied.tunnels
    shows(dashboard(proxied.server.url, "--ca-file", "ca", env=env), "● live")
    # The second request may find the first one's connection free.
    assert len(proxied.tunnels) in (2, 3)


def test_a_proxys_password_is_unescaped_for_requests_and_sockets(dashboard, proxied):
    env = {"https_proxy": f"http://m%65:p%40ss%3A%2F@{proxied.proxy}"}
    shows(dashboard(proxied.server.url, "--ca-file", "ca", env=env), "● live")
    assert len(proxied.tunnels) >= 2
    assert all(base64.b64encode(b"me:p@ss:/") in head for head in proxied.tunnels)


def test_an_address_range_in_no_proxy_holds_for_requests_and_sockets(dashboard, feed, proxied):
    env = {"http_proxy": f"http://{proxied.proxy}", "no_proxy": "::1, 127.0.0.0/9"}
    terminal = dashboard(f"http://127.0.0.1:{feed().port}", env=env)
    until(lambda: proxied.tunnels or "● live" in "".join(terminal.screen().rows()))
    assert not proxied.tunnels


@pytest.mark.parametrize(
    ("start_of_url", "reason"),
    [("socks5://", "only an HTTP proxy"), (f"http://me:{'x' * 200}@", "too long")],
    ids=["socks", "long password"],
)
def test_a_socket_never_goes_round_a_proxy_that_it_cannot_use(dashboard, feed, proxied, start_of_url, reason):
    stream = f"wss://localhost:{proxied.server.port}/stream"
    env = {"https_proxy": start_of_url + proxied.proxy}
    shows(dashboard(feed().url, "--stream-url", stream, "--ca-file", "ca", env=env), "no socket", reason)
    assert not proxied.server.requests


def test_a_refused_token_is_final_and_no_secret_is_shown_or_stored(feed, home):
    server = feed(token="sesame")
    url = server.url + "?key=hidden"
    refused = run("print", url, env=os.environ | {"ODDSTOP_TOKEN": "hidden"})
    assert refused.returncode == 1
    assert "the token was refused" in refused.stderr
    assert "hidden" not in refused.stderr
    assert len(server.requests) == 1
    (home / "token").write_text("sesame\n")
    assert len(board(url, "--token-file", "token", "--record", "tape")) == 2
    files = [path.read_text() for path in [home / "tape", *home.glob("cache/oddstop/*")]]
    assert sum("Home1." in text for text in files) == 2
    stored = "".join(files)
    assert "hidden" not in stored
    assert "sesame" not in stored


def test_credentials_in_the_url_go_with_the_socket_too(feed):
    server = feed()
    board(server.url.replace("//", "//me:p%40ss@"))
    assert [request.headers["Authorization"] for request in server.requests] == ["Basic bWU6cEBzcw=="] * 3


def test_without_a_socket_it_polls(dashboard, feed):
    server = feed(has_socket=False)
    terminal = dashboard(server.url)
    shows(terminal, "no socket: HTTP 404", "polling")
    wait(server.move(2, 4.25))
    shows(terminal, "Home2.", "4.25")


def test_a_quote_for_an_unknown_match_fetches_it(dashboard, feed):
    server = feed()
    terminal = dashboard(server.url)
    shows(terminal, "● live")
    server.matches[3] = match(3)
    wait(server.move(3, 6.5))
    shows(terminal, "Home3.", "6.50")


def test_print_retries_a_passing_fault_and_never_prints_the_cache(feed):
    server = feed()
    server.answers = [web.Response(status=503), web.Response(text="<html>")]
    assert board(server.url)[0]["teamAOdds"] == 2.5
    wait(server.stop())
    result = run("print", server.url)
    assert (result.returncode, result.stdout) == (1, "")
    assert "connection refused" in result.stderr
    wait(server.start())


def test_a_restart_paints_the_cache_and_one_failing_source_leaves_the_rest(dashboard, feed):
    failing, healthy = feed(), feed()
    board(failing.url)
    wait(failing.stop())
    wait(healthy.move(1, 2.75))
    terminal = dashboard(failing.url, healthy.url, "--link=false")
    shows(terminal, "reconnecting", "cached")
    shows(terminal, "Home1.", "2.50", "cached")
    shows(terminal, "Home1.", "2.75", "%")
    wait(failing.start())
    terminal.press("r")
    shows(terminal, "● live")


def test_a_message_over_the_limit_is_refused(start, feed):
    server = feed()
    watch = start("watch", server.url)
    until(lambda: "live" in watch.log())
    wait(server.send(" " * (17 << 20)))
    assert "over the limit of 16 MB" in json.loads(watch.stdout.readline())["text"]


async def inflict(fault, server, price):
    sockets = list(server.sockets)
    if fault in ("stall", "half-open"):
        server.sockets.update(dict.fromkeys(sockets, "deaf" if fault == "stall" else "dead"))
    elif fault == "garbage":
        server.odds[2]["teamAOdds"] = price
        await server.send('{"matchID":2,"teamAO')
    elif fault == "restart":
        await server.stop()
    else:
        server.answers = [web.Response(status=502)] if fault == "5xx" else []
        if fault == "slow snapshot":
            server.gate.clear()
        asked = len(server.requests)
        for socket in sockets:
            socket.abort()
        while fault == "slow snapshot" and not any(request.path == "/odds" for request in server.requests[asked:]):
            await asyncio.sleep(0.02)
    await server.move(1, price)
    server.gate.set()
    if fault == "restart":
        await server.start()


def test_after_each_of_200_seeded_faults_the_board_equals_the_servers(feed, serve):
    """Forty sources suffer side by side, since a silent fault takes ten seconds to find."""
    servers, rng = [feed() for _ in range(40)], random.Random(1)
    relay = serve(*[server.url for server in servers], "--no-cache", "--link=false")

    def is_equal():
        status, quotes = get(relay.url + "/odds")
        held = {q["matchID"]: q["teamAOdds"] for q in quotes if not q.get("offline")} if status == 200 else {}
        truth = {f"{n + 1}:{id}": q["teamAOdds"] for n, server in enumerate(servers) for id, q in server.odds.items()}
        return held == truth and all(list(server.sockets.values()) == ["well"] for server in servers)

    def resident_kilobytes():
        return int(Path(f"/proc/{relay.pid}/statm").read_text().split()[1]) * 4

    until(is_equal)
    descriptors, memory = len(os.listdir(f"/proc/{relay.pid}/fd")), []

    async def inflict_all(round):
        faults = ["drop", "stall", "half-open", "5xx", "garbage", "slow snapshot", "restart"]
        await asyncio.gather(*[inflict(rng.choice(faults), server, 3 + round) for server in servers])

    for round in range(5):
        wait(inflict_all(round))
        until(is_equal, seconds=120)
        memory.append(resident_kilobytes())
    # A source keeps one connection for its requests or two, as they happened to overlap.
    until(lambda: len(os.listdir(f"/proc/{relay.pid}/fd")) <= descriptors + len(servers))
    # A sanitizer holds on to freed memory.
    assert IS_SANITIZED or memory[-1] - memory[1] < 4096
