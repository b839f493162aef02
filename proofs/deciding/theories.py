"""Which search a statement goes to. Each is loaded only when it is needed."""

import sys
from collections.abc import Sequence

from featproof.proofs.deciding import prover
from featproof.proofs.deciding.verdicts import Verdict
from featproof.proofs.tactics.shuffles.tables import shuffled_tables
from featproof.proofs.tactics.trees import Lemma
from featproof.symbolic.language.binders import is_scalar_statement
from featproof.symbolic.language.statements import Statement


def decide(statement: Statement, seconds: float, lemmas: Sequence[Lemma] = ()) -> Verdict:
    if is_scalar_statement(statement):
        return prover.decide(statement, seconds=seconds, lemmas=lemmas)
    sys.setrecursionlimit(max(sys.getrecursionlimit(), prover.RECURSION_LIMIT))
    if statement.random:
        from featproof.proofs.deciding import random_variables

        return random_variables.decide(statement, seconds)
    if shuffled_tables(statement):
        from featproof.proofs.deciding import shuffled_labels

        return shuffled_labels.decide(statement, seconds)
    from featproof.proofs.deciding import tables

    return tables.decide(statement, seconds)
