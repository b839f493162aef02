"""Deciding the claims from the literature, checking their certificates, and cvc5 on the same claims."""

import importlib.util
import time
import tomllib
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from cvc5_peer import can_state, verdict_of_cvc5
from timing import Row, seconds

from featproof.proofs.checker import certificate
from featproof.proofs.deciding import checking
from featproof.proofs.deciding.time_limit import Stopped, within
from featproof.proofs.deciding.verdicts import Verdict
from featproof.proofs.elaboration.certificates import elaborate
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.statements import Setting, Statement

CLAIMS = Path(__file__).parents[1] / "tests/stored/claims.toml"
PEER_SECONDS = 2


def _statements() -> Iterator[tuple[Statement, str]]:
    stored = tomllib.loads(CLAIMS.read_text("utf-8"))
    let = tuple(f"{head} = {body}" for head, body in stored["define"].items())
    for claim in stored["claim"]:
        given, real, count = (tuple(claim.get(key, ())) for key in ("given", "real", "count"))
        yield parse_statement(claim["statement"], given, Setting(let, real, count)), claim["expect"]


def _decided(statement: Statement) -> tuple[Verdict, float, float]:
    """The verdict, the time to reach it (which includes one check), and the time of a check alone."""
    started = time.perf_counter()
    verdict = checking.decide(statement)
    reached = time.perf_counter()
    if verdict.accepted:
        certificate.confirm(verdict.accepted, elaborate)
    return verdict, reached - started, time.perf_counter() - reached


def claims() -> Iterator[Row]:
    """Claims from the literature"""
    statements, expected = zip(*_statements(), strict=True)
    checking.decide(parse_statement("gini > 0"))  # starts the helper
    runs = [_decided(statement) for statement in statements]
    decided = [run for run in runs if run[0].accepted]
    assert all(run[0].verdict in (due, "undecided") for run, due in zip(runs, expected, strict=True))
    yield Row(
        "claims decided", f"{len(decided)} of {len(runs)}", "", "none wrongly", "97", len(decided) >= 97
    )
    proofs = [verdict for verdict, *_ in decided if verdict.verdict == "proved"]
    alone = sum(not verdict.trusts for verdict in proofs)
    yield Row(
        "proofs that trust no solver", f"{alone} of {len(proofs)}", "", "", "80%", alone >= 0.8 * len(proofs)
    )
    usual, longest = (pick(whole for _, whole, _ in decided) for pick in (median, max))
    yield Row(
        "the median decided claim",
        seconds(usual),
        "",
        f"the longest takes {seconds(longest)}",
        "1 s",
        usual < 1,
    )
    checks, searches = sum(check for *_, check in decided), sum(whole - check for _, whole, check in decided)
    result = f"{searches / checks:.1f}× faster"
    yield Row(
        "checking the evidence, against finding it",
        seconds(checks),
        seconds(searches),
        result,
        "1×",
        checks < searches,
    )
    if importlib.util.find_spec("cvc5"):
        shared = [(run, due) for run, due in zip(runs, expected, strict=True) if can_state(run[0].about)]
        ours = sum(run[0].verdict == due and run[1] <= PEER_SECONDS for run, due in shared)
        theirs = sum(_peer(run[0].about) == due for run, due in shared)
        work = f"decided within {PEER_SECONDS} s, of the {len(shared)} that cvc5 can state"
        yield Row(work, str(ours), str(theirs), f"{ours / max(theirs, 1):.1f}× as many", "", True)


def _peer(statement: Statement) -> str:
    try:
        return within(PEER_SECONDS, verdict_of_cvc5, statement, imports=("cvc5.pythonic",))
    except Stopped:
        return "undecided"
