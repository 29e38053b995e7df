"""`ledger import`: each shape, saved in other ways, imported again, and our own export."""

import csv
import io
import json
import re
import shutil
from datetime import datetime

import pytest
from ledgers import bets, ledger
from support import FIXTURES, ROOT, run

BETS = FIXTURES / "bets"
# Book, odds, stake, result and profit, in order of placing.
EXPECTED = {
    "pikkit": [
        ("fanduel", 2.2, 1250, "won", 1500),
        ("fanduel", 4, 15, "lost", 0),
        ("draftkings", 6.25, 10, "won", 52.5),
        ("espnbet", 3.5, 20, "cashed-out", 11.4),
        ("caesars", 1.8, 25, "open", None),
    ],
    "action": [
        ("", 1.90909, 110, "lost", -110),
        ("", 5.25, 50, "won", 212.5),
        ("", 1.95238, 105, "open", None),
        ("", None, 20, "lost", -20),
    ],
    "oddsjam": [("betmgm", 2.35, 40, "won", 54), ("fanduel", 5, 25, "lost", 0)],
    "betfair-it": [("betfair", 1.75, 1200, "won", 900), ("betfair", 3.4, 5, "lost", -12)],
    "betfair-br": [("betfair", 2.5, 20, "won", 20), ("betfair", 1.9, 8, "lost", -8)],
    "kalshi-orders": [("kalshi", 1.25, 81.12, "won", 18.88), ("kalshi", 3.33333, 3.15, "open", None)],
    "kalshi-cents": [("kalshi", 2.08333, 24.88, "won", 25.12), ("kalshi", 2, 5.18, "lost", -5.18)],
    "kalshi-dollars": [("kalshi", 2.5, 5.21, "cashed-out", 2.34)],
    "log": [
        ("draftkings", 1.90909, 1100, "lost", -1100),
        ("draftkings", 1.90909, 55, "won", 50),
        ("draftkings", 1.90909, 55, "won", 50),
        ("", 3.5, 10, "won", 25),
        ("fanduel", 2.2, 40, "open", None),
    ],
}
HEADER = "date,bet,odds,stake,result,profit\n"


def figures():
    return [(bet["bookmaker"].lower(), bet["odds"], bet["stake"], bet["result"], bet["profit"]) for bet in bets()]


def imported(home, text, *flags):
    (home / "bets.csv").write_text(text)
    return run("ledger", "import", "bets.csv", *flags)


def resaved(name, change=lambda cell: cell, **dialect):
    out = io.StringIO()
    rows = csv.reader((BETS / f"{name}.csv").read_text("utf-8-sig").splitlines())
    csv.writer(out, **dialect).writerows([change(cell) for cell in row] for row in rows)
    return out.getvalue()


def decimal_comma(cell):
    return cell.replace(".", ",") if re.fullmatch(r"\s*-?\$?\d+\.\d+\s*", cell) else cell


def day_first(cell):
    if found := re.fullmatch(r"(\d\d)/(\d\d)/(2024.*)", cell):
        return f"{found[2]}.{found[1]}.{found[3]}"
    return f"{datetime.fromisoformat(cell):%d %b %Y}" if re.fullmatch(r"2024-\d\d-\d\d", cell) else cell


@pytest.mark.parametrize("name", EXPECTED)
def test_each_shape_is_read_once_however_it_is_saved(home, name):
    assert "skipped" not in ledger("import", BETS / f"{name}.csv").stderr
    assert figures() == EXPECTED[name]
    first = bets()
    for text in [
        resaved(name, decimal_comma, delimiter=";"),
        resaved(name, str.upper, delimiter="\t"),
        resaved(name, str.lower, quoting=csv.QUOTE_ALL),
        resaved(name, day_first),
    ]:
        again = imported(home, text)
        assert f"Imported 0 bets, {len(first)} there already\n" in again.stdout, again.stderr
        assert ("another result" in again.stderr, bets()) == (False, first)
    assert ledger("undo").stdout.startswith("Undid importing")
    assert bets() == []
    assert imported(home, resaved(name, decimal_comma, delimiter=";")).returncode == 0
    assert figures() == EXPECTED[name]


