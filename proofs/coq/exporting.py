"""A valid certificate as the text of one Coq file."""

from typing import Any

from featproof.proofs.checker.rejection import Rejected
from featproof.proofs.coq.evidence import evidence
from featproof.proofs.coq.naming import names_of
from featproof.proofs.coq.project import NotExported, Source
from featproof.proofs.coq.theorems import theorem
from featproof.proofs.deciding import gate
from featproof.symbolic.language.binders import is_scalar_statement
from featproof.symbolic.language.formula import read_by_brackets
from featproof.symbolic.language.statements import Statement

_AGAIN = "Check its statement again, for a new certificate."


def as_coq(statement: Statement, stored: dict[str, Any]) -> Source:
    """The theorem is printed from the statement alone. Raises NotExported if Coq cannot follow it."""
    if stored["version"] == 1:
        raise NotExported(f"Format 1 holds no proof. {_AGAIN}")
    if "facts" in stored or not is_scalar_statement(statement):
        raise NotExported("Coq's library has no rules for sums over an index, entropies or shuffled labels.")
    if stored.get("empty_cells") and read_by_brackets(statement) != statement:
        try:
            gate.verdict_on(statement, stored)
        except Rejected:
            raise NotExported(f"Its evidence reads 0·log 0 as version 0.1.0 did. {_AGAIN}") from None
    modules, proof = evidence(stored, [name for name, _ in statement.variables])
    return Source(theorem(statement, stored["verdict"], names_of(statement), modules, proof), tuple(modules))
