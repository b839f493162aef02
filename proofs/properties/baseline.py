"""Whether a metric's mean under shuffling exists, and is the same for all margins.

It is held against the mean at the table 1,1,1,1. Of that table's six shufflings, one has no TP, four have
one, and one has two.
"""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from featproof.numeric.arithmetic.exact_values import value_of
from featproof.numeric.scoring.exact_scores import exact_score
from featproof.proofs.deciding.checking import decide
from featproof.proofs.deciding.time_limit import Stopped, within
from featproof.proofs.deciding.verdicts import Counterexample, Verdict, undecided
from featproof.proofs.properties.stating import Score, stated
from featproof.symbolic.algebra.folding import NotReal
from featproof.symbolic.counts import COUNTS
from featproof.symbolic.errors import InputError, Misused
from featproof.symbolic.language.binders import opened
from featproof.symbolic.language.shuffling import shuffled_mean
from featproof.symbolic.language.statements import Relation, Statement
from featproof.symbolic.language.terms import ONE, ZERO, Term, named, number, substitute, variable
from featproof.symbolic.metric import Metric, formula_metric
from featproof.symbolic.tables import TWO

_ONLY_LIMITS = (
    "the mean under shuffling: the formula has no value at some shuffling of the table {table}, and the "
    "checker takes no limit there"
)


def constant_baseline(score: Score, seconds: float) -> list[Verdict]:
    written = _mean_of(score(ZERO, TWO, TWO, ZERO), score(ONE, ONE, ONE, ONE), score(TWO, ZERO, ZERO, TWO))
    try:
        mean = shuffled_mean(score.metric.term, ())
    except Misused as error:
        return [undecided(_claim(score, written), f"the mean under shuffling: {error}".rstrip("."))]

    at_ones = substitute(mean, dict.fromkeys(COUNTS, ONE))
    baseline = _mean_of(*(opened(at_ones, overlap)[0] for overlap in (ZERO, ONE, TWO)))
    claim = replace(_claim(score, written), goal=Relation(mean, "==", baseline))
    verdict = decide(claim, seconds)
    if found := verdict.counterexample:
        if found.not_real and not _has_no_finite_mean(score.metric, found, seconds):
            return [undecided(claim, _ONLY_LIMITS.format(table=",".join(map(str, found.table))))]
        return [verdict]

    # Any constant will do for a proof, and a number says more.
    with suppress(Stopped):
        if value := within(seconds, _as_fraction, baseline):
            plain = decide(replace(_claim(score, value), goal=Relation(mean, "==", value)), seconds)
            return [plain if plain.verdict == "proved" else verdict]
    return [verdict]


def _mean_of(no_overlap: Term, one: Term, two: Term) -> Term:
    return (no_overlap + 4 * one + two) / 6


def _claim(score: Score, baseline: Term) -> Statement:
    return stated([score], Relation(named("shuffled", score()), "==", baseline))


def _as_fraction(term: Term) -> Term | None:
    with suppress(NotReal):
        if not term.variables and isinstance(value := value_of(term), Fraction):
            return number(value)
    return None


def _has_no_finite_mean(metric: Metric, found: Counterexample, seconds: float) -> bool:
    """Also if empty cells take their limits, as they do in a score. If not, a refutation would mislead."""
    values = {variable(name): number(Fraction(found.values[name])) for name in metric.free}
    fixed = formula_metric(metric.name, substitute(metric.term, values))
    try:
        return any(within(seconds, _is_infinite_at_an_end, fixed, x) for x in (found.table, (1, 1, 1, 1)))
    except (Stopped, InputError):
        return False


def _is_infinite_at_an_end(metric: Metric, table: tuple[int, ...]) -> bool:
    """The shufflings with the most and with the fewest TP are those that have an empty cell."""
    a, b, c, d = table
    ends = (((a + t, b - t), (c - t, d + t)) for t in (min(b, c), -min(a, d)))
    return any(isinstance(exact_score(metric, rows), float) for rows in ends)
