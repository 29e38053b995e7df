"""The exchanges' sockets as a user meets them: keys, fallbacks, scores, signals and screens."""

import asyncio
import base64
import json
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import exchanges
import pytest
import venues
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from exchanges import COMING, IN_PLAY, KEY_ID, LATER, on_loop, relayed
from support import FEEDS, board, displays, needs_feeds, run, shows, until


@pytest.fixture
def key(request, home, monkeypatch):
    venues.skip_in_kalshis_pause()
    key = exchanges.new_key(getattr(request, "param", "ed25519"))
    (home / "key.pem").write_bytes(exchanges.pem(key))
    monkeypatch.setenv("KALSHI_KEY_ID", KEY_ID)
    monkeypatch.setenv("KALSHI_KEY_FILE", "key.pem")
    return key


@pytest.fixture
def kalshi(stack, key):
    return stack.enter_context(exchanges.Kalshi(key))


@pytest.fixture
def gemini(stack):
    return stack.enter_context(exchanges.Gemini())


def naming(*sites, interval=1):
    flags = venues.flags({site.name: site for site in sites})
    return [*(f"{site.name}:nba" for site in sites), *flags, "--interval", interval]


def dials(site):
    return [request for request in site.requests if request.path == site.socket_path]


@pytest.mark.parametrize("key", ["rsa", "ed25519"], indirect=True)
def test_either_kind_of_key_signs_each_dial_and_nothing_else(kalshi, serve):
    relay = serve(*naming(kalshi))
    until(lambda: relayed(relay) == ({"kalshi": on_loop(kalshi.expected)}, set()))
    on_loop(kalshi.drop_sockets)
    until(lambda: len(dials(kalshi)) == 2 and kalshi.clients)
    assert len({request.headers["KALSHI-ACCESS-SIGNATURE"] for request in dials(kalshi)}) == 2
    others = [request for request in kalshi.requests if request.path != kalshi.socket_path]
    assert {request.path for request in others} == {"/trade-api/v2/events", "/trade-api/v2/live_data/batch"}
    assert {request.method for request in kalshi.requests} == {"GET"}
    assert not any(name.startswith("KALSHI") for request in others for name in request.headers)


@pytest.mark.parametrize("key", ["rsa"], indirect=True)
def test_the_key_is_in_nothing_that_is_shown_or_stored(kalshi, key, home):
    results = [
        run("print", "--format", "json", *naming(kalshi), "--record", "tape"),
        run("sources", "--check", *naming(kalshi), "--save-replies", "replies"),
        run("service", *naming(kalshi), "--alert", "is:arb"),
    ]
    assert [result.returncode for result in results] == [0, 0, 0]
    assert "socket   ok, 24 prices" in results[1].stdout
    assert "KALSHI_KEY_FILE" in results[2].stdout + results[2].stderr
    texts = [(result.stdout + result.stderr).encode() for result in results]
    texts += [path.read_bytes() for path in home.rglob("*") if path.is_file() and path.name != "key.pem"]
    line = exchanges.pem(key).splitlines()[10]
    assert len(texts) > 8
    assert not any(part in text for text in texts for part in (line, base64.b64decode(line), KEY_ID.encode()))


@pytest.mark.parametrize(
    "error, words",
    [(0, "the key was refused (HTTP 401)"), (-600.5, "the clock is 10m fast"), (7300, "the clock is 2h slow")],
)
def test_a_refusal_is_named_and_final_and_polling_goes_on(kalshi, dashboard, error, words):
    kalshi.clock_error, good = error, kalshi.public_key
    if not error:
        kalshi.public_key = exchanges.new_key("ed25519").public_key()
    check = run("sources", "--check", *naming(kalshi))
    assert (check.returncode, words in " ".join(check.stdout.split())) == (1, True)
    result = run("print", "--format", "json", *naming(kalshi))
    assert (result.returncode, words in result.stderr) == (0, True)
    assert all(quote["polled"] for row in json.loads(result.stdout) for quote in row["quotes"])

    kalshi.requests.clear()
    terminal = dashboard(*naming(kalshi), columns=160)
    terminal.press("V")
    shows(terminal, "kalshi:nba", "polling", words)
    until(lambda: len(kalshi.requests) > 20)
    assert len(dials(kalshi)) == 1
    kalshi.clock_error, kalshi.public_key = 0, good
    terminal.press("r")
    shows(terminal, "kalshi:nba", "● live")


