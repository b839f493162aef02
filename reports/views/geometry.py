"""Views of distances and measures."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction

from featproof.numeric.exhibits import Grid
from featproof.numeric.geometry.distance import Distance, Matching
from featproof.numeric.geometry.subset_search import Selection
from featproof.numeric.geometry.subset_summary import Measurement
from featproof.reports.document import Block, Bullets, Text, cells, notes

MOST = 20


def _some(texts: Sequence[str]) -> str:
    return ", ".join(texts[:MOST]) + (f" and {len(texts) - MOST:,} more" if len(texts) > MOST else "")


def _exactly(power: Fraction | None, p: float) -> str:
    if power is None or power.denominator > 10**60:
        return ""
    return f" (exactly {power})" if p in (1, math.inf) else f" (to the power {p}, exactly {power})"


def _matching(pairs: Matching) -> str:
    return _some(["→".join("none" if index is None else str(index) for index in pair) for pair in pairs])


def distance(result: Distance) -> list[Block]:
    lead = f"d_{result.p} = {result.distance:.12g}{_exactly(result.power, result.p)}"
    remarks = []
    if not result.complete:
        lead = f"d_{result.p} lies between {result.lower:.9g} and {result.upper:.9g}"
        remarks = [
            "The search stopped at its budget (--budget). The bounds are certified; the matching "
            "attains the upper."
        ]
    matchings = [f"Rows, counted from 0: {_matching(result.rows)}", f"Classes: {_matching(result.classes)}"]
    return [Text(lead, "lead"), Bullets(matchings), *notes(remarks)]


def bin_table(edges: Mapping[str, Sequence[float]]) -> list[Block]:
    rows = [(name, ", ".join(f"{edge:.10g}" for edge in cuts)) for name, cuts in edges.items()]
    more = f" (the first {MOST}; --json has all)" if len(rows) > MOST else ""
    return [Grid.of((f"Cut into bins of equal frequency{more}", "Bins end at"), rows[:MOST])] if rows else []


def measures(result: Measurement | Selection) -> str:
    return (
        f"μ_{result.p} = {result.measure:.6g}{_exactly(result.power, result.p)}. "
        f"Bayesian risk {result.bayes_risk:.6g}, with {result.groups:,} groups in {result.rows:,} rows."
    )


def measurement(result: Measurement) -> list[Block]:
    facts = [
        f"Target: {result.target}. Features: {_some(result.features) or 'none'}.",
        f"Conditional entropy: {result.conditional_entropy:.6g} bits.",
        "Sum of single features' conditional entropies, which is not determinant: "
        f"{result.entropy_sum:.6g} bits.",
    ]
    if nearest := result.nearest_consistent:
        facts.append(f"Nearest consistent table: {cells(nearest) if len(nearest) <= MOST else 'see --json'}.")
    return [
        Text(measures(result), "lead"),
        Bullets(facts),
        *bin_table(result.bin_edges),
        *notes(result.notes),
    ]
