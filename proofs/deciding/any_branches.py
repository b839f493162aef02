"""Whether an inequality between catalogue metrics holds for any number of branches, one term at a time.

Its difference is Σ φ(branch), where φ also knows the class totals. Take from φ a part that is linear in the
branch's counts: those parts add up to the same for every table. If what is left of φ is never negative, nor
is that total, then the inequality holds however many branches there are. The checker confirms these two
signs, but not the argument around them, so the result is only a note.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from featproof.proofs.deciding import prover
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import Kinds, Stuck
from featproof.symbolic import counts
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.scope import Scope
from featproof.symbolic.language.statements import Relation, Statement
from featproof.symbolic.language.terms import ONE, ZERO, Term, add, substitute, subterms, variable
from featproof.symbolic.language.vocabulary import Vocabulary
from featproof.symbolic.tables import SPLIT, Row, Table

NOTE = (
    "An argument extends it to any number of branches: the difference is a sum of one term for each, and no "
    "such term is negative. The checker does not confirm that argument, and it is no part of the verdict."
)


def _values(row: Row, pattern: Row) -> dict[Term, Term]:
    return dict(zip((*pattern.counts, pattern.size), (*row.counts, row.size), strict=True))


_TABLE, _BRANCH = Table.generic(2), Row.of_variables("n", 2)
#: One branch has a and b, and all the others together have c and d.
_CELLS: Kinds = tuple((name, "positive") for name in "abcd")
_TOTALS = _values(SPLIT.whole, _TABLE.whole)


def any_branches_note(statement: Statement) -> str | None:
    if (difference := _over_any_table(statement)) is None:
        return None

    def proved(relation: Relation, kinds: Kinds = _CELLS) -> bool:
        return prover.decide(Statement("", kinds, relation), quick=True).verdict == "proved"

    sums = [part for part in subterms(difference) if part.op == "branch_sum"]
    rest = substitute(difference, dict.fromkeys(sums, ZERO))
    weights = {x: substitute(difference, dict.fromkeys(sums, ZERO) | {x: ONE}) - rest for x in sums}
    free = {x: variable(f"sum{place}") for place, x in enumerate(sums)}
    linear = rest + add(weight * x for x, weight in weights.items())
    sides = [substitute(side, free | _TOTALS) for side in (difference, linear)]
    if not proved(Relation(sides[0], "==", sides[1]), (*_CELLS, *((x.value, "real") for x in free.values()))):
        return None
    branch = _BRANCH
    term = add(weight * x.args[0] for x, weight in weights.items()) + rest * branch.size / _TABLE.whole.size
    one = substitute(term, _values(SPLIT.rows[0], branch) | _TOTALS)
    for negative, positive in _slopes(term):
        total = negative * (counts.a + counts.c) + positive * (counts.b + counts.d)
        left = one - negative * counts.a - positive * counts.b
        if proved(Relation(total, ">=")) and proved(Relation(left, ">=")):
            return NOTE
    return None


def _over_any_table(statement: Statement) -> Term | None:
    """The side that is to be larger less the other, if nothing in it but metrics reads the branches."""
    metrics, written = Vocabulary(statement).metrics, statement.written
    if not isinstance(written, Relation) or written.op not in ("<=", ">=") or not statement.setting:
        return None
    if statement.assumptions or len(statement.variables) > 4 or not metrics:
        return None
    values = {total: symbol for symbol, total in _TOTALS.items()}
    for name, metric in metrics.items():
        if metric.two_branches or metric.parameters or (generic := metric.generic(2)) is None:
            return None
        values[variable(name)] = generic
    difference = written.difference if written.op == ">=" else written.right - written.left
    try:
        # Declared as variables, the metrics stay whole while the other names are written out.
        found = Scope(replace(statement.setting, real=tuple(metrics))).written_out(difference, statement.text)
    except InputError:  # a metric is applied to another table
        return None
    found = substitute(found, values)
    return None if found.variables & set("abcd") else found


def _slopes(term: Term) -> Iterator[tuple[Term, Term]]:
    """Linear parts to try, by their weight on each class: none, and the tangent at the whole table."""
    yield ZERO, ZERO
    with suppress(Stuck):
        branch, whole = _BRANCH, _TABLE.whole
        space = Space(tuple((x.value, "positive") for x in (*branch.counts, *whole.counts)))
        form = space.form(substitute(term, {branch.size: add(branch.counts), whole.size: add(whole.counts)}))
        at_whole = {x: _TOTALS[total] for x, total in zip(branch.counts, whole.counts, strict=True)} | _TOTALS
        negative, positive = (
            substitute(space.term(space.derivative(form, x.value)), at_whole) for x in branch.counts
        )
        yield negative, positive
