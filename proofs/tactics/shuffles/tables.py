"""A table whose labels are shuffled, and the formulas that are averaged over its shufflings.

A *formula* is a scalar term in a, b, c, d, which stand for the cells of any table with the same margins. A
*constant* is a formula that shuffling leaves as it is. Whatever else a mean depends on, be it a parameter or
another mean, is a further variable of its formula.
"""

from collections.abc import Iterable
from itertools import count

from featproof.proofs.tactics.facts import atoms
from featproof.proofs.tactics.forms import Form
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import GE, Claim, Kinds
from featproof.symbolic.counts import COUNTS, N, a, b, c, d
from featproof.symbolic.language.binders import opened, shuffled
from featproof.symbolic.language.index_names import shuffled_cells
from featproof.symbolic.language.statements import Kind, Statement, relations
from featproof.symbolic.language.terms import Term, substitute, subterms, variable

MARGINS = a + b, c + d, a + c, b + d
#: The mean of TP.
EXPECTED = (b + d) * (c + d) / N


def means_in(*terms: Term) -> list[Term]:
    """Those that lie in no other mean."""
    return [atom for atom in atoms(*terms) if atom.op == "shuffled"]


def shuffled_tables(statement: Statement) -> set[tuple[Term, ...]]:
    """The cells of each table that it shuffles."""
    terms = [relation.difference for relation in relations(statement.goal, *statement.assumptions)]
    return {part.args[:4] for part in subterms(*terms) if part.op == "shuffled"}


def moved_cells(cells: Iterable[Term], overlap: Term) -> tuple[Term, ...]:
    """The table with the same margins and this TP, written as the language and the checker write it."""
    values = dict(zip(COUNTS, cells, strict=True))
    general = shuffled_cells(a, b, c, d, variable("#overlap"))
    return tuple(substitute(cell, values | {variable("#overlap"): overlap}) for cell in general)


class Names:
    """Variables for what a statement has no name for. Each term keeps the one that it is given."""

    def __init__(self, kinds: Kinds) -> None:
        self.kind: dict[str, Kind] = dict(kinds)
        self.taken = {*self.kind, *(cell.value for cell in COUNTS)}
        self.given: dict[Term, Term] = {}
        self.overlap = self.fresh("t", "non_negative")

    def fresh(self, stem: str, kind: Kind = "real") -> Term:
        name = next(name for k in count() if (name := f"{stem}{k or ''}") not in self.taken)
        self.taken.add(name)
        self.kind[name] = kind
        return variable(name)

    def of(self, term: Term) -> Term:
        """For a mean, for a formula's value at a shuffling, or for a cell that keeps its observed value."""
        if term not in self.given:
            if term.op == "variable":
                self.given[term] = self.fresh(f"{term.value}0", self.kind.get(term.value, "count"))
            else:
                self.given[term] = self.fresh("E" if term.op == "shuffled" else "F")
        return self.given[term]

    def meanings(self) -> dict[Term, Term]:
        return {name: term for term, name in self.given.items()}


class Table:
    """`cells` are the observed ones, and `moved` those of the shuffling whose TP is `overlap`."""

    def __init__(self, cells: tuple[Term, ...], names: Names) -> None:
        self.cells, self.names, self.overlap = cells, names, names.overlap
        self.moved = moved_cells(cells, self.overlap)
        self.rows = self.observed(N)

    def body(self, mean: Term) -> Term:
        return opened(mean, self.overlap)[0]

    def formula(self, mean: Term) -> Term:
        return self._in_cells(self.body(mean), self.moved)

    def mean_of(self, formula: Term) -> Term:
        return shuffled(self.cells, self.overlap, self.at_shuffling(formula))

    def observed(self, formula: Term) -> Term:
        return substitute(formula, self.names.meanings() | dict(zip(COUNTS, self.cells, strict=True)))

    def at_shuffling(self, formula: Term) -> Term:
        return substitute(formula, self.names.meanings() | dict(zip(COUNTS, self.moved, strict=True)))

    def constant(self, term: Term) -> Term | None:
        """One of the statement's terms as a formula, if it depends on the cells only through the margins."""
        formula = self._in_cells(term, self.cells)
        return formula if self.is_constant(formula) else None

    def is_constant(self, formula: Term) -> bool:
        space = self.space(formula)
        return self.overlap.value not in self.along_overlap(space, formula).variables

    def space(self, *formulas: Term) -> Space:
        """For algebra on these formulas, and on the same at the shuffling whose TP is `overlap`."""
        kinds = (*self.kinds(formulas, "positive"), (self.overlap.value, self.names.kind[self.overlap.value]))
        return Space(kinds, [Claim(cell, GE) for cell in moved_cells(COUNTS, self.overlap)[:3]])

    def along_overlap(self, space: Space, formula: Term) -> Form:
        """The formula as a function of the overlap, in which a, b, c, d only give the margins."""
        return space.form(with_overlap(formula, self.overlap))

    def kinds(self, formulas: Iterable[Term], of_cells: Kind) -> Kinds:
        others = [atom.value for atom in atoms(*formulas) if atom not in (*COUNTS, self.overlap)]
        return (*((x.value, of_cells) for x in COUNTS), *((x, self.names.kind[x]) for x in others))

    def _in_cells(self, term: Term, cells: Iterable[Term]) -> Term:
        renamed = [atom for atom in atoms(term) if atom.op == "shuffled" or atom in COUNTS]
        values = {atom: self.names.of(atom) for atom in renamed}
        values |= {cell: name for cell, name in zip(cells, COUNTS, strict=True) if cell.variables}
        return substitute(term, values)


def with_overlap(formula: Term, overlap: Term) -> Term:
    """The formula on the table with the same margins and this TP."""
    return substitute(formula, dict(zip(COUNTS, moved_cells(COUNTS, overlap), strict=True)))