def test_what_else_the_shapes_tell():
    ledger("import", *(BETS / f"{name}.csv" for name in ("pikkit", "action", "betfair-it", "kalshi-orders", "oddsjam")))
    all_bets = bets()
    win, _, parlay = all_bets[:3]
    assert (win["placed"], win["clv"], win["teamA"], win["startTime"]) == ("2024-03-05T14:05:00Z", 0.1, None, None)
    assert ([leg["bet"][:10] for leg in parlay["legs"]], parlay["tags"]) == (["Over 7.5 T", "Alder Owls"], ["promo"])
    picks = [(bet["teamA"], bet["outcome"], bet["line"], bet.get("period")) for bet in all_bets if bet["teamA"]]
    assert picks == [
        ("Houston Texans", "teamB", 1.5, None),
        ("Charlotte Hornets", "teamA", None, None),
        ("Atlanta Hawks", "over", 115.5, "1st half"),
        ("Charlotte Hornets", "teamB", None, None),
        ("Atlanta Hawks", "teamA", None, None),
    ]
    assert [(bet["currency"], bet.get("lay")) for bet in bets("--filter", "book:betfair")] == [
        ("EUR", None),
        ("EUR", True),
    ]
    assert [(bet["placed"], bet["note"]) for bet in bets("--filter", "book:betmgm")] == [
        ("2024-03-15T17:10:00Z", "late news")
    ]


def test_the_shared_log():
    if not (path := ROOT.parent / "shared/cases/mybets.csv").exists():
        pytest.skip("there is no ../shared/cases")
    ledger("import", path)
    assert figures() == [("draftkings", 1.90909, 110, "won", 100), ("fanduel", 2.05, 100, "won", 105)]


def test_a_later_export_settles_what_was_open_and_one_undo_takes_it_back(home):
    ledger("import", BETS / "pikkit.csv")
    ledger("edit", 5, "--note", "mine")
    ledger("remove", 2)
    before = bets()
    later = resaved("pikkit").replace("PLACED,1.80,,,25,0.00", "SETTLED_WIN,1.80,,,25,20.00")
    result = imported(home, later + "b6,BetMGM,straight,PLACED,2,,,5,,03/10/2024 18:00:00 GMT,,Owls,,,\n")
    assert "Imported 1 bet, 1 settled, 3 there already, 1 that you removed" in result.stdout
    assert [(bet["id"], bet["profit"], bet["note"]) for bet in bets()[-2:]] == [(5, 20, "mine"), (6, None, None)]
    after = bets()
    assert "Imported 0 bets" in ledger("import", BETS / "pikkit.csv").stdout
    assert bets() == after
    ledger("undo")
    assert bets() == before


def test_a_result_of_the_users_own_is_kept_and_named(home):
    imported(home, HEADER + "2024-05-04,Owls,2.5,10,,\n")
    ledger("settle", 1, "void")
    assert "another result or profit for bet 1" in imported(home, HEADER + "2024-05-04,Owls,2.5,10,won,15\n").stderr
    assert [bet["result"] for bet in bets()] == ["void"]


