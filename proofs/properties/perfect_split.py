"""Whether a metric is greatest at a perfect split, where two cells are empty."""

import math
from dataclasses import replace
from fractions import Fraction

from featproof.numeric.arithmetic.exact_values import sign_at, value_at
from featproof.proofs.deciding.checking import decide
from featproof.proofs.deciding.time_limit import Stopped, within
from featproof.proofs.deciding.verdicts import Verdict
from featproof.proofs.properties.stating import Score, stated
from featproof.symbolic.algebra.folding import Folding, NotReal
from featproof.symbolic.algebra.limits import NoLimit, limit
from featproof.symbolic.counts import COUNTS, a, b, c, d
from featproof.symbolic.language.domains import plain_signs
from featproof.symbolic.language.statements import Relation, Statement
from featproof.symbolic.language.terms import ZERO, Term, as_term, substitute

PERFECT = (a + c, ZERO, ZERO, b + d)
_ANY_TABLE = {a: 101, b: 37, c: 59, d: 211}
_AS_LIMIT = (
    "The formula has no value at a perfect split. Its limit there, {}, comes from a series expansion, "
    "which the checker does not repeat."
)


def greatest_at_perfect_split(score: Score, seconds: float) -> list[Verdict]:
    claim = stated([score], Relation(score(), "<=", score(*PERFECT)))
    try:
        found = within(seconds, _limit_if_needed, score)
    except Stopped as stopped:
        return [_undecided(claim, f"taking the limit at a perfect split, until stopped by {stopped}")]
    except (NotReal, NoLimit):
        return [_undecided(claim, "taking the limit at a perfect split, which is not a number")]
    if found is None:
        return [decide(claim, seconds)]
    value, signs = found
    if value == -math.inf:
        return [_undecided(claim, "taking the limit at a perfect split, which is −∞")]
    if any(decide(stated([], sign), seconds).verdict != "proved" for sign in signs):
        return [_undecided(claim, "taking the limit at a perfect split, whose form depends on the counts")]
    if isinstance(value, Term):
        bound, said = Relation(score.metric.term, "<=", value), "a real number"
    else:  # it is enough that the score is real
        bound, said = Relation(score.metric.term, "==", score.metric.term), "∞"
    return [replace(decide(replace(claim, goal=bound), seconds), notes=(_AS_LIMIT.format(said),))]


def _limit_if_needed(score: Score) -> tuple[Term | float, list[Relation]] | None:
    """None if the formula has a value as it stands. Else its limit, and the signs that this rests on."""
    try:
        value_at(score.meaning(PERFECT), _ANY_TABLE)
        return None
    except NotReal:
        signs = []

    def sign(term: Term) -> int | None:
        found = sign_at(term, _ANY_TABLE)
        if found is not None and len(plain_signs(term, COUNTS)[term]) > 1:
            signs.append(Relation(term, {-1: "<", 0: "==", 1: ">"}[found]))
        return found

    value = limit(score.metric.term, {b: Fraction(0), c: Fraction(0)}, Folding(sign))
    if not isinstance(value, float):
        return substitute(as_term(value), {a: a + c, d: b + d}), list(dict.fromkeys(signs))
    return value, list(dict.fromkeys(signs))


def _undecided(claim: Statement, tried: str) -> Verdict:
    return Verdict(claim.text, claim.given, "undecided", tried=(tried,), about=claim)
