"""Loopback stand-ins for every keyless venue. All serve one list of invented MLB games, each in its own way."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from aiohttp import web
from support import Site


@dataclass(frozen=True)
class Team:
    city: str
    nickname: str
    code: str
    shares_city: bool = False

    @property
    def name(self):
        return f"{self.city} {self.nickname}"

    @property
    def short(self):
        """Kalshi's name for it."""
        return f"{self.city} {self.nickname[0]}" if self.shares_city else self.city


@dataclass(frozen=True)
class Game:
    number: int
    away: Team
    home: Team
    start: datetime
    chance: float  # that the home side wins

    @property
    def local(self):
        return self.start.astimezone(ZoneInfo("America/New_York"))

    @property
    def slug(self):
        return f"mlb-{self.away.code}-{self.home.code}-{self.local:%Y-%m-%d}".lower()

    @property
    def winners(self):
        return [(self.away, 1 - self.chance), (self.home, self.chance)]

    @property
    def spreads(self):
        """A side, a margin, and the chance that it wins by more. The main line is the home side's -1.5."""
        return [(self.away, 1.5, 0.85 - self.chance), (self.home, 1.5, self.chance - 0.15)]

    @property
    def totals(self):
        """A line and the chance of the over. The main line is 8.5."""
        return [(7.5, 0.6), (8.5, 0.5), (9.5, 0.4)]


OWLS = Team("Oakton", "Owls", "OWL")
FOXES = Team("Foxley", "Foxes", "FOX")
HERONS = Team("Port Marlow", "Herons", "PMH", shares_city=True)
BISON = Team("Port Marlow", "Bison", "PMB", shares_city=True)
COMETS = Team("Elk Falls", "Comets", "ELK")
MINERS = Team("Granite Bay", "Miners", "GB")

# Polymarket is asked only for the coming weeks.
FIRST_PITCH = datetime.now(UTC).replace(hour=17, minute=10, second=0, microsecond=0) + timedelta(days=2)

# With a doubleheader, two teams of one city, and a game that is played again the next day.
GAMES = [
    Game(1, OWLS, FOXES, FIRST_PITCH, 0.6),
    Game(2, HERONS, COMETS, FIRST_PITCH + timedelta(hours=1), 0.55),
    Game(3, MINERS, BISON, FIRST_PITCH + timedelta(hours=2), 0.65),
    Game(4, OWLS, FOXES, FIRST_PITCH + timedelta(hours=6), 0.57),
    Game(5, HERONS, COMETS, FIRST_PITCH + timedelta(hours=25), 0.62),
]


def ask(chance):
    """Every venue charges a cent over the chance, so none gives an arbitrage with another."""
    return round(chance + 0.01, 2)


def bid(chance):
    return round(chance - 0.01, 2)


def iso(time):
    return f"{time:%Y-%m-%dT%H:%M:%SZ}"


class Venue(Site):
    """Its switches may be changed at any time."""

    name = book = path = None

    def __init__(self):
        super().__init__()
        self.games = list(GAMES)  # empty for a league out of season
        self.is_paged = False
        self.status = 200  # any other makes every reply an error
        self.later_status = 200  # the same, for the pages after the first
        self.headers = {}  # of errors
        self.body = None  # text to send in place of every reply

    async def handle(self, request):
        query = request.query
        is_later = query.get("cursor") or query.get("after_cursor") or query.get("offset", "0") != "0"
        status = self.later_status if is_later and self.status == 200 else self.status
        if status != 200 or self.body is not None:
            return web.Response(status=status, text=self.body or "{}", headers=self.headers)
        return await self.answer(request)

    async def answer(self, request):
        return web.json_response(self.listing(request.query)) if request.path == self.path else web.Response(status=404)

    def page(self, events, start, limit):
        """The events of one page, and where the next starts if there is one."""
        start = int(start or 0)
        end = start + (2 if self.is_paged else int(limit))
        return events[start:end], str(end) if end < len(events) else ""


