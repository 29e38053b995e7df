"""Fills a folder with a corpus for each run of the fuzzer. A corpus is named as FUZZ_INPUT names its run."""

import bz2
import gzip
import io
import lzma
import sys
import tarfile
import zipfile
from pathlib import Path

FIXTURES = Path(__file__).resolve().parents[1] / "Fixtures"
FILTER = b'madrid league:"la liga" edge>2 -is:live odds<=6/4 market:total'
BETFAIR_FAULTS = b"""{"op":"mcm","pt":1904115600000,"ct":"HEARTBEAT","status":503}
{"op":"status","statusCode":"FAILURE","errorCode":"TIMEOUT"}
"""
AMERICAN = b"""date,home,away,book,home_ml,away_ml
2030-05-04 19:00,Owls,Foxes,north,,155
2030-05-04 19:00,Owls,Foxes,south,"-2,500","1,200"
"""
BETS = [
    b"Bills -3.5 @ -110 at dk\nPortugal U21 u2.25\nOver regulation 5/2",
    b"Ray 25+ passing yards id:1\nJets team total over 24.5 day:2030-05-04\nSchalke 04 1H pk",
    b"Jets @ Bills: Draw (Bills -1) three-way 2.10 at Pinnacle, edge 3%\nKoln ML league:nhl",
]
MODELS = [
    b"date,home,away,home_win_prob,home_spread,total\n2030-05-04,Bills,NYJ,55%,-3.2,44.1\n",
    b"game;prob1;probtie;proj_score1;proj_score2\nSchalke 04 @ Portugal U21;0,5;0,25;1,6;0,9\n",
    b"team\tfair_home_odds\tmargin\tstart\nOver\t-120\t0.4\t04/05/2030 19:00\n",
]


def files(*patterns):
    return [path.read_bytes() for pattern in patterns for path in sorted(FIXTURES.glob(pattern))]


def formats(*names):
    return files(*(f"formats/{name}.*" for name in names))


def zipped(entries, method):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, data in entries:
            archive.writestr(name, data)
    return buffer.getvalue()


def tarred(name, data):
    entry = tarfile.TarInfo(name)
    entry.size = len(data)
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w") as archive:
        archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


def archives():
    native, betfair, sheet = formats("native", "betfair", "sheet")
    lines = (FIXTURES / "sheets/workbook").read_text().splitlines()
    workbook = list(zip(lines[::2], lines[1::2], strict=True))
    contents = [workbook, [("odds.jsonl", native), ("odds.csv", sheet)]]
    return [
        gzip.compress(native),
        bz2.compress(betfair),
        lzma.compress(sheet, preset=0),
        tarred("1.1.bz2", bz2.compress(betfair)),
        gzip.compress(tarred("odds.jsonl", native)),
        *(zipped(entries, method) for entries in contents for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)),
    ]


def corpora():
    providers = formats("oddsapi", "espn", "polymarket", "polymarket-futures", "oddsapi-bets")
    venues = formats("kalshi", "polymarket-us", "gemini", "matchbook")
    venues += formats("kalshi-scores", "kalshi-bets", "polymarket-us-futures")
    recordings = formats("recording") + files("released/*/recording.jsonl")
    [betfair] = formats("betfair")
    return {
        "filter": [FILTER],
        "bet": BETS,
        "model": MODELS,
        "import": files("bets/*.csv"),
        "native": formats("native", "recording") + files("cases/*.jsonl"),
        "betfair": [betfair, betfair + BETFAIR_FAULTS, *files("cases/reported/betfair_*", "formats/betfair-*")],
        "providers": providers,
        "venues": venues,
        "sheets": [AMERICAN, *files("formats/*.csv", "sheets/*.csv", "cases/reported/*.csv", "faults/*.csv")],
        "workbook": files("sheets/workbook"),
        "archive": archives(),
        "socket": formats("native", "polymarket"),
        "books": files("sockets/*.jsonl"),
        "reply": formats("native") + providers + venues,
        "cache": files("released/*/cache/*"),
        "replay": recordings,
    }


for name, seeds in corpora().items():
    assert seeds, f"{name} has no seed"
    folder = Path(sys.argv[1], name)
    folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        # An input's length decides whether it is a file or a pipe.
        (folder / f"seed-{number}").write_bytes(seed)
        (folder / f"seed-{number}-longer").write_bytes(seed + b"\n")