def public(key):
    return key.public_key().public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo)


@pytest.mark.parametrize(
    "spoil, words",
    [
        (lambda key: exchanges.pem(key, serialization.BestAvailableEncryption(b"word")), "has a passphrase"),
        (public, "the public key"),
        (lambda key: exchanges.pem(ec.generate_private_key(ec.SECP256R1())), "neither RSA nor Ed25519"),
        (lambda key: exchanges.pem(key).replace(b"\n", b" "), "is damaged"),
        (lambda key: exchanges.pem(key).decode().encode("utf-16"), "not plain text"),
        (lambda key: b"", "no private key"),
    ],
)
def test_a_file_that_is_no_key_is_named_for_what_it_is(kalshi, key, home, spoil, words):
    (home / "key.pem").write_bytes(spoil(key))
    result = run("print", *naming(kalshi))
    assert (result.returncode, kalshi.requests) == (2, [])
    assert "KALSHI_KEY_FILE" in result.stderr
    assert words in result.stderr
    assert run("print", "demo").returncode == 0


def test_a_key_in_the_wrong_variable_is_not_repeated(kalshi, key, monkeypatch):
    text = exchanges.pem(key).decode()
    cases = {text: "holds the key itself", text.splitlines()[1]: "o such file", "": "is not set", "~/k": "whole path"}
    for value, words in cases.items():
        monkeypatch.setenv("KALSHI_KEY_FILE", value)
        result = run("print", *naming(kalshi))
        assert (result.returncode, words in result.stderr, text.splitlines()[1] in result.stderr) == (2, True, False)


def test_without_a_key_kalshi_is_polled_with_scores_and_says_what_one_would_add(stack, dashboard):
    venues.skip_in_kalshis_pause()
    kalshi = stack.enter_context(exchanges.Kalshi())
    kalshi.score(IN_PLAY, 56, 67)
    playing, coming = board(*naming(kalshi))
    assert (playing["teamA"], playing["score"], playing["gameClock"]) == ("Foxley", "56-67", "Q2 2:27")
    assert "score" not in coming
    assert [request.query.getall("milestone_ids") for request in kalshi.requests[3:]] == [["milestone-1"]]
    terminal = dashboard(*naming(kalshi), columns=200)
    terminal.press("V")
    shows(terminal, "polling", "KALSHI_KEY_ID", "signals in play")
    assert dials(kalshi) == []


def test_a_game_that_begins_before_its_time_is_in_play(kalshi):
    early = replace(IN_PLAY, start=datetime.now(UTC).replace(second=0, microsecond=0) + timedelta(minutes=10))
    kalshi.games = [early]
    kalshi.score(early, 4, 2)
    (row,) = board(*naming(kalshi))
    assert (row["status"], row["score"]) == ("live", "4-2")


def test_prices_do_not_wait_for_scores(kalshi):
    usual = kalshi.answer

    async def answer(request):
        return await (asyncio.Event().wait() if "live_data" in request.path else usual(request))

    kalshi.answer = answer
    report = " ".join(run("sources", "--check", *naming(kalshi)).stdout.split())
    assert report.startswith("kalshi:nba: ok")
    assert "no scores: no answer within 2 s" in report


def test_gemini_has_sizes_and_without_its_socket_is_polled_and_says_so(gemini):
    assert {quote["teamASize"] for row in board(*naming(gemini)) for quote in row["quotes"] if "teamASize" in quote}
    gemini.socket_status = 503
    result = run("print", "--format", "json", *naming(gemini))
    assert all(quote["polled"] for row in json.loads(result.stdout) for quote in row["quotes"])
    assert "gemini:nba is polled, and gives no signal in play: no socket: HTTP 503" in result.stderr
    check = run("sources", "--check", *naming(gemini))
    assert (check.returncode, "failed, so it would be polled: HTTP 503" in check.stdout) == (0, True)


