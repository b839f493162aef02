"""The index variables of one proof."""

from collections.abc import Collection, Sequence
from itertools import count

from featproof.symbolic.language.statements import Statement
from featproof.symbolic.language.terms import ONE, Term, subterms, variable
from featproof.symbolic.language.vocabulary import Vocabulary

INDEX_LETTERS = "ijklhg"


class Indices:
    """Each index variable runs over one size throughout a proof."""

    def __init__(self, statement: Statement) -> None:
        self.sizes = {array.name: array.sizes for array in statement.arrays}
        words = Vocabulary(statement)
        self.taken = {*dict(statement.variables), *self.sizes, *words.scope.definitions}
        self.size_of: dict[Term, Term] = {}

    def fresh(self, size: Term, avoiding: Collection[str]) -> Term:
        for index, own in self.size_of.items():
            if own is size and index.value not in avoiding:
                return index
        like_the_size = [size.value.lower()] if size.op == "variable" else []
        wanted = [letter for letter in like_the_size if letter in INDEX_LETTERS] + list(INDEX_LETTERS)
        index = variable(self.unused(wanted))
        self.size_of[index] = size
        return index

    def in_play(self, size: Term, *terms: Term) -> list[Term]:
        """The indices of this size that the terms speak of: variables, numbers and places of extremes."""
        found = []
        for part in subterms(*terms):
            if self.size_of.get(part) is size or (part.op == "best" and part.args[0].args[0] is size):
                found.append(part)
            elif part.op == "entry":
                places = zip(part.args, self.sizes[part.value[0]], strict=True)
                found += [index for index, own in places if own is size and index.op != "bound"]
        return list(dict.fromkeys(found))

    def free(self, *terms: Term) -> list[Term]:
        return [index for index in self.size_of if any(index.value in term.variables for term in terms)]

    def unused(self, wanted: Sequence[str]) -> str:
        """The first of these names that nothing has yet, or else a numbered one. It is then taken."""
        numbered = (f"{wanted[0]}{number}" for number in count(2))
        name = next(x for names in (wanted, numbered) for x in names if x not in self.taken)
        self.taken.add(name)
        return name


def is_plain_sum(term: Term) -> bool:
    """Whether it adds up the entries of an array as they are: a total, or that of a row or a column."""
    if term.op != "sum" or term.args[1] is not ONE:
        return False
    body = term.args[2]
    return is_plain_sum(body) or (body.op == "entry" and len(set(body.args)) == len(body.args))
