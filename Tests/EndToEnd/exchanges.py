"""The three venues that have sockets, with order books that move and faults that can be ordered.

Prices are in cents. Every method that changes a venue must run on the servers' loop: see `on_loop`.
"""

import asyncio
import base64
import json
import time
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from email.utils import formatdate

import venues
from aiohttp import WSMsgType, web
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ed25519, padding, rsa
from support import get, wait

KEY_ID = "1c0ffee0-0000-4000-8000-0123456789ab"
TIP_OFF = datetime.now(UTC).replace(second=0, microsecond=0) - timedelta(minutes=40)
IN_PLAY = replace(venues.GAMES[0], league=venues.NBA, start=TIP_OFF)
COMING = replace(venues.GAMES[1], league=venues.NBA)
LATER = replace(venues.GAMES[2], league=venues.NBA)


def on_loop(function, *args):
    async def call():
        return function(*args)

    return wait(call())


def new_key(kind):
    return rsa.generate_private_key(65537, 2048) if kind == "rsa" else ed25519.Ed25519PrivateKey.generate()


def pem(key, encryption=None):
    """Kalshi hands out RSA keys in the older layout."""
    formats = serialization.PrivateFormat
    layout = formats.TraditionalOpenSSL if isinstance(key, rsa.RSAPrivateKey) else formats.PKCS8
    return key.private_bytes(serialization.Encoding.PEM, layout, encryption or serialization.NoEncryption())


@dataclass(frozen=True)
class Contract:
    symbol: str
    game: venues.Game
    market: str
    line: float | None  # the home side's handicap, or the total
    yes: str
    no: str | None
    chance: float


def bets(game):
    """The market, line, Yes, No and chance of each question about a game, with the team or the line that names it."""
    sides = {game.home: ("teamA", "teamB"), game.away: ("teamB", "teamA")}
    for team, chance in game.winners:
        yield team, ("moneyline", None, *sides[team], chance)
    for team, by, chance in game.spreads:
        yield team, ("spread", -by if team == game.home else by, *sides[team], chance)
    for line, chance in game.totals:
        yield line, ("total", line, "over", "under", chance)


class Client:
    """One socket, as its server sees it."""

    def __init__(self, socket, transport):
        self.socket, self.transport = socket, transport
        self.symbols, self.outbox = set(), asyncio.Queue()
        self.mood = "well"  # or "deaf", which answers only pings, or "dead"
        self.to_drop, self.swaps, self.held = 0, False, None
        self.number, self.hears_halts = 0, False
        self.stalled_until = 0  # frames are held back until then

    def send(self, frame):
        if self.mood != "well":
            return
        if self.to_drop:
            self.to_drop -= 1
        elif self.swaps and self.held is None:
            self.held = frame
        else:
            for each in filter(None, [frame, self.held]):
                self.outbox.put_nowait(each if isinstance(each, str) else json.dumps(each))
            self.swaps, self.held = False, None

    async def write(self):
        while True:
            text = await self.outbox.get()
            await asyncio.sleep(self.stalled_until - time.monotonic())
            await self.socket.send_str(text)