def test_subscriptions_follow_the_list_and_prices_outlast_a_list_that_fails(kalshi, gemini, serve):
    relay = serve(*naming(kalshi, gemini))
    for games in ([IN_PLAY, COMING], [COMING, LATER], []):
        for site in (kalshi, gemini):
            site.games = games
            until(lambda site=site: [client.symbols for client in site.clients] == [{c.symbol for c in site.contracts}])
            until(lambda site=site: relayed(relay)[0][site.book] == on_loop(site.expected))
        if LATER in games:
            gemini.status = 503
            until(lambda: "live, no list: HTTP 503" in relay.log())
            on_loop(gemini.move, COMING, 0.3)
            until(lambda: relayed(relay)[0]["gemini"] == on_loop(gemini.expected))
            gemini.status = 200
    assert (len(dials(kalshi)), len(dials(gemini))) == (1, 1)


def test_in_play_only_a_difference_that_lasts_is_a_signal(kalshi, gemini, start):
    watch = start("watch", *naming(kalshi, gemini, interval=60), "--alert", "is:arb", "--record", "tape", "--for", 60)
    until(lambda: watch.log().count(": live") == 2)
    on_loop(kalshi.move, IN_PLAY, 0.45)
    on_loop(gemini.move, IN_PLAY, 0.45)
    moved = time.monotonic()
    on_loop(kalshi.move, IN_PLAY, 0.58)
    alert = json.loads(watch.stdout.readline())
    assert time.monotonic() - moved >= 5
    assert "2.17 at Gemini" in alert["text"]
    assert "2.33 at Kalshi" in alert["text"]
    watch.terminate()
    watch.wait()
    assert [json.loads(line)["text"] for line in run("watch", "tape", "--alert", "is:arb").stdout.splitlines()] == [
        alert["text"]
    ]


@pytest.mark.parametrize("state", ["open", "halted", "emptied"])
def test_scan_waits_out_the_delay_and_takes_nothing_from_a_halted_or_emptied_book(kalshi, gemini, state):
    on_loop(kalshi.move, IN_PLAY, 0.75)
    if state == "halted":
        on_loop(gemini.halt, IN_PLAY)
    for contract in gemini.winners(IN_PLAY) if state == "emptied" else []:
        on_loop(gemini.fill, contract.symbol, {"bid": {}, "ask": {61: 900} if contract.yes == "teamA" else {}})
    rows = json.loads(
        run("scan", "--format", "json", "--kind", "arbitrage", *naming(kalshi, gemini, interval=60)).stdout
    )
    assert len(rows) == (state == "open")


def test_a_warm_cache_does_not_shorten_the_wait(kalshi, gemini):
    on_loop(kalshi.move, IN_PLAY, 0.75)
    for _ in range(2):
        began = time.monotonic()
        assert "ARB" in run("scan", *naming(kalshi, gemini, interval=60)).stdout
        assert time.monotonic() - began >= 5


def test_a_halt_on_the_socket_comes_before_the_list_has_it(kalshi, gemini, serve):
    relay = serve(*naming(kalshi, gemini, interval=600))
    until(lambda: len(relayed(relay)[0]) == 2)
    for is_halted in (True, False):
        for site in (kalshi, gemini):
            on_loop(site.halt, IN_PLAY, is_halted)
            until(lambda site=site: relayed(relay)[0][site.book] == on_loop(site.expected))


def test_the_in_play_tab_and_each_order_book(kalshi, gemini, dashboard):
    kalshi.score(IN_PLAY, 56, 67)
    terminal = dashboard(*naming(kalshi, gemini), columns=80, lines=24)
    terminal.press("2")
    shows(terminal, "Q2 2:27", "Oakton Owls", " 67 ", "2.44")
    kalshi.score(IN_PLAY, 59, 67, clock="2:09")
    on_loop(gemini.move, IN_PLAY, 0.63)
    shows(terminal, "Q2 2:09", "Oakton Owls", "2.63", "2.44")
    displays(terminal, "Chance of Foxley Foxes", "▲67-59", "60%")
    terminal.press("\r")
    displays(terminal, "Order book at Gemini", "1 of 2", "1.52 $", "1.54 $", "1.56 $")
    terminal.press("Emm")
    displays(terminal, "Order book at Kalshi", "2 of 2", "Over 8.5")


