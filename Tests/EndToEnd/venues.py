"""Loopback stand-ins for every keyless venue. All serve one list of invented games, each in its own way."""

import json
import time
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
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
class League:
    name: str
    sport: str  # as Gemini writes it
    espn: str
    series: str  # at Polymarket
    tag: str  # at Matchbook
    sport_id: int

    @property
    def code(self):
        return self.name.upper()

    @property
    def is_soccer(self):
        return self.sport == "soccer"


MLB = League("mlb", "baseball", "baseball/mlb", "3", "major-league-baseball", 3)
NBA = League("nba", "basketball", "basketball/nba", "4", "nba", 4)
NFL = League("nfl", "american_football", "football/nfl", "5", "nfl", 1)
NHL = League("nhl", "hockey", "hockey/nhl", "6", "nhl", 6)
EPL = League("epl", "soccer", "soccer/eng.1", "7", "english-premier-league", 15)
LEAGUES = [MLB, NBA, NFL, NHL, EPL]


@dataclass(frozen=True)
class Game:
    number: int
    away: Team
    home: Team
    start: datetime
    chance: float  # that the home side wins
    league: League = MLB

    @property
    def local(self):
        return self.start.astimezone(ZoneInfo("America/New_York"))

    @property
    def slug(self):
        return f"{self.league.name}-{self.sides[0].code}-{self.sides[1].code}-{self.local:%Y-%m-%d}".lower()

    @property
    def sides(self):
        """As a title has them."""
        return [self.home, self.away] if self.league.is_soccer else [self.away, self.home]

    @property
    def draw(self):
        return 0.1 if self.league.is_soccer else 0

    @property
    def winners(self):
        return [(self.away, 1 - self.chance - self.draw), (self.home, self.chance)]

    @property
    def results(self):
        """With None for a draw."""
        return self.winners + ([(None, self.draw)] if self.draw else [])

    def other(self, team):
        return self.home if team == self.away else self.away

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

# The same towns meet at the same times in every sport.
OTHER_GAMES = [
    replace(game, number=10 * place + game.number, league=league)
    for place, league in enumerate(LEAGUES[1:], 1)
    for game in GAMES[:3]
]


def ask(chance):
    """Every venue charges a cent over the chance, so none gives an arbitrage with another."""
    return round(chance + 0.01, 2)


def bid(chance):
    return round(chance - 0.01, 2)


def iso(moment):
    return f"{moment:%Y-%m-%dT%H:%M:%SZ}"