class Exchange(venues.Venue):
    socket_path, has_socket = None, True

    def __init__(self):
        super().__init__()
        self.games = [IN_PLAY, COMING]
        self.order_books, self.halted, self.clients, self.commands = {}, set(), [], []
        self.socket_status = 101

    @property
    def contracts(self):
        return [contract for game in self.games for contract in self.contracts_of(game)]

    def book_of(self, symbol):
        if symbol not in self.order_books:
            chances = [contract.chance for contract in self.contracts if contract.symbol == symbol]
            self.order_books[symbol] = self.ladder(chances[0] if chances else 0.5)
        return self.order_books[symbol]

    def ladder(self, chance):
        middle = round(chance * 100)
        steps = [(step, 400 * step + middle) for step in range(1, 5)]
        return {
            "bid": {middle - step: count for step, count in steps if middle - step > 0},
            "ask": {middle + step: count + 7 for step, count in steps if middle + step < 100},
        }

    def best(self, symbol, side):
        """Its price and count."""
        return (max if side == "bid" else min)(self.book_of(symbol)[side].items(), default=(None, 0))

    def put(self, symbol, side, price, count):
        levels = self.book_of(symbol)[side]
        before = levels.pop(price, 0)
        if count:
            levels[price] = count
        if count != before:
            self.announce(symbol, side, price, count, before)

    def following(self, symbol):
        return [client for client in self.clients if symbol in client.symbols]

    def fill(self, symbol, wanted):
        """Orders are pulled before others are placed, so the book is never crossed."""
        for side, levels in self.book_of(symbol).items():
            for price in [price for price in levels if price not in wanted[side]]:
                self.put(symbol, side, price, 0)
        for side, levels in wanted.items():
            for price, count in levels.items():
                self.put(symbol, side, price, count)

    def winners(self, game):
        return [contract for contract in self.contracts_of(game) if contract.market == "moneyline"]

    def move(self, game, chance):
        """Of the home side."""
        for contract in self.winners(game):
            self.fill(contract.symbol, self.ladder(chance if contract.yes == "teamA" else 1 - chance))

    def halt(self, game, is_halted=True):
        for contract in self.winners(game):
            (self.halted.add if is_halted else self.halted.discard)(contract.symbol)
            for client in self.clients:
                if client.hears_halts:
                    client.send(self.halting(contract.symbol, is_halted))

    def drop_sockets(self):
        for client in self.clients:
            client.transport.abort()

    def expected(self, depth=3):
        """What a bettor can buy, by home side, market, line and side: the odds and the stake of each level."""
        offers = defaultdict(dict)
        for each in (contract for contract in self.contracts if contract.symbol not in self.halted):
            book = self.book_of(each.symbol)
            for side, levels in ((each.yes, book["ask"]), (each.no, {100 - p: n for p, n in book["bid"].items()})):
                for cost, count in levels.items() if side else ():
                    held = offers[each.game.home.city, each.market, each.line, side]
                    held[cost] = max(count, held.get(cost, 0))
        return {
            key: [
                (round(100 / cost, 3), round(count * cost / 100, 2)) for cost, count in sorted(levels.items())[:depth]
            ]
            for key, levels in offers.items()
        }

    async def answer(self, request):
        if request.path != self.socket_path:
            return await super().answer(request)
        if (refusal := self.refusal(request)) is not None:
            return refusal
        socket = web.WebSocketResponse(autoping=False)
        await socket.prepare(request)
        client = Client(socket, request.transport)
        self.clients.append(client)
        writing = asyncio.create_task(client.write())
        try:
            async for message in socket:
                if client.mood == "dead":
                    continue
                if message.type == WSMsgType.PING:
                    await socket.pong(message.data)
                elif message.data == "PING":
                    await socket.send_str("PONG")
                else:
                    self.commands.append(message.json())
                    self.obey(client, message.json())
        finally:
            writing.cancel()
            self.clients.remove(client)
        return socket

    def refusal(self, request):
        return None if self.socket_status == 101 else web.Response(status=self.socket_status)

    def overflow(self):
        for client in self.clients:
            asyncio.ensure_future(client.socket.close(code=1013, message=b"too slow"))


def dollars(cents):
    return f"{cents / 100:.4f}"


