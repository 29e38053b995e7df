"""`oddstop sources --check`. A bare --base-url keeps every venue on loopback."""

import asyncio
import json
import re

import pytest
from aiohttp import web
from support import FIXTURES, Site, board, run
from test_providers import KEY, Polymarket, game
from venues import flags, start_all

RELEASED = ("--venues", "oddsapi,espn,polymarket")


class Venues(Polymarket):
    async def handle(self, request):
        if request.path.endswith("/scoreboard"):
            reply = json.loads((FIXTURES / "formats/espn.json").read_text())
            return web.json_response(reply | {"events": [*reply["events"], {"name": "Odd one"}]})
        if request.path.endswith("/odds"):
            games = json.loads((FIXTURES / "formats/oddsapi.json").read_text())
            echo = [games[0] | {"link": str(request.url)}, *games[1:]]
            return web.json_response(echo, headers={"x-requests-remaining": "497"})
        return await super().handle(request)


@pytest.fixture
def site(stack):
    return stack.enter_context(Venues([game(1), game(2)]))


def check(site, *arguments):
    result = run("sources", "--check", "--base-url", site.url, *arguments)
    entries = re.split(r"^(?=\S)", result.stdout, flags=re.M)[1:]
    result.reports = {entry.split(": ")[0]: " ".join(entry.split()) for entry in entries}
    return result


def test_it_reports_what_each_venue_of_a_league_gave(site, monkeypatch):
    monkeypatch.setenv("ODDS_API_KEY", KEY)
    result = check(site, "nba", *RELEASED)
    assert result.returncode == 0
    assert list(result.reports) == ["oddsapi:nba", "espn:nba", "polymarket:nba"]
    assert re.match(r"espn:nba: ok, HTTP 200, [\d.]+ s read 2 games, 5 prices", result.reports["espn:nba"])
    assert 'skipped "Odd one"' in result.reports["espn:nba"]
    assert "2 games, 4 prices" in result.reports["polymarket:nba"]
    assert result.reports["polymarket:nba"].endswith("socket ok, 4 prices")
    assert "497 credits" in result.reports["oddsapi:nba"]
    assert [name for name, report in result.reports.items() if "spends credits" in report] == ["oddsapi:nba"]
    assert len(site.requests) == 6


def test_it_says_which_markets_came_and_is_ok_only_with_all_of_them(site, stack):
    venues = start_all(stack)
    whole = check(site, "mlb", *flags(venues))
    assert (whole.returncode, len(whole.reports)) == (0, 6)
    for report in whole.reports.values():
        assert ": ok," in report
        assert "markets moneyline in 5 games, spread in 5 games, total in 5 games" in report

    venues["polymarket-us"].heeds_types = False
    venues["gemini"].games = []
    result = check(site, "mlb", *flags(venues))
    assert result.returncode == 0
    assert re.search(": partial,.* moneyline in 5 games why no spread or total", result.reports["polymarket-us:mlb"])
    assert ": empty," in result.reports["gemini:mlb"]


def test_games_without_a_usable_price_fail(site, stack):
    venues = start_all(stack)
    venue = venues["polymarket-us"]
    listing = venue.listing({"limit": 50, "offset": 0, "tagSlug": "mlb"})
    venue.body = json.dumps(listing).replace("MARKET_STATUS_OPEN", "MARKET_STATUS_HALTED")
    result = check(site, "polymarket-us:mlb", *flags(venues))
    assert result.returncode == 1
    assert re.search(": failed,.* 5 games but no usable price", result.reports["polymarket-us:mlb"])


def test_espn_owes_no_prices_for_games_that_have_begun(site, stack):
    venues = start_all(stack)
    reply = json.loads((FIXTURES / "formats/espn.json").read_text())
    venues["espn"].body = json.dumps(reply | {"events": reply["events"][1:]})
    result = check(site, "espn:nhl", *flags(venues))
    assert result.returncode == 0
    assert ": no prices," in result.reports["espn:nhl"]


def test_with_no_source_it_asks_one_league_of_every_venue_within_reach(site):
    keyless = re.findall(r"^(\S+) \(no key\)", run("sources").stdout, re.M)
    assert [name.split(":")[0] for name in check(site).reports] == keyless


def test_it_takes_its_sources_from_the_config(site, home):
    (home / "config.json").write_text('{"sources":["nhl"],"venues":["espn"]}')
    assert list(check(site, "--config", "config.json").reports) == ["espn:nhl"]


def test_a_venue_that_hangs_or_fails_holds_up_no_other(site, stack):
    async def hang(_):
        await asyncio.Event().wait()

    silent = stack.enter_context(Site(hang))
    result = check(site, "nba", *RELEASED, "--base-url", f"polymarket={silent.url}", "--for", 8)
    assert result.returncode == 1
    assert "no answer within 8 s" in result.reports["polymarket:nba"]
    assert "needs a key" in result.reports["oddsapi:nba"]
    assert "spends" not in result.reports["oddsapi:nba"]
    assert ": ok" in result.reports["espn:nba"]
    assert "2 of 3 sources failed" in result.stderr


def test_saved_replies_open_as_files_and_hold_no_secret(site, stack, home, monkeypatch):
    async def refuse(request):
        return web.Response(status=403, text=f"{request.url} {request.headers['Authorization']}")

    monkeypatch.setenv("ODDS_API_KEY", KEY)
    monkeypatch.setenv("ODDSTOP_TOKEN", "my/token")
    server = stack.enter_context(Site(refuse)).url
    elsewhere = ("--base-url", f"server={server}/?pass=open-sesame")
    result = check(site, "nba", server, *RELEASED, *elsewhere, "--save-replies", "out")
    assert "HTTP 403" in result.stdout
    files = sorted((home / "out").iterdir())
    everything = result.stdout + result.stderr + "".join(path.name + path.read_text() for path in files)
    assert "apiKey=(secret)" in everything
    assert not [secret for secret in (KEY, "my/token", "open-sesame") if secret in everything]
    saved = board(*[path for path in files if "polymarket" in path.name])
    assert [(row["teamA"], row["teamAOdds"]) for row in saved] == [("Home1.", 2), ("Home2.", 2)]
    assert len(board(*[path for path in files if path.suffix == ".json"])) > 4

    site.requests.clear()
    assert check(site, "espn:nba", "--save-replies", "out").returncode == 2
    assert not site.requests


@pytest.mark.parametrize(
    "arguments, words",
    [
        (("sources", "--check", "nbaa"), "did you mean nba?"),
        (("sources", "--check", FIXTURES / "formats/espn.json"), "asks live sources"),
        (("print", "--check"), "oddstop sources --check"),
        (("sources", "--save-replies", "out"), "oddstop sources --check"),
    ],
)
def test_wrong_usage_asks_nobody(site, arguments, words):
    result = run(*arguments, "--base-url", site.url)
    assert (result.returncode, site.requests) == (2, [])
    assert words in result.stderr