class ESPN(Venue):
    name, book, path = "espn", "DraftKings", "/apis/site/v2/sports/baseball/mlb/scoreboard"

    def listing(self, query):
        return {
            "leagues": [{"abbreviation": "MLB", "slug": "mlb"}],
            "events": [self.event(game) for game in self.games],
        }

    def event(self, game):
        def close(chance, **line):
            odds = 1 / ask(chance) - 1
            return {"close": {"odds": f"{100 * odds if odds >= 1 else -100 / odds:+.0f}", **line}}

        cover = game.spreads[1][2]
        odds = {
            "provider": {"name": self.book},
            "moneyline": {"home": close(game.chance), "away": close(1 - game.chance)},
            "pointSpread": {"home": close(cover, line="-1.5"), "away": close(1 - cover, line="+1.5")},
            "total": {"over": close(0.5, line="o8.5"), "under": close(0.5, line="u8.5")},
        }
        sides = [{"homeAway": side, "team": {"displayName": getattr(game, side).name}} for side in ("home", "away")]
        return {
            "id": str(401_000 + game.number),
            "date": f"{game.start:%Y-%m-%dT%H:%MZ}",
            "status": {"type": {"state": "pre"}},
            "competitions": [{"competitors": sides, "odds": [odds]}],
        }


class Polymarket(Venue):
    name = book = "polymarket"
    path = "/events/keyset"

    async def answer(self, request):
        if request.path == "/sports":
            return web.json_response([{"sport": "mlb", "series": "3", "ordering": "away"}])
        if request.path == "/books":
            return web.json_response(self.books([entry["token_id"] for entry in await request.json()]))
        return await (self.stream(request) if request.path == "/ws/market" else super().answer(request))

    async def stream(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        async for message in socket:
            if self.status != 200:
                break
            if message.data == "PING":
                await socket.send_str("PONG")
            else:
                await socket.send_json(self.books(message.json()["assets_ids"]))
        return socket

    def books(self, tokens):
        asks = {}
        for market in (market for game in self.games for market in self.markets(game)):
            asks |= zip(json.loads(market["clobTokenIds"]), (market["bestAsk"], 1 - market["bestBid"]), strict=True)
        return [
            {"event_type": "book", "asset_id": token, "asks": [{"price": f"{asks[token]:.2f}", "size": "500"}]}
            for token in tokens
            if token in asks
        ]

    def listing(self, query):
        first, last = query.get("start_time_min", "0"), query.get("start_time_max", "9")
        games = [game for game in self.games if query.get("series_id") == "3" and first <= iso(game.start) <= last]
        games, cursor = self.page(games, query.get("after_cursor"), query["limit"])
        return {"events": [self.event(game) for game in games]} | ({"next_cursor": cursor} if cursor else {})

    def event(self, game):
        return {
            "id": str(9000 + game.number),
            "slug": game.slug,
            "title": f"{game.away.nickname} vs. {game.home.nickname}",
            "startTime": iso(game.start),
            "seriesSlug": "mlb",
            "markets": self.markets(game),
        }

    def markets(self, game):
        names = {
            game.away: [game.away.nickname, game.home.nickname],
            game.home: [game.home.nickname, game.away.nickname],
        }
        bets = [("moneyline", names[game.away], None, 1 - game.chance)]
        bets += [("spreads", names[team], -margin, chance) for team, margin, chance in game.spreads]
        bets += [("totals", ["Over", "Under"], line, chance) for line, chance in game.totals]
        return [
            {
                "sportsMarketType": kind,
                "outcomes": json.dumps(outcomes),
                "line": line,
                "bestAsk": ask(chance),
                "bestBid": bid(chance),
                "clobTokenIds": json.dumps([f"{game.number}{place}{side}" for side in (0, 1)]),
            }
            for place, (kind, outcomes, line, chance) in enumerate(bets)
        ]


class Kalshi(Venue):
    name = book = "kalshi"
    path = "/trade-api/v2/events"

    def listing(self, query):
        series = query["series_ticker"]
        games = self.games if series in ("KXMLBGAME", "KXMLBSPREAD", "KXMLBTOTAL") else []
        games, cursor = self.page(games, query.get("cursor"), query["limit"])
        return {
            "events": [self.event(game, series) for game in games],
            "milestones": [self.milestone(game) for game in games],
            "cursor": cursor,
        }

    def ticker(self, game, series):
        return f"{series}-{game.local:%y%b%d%H%M}{game.away.code}{game.home.code}".upper()

    def milestone(self, game):
        return {
            "start_date": iso(game.start),
            "related_event_tickers": [self.ticker(game, "KXMLBGAME")],
            "details": {"home_team_id": game.home.code, "away_team_id": game.away.code, "status": "scheduled"},
        }

    def event(self, game, series):
        ticker = self.ticker(game, series)

        def market(code, words, chance, team=None, line=None):
            return {
                "ticker": f"{ticker}-{code}",
                "status": "active",
                "yes_sub_title": words,
                "custom_strike": team and {"baseball_team": team.code},
                "floor_strike": line,
                "occurrence_datetime": iso(game.start + timedelta(hours=3)),
                "yes_ask_dollars": f"{ask(chance):.4f}",
                "no_ask_dollars": f"{ask(1 - chance):.4f}",
                "yes_ask_size_fp": "1000.00",
                "yes_bid_size_fp": "200.00",
            }

        winners = [market(team.code, team.short, chance, team) for team, chance in reversed(game.winners)]
        spreads = [
            market(f"{team.code}2", f"{team.short} wins by over {margin} runs", chance, team, margin)
            for team, margin, chance in game.spreads
        ]
        totals = [market(int(line + 1), f"Over {line} runs scored", chance, line=line) for line, chance in game.totals]
        kinds = {
            "KXMLBGAME": ("", winners),
            "KXMLBSPREAD": (": Spread", spreads),
            "KXMLBTOTAL": (": Total Runs", totals),
        }
        subject, markets = kinds[series]
        return {"event_ticker": ticker, "title": f"{game.away.short} vs {game.home.short}{subject}", "markets": markets}


class PolymarketUS(Venue):
    name, book, path = "polymarket-us", "polymarket_us", "/v1/events"

    def listing(self, query):
        limit, offset = int(query["limit"]), int(query["offset"])
        # It gives no total, and a short page is the last. So only outrights can push a few games onto more pages.
        outrights = [{"slug": "mlb-champion", "title": "Champion", "markets": []}] * (limit // 2 - 1) * self.is_paged
        games = self.games if query["tagSlug"] == "mlb" else []
        events = [
            event for game in games for event in [self.event(game, query.getall("sportsMarketTypes")), *outrights]
        ]
        return {"events": events[offset : offset + limit]}

    def event(self, game, types):
        def market(kind, chance, long=None, line=None):
            sides = [{"team": {"name": getattr(game, side).name, "ordering": side}} for side in ("away", "home")]
            sides = sides[:: 1 if long == game.away else -1] if long else [{"description": "Over"}, {}]
            return {
                "sportsMarketType": f"baseball_team_full_game_{kind}",
                "line": line,
                "ep3Status": "OPEN",
                "feeCoefficient": 0.095,
                "bestBidQuote": {"value": str(bid(chance))},
                "bestAskQuote": {"value": str(ask(chance))},
                "marketSides": [side | {"long": side is sides[0], "price": str(bid(chance))} for side in sides],
            }

        markets = [market("winner", 1 - game.chance, game.away)]
        markets += [market("spread", chance, team, -margin) for team, margin, chance in game.spreads]
        markets += [market("total", chance, line=line) for line, chance in game.totals]
        return {
            "id": str(7000 + game.number),
            "slug": game.slug,
            "title": f"{game.away.code} {game.away.nickname} vs {game.home.code} {game.home.nickname}",
            "startTime": iso(game.start),
            "markets": [market for market in markets if market["sportsMarketType"] in types],
        }


class Gemini(Venue):
    name = book = "gemini"
    path = "/v1/prediction-markets/events"

    def listing(self, query):
        events = [event for game in self.games for event in self.events(game)]
        events = [event for event in events if query["search"] in event["ticker"]]
        data, _ = self.page(events, query["offset"], query["limit"])
        return {"data": data, "pagination": {"offset": int(query["offset"]), "total": len(events)}}

    def events(self, game):
        def contract(ticker, label, chance):
            buy = {"yes": str(ask(chance)), "no": str(ask(1 - chance))}
            prices = {"buy": buy, "bestAsk": str(ask(chance)), "bestBid": str(bid(chance))}
            return {"ticker": ticker, "label": label, "marketState": "open", "prices": prices}

        def event(kind, contracts):
            teams = {"home": game.home, "away": game.away}
            return {
                "ticker": f"MLB-{game.start:%y%m%d%H%M}-{game.away.code}-{game.home.code}-{kind}",
                "status": "active",
                "isLive": True,
                "startTime": iso(game.start),
                "participants": [{"name": t.name, "abbreviation": t.code, "side": side} for side, t in teams.items()],
                "sportsMarket": {"sport": "baseball", "scope": {"type": "full_contest"}},
                "contracts": contracts,
            }

        winner = event("M", [contract(team.code, team.city, chance) for team, chance in game.winners])
        spread = event(
            "S", [contract(f"{t.code}1", f"{t.city} wins by more than {by} runs", p) for t, by, p in game.spreads]
        )
        total = event("T", [contract(f"O{int(line)}", f"More than {line} runs scored", p) for line, p in game.totals])
        return [winner | {"events": [spread]}, total]


class Matchbook(Venue):
    name = book = "matchbook"
    path = "/edge/rest/events"

    def listing(self, query):
        outright = {"id": 1, "name": "World Series", "start": iso(FIRST_PITCH), "markets": []}
        events = [outright, *map(self.event, self.games)] if query["tag-url-names"] == "mlb" else []
        page, _ = self.page(events, query["offset"], query["per-page"])
        return {"offset": int(query["offset"]), "per-page": len(page), "total": len(events), "events": page}

    def event(self, game):
        def runner(name, chance, handicap=None):
            prices = [
                {"side": side, "decimal-odds": round(1 / cost, 5), "available-amount": 250, "currency": "USD"}
                for side, cost in (("back", ask(chance)), ("lay", bid(chance)))
            ]
            return {"name": name, "status": "open", "handicap": handicap, "prices": prices}

        def spread(team, margin, chance):
            other = game.home if team == game.away else game.away
            return [
                runner(f"{team.name} -{margin}", chance, -margin),
                runner(f"{other.name} +{margin}", 1 - chance, margin),
            ]

        markets = [("Moneyline", [runner(team.name, chance) for team, chance in game.winners])]
        markets += [("Handicap", spread(*rung)) for rung in game.spreads]
        markets += [("Total", [runner(f"OVER {n}", p, n), runner(f"UNDER {n}", 1 - p, n)]) for n, p in game.totals]
        return {
            "id": 34_000_000_000_000_000 + game.number,
            "name": f"{game.away.name} at {game.home.name}",
            "sport-id": 3,
            "start": iso(game.start),
            "status": "open",
            "in-running-flag": False,
            "meta-tags": [{"type": "COMPETITION", "name": "MLB", "url-name": "mlb"}],
            "markets": [{"name": name, "status": "open", "runners": runners} for name, runners in markets],
        }


def start_all(stack):
    """Every venue by its provider's name, running until the ExitStack closes."""
    return {
        kind.name: stack.enter_context(kind()) for kind in (ESPN, Polymarket, Kalshi, PolymarketUS, Gemini, Matchbook)
    }


def flags(venues):
    """Points each of them at loopback. Polymarket's socket follows its base."""
    return [word for name, venue in venues.items() for word in ("--base-url", f"{name}={venue.url}")]