class Kalshi(Exchange, venues.Kalshi):
    socket_path = "/trade-api/ws/v2"

    def __init__(self, key=None):
        super().__init__()
        self.public_key = key and key.public_key()
        self.clock_error = 0  # in seconds
        self.scores = {}  # the details of each game's live data

    def contracts_of(self, game):
        for subject, bet in bets(game):
            series = {"moneyline": "GAME", "spread": "SPREAD", "total": "TOTAL"}[bet[0]]
            code = int(subject + 1) if bet[0] == "total" else subject.code + "2" * (bet[0] == "spread")
            yield Contract(f"{self.ticker(game, f'KX{game.league.code}{series}')}-{code}", game, *bet)

    def milestone(self, game):
        return super().milestone(game) | {"id": f"milestone-{game.number}"}

    def event(self, game, series):
        event = super().event(game, series)
        for market in event["markets"]:
            (bid, bids), (ask, asks) = self.best(market["ticker"], "bid"), self.best(market["ticker"], "ask")
            market["yes_ask_dollars"], market["yes_ask_size_fp"] = dollars(ask or 100), f"{asks:.2f}"
            market["no_ask_dollars"], market["yes_bid_size_fp"] = dollars(100 - (bid or 0)), f"{bids:.2f}"
            market["status"] = "inactive" if market["ticker"] in self.halted else "active"
        return event

    async def answer(self, request):
        if request.path != "/trade-api/v2/live_data/batch":
            return await super().answer(request)
        scores = {f"milestone-{game.number}": details for game, details in self.scores.items()}
        asked = [name for name in request.query.getall("milestone_ids") if name in scores]
        data = [{"milestone_id": name, "type": "basketball_game", "details": scores[name]} for name in asked]
        return web.json_response({"live_datas": data})

    def score(self, game, home, away, clock="2:27", period=2, status="inprogress"):
        points = {"home_points": home, "away_points": away}
        self.scores[game] = points | {"period": period, "period_remaining_time": clock, "status": status}

    def refusal(self, request):
        now = time.time() + self.clock_error
        refusal = web.Response(status=401, headers={"Date": formatdate(now, usegmt=True)})
        stamp = request.headers.get("KALSHI-ACCESS-TIMESTAMP", "0")
        if request.headers.get("KALSHI-ACCESS-KEY") != KEY_ID or abs(int(stamp) / 1000 - now) > 20:
            return refusal
        scheme = (padding.PSS(padding.MGF1(hashes.SHA256()), 32), hashes.SHA256())
        try:
            self.public_key.verify(
                base64.b64decode(request.headers["KALSHI-ACCESS-SIGNATURE"], validate=True),
                f"{stamp}GET{self.socket_path}".encode(),
                *(scheme if isinstance(self.public_key, rsa.RSAPublicKey) else ()),
            )
        except InvalidSignature:
            return refusal
        return super().refusal(request)

    def numbered(self, client, kind, body, **more):
        client.number += 1
        client.send({"type": kind, "sid": 1, "seq": client.number, "msg": body, **more})

    def obey(self, client, command):
        asked = command["params"]
        if asked.get("channels") == ["market_lifecycle_v2"]:
            client.hears_halts = True
            body = {"channel": "market_lifecycle_v2", "sid": 2}
            return client.send({"type": "subscribed", "id": command["id"], "msg": body})
        if command["cmd"] == "subscribe" and not client.number:
            assert asked["use_yes_price"] is True
            client.send({"type": "subscribed", "id": command["id"], "msg": {"channel": "orderbook_delta", "sid": 1}})
        elif asked.get("action") != "get_snapshot":
            self.numbered(client, "ok", {}, id=command["id"])
        listed = {contract.symbol for contract in self.contracts}
        for ticker in asked["market_tickers"]:
            if asked.get("action") == "delete_markets":
                client.symbols.discard(ticker)
            elif ticker not in listed:
                client.send({"type": "error", "id": command["id"], "msg": {"code": 16, "msg": "Market not found"}})
            else:
                client.symbols.add(ticker)
                book = self.book_of(ticker)
                sides = {"yes_dollars_fp": book["bid"], "no_dollars_fp": book["ask"]}
                levels = {k: [[dollars(p), f"{n:.2f}"] for p, n in side.items()] for k, side in sides.items() if side}
                self.numbered(client, "orderbook_snapshot", {"market_ticker": ticker, **levels})

    def announce(self, symbol, side, price, count, before):
        change = {"side": "yes" if side == "bid" else "no", "price_dollars": dollars(price)}
        for client in self.following(symbol):
            body = {"market_ticker": symbol, **change, "delta_fp": f"{count - before:.2f}"}
            self.numbered(client, "orderbook_delta", body)

    def halting(self, symbol, is_halted):
        body = {"event_type": "deactivated", "market_ticker": symbol, "is_deactivated": is_halted}
        return {"type": "market_lifecycle_v2", "sid": 2, "msg": body}

    def overflow(self):
        for client in self.clients:
            client.send({"type": "error", "sid": 1, "msg": {"code": 25, "msg": "Subscription buffer overflow"}})
            client.symbols.clear()


