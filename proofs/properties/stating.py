"""Statements about a metric, built both written out and in its name."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from featproof.symbolic.catalogue import CATALOGUE
from featproof.symbolic.counts import COUNTS
from featproof.symbolic.language.printing import as_text
from featproof.symbolic.language.statements import (
    Kind,
    Proposition,
    Statement,
    relations,
    with_sides,
)
from featproof.symbolic.language.terms import Term, named, rebuilt, substitute, variable
from featproof.symbolic.metric import Metric

#: A factor, two more counts, and two cells that need not be whole numbers.
k, u, v, x, y = map(variable, "kuvxy")
_KINDS: dict[Term, Kind] = {k: "positive", u: "count", v: "count", x: "positive", y: "positive"}


@dataclass(frozen=True)
class Score:
    """A metric as it is written in a statement: `score()` at a, b, c, d, or `score(a + 1, b, c, d)`."""

    metric: Metric

    def __call__(self, *cells: Term) -> Term:
        """A metric of the catalogue goes by its name, with any symbolic parameter after the cells."""
        usual = CATALOGUE.get(self.metric.name.partition("(")[0])
        if usual is None or usual.definition is not self.metric.definition:
            return named("score", *cells)
        if usual.parameters == self.metric.parameters:
            return named(usual.name, *cells)
        values = [value for _, value in self.metric.parameters]
        if all(value.op == "variable" and value not in COUNTS for value in values):
            return named(usual.name, *cells, *(named(value.value) for value in values))
        return named("score", *cells)

    def meaning(self, written: Term) -> Term | None:
        """None unless `written` is this score, at some cells."""
        cells = written.args[:4] if len(written.args) >= 4 else ()
        if written is not self(*cells):
            return None
        return substitute(self.metric.term, dict(zip(COUNTS, cells, strict=False)))


def spare_name(letter: Term, taken: Sequence[str]) -> str:
    """What one of k, u, v, x, y is called beside parameters with these names."""
    if letter.value not in taken:
        return str(letter.value)
    return next(name for index in count(1) if (name := f"{letter.value}{index}") not in taken)


def stated(scores: Sequence[Score], written: Proposition, *given: Proposition) -> Statement:
    """It is about every value of the metrics' free parameters that meets their conditions."""
    free = sorted({name for score in scores for name in score.metric.free})
    used = {name for part in relations(written) for name in part.difference.variables}
    letters = {letter: variable(spare_name(letter, free)) for letter in _KINDS if letter.value in used}

    def renamed(proposition: Proposition) -> Proposition:
        return with_sides(proposition, lambda side: substitute(side, letters))

    def written_out(part: Term) -> Term:
        meanings = (score.meaning(part) for score in scores if part.op == "name")
        return next(filter(None, meanings), part)

    shown = renamed(written)
    on_parameters = dict.fromkeys(condition for score in scores for condition in score.metric.given)
    conditions = (*on_parameters, *map(renamed, given))
    variables: list[tuple[str, Kind]] = [(cell.value, "count") for cell in COUNTS]
    variables += [(name.value, _KINDS[letter]) for letter, name in letters.items()]
    variables += [(name, "real") for name in free]
    return Statement(
        text=as_text(shown),
        variables=tuple(variables),
        goal=with_sides(shown, lambda side: rebuilt(side, written_out)),
        assumptions=conditions,
        given=tuple(map(as_text, conditions)),
        written=shown,
        written_given=conditions,
    )