def test_a_bet_that_was_noted_too_is_pointed_out(home):
    ledger("add", "--bet", "Owls ML @ 2.5", "--book", "north", "--stake", 10, "--placed", "2024-05-04T09:00Z")
    assert (
        "bet 1 may now be there twice"
        in imported(home, HEADER + "2024-05-04,Owls,2.5,10,,\n", "--book", "north").stderr
    )


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("2024-05-04,Owls,2.5,10,maybe,", '"maybe" is no result'),
        ("2024-05-04,Owls,2.5,2u,won,", "no amount of money"),
        ("2024-05-04,Owls,5-Feb,10,won,", "no price"),
        ("2024-05-04,Owls,+4.5,10,won,", "no price"),
        ("2024-05-04,Owls,2.5,10,won,-10", "and yet its profit"),
        ("2024-05-04,Owls,2.5,10,lost,15", "and yet its profit"),
        ("2024-05-04,Owls,2.5,10,won,25", "includes its stake"),
        ("2024-05-04,Owls,55,10,won,8.18", "its odds would make"),
        ("2024-05-04,Owls,,10,won,", "no price or profit"),
        ("2024-05-04,Owls,2.5,10,cash out,", "no profit"),
        ("2024-05-04,Owls,2.5,-10,won,", "stake"),
        ("2024-05-04,Owls,2.5,1,000,won,1500", "7 cells"),
        ("2024-05-04,Owls,2.5,10", "4 cells"),
        ("2024-05-04,Owls,150,10,won,", "add --odds"),
        ("2024-05-04,Owls,2.5,10,placed,55", "open, and yet"),
        ("2024-05-04,Owls,2.5,£10,won,€15", "two currencies"),
        ("soon,Owls,2.5,10,won,15", "no date"),
    ],
)
def test_what_is_not_understood_is_named_and_left_out(home, row, words):
    result = imported(home, HEADER + "2024-05-03,Foxes,2.5,10,won,15\n" + row + "\n")
    assert re.search(f"skipped bets.csv: line 3: .*{words}", result.stderr), result.stderr
    assert (result.returncode, "1 skipped" in result.stdout, len(bets())) == (0, True, 1)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HEADER + "03/04/2024,Owls,2.5,10,won,15\n", "--date-order"),
        ("giorno,quota,importo\n2024-05-04,2.5,10\n", "--columns"),
        ("bet,odds,stake\nOwls,2.5,10\n", "no column of dates"),
        (HEADER + "2024-05-04,Owls,3,1.000,won,\n", "thousands or decimals"),
        (HEADER + "2024-05-04,Owls,2.5,10,,\n" * 200_000, "at most 200000 rows"),
    ],
    ids=["dates", "titles", "undated", "thousands", "long"],
)
def test_a_file_in_doubt_is_refused(home, text, words):
    result = imported(home, text)
    assert (result.returncode, words in result.stderr) == (1, True), result.stderr
    assert not (home / "data/oddstop/ledger.sqlite").exists()


def test_columns_name_what_the_titles_do_not(home):
    text = 'giorno;cosa;quota;importo;esito;altro\n04/05/2024;Owls;2,5;"1.000,50 €";won;x\n'
    result = imported(home, text, "--columns", "date=giorno,bet=cosa,stake=importo,result=esito", "--date-order", "dmy")
    assert 'not used: "altro"' in result.stderr
    [bet] = bets()
    assert (bet["placed"][:10], bet["stake"], bet["profit"], bet["currency"]) == ("2024-05-04", 1000.5, 1500.75, "EUR")


def test_a_payout_is_what_came_back(home):
    rows = ["lost,50", "lost,300", "half won,170", "won,300", "push,0", "won,200"]
    result = imported(home, "date,odds,stake,result,return\n" + "".join(f"2024-05-04,3.0,100,{row}\n" for row in rows))
    assert "line 7: its payout leaves out its stake" in result.stderr
    assert [bet["profit"] for bet in bets()] == [-50, -100, 70, 200, 0]


def test_what_a_row_says_of_its_own_kind(home):
    rows = [
        "Lay Owls,,,won",
        "Owls ML,,free bet,lost",
        "Owls ML (Free Bet),,,❌",
        "Owls,-5.5,moneyline,",
        "Owls | Foxes,,round robin,",
    ]
    imported(home, "date,odds,stake,bet,line,type,result\n" + "".join(f"2024-05-04,3.0,100,{row}\n" for row in rows))
    assert [(bet["bet"], bet["profit"], bet["legs"]) for bet in bets()] == [
        ("Owls", 100, []),
        ("Owls ML", 0, []),
        ("Owls ML", 0, []),
        ("Owls -5.5 moneyline", None, []),
        ("Owls | Foxes round robin", None, []),
    ]


