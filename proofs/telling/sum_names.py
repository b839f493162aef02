"""Letters for the sums and extremes of a proof, and the words that define them."""

from collections import Counter
from collections.abc import Iterable

from featproof.proofs.tactics.facts import atoms
from featproof.proofs.tactics.sums.context import put_atoms
from featproof.proofs.tactics.sums.indices import Indices, is_plain_sum
from featproof.proofs.telling.step import Let, Words, joined
from featproof.symbolic.language.binders import OUTSIDE, opened, over
from featproof.symbolic.language.terms import Term, substitute, subterms, variable
from featproof.symbolic.language.tidying import tidy

LETTERS = "ABDEGRSUVWZ"


class SumNames:
    """A total has a letter, and so has any other sum or extreme that recurs among the terms to be told.

    One that depends on an index has that below its letter, as r_j has for the total of row j.
    """

    def __init__(self, indices: Indices, told: Iterable[Term]) -> None:
        self.indices = indices
        self._uses = Counter(self._family(atom)[0] for term in told for atom in atoms(term))
        self._letters: dict[Term, str] = {}
        self._definitions: list[Words] = []
        self._places: list[Words] = []

    def shown(self, term: Term) -> Term:
        return put_atoms(term, {atom: self._atom(atom) for atom in atoms(term)})

    @property
    def reserved(self) -> set[str]:
        """What nothing else in the proof may be called."""
        return {*self.indices.taken, *LETTERS, *"cmrLMN", *(name.upper() for name in self.indices.sizes)}

    def definitions(self) -> Words:
        """Of each letter that `shown` has given so far."""
        written = ("Write ", *joined(self._definitions), ". ") if self._definitions else ()
        return (*written, *(word for place in self._places for word in place))

    def _atom(self, atom: Term) -> Term:
        if atom.op == "best":
            return self._place(atom)
        if atom.op not in OUTSIDE:
            return Term(atom.op, tuple(map(self.shown, atom.args)), atom.value)
        family, below = self._family(atom)
        if not is_plain_sum(atom) and self._uses[family] < 2:
            return self._written_out(atom)
        if family not in self._letters:
            self._define(atom, family, below)
        return self._with_indices(self._letters[family], map(self.shown, below))

    def _define(self, atom: Term, family: Term, below: dict[Term, Term]) -> None:
        """At any indices, even if it is first met at the index 1."""
        general: list[Term] = []
        for index, size in below.items():
            taken = {*atom.variables, *(x.value for x in general)}
            general.append(index if index in self.indices.size_of else self.indices.fresh(size, taken))
        value = self._written_out(substitute(family, {_blank(place): x for place, x in enumerate(general)}))
        self._letters[family] = self.indices.unused([*_usual_letters(atom), *LETTERS])
        self._definitions.append((Let(self._with_indices(self._letters[family], general), value),))

    @staticmethod
    def _with_indices(letter: str, indices: Iterable[Term]) -> Term:
        below = tuple(indices)
        return Term("entry", below, (letter, "real")) if below else variable(letter)

    def _family(self, atom: Term) -> tuple[Term, dict[Term, Term]]:
        """The atom with a blank for each index that it depends on, and those indices with their sizes."""
        if is_plain_sum(atom) and (entry := atom.args[2]).op == "entry":
            places = zip(entry.args, self.indices.sizes[entry.value[0]], strict=True)
            below = {index: size for index, size in places if index.op != "bound"}
            blanks = {index: _blank(place) for place, index in enumerate(below)}
            return Term("sum", (*atom.args[:2], substitute(entry, blanks))), below
        below = {part: self.indices.size_of[part] for part in subterms(atom) if part in self.indices.size_of}
        return substitute(atom, {index: _blank(place) for place, index in enumerate(below)}), below

    def _written_out(self, binder: Term) -> Term:
        size = binder.args[0]
        i = self.indices.fresh(size, binder.variables)
        weight, body = opened(binder, i)
        inner = body if is_plain_sum(binder) and body.op == "sum" else tidy(self.shown(body))
        return over(binder.op, i, size, inner, self.shown(weight))

    def _place(self, best: Term) -> Term:
        if best not in self._letters:
            extreme = self.shown(best.args[0])
            self._letters[best] = self.indices.unused("mlho")
            name = Let(variable(self._letters[best]), best, spelled_out=False)
            self._places.append(("Let ", name, " be an index at which ", extreme, " is attained. "))
        return variable(self._letters[best])


def _blank(place: int) -> Term:
    return variable(f"#{place}")


def _usual_letters(atom: Term) -> list[str]:
    if atom.op != "sum":
        return ["M"] if atom.op == "greatest" else ["L"]
    if not is_plain_sum(atom):
        return []
    inner = atom.args[2]
    if inner.op == "sum":
        return ["N"]
    margin = ["c" if inner.args[0].op == "bound" else "r"] if len(inner.args) == 2 else []
    return [*margin, inner.value[0].upper()]
