"""Terms that bind indices, turned back into the forms in which they are written, to be shown."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import chain, count

from featproof.symbolic.language.terms import ONE, Term, holds, mul, named, substitute, subterms

_REDUCTIONS = {"sum": "sum", "greatest": "max", "least": "min"}
_EXPANDED = frozenset({*_REDUCTIONS, "shuffled", "bound", "entry", "best", "entropy"})
_CELLS = ("a", "b", "c", "d"), ("TN", "FN", "FP", "TP")


def as_written(term: Term) -> Term:
    """The term with a name for each bound index. A written term stays as it is."""
    return IndexNames.apart_from(term).written(term) if _is_expanded(term) else term


def _is_expanded(term: Term) -> bool:
    return any(part.op in _EXPANDED for part in subterms(term))


@dataclass(frozen=True)
class IndexNames:
    """`open` names the indices of the binders around a term, outermost first."""

    taken: frozenset[str]
    open: tuple[str, ...] = ()

    @classmethod
    def apart_from(cls, *terms: Term) -> "IndexNames":
        parts = list(subterms(*terms))
        names = [part.value for part in parts if part.op in ("variable", "name", "loop")]
        return cls(frozenset([*names, *(part.value[0] for part in parts if part.op == "entry")]))

    def written(self, term: Term) -> Term:
        if not _is_expanded(term):
            return term
        if term.op in _REDUCTIONS:
            return self._reduction(term)
        if term.op == "shuffled":
            return self._shuffled(term)
        if term.op == "bound":
            is_open = term.value < len(self.open)
            return Term("index", value=self.open[-1 - term.value] if is_open else f"index_{term.value}")
        if term.op == "entropy":
            return named("H", *map(named, term.value))
        parts = tuple(map(self.written, term.args))
        if term.op == "entry":
            return Term("indexed", (named(term.value[0]), *parts))
        if term.op == "best" and parts[0].op == "over":
            return Term("over", parts[0].args, f"arg{parts[0].value}")
        return named("best", *parts) if term.op == "best" else Term(term.op, parts, term.value)

    def loop(self, size: Term, weight: Term, letters: str = "ijkl") -> tuple[Term, "IndexNames"]:
        """A binder's loop, and the names inside it."""
        own = [size.value.lower()] if size.value in ("I", "J", "K", "L") else []
        choices = chain(own, letters, (f"{letters[0]}{serial}" for serial in count(1)))
        name = next(name for name in choices if name not in self.taken and name not in self.open)
        inside = replace(self, open=(*self.open, name))
        return Term("loop", (inside.written(weight), self.written(size)), name), inside

    def _reduction(self, term: Term) -> Term:
        size, weight, body = term.args
        loop, inside = self.loop(size, weight)
        if term.op == "sum" and not _is_condition(weight):
            body = mul([weight, body])
        written = inside.written(body)
        if term.op == body.op == "sum":
            return Term("over", (written.args[0], loop, *written.args[1:]), "sum")
        return Term("over", (written, loop), _REDUCTIONS[term.op])

    def _shuffled(self, term: Term) -> Term:
        """shuffled(f), if the body is f at the shuffled cells. If not, the shuffled TP gets a name."""
        a, b, c, d, body = term.args
        table = Term("list", (Term("list", (a, b)), Term("list", (c, d))))
        loop, inside = self.loop(table, ONE, "t")
        written, overlap = inside.written(body), Term("index", value=loop.value)
        if tuple(cell.value for cell in (a, b, c, d)) not in _CELLS:
            return Term("over", (written, loop), "shuffled")
        moved = dict(zip(shuffled_cells(a, b, c, d, overlap), (a, b, c, d), strict=True))
        for part in subterms(written):  # a mean inside depends only on the margins, which stay
            if part.op == "name" and part.value == "shuffled" and overlap not in subterms(part):
                moved[part] = part
        if {a, b, c, d}.isdisjoint(subterms(substitute(written, dict.fromkeys(moved, ONE)))):
            return named("shuffled", substitute(written, moved))
        return Term("over", (written, Term("loop", (ONE,), loop.value)), "shuffled")


def shuffled_cells(a: Term, b: Term, c: Term, d: Term, overlap: Term) -> tuple[Term, ...]:
    """The table with the same margins, and this TP."""
    return a - d + overlap, b + d - overlap, c + d - overlap, overlap


def as_condition(weight: Term, comparison: Callable[[Term], str], word: Callable[[str], str]) -> str:
    """Where a weight is not 0. `comparison` spells a `holds`, and `word` one of " and ", " or ", "not "."""

    def spelt(part: Term) -> str:
        if part.op == "holds":
            return comparison(part)
        if part.op == "mul":
            return word(" and ").join(f"({spelt(x)})" if _alternatives(x) else spelt(x) for x in part.args)
        if alternatives := _alternatives(part):
            return word(" or ").join(f"({spelt(x)})" if _alternatives(x) else spelt(x) for x in alternatives)
        return f"{word('not ')}({spelt(_opposite(part) or part)})"

    return spelt(weight if _is_condition(weight) else holds(weight, "!=", 0))


def _is_condition(weight: Term) -> bool:
    if opposite := _opposite(weight):
        return opposite is not ONE and _is_condition(opposite)
    if weight.op == "mul":
        return ONE not in weight.args and all(map(_is_condition, weight.args))
    return weight is ONE or weight.op == "holds"


def _opposite(weight: Term) -> Term | None:
    """x, if the weight is 1 − x."""
    if weight.op != "add" or len(weight.args) != 2 or weight.args[0] is not ONE:
        return None
    less = weight.args[1]
    return mul(less.args[1:]) if less.op == "mul" and less.args[0] is -ONE else None


def _alternatives(weight: Term) -> list[Term]:
    """x and y, if the weight is 1 − (1 − x)·(1 − y)."""
    neither = _opposite(weight)
    if neither is None or neither.op != "mul":
        return []
    found = [opposite for factor in neither.args if (opposite := _opposite(factor))]
    return found if len(found) == len(neither.args) else []
