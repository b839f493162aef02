"""Claims about random variables, and PSITIP on the same claims."""

import importlib.util
import time
import tomllib
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from psitip_peer import is_shown_by_psitip
from timing import Row, seconds

from featproof.proofs.deciding import checking, theories
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.statements import Setting, Statement

CLAIMS = Path(__file__).parents[1] / "tests/stored/information.toml"
HAS_PEER = importlib.util.find_spec("psitip") is not None


def _ours(statement: Statement) -> tuple[str, float]:
    started = time.process_time()
    return theories.decide(statement, checking.TIME_LIMIT).verdict, time.process_time() - started


def _peer(statement: Statement) -> tuple[bool, float]:
    started = time.process_time()
    return is_shown_by_psitip(statement), time.process_time() - started


def _ring(size: int) -> Statement:
    """Shearer's inequality for overlapping triples."""
    names = tuple(f"X{place}" for place in range(size))
    triples = (f"H({names[k]},{names[(k + 1) % size]},{names[(k + 3) % size]})" for k in range(size))
    return parse_statement(f"3*H({','.join(names)}) <= {' + '.join(triples)}", (), Setting(random=names))


def information() -> Iterator[Row]:
    """Claims about random variables, in processor time"""
    claims = tomllib.loads(CLAIMS.read_text("utf-8"))["claim"]
    statements = [
        parse_statement(x["statement"], tuple(x.get("given", ())), Setting(random=tuple(x["random"])))
        for x in claims
    ]
    _ours(_ring(4))  # loads the modules
    runs = [_ours(statement) for statement in statements]
    shown = [_peer(statement)[0] for statement in statements] if HAS_PEER else []
    assert all(run[0] in (claim["expect"], "undecided") for run, claim in zip(runs, claims, strict=True))
    for verdict, least in (("proved", 15), ("refuted", 5)):
        due, ours = sum(x["expect"] == verdict for x in claims), sum(run[0] == verdict for run in runs)
        peer = str(sum(shown)) if HAS_PEER and verdict == "proved" else ""
        yield Row(f"{verdict}, of {due}", str(ours), peer, "none wrongly", str(least), ours >= least)
    times = [spent for verdict, spent in runs if verdict != "undecided"]
    longest = f"the longest takes {seconds(max(times))}"
    yield Row("the median decided claim", seconds(median(times)), "", longest, "1 s", median(times) < 1)
    for size, target in ((6, 1), (8, 60), (10, 60)):
        verdict, spent = _ours(_ring(size))
        peer = seconds(_peer(_ring(size))[1]) if HAS_PEER else ""
        met = verdict == "proved" and spent < target
        yield Row(f"a linear claim in {size} variables", seconds(spent), peer, verdict, f"{target} s", met)