def test_prices_in_cents_must_be_said_to_be(home):
    text = HEADER + "2024-05-04,Owls,55,11,won,\n2024-05-04,Foxes,40,10,won,\n"
    assert imported(home, text).returncode == 1
    imported(home, text, "--odds", "cents")
    assert [bet["profit"] for bet in bets()] == [9, 15]


def test_the_same_row_at_another_book_is_another_bet_and_is_pointed_out(home):
    imported(home, text := HEADER + "2024-05-04,Owls,2.5,10,,\n", "--book", "dk")
    assert "bet 1 may now be there twice" in imported(home, text, "--book", "fanduel").stderr
    assert len(bets()) == 2


def test_another_ledgers_bet_of_the_same_number_and_time_is_another(home, monkeypatch):
    add = ("add", "--bet", "Owls ML @ 2.5", "--book", "north", "--placed", "2024-05-04", "--stake")
    ledger(*add, 10)
    export = ledger("--format", "csv").stdout
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "other"))
    ledger(*add, 99)
    imported(home, export)
    assert [bet["stake"] for bet in bets()] == [99, 10]


def test_an_edit_keeps_what_came_back_and_the_files_close():
    ledger("import", BETS / "pikkit.csv")
    ledger("edit", 1, "--bet", "Foxes ML")
    assert "rests on the amount" in ledger("edit", 2, "--price", "4.1").stdout
    ledger("edit", 4, "--stake", 25)
    assert [(bet["profit"], bet["clv"]) for bet in bets()[:4]] == [(1500, 0.1), (0, None), (52.5, None), (6.4, None)]


def test_imported_text_stays_text(home):
    imported(home, 'date,bet,odds,stake,note,tags,book\n2024-05-04,=cmd|x,2,10,"\x1b[2J+1\ntwo",@x,-2+3\n')
    [row] = csv.DictReader(ledger("--format", "csv").stdout.splitlines())
    assert (row["bet"], row["note"], row["tags"], row["bookmaker"]) == ("'=cmd|x", "[2J+1 two", "'@x", "'-2+3")
    assert "\x1b" not in ledger().stdout


def test_export_import_and_export_give_the_same(home, monkeypatch):
    (home / "data/oddstop").mkdir(parents=True)
    shutil.copy(FIXTURES / "released/a6c48db/ledger.sqlite", home / "data/oddstop")
    ledger("import", *sorted(BETS.glob("*.csv")))
    parlay = ("--parlay", "--bet", "Owls ML @ -110 | Foxes +3 @ 2.4 | Hares @ 3", "--boost", 30)
    ledger(
        "add", *parlay, "--book", "north", "--stake", 12.34, "--currency", "GBP", "--tag", "a b", "--note", '\'-"x", y'
    )
    last = bets()[-1]["id"]
    for leg, result in enumerate(["won", "push", "won"], 1):
        ledger("settle", f"{last}.{leg}", result)
    ledger("settle", 5, "--payout", 20)
    exports = ledger("--format", "csv").stdout, bets()
    assert "Imported 0 bets" in imported(home, exports[0]).stdout

    monkeypatch.setenv("XDG_DATA_HOME", str(home / "other"))
    assert "skipped" not in imported(home, exports[0]).stderr
    assert (ledger("--format", "csv").stdout, bets()) == exports
    assert "Imported 0 bets" in ledger("import", *sorted(BETS.glob("*.csv"))).stdout


def test_the_released_export_is_read():
    printed = FIXTURES / "released/a6c48db/printed"
    ledger("import", printed / "ledger.csv")
    for bet, old in zip(bets(), json.loads((printed / "ledger.json").read_text()), strict=True):
        assert {key: bet[key] for key in old} == old | {"clv": pytest.approx(old["clv"], abs=2e-6)}
