"""Open bets finish by themselves: from past days of a league, line scores and box scores."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from aiohttp import web
from ledgers import NORTH, bets, ok
from support import ROOT, Site, lines, run

# 00:30 UTC is the evening before in New York.
START = datetime(2024, 11, 5, 0, 30, tzinfo=UTC)
PLACED = ("--placed", "2024-11-04T15:00Z")
KEYS = ["minutes", "points", "threePointFieldGoalsMade-threePointFieldGoalsAttempted", "rebounds", "assists"]
PLAYERS = {"Ann Ray": ["31", "24", "3-7", "9", "5"], "Bo Lee": []}


def game(
    number=1, start=START, home=(30, 25, 20, 26), away=(28, 27, 22, 20), names=("Atlanta Hawks", "Boston Celtics")
):
    sides = [
        {
            "homeAway": side,
            "team": {"displayName": name},
            "score": str(sum(points)),
            "linescores": [{"value": n} for n in points],
        }
        for side, name, points in zip(("home", "away"), names, (home, away), strict=True)
    ]
    status = {"period": len(home), "type": {"name": "STATUS_FINAL", "state": "post", "completed": True}}
    return {
        "id": str(number),
        "competitions": [{"date": f"{start:%Y-%m-%dT%H:%MZ}", "competitors": sides, "status": status}],
    }


def summary(event, tables=None, league="NBA"):
    rows = [
        {"athlete": {"displayName": name}, "stats": stats, "didNotPlay": not stats, "reason": "LEFT ANKLE"}
        for name, stats in PLAYERS.items()
    ]
    box = {"players": [{"statistics": tables or [{"keys": KEYS, "athletes": rows}]}]}
    return {"header": event | {"league": {"abbreviation": league}}, "boxscore": box}


class Providers(Site):
    """ESPN, The Odds API and Kalshi, which list nothing for today."""

    def __init__(self):
        super().__init__()
        self.days, self.scores, self.settled, self.espn_status = {"20241104": [game()]}, [], [], 200

    async def handle(self, request):
        query, last = request.query, request.path.split("/")[-1]
        if last in ("scoreboard", "summary") and self.espn_status != 200:
            return web.Response(status=self.espn_status)
        events = {event["id"]: event for day in self.days.values() for event in day}
        replies = {
            "scoreboard": lambda: {
                "leagues": [{"abbreviation": "NBA"}],
                "events": self.days.get(query.get("dates"), []),
            },
            "summary": lambda: summary(events[query["event"]]),
            "odds": list,
            "scores": lambda: self.scores,
            "events": lambda: {"events": self.settled if query["status"] == "settled" else [], "cursor": ""},
        }
        return web.json_response(replies[last]())

    def asked(self, key):
        return [request.query[key] for request in self.requests if key in request.query]

    def bets(self, venues="espn"):
        bases = [word for name in ("espn", "oddsapi", "kalshi") for word in ("--base-url", f"{name}={self.url}")]
        return bets("nba", "--venues", venues, *bases)


@pytest.fixture
def providers(stack):
    return stack.enter_context(Providers())


def note(*words, flags=PLACED):
    ok("add", *(part for text in words for part in ("--bet", f"{text} @ 2.0")), *NORTH, *flags)


def listed(home, start=START):
    row = {
        "matchID": 5,
        "teamA": "Atlanta Hawks",
        "teamB": "Boston Celtics",
        "league": "NBA",
        "startTime": start.isoformat(),
    }
    (home / "day.jsonl").write_bytes(lines(row))
    return "day.jsonl"


def test_only_the_days_of_open_bets_are_asked_for(home, providers):
    ok("add", listed(home), "--bet", "Hawks -3.5 @ 2.0", *NORTH)
    ok("add", listed(home, START - timedelta(days=30)), "--bet", "Hawks ML @ 2.0", *NORTH)
    ok("settle", 2, "lost")
    assert [bet["result"] for bet in providers.bets()] == ["won", "lost"]
    providers.bets()
    assert (providers.asked("dates"), providers.asked("event")) == (["20241104"], [])


def test_a_league_that_is_spelt_almost_like_another_is_asked_too(providers):
    note("Atlanta Hawks ML")
    bets("espn:basketball/nbl", "--base-url", providers.url)
    assert "20241104" in providers.asked("dates")


def test_periods_team_totals_and_props(providers):
    expected = {
        "Hawks ML": "won",
        "Celtics +4": "push",
        "Hawks over 197.5": "won",
        "Celtics/Hawks u197.5": "lost",
        "Over 105.5 Atlanta Hawks Total Points Boston Celtics @ Atlanta Hawks": "lost",
        "Hawks 1H -0.5": "lost",
        "Hawks 1Q ML": "won",
        "Celtics 3rd quarter -1.5": "won",
        "Celtics @ Hawks 2H over 88.5": "lost",
        "Hawks team total over 100.5": "won",
        "Celtics 1H team total under 55": "push",
        "Ann Ray over 23.5 points Celtics @ Hawks": "won",
        "Under 2.5 Ann Ray Made Threes Celtics @ Hawks": "lost",
        "Ann Ray o38 pra Celtics @ Hawks": "push",
        "Hawks 1H ML": "open",
        "Bo Lee under 9.5 points Celtics @ Hawks": "open",
        "Cy Moss under 9.5 points Celtics @ Hawks": "open",
        "Ann Ray over 0.5 steals Celtics @ Hawks": "open",
    }
    note(*expected)
    found = {bet["bet"]: bet for bet in providers.bets()}
    assert {words: bet["result"] for words, bet in found.items()} == expected
    reasons = ["refund a level 1st half", "did not play (left ankle)", "not in the box score", "does not tell"]
    for bet, reason in zip(list(found.values())[-4:], reasons, strict=True):
        assert reason in bet["remark"]
    assert providers.asked("event") == ["1"]


def test_overtime_leaves_a_last_period_open_where_it_matters(providers):
    providers.days["20241104"] = [game(home=(30, 25, 20, 22, 12), away=(28, 27, 22, 20, 5))]
    note("Hawks 2H -1.5", "Hawks 2H +1.5", "Celtics @ Hawks 4Q over 45.5", "Celtics @ Hawks 1H over 100.5")
    assert [bet["result"] for bet in providers.bets()] == ["open", "won", "open", "won"]


@pytest.mark.parametrize(
    ("words", "flags"),
    [
        ("Hawks to win the title", PLACED),
        ("Hawks/Draw", PLACED),
        ("Hawks over 9.5 corners", PLACED),
        ("Boston ML", PLACED),
        *((words, PLACED) for words in ("Hawks", "Hawks 6-10", "Hawks -1.5,-2.0", "Hawks over 41.5", "Hawks o105.5")),
        *(
            (words, PLACED)
            for words in ("Hawks 1H/game ML", "Hawks ML (H 1)", "Hawks alt line", "Celtics @ Hawks o99.5")
        ),
        ("Ann Ray over 10.5 points or rebounds Celtics @ Hawks", PLACED),
        ("Hawks ML", (*PLACED, "--league", "NCAAB")),
        ("Hawks ML", ("--placed", "2024-11-05T04:00Z")),
        ("Hawks ML day:2024-11-03", PLACED),
        ("Hawks ML Knicks @ Hawks", PLACED),
    ],
)
def test_words_in_doubt_are_put_on_no_game(providers, words, flags):
    note(words, flags=flags)
    [bet] = providers.bets()
    assert (bet["result"], bet["teamA"], "not known" in bet["remark"]) == ("open", None, True)


def test_a_file_may_lack_the_teams_next_game_where_a_league_does_not(home, providers):
    note("Hawks ML", flags=("--placed", "2024-11-03T15:00Z"))
    (home / "summary.json").write_text(json.dumps(summary(game())))
    assert bets("summary.json")[0]["result"] == "open"
    assert providers.bets()[0]["result"] == "won"


def test_a_link_goes_with_the_time_that_it_rested_on(providers):
    note("Hawks ML")
    assert providers.bets()[0]["result"] == "won"
    ok("edit", 1, "--placed", "2024-11-10T15:00Z")
    assert [(bet["result"], bet["teamA"]) for bet in providers.bets()] == [("open", None)]


def test_legs_that_turn_out_to_share_a_game_are_not_multiplied(providers):
    note("Hawks ML", "Hawks -3.5", flags=("--parlay", *PLACED))
    [bet] = providers.bets()
    assert (bet["result"], "no price is known" in bet["remark"]) == ("open", True)


def test_a_day_that_may_be_either_of_two_games_is_neither(providers, monkeypatch):
    monkeypatch.setenv("TZ", "Australia/Sydney")
    providers.days["20241105"] = [game(2, START + timedelta(days=1))]
    note("Hawks ML day:2024-11-05")
    assert providers.bets()[0]["result"] == "open"


def test_a_moneyline_on_regulation_time_loses_in_overtime(home):
    event = game(home=(1, 1, 0, 1), away=(0, 2, 0, 0), names=("Boston Bruins", "Buffalo Sabres"))
    (home / "summary.json").write_text(json.dumps(summary(event, league="NHL")))
    note("Bruins regulation ML", "Bruins ML")
    assert [bet["result"] for bet in bets("summary.json")] == ["lost", "won"]


def test_a_logs_columns_and_its_parlays_day(home, providers, monkeypatch):
    monkeypatch.setenv("TZ", "America/Los_Angeles")
    noon = datetime(2024, 11, 4, 18, tzinfo=UTC)
    providers.days["20241104"].append(game(2, noon, names=("Utah Jazz", "Miami Heat")))
    providers.days["20241106"] = [game(3, noon + timedelta(days=2), names=("Miami Heat", "Utah Jazz"))]
    rows = ["Jazz ML | Hawks ML,,parlay", "Celtics,4.5,Spread", "Hawks,100.5,Team Total Over", "Hawks,200,Moneyline"]
    log = "Date,League,Pick,Line,Type,Odds,Stake\n" + "".join(f"2024-11-04,NBA,{row},200,10\n" for row in rows)
    (home / "log.csv").write_text(log)
    ok("import", "log.csv")
    assert [bet["profit"] for bet in providers.bets()] == [20] * 4


@pytest.mark.parametrize("words", ["Hawks over 105.5", "Hawks 1H under 50.5"])
def test_a_total_as_low_as_a_teams_own_is_not_noted_as_the_games(home, words):
    result = run("ledger", "add", listed(home), "--bet", f"{words} @ 2.0", *NORTH)
    assert (result.returncode, "team total or game total" in result.stderr) == (2, True)
    for whose in ("team", "game"):
        ok("add", listed(home), "--bet", words.replace("Hawks", f"Hawks {whose} total") + " @ 2.0", *NORTH)
    assert [bet.get("subject") for bet in bets()] == ["Atlanta Hawks", None]


def test_a_logs_open_bets_are_found_and_a_later_log_has_the_last_word(home, providers):
    rows = "date,league,event,bet,odds,stake,result,profit\n2024-11-04,NBA,Celtics @ Hawks,Celtics +5.5,-110,110,{}\n"
    (home / "log.csv").write_text(rows.format(","))
    ok("import", "log.csv")
    providers.days["20241105"] = [game(2, START + timedelta(days=1), home=(40, 40, 40, 40))]
    [bet] = providers.bets()
    assert (bet["startTime"], bet["outcome"], bet["line"], bet["profit"]) == ("2024-11-05T00:30:00Z", "teamB", 5.5, 100)
    (home / "log.csv").write_text(rows.format("cash out,20"))
    ok("import", "log.csv")
    assert providers.bets()[0]["profit"] == 20
    ok("undo")
    assert bets()[0]["profit"] == 100


def test_the_odds_api_is_paid_only_for_what_espn_lacks(home, providers, monkeypatch):
    monkeypatch.setenv("ODDS_API_KEY", "k" * 32)
    start = datetime.now(UTC).replace(microsecond=0) - timedelta(days=1)
    scores = [{"name": "Atlanta Hawks", "score": "99"}, {"name": "Boston Celtics", "score": "90"}]
    teams = {"home_team": "Atlanta Hawks", "away_team": "Boston Celtics"}
    providers.scores = [
        {
            "id": "a",
            "sport_key": "basketball_nba",
            "commence_time": start.isoformat(),
            "completed": True,
            "scores": scores,
        }
        | teams
    ]
    ok("add", listed(home), "--bet", "Hawks ML @ 2.0", *NORTH)
    providers.bets("espn,oddsapi")
    assert providers.asked("daysFrom") == []
    ok("add", listed(home, start), "--bet", "Hawks -9.5 @ 2.0", *NORTH)
    assert [bet["result"] for bet in providers.bets("espn,oddsapi")] == ["won", "lost"]
    assert providers.asked("daysFrom") == ["3"]


def test_kalshis_settlement_stands_in_when_espn_refuses(home, providers):
    ticker = "KXNBAGAME-24NOV04BOSATL"
    markets = [
        {"ticker": f"{ticker}-{code}", "status": "finalized", "result": result, "yes_sub_title": name}
        for code, name, result in [("BOS", "Boston", "no"), ("ATL", "Atlanta", "yes")]
    ]
    providers.settled = [{"event_ticker": ticker, "title": "Boston at Atlanta", "markets": markets}]
    providers.espn_status = 403
    ok("add", listed(home), "--bet", "Celtics ML @ 2.0", "--bet", "Hawks -3.5 @ 2.0", *NORTH)
    assert [bet["result"] for bet in providers.bets("espn,kalshi")] == ["lost", "open"]


def test_the_tables_of_other_sports(home):
    def table(name, keys, **players):
        rows = [{"athlete": {"displayName": who.replace("_", " ")}, "stats": stats} for who, stats in players.items()]
        return {"name": name, "keys": keys, "athletes": rows}

    tables = [
        table(
            "passing", ["completions/passingAttempts", "passingYards", "interceptions"], Ann_Ray=["21/30", "250", "0"]
        ),
        table("rushing", ["rushingYards"], Ann_Ray=["-3"], Bo_Lee=["61"]),
        table("receiving", ["receptions", "receivingYards"], Cy_Moss=["4", "52"]),
        table("interceptions", ["interceptions"], Ann_Ray=["2"]),
    ]
    event = game(names=("Buffalo Bills", "Miami Dolphins"))
    (home / "summary.json").write_text(json.dumps(summary(event, tables, "NFL")))
    words = ["Ann Ray o29.5 pass attempts", "Ann Ray u0.5 pass interceptions", "Ann Ray u0.5 rushing yards"]
    note(*words, "Bo Lee u0.5 receptions", "Bo Lee o60.5 rush rec yds")
    assert [bet["result"] for bet in bets("summary.json")] == ["won"] * 5


def test_a_real_box_score():
    if not (path := ROOT.parent / "shared/samples/espn/espn_wnba_summary.json").exists():
        pytest.skip("there is no ../shared/samples")
    expected = {
        "Marina Mabrey over 21.5 points": "won",
        "Aneesah Morrow over 10 rebounds": "push",
        "Rhyne Howard under 2.5 threes": "lost",
        "Sika Kone under 0.5 points": "won",
        "Leila Lacan under 8.5 points": "open",
        "Dream 1H -22.5": "won",
        "Sun 3Q ML": "won",
    }
    note(*expected, flags=("--placed", "2025-09-10T15:00Z"))
    assert {bet["bet"]: bet["result"] for bet in bets(path)} == expected
