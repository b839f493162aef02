"""Whether a statement declares all that it uses, and reads each array only where it has entries."""

from collections.abc import Sequence

from featproof.proofs.checker.rejection import require
from featproof.proofs.checker.statements import KINDS, Logic, Proposition, Quantified, Relation, Statement
from featproof.proofs.checker.terms import NAME, Term

#: For each binder around a place, from the nearest: the size that its index runs to, if it is over a size.
Around = tuple[Term | None, ...]


def require_declared(statement: Statement) -> None:
    names = [*statement.kinds, *(array.name for array in statement.arrays), *statement.random]
    kinds = [*statement.kinds.values(), *(array.kind for array in statement.arrays)]
    require(all(NAME.fullmatch(name) for name in names), "a variable's name is damaged")
    require(len(set(names)) == len(names), "a name is declared twice")
    require(all(kind in KINDS for kind in kinds), "a variable is of an unknown kind")
    reader = _Reader(statement)
    for array in statement.arrays:
        for size in array.sizes:
            reader.require_size(size)
    reader.proposition(Logic("and", (statement.given, statement.goal)), ())


class _Reader:
    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        self.sizes = {(array.name, array.kind): array.sizes for array in statement.arrays}
        self.seen: set[tuple[Term, Around]] = set()

    def proposition(self, proposition: Proposition, around: Around) -> None:
        match proposition:
            case Relation(left, _, right):
                self.term(left, around)
                self.term(right, around)
            case Quantified(_, size, weight, part):
                self.require_size(size)
                self.term(weight, (size, *around))
                self.proposition(part, (size, *around))
            case Logic(_, parts):
                for part in parts:
                    self.proposition(part, around)

    def term(self, term: Term, around: Around) -> None:
        require(term.variables <= self.statement.kinds.keys(), "its goal has an undeclared variable")
        require(term.reach <= len(around), "its goal has an index outside of its binder")
        around = around[: term.reach]
        if term.is_scalar or (term, around) in self.seen:
            return
        self.seen.add((term, around))
        require(term.op != "best", "its goal names the place of an extreme")
        size = term.args[0] if term.op in ("sum", "greatest", "least") else None
        if size:
            self.require_size(size)
        if term.op == "entropy":
            require(
                set(term.value) <= set(self.statement.random), "its goal has an undeclared random variable"
            )
        if term.op == "entry":
            _require_in_range(term.args, self.sizes[term.value], around)
        for part, inside in term.scoped():
            self.term(part, (size, *around) if inside else around)

    def require_size(self, size: Term) -> None:
        is_named = size.op == "variable" and self.statement.kinds.get(size.value) == "size"
        is_fixed = size.op == "number" and size.value.q == 1 and size.value >= 2
        require(is_named or is_fixed, "a size is neither declared as one, nor a whole number from 2 up")


def _require_in_range(indices: Sequence[Term], sizes: Sequence[Term], around: Around) -> None:
    """An index runs over that very size, or is the size, or is a number that every such size reaches."""
    for index, size in zip(indices, sizes, strict=True):
        least = size.value if size.op == "number" else 2
        runs = index.op == "bound" and around[index.value] is size
        is_reached = index.op == "number" and index.value.q == 1 and 1 <= index.value <= least
        require(runs or is_reached or index is size, "its goal reads an array out of range")
