"""200 seeded faults on three exchanges' sockets, while games move on all of them."""

import asyncio
import os
import random
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import exchanges
import venues
from exchanges import COMING, IN_PLAY, KEY_ID, LATER, on_loop, relayed
from support import BINARY, IS_SANITIZED, until, wait

RUNS, FAULTS_IN_A_RUN = (4 if IS_SANITIZED else 20), 10
FAULTS = ["gap", "gap", "reorder", "deaf", "dead", "backlog", "overflow", "reset", "restart", "crossed", "garbage"]
FAULTS += ["listing"]


class Run:
    """One oddstop with servers of its own."""

    def __init__(self, seed, home, stack):
        self.rng, self.story = random.Random(seed), [f"seed {seed}"]
        key = exchanges.new_key("rsa" if seed % 2 else "ed25519")
        self.kalshi = exchanges.Kalshi(key)
        self.sites = [stack.enter_context(site) for site in (self.kalshi, exchanges.Gemini(), exchanges.Polymarket())]
        self.chances = {game: game.chance for game in (IN_PLAY, COMING)}
        self.polled = set()
        (home / f"key{seed}").write_bytes(exchanges.pem(key))
        self.path = home / f"log{seed}"
        command = [BINARY, "serve", "--port", "0", "--interval", "1", "--no-cache", "--no-history"]
        command += [f"{site.name}:nba" for site in self.sites] + venues.flags({site.name: site for site in self.sites})
        command += ["--alert", "is:arb", "--alert", "is:value market:moneyline"]
        variables = os.environ | {"KALSHI_KEY_ID": KEY_ID, "KALSHI_KEY_FILE": str(home / f"key{seed}")}
        with self.path.open("wb") as log:
            child = stack.enter_context(subprocess.Popen(command, stderr=log, env=variables))
        stack.callback(child.kill)
        self.url = until(lambda: "\n" in self.log() and self.log()).splitlines()[0].split()[-1]

    def log(self):
        return self.path.read_text()

    def signals(self):
        return [line for line in self.log().splitlines() if "%" in line]

    def is_equal(self):
        boards, polled = relayed(self)
        expected = {site.book: on_loop(site.expected, 1 if site.book in self.polled else 3) for site in self.sites}
        return polled == self.polled and boards == expected

    def settle(self):
        try:
            until(self.is_equal, seconds=90)
        except AssertionError:
            raise AssertionError(f"the board differs after {self.story}\n{self.log()}") from None

    async def goal(self, game, lags):
        """In play, each venue learns of it in its own time. Before, a venue that lagged would truly be an arbitrage."""
        # Books that are over 20 points apart would give no signal anyway.
        chance = self.chances[game] = self.rng.choice([c for c in (0.42, 0.51, 0.6) if c != self.chances[game]])
        for site, lag in zip(self.rng.sample(self.sites, 3), lags, strict=True):
            if game == IN_PLAY:
                await asyncio.sleep(lag)
            site.move(game, chance)

    def inject(self, fault, site):
        symbol = site.winners(IN_PLAY)[0].symbol
        for client in site.clients:
            client.to_drop = self.rng.randint(1, 12) if fault == "gap" else 0
            client.swaps = fault == "reorder"
            client.mood = fault if fault in ("deaf", "dead") else client.mood
            client.stalled_until = time.monotonic() + self.rng.uniform(1, 12) if fault == "backlog" else 0
            if fault == "garbage":
                client.send('{"type":"orderbook_delta","msg":{"market_tic')
        if fault == "crossed":
            # The socket tells of a bid that was never made.
            site.announce(symbol, "bid", 97, 500, 0)
        if fault == "overflow":
            site.overflow()
        if fault in ("reset", "refusal"):
            site.drop_sockets()
        if fault == "listing":
            site.games = [IN_PLAY, COMING] + [LATER] * (LATER not in site.games)

    def suffer(self, fault, site):
        self.story.append(f"{fault} at {site.name}")
        if fault == "restart":
            wait(site.stop())
        on_loop(self.inject, fault, site)
        for game in self.rng.sample([IN_PLAY, COMING], 2):
            wait(self.goal(game, [self.rng.uniform(0, 0.25) for _ in self.sites]))
        if fault == "restart":
            wait(site.start())
        on_loop(self.trade, site)
        self.settle()
        assert self.signals() == [], self.story

    def trade(self, site):
        """Gemini shows that a stream has lost a frame only by its next."""
        for client in site.clients:
            client.to_drop = 0
        for contract in site.winners(IN_PLAY) + site.winners(COMING):
            price, count = site.best(contract.symbol, "ask")
            site.put(contract.symbol, "ask", price, count + 1)

    def go(self):
        self.settle()
        for _ in range(FAULTS_IN_A_RUN - 1):
            fault = self.rng.choice(FAULTS)
            # Polymarket's list lasts a minute.
            self.suffer(fault, self.rng.choice(self.sites[:2] if fault == "listing" else self.sites))
        self.kalshi.public_key, self.polled = exchanges.new_key("ed25519").public_key(), {"kalshi"}
        self.suffer("refusal", self.kalshi)
        until(lambda: "the key was refused" in self.log())
        # The same alerts do fire for a difference that lasts.
        on_loop(self.sites[1].move, IN_PLAY, self.chances[IN_PLAY] + 0.12)
        until(self.signals)
        return self.story


def test_every_fault_ends_with_the_board_equal_to_the_servers_and_none_gives_a_signal(home):
    venues.skip_in_kalshis_pause()

    def go(seed):
        with ExitStack() as stack:
            return Run(seed, home, stack).go()

    with ThreadPoolExecutor(10) as pool:
        stories = list(pool.map(go, range(RUNS)))
    assert sum(len(story) - 1 for story in stories) == RUNS * FAULTS_IN_A_RUN
