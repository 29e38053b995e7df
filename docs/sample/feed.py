import json
import random
import time


def send(**fields):
    print(json.dumps(fields), flush=True)


send(matchID=1, teamA="Bills", teamB="Chiefs", league="NFL", startTime="2030-11-10T18:00:00Z")
while True:
    book, odds = random.choice(["north", "south"]), random.uniform(1.85, 1.97)
    send(matchID=1, bookmaker=book, market="spread", line=-3, teamAOdds=odds, teamBOdds=3.82 - odds)
    time.sleep(0.5)