class Gemini(Exchange, venues.Gemini):
    socket_path = "/"

    def __init__(self):
        super().__init__()
        self.update, self.last_updates = 1_764_530_206_935_000, {}

    def contracts_of(self, game):
        stem = f"GEMI-{game.league.code}-{game.start:%y%m%d%H%M}-{game.away.code}-{game.home.code}"
        for subject, bet in bets(game):
            code = f"O{int(subject)}" if bet[0] == "total" else subject.code + "1" * (bet[0] == "spread")
            yield Contract(f"{stem}-{bet[0][0].upper()}-{code}", game, *bet)

    def events(self, game):
        events = super().events(game)
        for event in events + events[0]["events"]:
            for contract in event["contracts"]:
                symbol = contract["instrumentSymbol"] = f"GEMI-{event['ticker']}-{contract['ticker']}"
                bid, ask = (self.best(symbol, side)[0] for side in ("bid", "ask"))
                buy = {"yes": dollars(ask or 50), "no": dollars(100 - (bid or 50))}
                contract["prices"] = {"buy": buy, "bestAsk": ask and dollars(ask), "bestBid": bid and dollars(bid)}
                contract["marketState"] = "closed" if symbol in self.halted else "open"
        return events

    def refusal(self, request):
        assert request.query["snapshot"] == "-1"
        return super().refusal(request)

    def depth(self, symbol, first, book):
        levels = {side[0]: [[dollars(p), f"{n:.2f}"] for p, n in book.get(side, {}).items()] for side in ("bid", "ask")}
        return {"e": "depthUpdate", "s": symbol.lower(), "U": first, "u": self.last_updates[symbol], **levels}

    def obey(self, client, command):
        client.hears_halts |= "contractStatus" in command["params"]
        symbols = [name.removesuffix("@depth@100ms") for name in command["params"] if name != "contractStatus"]
        unknown = set(symbols) - {contract.symbol for contract in self.contracts}
        if unknown and command["method"] == "SUBSCRIBE":
            error = {"code": -1013, "msg": f"Invalid stream name: {min(unknown)}@depth@100ms"}
            return client.send({"id": command["id"], "status": 400, "error": error})
        client.send({"id": command["id"], "status": 200})
        for symbol in symbols:
            if command["method"] == "UNSUBSCRIBE":
                client.symbols.discard(symbol)
            elif symbol not in client.symbols:
                client.symbols.add(symbol)
                client.send(self.depth(symbol, self.last_updates.setdefault(symbol, self.update), self.book_of(symbol)))

    def announce(self, symbol, side, price, count, before):
        first = self.last_updates.get(symbol, self.update)
        self.update = self.last_updates[symbol] = self.update + 39
        for client in self.following(symbol):
            client.send(self.depth(symbol, first, {side: {price: count}}))

    def halting(self, symbol, is_halted):
        return {"e": "contractStatus", "s": symbol.lower(), "n": "Closed" if is_halted else "Active"}


class Polymarket(Exchange, venues.Polymarket):
    socket_path = "/ws/market"

    def contracts_of(self, game):
        """Each answer has a token, and they are numbered with the winner last."""
        questions = [bet for _, bet in bets(game)]
        for place, (market, line, yes, no, chance) in enumerate(questions[2:] + questions[:1]):
            yield Contract(f"{game.number}-{2 * place}", game, market, line, yes, None, chance)
            yield Contract(f"{game.number}-{2 * place + 1}", game, market, line, no, None, 1 - chance)

    def books(self, tokens):
        def levels(token, side):
            return [{"price": dollars(p), "size": str(n)} for p, n in self.book_of(token)[side].items()]

        return [
            {"event_type": "book", "asset_id": token, "bids": levels(token, "bid"), "asks": levels(token, "ask")}
            for token in tokens
        ]

    def obey(self, client, command):
        client.hears_halts = True
        tokens = [token for token in command["assets_ids"] if token not in client.symbols]
        if command.get("operation") == "unsubscribe":
            client.symbols -= set(command["assets_ids"])
        elif tokens:
            client.symbols |= set(tokens)
            client.send(self.books(tokens))

    def announce(self, symbol, side, price, count, before):
        change = {"asset_id": symbol, "side": "BUY" if side == "bid" else "SELL", "price": dollars(price)}
        change |= {"size": str(count), "best_bid": dollars(self.best(symbol, "bid")[0] or 0)}
        change |= {"best_ask": dollars(self.best(symbol, "ask")[0] or 100)}
        for client in self.following(symbol):
            client.send({"event_type": "price_change", "price_changes": [change]})

    def halting(self, symbol, is_halted):
        assert is_halted
        return {"event_type": "market_resolved", "assets_ids": [symbol]}


def relayed(relay):
    """Each book's usable prices at a relay, in the shape of `Exchange.expected`, and the books that are polled."""
    (status, quotes), (_, matches) = (
        get(relay.url + path, {"Oddstop-Protocol": "2"}) for path in ("/odds", "/matches")
    )
    boards, polled = defaultdict(dict), set()
    if status != 200 or not isinstance(matches, list):
        return boards, polled
    cities = {team.city for game in venues.GAMES for team in game.sides}
    homes = {
        match["matchID"]: next((city for city in cities if city in match["teamA"]), match["teamA"]) for match in matches
    }
    for quote in quotes:
        if quote.get("suspended") or "period" in quote or "subject" in quote or "bookmaker" not in quote:
            continue
        if quote.get("polled"):
            polled.add(quote["bookmaker"])
        for side in ("teamA", "teamB", "over", "under"):
            levels = [(quote.get(side + "Odds"), quote.get(side + "Size"))]
            levels += [(d["back"].get(side), d["backSize"].get(side)) for d in quote.get("depth", {}).get("deeper", [])]
            if levels[0][0]:
                key = (homes.get(quote["matchID"]), quote.get("market", "moneyline"), quote.get("line"), side)
                boards[quote["bookmaker"]][key] = [(round(odds, 3), size) for odds, size in levels if odds]
    return boards, polled