class Replay(exchanges.Kalshi):
    """Lists the recording's markets, one a game, and sends what it is told to."""

    def __init__(self, key, tickers, frames):
        super().__init__(key)
        self.tickers, self.frames = tickers, frames

    def listing(self, query):
        def event(place, ticker):
            market = {"ticker": ticker, "status": "active", "yes_sub_title": f"Over {place}.5"}
            stem = f"KXNBATOTAL-40MAY041900A{chr(65 + place)}B{chr(65 + place)}"
            return {"event_ticker": stem, "title": f"Away{place} at Home{place}", "markets": [market]}

        events = [event(*each) for each in enumerate(self.tickers)] if "TOTAL" in query["series_ticker"] else []
        return {"events": events, "cursor": ""}

    def obey(self, client, command):
        for frame in self.frames if command["id"] == 1 else []:
            client.send(frame)


def top_three(levels):
    """From the count at each cost."""
    offers = sorted((cost, count) for cost, count in levels.items() if count)[:3]
    return [(round(float(1 / cost), 3), float(int(cost * count * 100)) / 100) for cost, count in offers]


@needs_feeds
def test_kalshis_recorded_frames_give_the_books_of_an_independent_reading(stack, key, serve):
    frames = [json.loads(line) for line in (FEEDS / "kalshi/ws_orderbook_2026-08.jsonl").read_text().splitlines()]
    tickers = sorted({frame["msg"]["market_ticker"] for frame in frames if "market_ticker" in frame["msg"]})
    bids = {}

    def read(frame):
        """Returns it as it would come with `use_yes_price`, which the recorder did not ask for."""
        body = frame["msg"]
        if frame["type"] == "orderbook_snapshot":
            sides = {side: body.get(f"{side}_dollars_fp", []) for side in ("yes", "no")}
            bids[body["market_ticker"]] = {s: {Decimal(p): Decimal(n) for p, n in sides[s]} for s in sides}
            return frame | {"msg": body | {"no_dollars_fp": [[str(1 - Decimal(p)), n] for p, n in sides["no"]]}}
        if frame["type"] != "orderbook_delta":
            return frame
        levels, price = bids[body["market_ticker"]][body["side"]], Decimal(body["price_dollars"])
        levels[price] = levels.get(price, 0) + Decimal(body["delta_fp"])
        return frame | {"msg": body | {"price_dollars": str(price if body["side"] == "yes" else 1 - price)}}

    def expected():
        return {
            (f"Home{place}", "total", place + 0.5, side): top_three({1 - p: n for p, n in bids[ticker][other].items()})
            for place, ticker in enumerate(tickers)
            for side, other in (("over", "no"), ("under", "yes"))
        }

    site = stack.enter_context(Replay(key, tickers, [read(frame) for frame in frames[:30]]))
    relay = serve(*naming(site, interval=600))
    for start in range(30, len(frames) + 40, 40):
        until(lambda: relayed(relay) == ({"kalshi": expected()}, set()))
        for frame in frames[start : start + 40]:
            on_loop(site.clients[0].send, read(frame))
    assert (len(expected()), len(site.commands)) == (24, 2)


@needs_feeds
def test_geminis_recorded_frames_give_the_book_of_an_independent_reading(gemini, serve):
    frames = [json.loads(line) for line in (FEEDS / "gemini/ws_frames_2026-10.jsonl").read_text().splitlines()]
    gemini.games = [COMING]
    symbol = gemini.contracts[-1].symbol
    usual, sides = gemini.depth, {"b": {}, "a": {}}
    gemini.depth = lambda name, *rest: frames[3] | {"s": symbol.lower()} if name == symbol else usual(name, *rest)
    relay = serve(*naming(gemini, interval=600))
    until(lambda: relayed(relay)[0]["gemini"])
    for frame in frames:
        on_loop(gemini.clients[0].send, frame | ({"s": symbol.lower()} if "s" in frame else {}))
        if frame.get("e") != "depthUpdate":
            continue
        for side, levels in sides.items():
            levels |= {Decimal(price): Decimal(count) for price, count in frame[side]}
        wanted = [top_three(sides["a"]), top_three({1 - price: count for price, count in sides["b"].items()})]
        keys = [("Elk Falls", "total", 9.5, side) for side in ("over", "under")]
        until(lambda wanted=wanted, keys=keys: [relayed(relay)[0]["gemini"].get(key) for key in keys] == wanted)
    assert wanted[0][0] == (4.545, 218.02)
