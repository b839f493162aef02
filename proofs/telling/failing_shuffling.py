"""The shuffling at which a formula has no value, where that is what refutes a statement."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from featproof.proofs.deciding.translating import written_out
from featproof.proofs.deciding.verdicts import Counterexample, Verdict
from featproof.proofs.search.points import Point
from featproof.proofs.tactics.goals import put
from featproof.proofs.tactics.shuffles.tables import Names, Table
from featproof.proofs.telling.describing import describe
from featproof.symbolic.language.statements import Relation, Statement, relations
from featproof.symbolic.language.terms import Term, number, rational, substitute, subterms
from featproof.symbolic.language.vocabulary import CONFUSION, Vocabulary


def with_failing_shuffling(verdict: Verdict) -> Verdict:
    """The counterexample then says what the formula needs, in the cells of that shuffled table."""
    found, statement = verdict.counterexample, verdict.about
    if not (found and statement and found.not_real):
        return verdict
    point = {name: Fraction(value) for name, value in found.numbers.items()}
    failing = list(relations(statement.goal))[found.part]
    means = (part for part in subterms(failing.difference) if part.op == "shuffled")
    for there in (x for mean in means for x in _at_each_shuffling(statement, point, mean) if x.not_real):
        table = f"({', '.join(map(str, there.table))})"
        reason = f"at the shuffled table {table} {there.not_real}"
        cells = ", ".join(Vocabulary(statement).cells.values() or CONFUSION)
        note = f"Shuffling the labels can give ({cells}) = {table}, and the formula has no value there."
        found = replace(found, not_real=reason, needs=there.needs)
        return replace(verdict, counterexample=found, notes=(*verdict.notes, note))
    return verdict


def _at_each_shuffling(statement: Statement, point: Point, mean: Term) -> Iterator[Counterexample]:
    """The value of the mean's formula, as the left side of a relation."""

    def constant(term: Term) -> Term:
        scalar = written_out(replace(statement, goal=Relation(term, ">"), assumptions=()), point)
        return put(next(relations(scalar.goal)).left, {name: number(x) for name, x in point.items()})

    table = Table(mean.args[:4], Names(statement.variables))
    formula = table.formula(mean)
    meanings = [(name, x) for name, x in table.names.meanings().items() if name.value in formula.variables]
    formula = substitute(formula, {name: constant(x) for name, x in meanings})
    a, b, c, d = (rational(constant(cell)) or Fraction(0) for cell in table.cells)
    alone = Statement("", tuple((name, "count_or_zero") for name in "abcd"), Relation(formula, ">"))
    for shift in range(-int(min(a, d)), int(min(b, c)) + 1):
        yield describe(alone, point | {"a": a + shift, "b": b - shift, "c": c - shift, "d": d + shift})
