"""The ledger and the history, as the dashboard keeps them."""

import json

from support import FIXTURES, board, run, shows, until, wait


def ledger():
    return json.loads(run("ledger", "--format", "json").stdout)


def test_a_bet_is_noted_followed_to_its_result_and_corrected(dashboard, feed):
    server = feed()
    terminal = dashboard(server.url)
    shows(terminal, "Home1.", "2.50")
    terminal.press("n12.5\r")
    shows(terminal, "Noted")
    assert [(bet["teamA"], bet["odds"], bet["stake"], bet["result"]) for bet in ledger()] == [
        ("Home1.", 2.5, 12.5, "open")
    ]

    terminal.press("5")
    shows(terminal, "Lock", "Away")
    terminal.press("n20\r")
    until(lambda: ledger()[0]["stake"] == 20)
    server.matches[1] |= {"status": "finished", "score": "3-1"}
    wait(server.send(json.dumps(server.matches[1])))
    shows(terminal, "Home1.", "won", "+30.00")
    terminal.press("x")
    shows(terminal, "No bets noted")
    terminal.press("u")
    shows(terminal, "Home1.", "won")
    run("ledger", "settle", 1, "void")
    shows(terminal, "Home1.", "void")


def test_extra_time_leaves_espns_score_as_it_was(home):
    text = (FIXTURES / "formats/espn.json").read_text()
    reply = json.loads(text)
    game = reply["events"][0]["competitions"][0]
    game["status"] = {"type": {"state": "post", "name": "STATUS_FINAL_AET"}}
    for side in game["competitors"]:
        side["score"] = "2" if side["homeAway"] == "home" else "1"
    (home / "espn.json").write_text(json.dumps(reply))
    assert ("2-1", "extra time") in [(row.get("score"), row.get("ending")) for row in board("espn.json")]


def test_an_opening_outlasts_the_cached_board(feed, home):
    server = feed()
    board(server.url)
    (cache,) = (home / "cache/oddstop").glob("board-*.json")
    cache.write_text(json.dumps(json.loads(cache.read_text()) | {"savedAt": "2020-01-01T00:00:00Z"}))
    wait(server.move(1, 2.75))
    row = board(server.url)[0]
    assert (row["opening"]["teamA"], row["teamAOdds"]) == (2.5, 2.75)
