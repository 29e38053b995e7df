"""Prints the best prices of one market, from a log with a row for each outcome.

pandas_best.py LOG MARKET
"""

import sys

import pandas as pd

path, market = sys.argv[1:]
log = pd.read_csv(path, parse_dates=["fetched_at", "commence_time"])
log = log[log["market"] == market].sort_values("fetched_at", kind="stable")
latest = log.drop_duplicates(["game", "commence_time", "bookmaker", "outcome"], keep="last")
best = latest.groupby(["game", "commence_time", "outcome", "point"], dropna=False)["price"].max()
best.to_csv(sys.stdout)
