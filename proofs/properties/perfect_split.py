"""Whether a metric is greatest at a perfect split, where two cells are empty.

A formula may have no value there. No limit is taken, since the checker confirms none and a limit may depend
on the path. It is asked instead that every table close enough to the perfect split scores at least as much.
"""

from functools import cache

from featproof.proofs.deciding.checking import decide
from featproof.proofs.deciding.verdicts import Verdict, undecided
from featproof.proofs.properties.stating import Score, stated, x, y
from featproof.symbolic.counts import a, b, c, d, tnr, tpr
from featproof.symbolic.language.statements import Relation
from featproof.symbolic.language.terms import ZERO

PERFECT = (a + c, ZERO, ZERO, b + d)
#: The same class sizes, with x false negatives and y false positives. These need not be whole numbers.
NEARLY_PERFECT = (a + c - y, x, y, b + d - x)

_NO_MORE_ERRORS = (Relation(x, "<=", b), Relation(y, "<=", c))
_ABOVE_CHANCE = (Relation(a * d, ">=", b * c), *_NO_MORE_ERRORS)
_BELOW_CHANCE = Relation(a * d, "<", b * c)
#: Meanings of "close enough", each as cases that cover every table. A metric that also rewards tables below
#: chance needs fewer errors than such a table has once its branches, or its two rates, are swapped.
CLOSE_ENOUGH = (
    (_NO_MORE_ERRORS,),
    (_ABOVE_CHANCE, (_BELOW_CHANCE, Relation(x, "<=", d), Relation(y, "<=", a))),
    (_ABOVE_CHANCE, (_BELOW_CHANCE, Relation(x, "<=", (b + d) * tnr), Relation(y, "<=", (a + c) * tpr))),
)
_NOT_SHOWN = (
    "a proof that every table close to the perfect split scores at least as much, since the formula has no "
    "value at that split itself: none found"
)


def greatest_at_perfect_split(score: Score, seconds: float) -> list[Verdict]:
    claim = stated([score], Relation(score(), "<=", score(*PERFECT)))
    verdict = decide(claim, seconds)
    if not (verdict.counterexample and verdict.counterexample.not_real):
        return [verdict]
    is_real = decide(stated([score], Relation(score(), "==", score())), seconds)
    if is_real.verdict == "refuted":
        return [is_real]
    return _proofs_close_to_it(score, seconds) or [undecided(claim, _NOT_SHOWN)]


def _proofs_close_to_it(score: Score, seconds: float) -> list[Verdict]:
    """A counterexample here refutes nothing, since tables that are closer still might score enough."""

    @cache
    def verdict_in(case: tuple[Relation, ...]) -> Verdict:
        return decide(stated([score], Relation(score(), "<=", score(*NEARLY_PERFECT)), *case), seconds)

    for cases in CLOSE_ENOUGH:
        if all(verdict_in(case).verdict == "proved" for case in cases):
            return [verdict_in(case) for case in cases]
    return []
