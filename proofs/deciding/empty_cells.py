"""What becomes of a proved statement at empty cells, which lie outside its domain. This is only a note."""

from fractions import Fraction

from featproof.numeric.arithmetic.exact_values import sign_at, value_at
from featproof.symbolic.algebra.folding import NotReal
from featproof.symbolic.algebra.limits import NoLimit
from featproof.symbolic.counts import COUNTS
from featproof.symbolic.language.statements import Relation, Statement, relations
from featproof.symbolic.language.terms import Term
from featproof.symbolic.language.vocabulary import Vocabulary

#: The cells that can be empty while both branches and both classes are not.
_EMPTY = ((0,), (1,), (2,), (3,), (0, 3), (1, 2))
_FILLINGS = ((2, 3, 5, 4), (3, 1, 1, 3))
_OUTSIDE = "Empty cells are outside the verdict. By limits that the checker does not confirm,"


def empty_cell_note(statement: Statement) -> str | None:
    """For one relation, or a chain, about a single table."""
    plain = all(
        isinstance(x, Relation) or (x.op == "and" and all(isinstance(y, Relation) for y in x.parts))
        for x in (statement.goal, *statement.assumptions)
    )
    if not plain or len(statement.variables) != len(COUNTS):
        return None
    tried = 0
    for table in (
        [0 if i in empty else n for i, n in enumerate(cells)] for empty in _EMPTY for cells in _FILLINGS
    ):
        values = dict(zip(COUNTS, map(Fraction, table), strict=True))
        if all(_holds(condition, values) for condition in relations(*statement.assumptions)):
            tried += 1
            for holds in (_holds(relation, values) for relation in relations(statement.goal)):
                if not holds:
                    what = "a side seems to have no finite limit" if holds is None else "it seems to fail"
                    cells = ", ".join(Vocabulary(statement).cells.values())
                    return f"{_OUTSIDE} at ({cells}) = {tuple(table)} {what}."
    tables = f"{tried} such tables" if tried > 1 else "one such table"
    return f"{_OUTSIDE} it held on the {tables} tried." if tried else None


def _holds(relation: Relation, values: dict[Term, Fraction]) -> bool | None:
    try:
        left, right = (value_at(side, values) for side in (relation.left, relation.right))
        sign = 0 if left == right else sign_at(relation.difference, values)
    except (NotReal, NoLimit):
        return None
    return None if sign is None else sign in relation.signs