class Venue(Site):
    """Its switches may be changed at any time."""

    name = book = path = None
    has_socket = False

    def __init__(self):
        super().__init__()
        self.games = list(GAMES)  # empty for a league out of season
        self.is_paged = False
        self.status = 200  # any other makes every reply an error
        self.later_status = 200  # the same, for the pages after the first
        self.headers = {}  # of errors
        self.body = None  # text to send in place of every reply
        self.times = []  # of its requests

    async def handle(self, request):
        if request.headers.get("Upgrade", "").lower() == "websocket" and not self.has_socket:
            # At the real venue it has a host of its own, with other limits.
            self.requests.remove(request)
            return web.Response(status=404)
        self.times.append(time.monotonic())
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
    name, book, path = "espn", "DraftKings", "/apis/site/v2/sports/"

    async def answer(self, request):
        asked = request.path.removeprefix(self.path).removesuffix("/scoreboard")
        return web.json_response(
            {
                "leagues": [{"abbreviation": league.code} for league in LEAGUES if league.espn == asked],
                "events": [self.event(game) for game in self.games if game.league.espn == asked],
            }
        )

    def event(self, game):
        def close(chance, **line):
            odds = 1 / ask(chance) - 1
            return {"close": {"odds": f"{100 * odds if odds >= 1 else -100 / odds:+.0f}", **line}}

        cover = game.spreads[1][2]
        odds = {
            "provider": {"name": self.book},
            "moneyline": {
                {game.home: "home", game.away: "away", None: "draw"}[team]: close(chance)
                for team, chance in game.results
            },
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
    has_socket = True

    async def answer(self, request):
        if request.path == "/sports":
            return web.json_response(
                [
                    {"sport": league.name, "series": league.series, "ordering": "home" if league.is_soccer else "away"}
                    for league in LEAGUES
                ]
            )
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
        for market in (market for game in self.games for event in self.events(game) for market in event["markets"]):
            asks |= zip(json.loads(market["clobTokenIds"]), (market["bestAsk"], 1 - market["bestBid"]), strict=True)
        return [
            {"event_type": "book", "asset_id": token, "asks": [{"price": f"{asks[token]:.2f}", "size": "500"}]}
            for token in tokens
            if token in asks
        ]

    def listing(self, query):
        first, last = query.get("start_time_min", "0"), query.get("start_time_max", "9")
        games = [game for game in self.games if query.get("series_id") == game.league.series]
        events = [event for game in games if first <= iso(game.start) <= last for event in self.events(game)]
        events, cursor = self.page(events, query.get("after_cursor"), query["limit"])
        return {"events": events} | ({"next_cursor": cursor} if cursor else {})

    def events(self, game):
        """The game, with its siblings in the leagues that have them."""
        first, second = (team.name if game.draw else team.nickname for team in game.sides)
        title = f"{first} vs. {second}"
        names = dict(zip(game.sides, ([first, second], [second, first]), strict=True))
        tokens = (f"{game.number}-{number}" for number in range(1000))

        def market(kind, question, outcomes, chance, line=None, label=None):
            return {
                "sportsMarketType": kind,
                "question": question,
                "groupItemTitle": label,
                "outcomes": json.dumps(outcomes),
                "line": line,
                "bestAsk": ask(chance),
                "bestBid": bid(chance),
                "clobTokenIds": json.dumps([next(tokens), next(tokens)]),
            }

        def event(number, ending, words, markets):
            return {
                "id": str(number + game.number),
                "slug": game.slug + ending,
                "title": title + words,
                "startTime": iso(game.start),
                "seriesSlug": game.league.name,
                "markets": markets,
            }

        lines = [
            market("spreads", f"Spread: {names[team][0]} (-{by})", names[team], chance, -by)
            for team, by, chance in game.spreads
        ]
        lines += [market("totals", f"{title}: O/U {line}", ["Over", "Under"], p, line) for line, p in game.totals]
        if game.draw:
            labels = [(team.name if team else f"Draw ({title})", chance) for team, chance in game.results]
            winners = [market("moneyline", None, ["Yes", "No"], chance, label=label) for label, chance in labels]
            return [event(9000, "", "", winners), event(8000, "-more-markets", " - More Markets", lines)]
        markets = [market("moneyline", title, names[game.away], 1 - game.chance), *lines]
        if game.league == NBA:
            markets.append(market("first_half_spreads", f"1H Spread: {second} (-2.5)", [second, first], 0.4, 2.5))
            markets.append(market("points", "Ann Ray: Points Over 27.5", ["Yes", "No"], 0.5, 27.5))
        props = [market("receiving_yards", "Bo Lee: Receiving Yards O/U 60.5", ["Over", "Under"], 0.5, 60.5)]
        siblings = [event(8000, "-player-props", " - Player Props", props)] if game.league == NFL else []
        return [*siblings, event(9000, "", "", markets)]


class Kalshi(Venue):
    name = book = "kalshi"
    path = "/trade-api/v2/events"

    def listing(self, query):
        series = query["series_ticker"]
        kinds = ("GAME", "SPREAD", "TOTAL")
        games = [game for game in self.games if series.removeprefix(f"KX{game.league.code}") in kinds]
        games, cursor = self.page(games, query.get("cursor"), query["limit"])
        return {
            "events": [self.event(game, series) for game in games],
            "milestones": [self.milestone(game) for game in games],
            "cursor": cursor,
        }

    def ticker(self, game, series):
        clock = f"{game.local:%H%M}" if game.league == MLB else ""
        return f"{series}-{game.local:%y%b%d}{clock}{game.sides[0].code}{game.sides[1].code}".upper()

    def milestone(self, game):
        return {
            "start_date": iso(game.start),
            "related_event_tickers": [self.ticker(game, f"KX{game.league.code}GAME")],
            "details": {"home_team_id": game.home.code, "away_team_id": game.away.code, "status": "scheduled"},
        }

    def event(self, game, series):
        ticker = self.ticker(game, series)
        # In soccer, a city and a letter would be a reserve side.
        names = {team: team.name if game.league.is_soccer else team.short for team in game.sides}

        def market(code, words, chance, team=None, line=None):
            return {
                "ticker": f"{ticker}-{code}",
                "status": "active",
                "yes_sub_title": f"Reg Time: {words}" if game.draw else words,
                "custom_strike": team and {f"{game.league.sport.removeprefix('american_')}_team": team.code},
                "floor_strike": line,
                "occurrence_datetime": iso(game.start + timedelta(hours=3)),
                "yes_ask_dollars": f"{ask(chance):.4f}",
                "no_ask_dollars": f"{ask(1 - chance):.4f}",
                "yes_ask_size_fp": "1000.00",
                "yes_bid_size_fp": "200.00",
            }

        winners = [market(team.code, names[team], chance, team) for team, chance in reversed(game.winners)]
        winners += [market("TIE", "Tie", game.draw)] if game.draw else []
        spreads = [
            market(f"{team.code}2", f"{names[team]} wins by over {margin} runs", chance, team, margin)
            for team, margin, chance in game.spreads
        ]
        totals = [market(int(line + 1), f"Over {line} runs scored", chance, line=line) for line, chance in game.totals]
        kinds = {"GAME": ("", winners), "SPREAD": (": Spread", spreads), "TOTAL": (": Total Runs", totals)}
        subject, markets = kinds[series.removeprefix(f"KX{game.league.code}")]
        title = " vs ".join(names.values()) + subject
        return {"event_ticker": ticker, "title": title, "markets": markets}


class PolymarketUS(Venue):
    name, book, path = "polymarket-us", "polymarket_us", "/v1/events"
    heeds_types = True

    def listing(self, query):
        limit, offset = int(query["limit"]), int(query["offset"])
        # It gives no total, and a short page is the last. So only outrights can push a few games onto more pages.
        outrights = [{"slug": "mlb-champion", "title": "Champion", "markets": []}] * (limit // 2 - 1) * self.is_paged
        games = [game for game in self.games if query["tagSlug"] == game.league.name]
        # Of several types, only the first counts.
        kind = query.get("sportsMarketTypes") if self.heeds_types else None
        events = [event for game in games for event in [self.event(game, kind), *outrights]]
        return {"events": events[offset : offset + limit]}

    def event(self, game, asked):
        """With no type asked for, it has only its primary markets."""

        def side(team, words=None):
            return {
                "team": {"name": team.name, "ordering": "home" if team == game.home else "away"},
                "description": words,
            }

        def market(kind, chance, sides, line=None, slug=""):
            return {
                "slug": game.slug + slug,
                "sportsMarketType": f"{game.league.sport.removeprefix('american_')}_team_full_{kind}",
                "line": line,
                "status": "MARKET_STATUS_OPEN",
                "feeCoefficient": 0.095,
                "bestBidQuote": {"value": str(bid(chance))},
                "bestAskQuote": {"value": str(ask(chance))},
                "marketSides": [
                    side | {"long": place == 0, "price": str(bid(chance))} for place, side in enumerate(sides)
                ],
            }

        if game.draw:
            primary = [market("time_winner", chance, [side(team), side(team)]) for team, chance in game.winners]
            primary.append(market("time_winner", game.draw, [{}, {}], slug="-draw"))
        else:
            primary = [market("game_winner", 1 - game.chance, [side(game.away), side(game.home)])]
        others = [
            market("game_spread", chance, [side(team, f"-{by}0"), side(game.other(team), f"+{by}0")], -by)
            for team, by, chance in game.spreads
        ]
        others += [market("game_total", chance, [{"description": "Over"}, {}], line) for line, chance in game.totals]
        return {
            "id": str(7000 + game.number),
            "slug": game.slug,
            "title": " vs ".join(f"{team.code} {team.nickname}" for team in game.sides),
            "startTime": iso(game.start),
            "markets": [m for m in primary + others if m["sportsMarketType"] == asked] if asked else primary,
        }


class Gemini(Venue):
    name = book = "gemini"
    path = "/v1/prediction-markets/events"

    def listing(self, query):
        events = [event for game in self.games for event in self.events(game)]
        for name, key in [("sport", "sport"), ("sports_market_type", "type")]:
            events = [
                event for event in events if name not in query or event["sportsMarket"][key] in query.getall(name)
            ]
        events = [event for event in events if query.get("search", "") in event["title"]]
        data, _ = self.page(events, query["offset"], query["limit"])
        return {"data": data, "pagination": {"offset": int(query["offset"]), "total": len(events)}}

    def events(self, game):
        def contract(ticker, label, chance, **more):
            buy = {"yes": str(ask(chance)), "no": str(ask(1 - chance))}
            prices = {"buy": buy, "bestAsk": str(ask(chance)), "bestBid": str(bid(chance))}
            return {"ticker": ticker, "label": label, "marketState": "open", "prices": prices, **more}

        def event(code, kind, contracts, scope="regulation" if game.draw else "full_contest"):
            teams = {"home": game.home, "away": game.away}
            return {
                "ticker": f"{game.league.code}-{game.start:%y%m%d%H%M}-{game.away.code}-{game.home.code}-{code}",
                "title": f"{game.away.city} vs {game.home.city}",
                "status": "active",
                "isLive": True,
                "startTime": iso(game.start),
                "participants": [{"name": t.name, "abbreviation": t.code, "side": side} for side, t in teams.items()],
                "sportsMarket": {"sport": game.league.sport, "type": kind, "scope": {"type": scope}},
                "contracts": contracts,
            }

        mark, words = ("REG", "Reg Time: ") if game.draw else ("", "")
        winners = [contract(team.code, team.city, chance) for team, chance in game.winners]
        winners += [contract("D", "Tie", game.draw, sportsSide="tie")] if game.draw else []
        spreads = [contract(f"{t.code}1", f"{words}{t.city} wins by more than {by}", p) for t, by, p in game.spreads]
        totals = [contract(f"O{int(line)}", f"{words}More than {line} scored", p) for line, p in game.totals]
        children = [event(f"{mark}S", "spread", spreads)]
        if game.league == NHL:
            # Beside the full game's, this price would be an arbitrage.
            children.append(event("REGT", "total", [contract("O8", "Reg Time: More than 8.5", 0.3)], "regulation"))
        return [event("M", "moneyline", winners) | {"events": children}, event(f"{mark}T", "total", totals)]


class Matchbook(Venue):
    name = book = "matchbook"
    path = "/edge/rest/events"

    async def answer(self, request):
        if request.headers["Accept"] != "application/json":
            return web.Response(text="<events/>", content_type="application/xml")
        return await super().answer(request)

    def listing(self, query):
        outright = {"id": 1, "name": "World Series", "start": iso(FIRST_PITCH), "markets": []}
        games = [game for game in self.games if query["tag-url-names"] == game.league.tag]
        events = [outright, *map(self.event, games)] if games else []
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
            return [
                runner(f"{team.name} -{margin}", chance, -margin),
                runner(f"{game.other(team).name} +{margin}", 1 - chance, margin),
            ]

        winners = [runner(team.name if team else "Draw", chance) for team, chance in game.results]
        markets = [("Match Odds" if game.draw else "Moneyline", winners)]
        markets += [("Handicap", spread(*rung)) for rung in game.spreads]
        markets += [("Total", [runner(f"OVER {n}", p, n), runner(f"UNDER {n}", 1 - p, n)]) for n, p in game.totals]
        twins = [other for other in self.games if other.slug == game.slug]
        number = f" (G{twins.index(game) + 1})" if len(twins) > 1 else ""
        return {
            "id": 34_000_000_000_000_000 + game.number,
            "name": (" vs " if game.draw else " at ").join(team.name for team in game.sides) + number,
            "sport-id": game.league.sport_id,
            "start": iso(game.start),
            "status": "open",
            "in-running-flag": False,
            "meta-tags": [{"type": "COMPETITION", "name": game.league.code, "url-name": game.league.tag}],
            "markets": [{"name": name, "status": "open", "runners": runners} for name, runners in markets],
        }


def skip_in_kalshis_pause():
    soon = [datetime.now(ZoneInfo("America/New_York")) + timedelta(minutes=minutes) for minutes in (0, 5)]
    if any(moment.weekday() == 3 and moment.hour in (3, 4) for moment in soon):
        pytest.skip("Kalshi's prices are suspended in its weekly pause")


def start_all(stack):
    """Every venue by its provider's name, running until the ExitStack closes."""
    skip_in_kalshis_pause()
    return {
        kind.name: stack.enter_context(kind()) for kind in (ESPN, Polymarket, Kalshi, PolymarketUS, Gemini, Matchbook)
    }


def flags(venues):
    """Points each of them at loopback. Polymarket's socket follows its base."""
    return [word for name, venue in venues.items() for word in ("--base-url", f"{name}={venue.url}")]
