"""What the tests of noted and imported bets share."""

import json

from support import run

NORTH = ("--book", "north", "--stake", 10)


def ledger(*args):
    result = run("ledger", *args)
    assert result.returncode == 0, result.stderr
    return result


def ok(*args):
    return ledger(*args).stdout


def bets(*args):
    return json.loads(ok(*args, "--format", "json"))
