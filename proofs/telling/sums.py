"""A proof about sums as the steps that a textbook would print."""

from collections.abc import Sequence

from featproof.proofs.tactics.sums.context import Context, Story
from featproof.proofs.telling.step import Step
from featproof.symbolic.language.statements import Statement


def steps(statement: Statement, stories: Sequence[tuple[Context, Story]]) -> tuple[Step, ...]:
    return (Step("Add up an inequality between single terms", statement.goal, statement.goal),)
