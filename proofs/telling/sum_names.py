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

_LETTERS = "ABDEGLQRSUVWZ"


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
        is_new = family not in self._letters
        if is_new:
            value = self._written_out(atom)
            self._letters[family] = self.indices.unused([*_usual_letters(atom), *_LETTERS])
        letter = self._letters[family]
        name = Term("entry", tuple(map(self.shown, below)), (letter, "real")) if below else variable(letter)
        if is_new:
            self._definitions.append((Let(name, value),))
        return name

    def _family(self, atom: Term) -> tuple[Term, list[Term]]:
        """The atom with a blank for each of its free indices, and those indices."""
        free = self.indices.free(atom)
        below = [part for part in subterms(atom) if part in free]
        return substitute(atom, {x: variable(f"#{place}") for place, x in enumerate(below)}), below

    def _written_out(self, binder: Term) -> Term:
        size = binder.args[0]
        i = self.indices.fresh(size, binder.variables)
        weight, body = opened(binder, i)
        inner = body if is_plain_sum(binder) else tidy(self.shown(body))
        return over(binder.op, i, size, inner, self.shown(weight))

    def _place(self, best: Term) -> Term:
        if best not in self._letters:
            extreme = self.shown(best.args[0])
            self._letters[best] = self.indices.unused("mlho")
            name = Let(variable(self._letters[best]), best, spelled_out=False)
            self._places.append(("Let ", name, " be an index at which ", extreme, " is attained. "))
        return variable(self._letters[best])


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
