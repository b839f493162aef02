"""Statements about a metric, built both written out and in its name."""

from collections.abc import Sequence
from dataclasses import dataclass

from featproof.symbolic.catalogue import CATALOGUE
from featproof.symbolic.counts import COUNTS
from featproof.symbolic.language.printing import as_text
from featproof.symbolic.language.statements import (
    Kind,
    Proposition,
    Relation,
    Statement,
    relations,
    with_sides,
)
from featproof.symbolic.language.terms import Term, named, rebuilt, substitute, variable
from featproof.symbolic.metric import Metric

#: A factor, two more counts, and two cells that need not be whole numbers.
k, u, v, x, y = map(variable, "kuvxy")
_KINDS: dict[str, Kind] = {"k": "positive", "u": "count", "v": "count", "x": "positive", "y": "positive"}


@dataclass(frozen=True)
class Score:
    """A metric as it is written in a statement: `score()` at a, b, c, d, or `score(a + 1, b, c, d)`."""

    metric: Metric

    @property
    def name(self) -> str:
        return self.metric.name if CATALOGUE.get(self.metric.name) == self.metric else "score"

    def __call__(self, *cells: Term) -> Term:
        return named(self.name, *cells)

    def meaning(self, cells: Sequence[Term]) -> Term:
        return substitute(self.metric.term, dict(zip(COUNTS, cells, strict=False)))


def stated(scores: Sequence[Score], written: Proposition, *given: Relation) -> Statement:
    by_name = {score.name: score for score in scores}

    def written_out(part: Term) -> Term:
        return by_name[part.value].meaning(part.args) if part.op == "name" else part

    used = {name for part in relations(written) for name in part.difference.variables}
    others = [(name, kind) for name, kind in _KINDS.items() if name in used]
    return Statement(
        text=as_text(written),
        variables=(*((cell.value, "count") for cell in COUNTS), *others),
        goal=with_sides(written, lambda side: rebuilt(side, written_out)),
        assumptions=given,
        given=tuple(map(as_text, given)),
        written=written,
        written_given=given,
    )
