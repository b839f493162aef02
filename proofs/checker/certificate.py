"""From a certificate of format 2 or 3 to its verdict. docs/proofs.md describes the format.

Only the goal, the verdict and the point are read here. The proof is a short tree, which an elaborator turns
into steps. Nothing that the elaborator says is trusted.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from featproof.proofs.checker import FORMAT, SCALAR_VERSION, VERSION, statements
from featproof.proofs.checker.declarations import require_declared
from featproof.proofs.checker.entropies import Joint, read_joint
from featproof.proofs.checker.rejection import Rejected, require
from featproof.proofs.checker.signs import BY_NAME
from featproof.proofs.checker.statements import (
    Array,
    Known,
    Logic,
    Proposition,
    Quantified,
    Relation,
    Statement,
)
from featproof.proofs.checker.steps import confirm_steps
from featproof.proofs.checker.terms import MAX_DEPTH, Term, entry, read_table
from featproof.proofs.checker.writing_out import written_out

#: Takes a certificate, and gives `terms` and `steps` as plain data.
Elaborator = Callable[[Any], Any]

_PARTS = {"and": range(1, 1000), "or": range(1, 1000), "not": [1], "implies": [2], "iff": [2]}


@dataclass(frozen=True)
class Accepted:
    """`point` is the counterexample or, for a proof, a point that shows that the assumptions can be met.

    It has a variable for each entry of each array, and `joint` is the distribution of the random variables.
    """

    statement: Statement
    verdict: str
    point: dict[str, Term]
    rules: frozenset[str]
    joint: Joint = ()

    @property
    def trusts(self) -> tuple[str, ...]:
        """What the verdict relies on beside this checker."""
        return ("z3",) if "z3" in self.rules else ()


def confirm(stored: Any, elaborate: Elaborator) -> Accepted:
    """Raises Rejected unless the steps establish the verdict on the goal that the certificate holds."""
    with refusing_damage():
        require(stored["format"] == FORMAT, "it is not a featproof certificate")
        require(stored["version"] in (SCALAR_VERSION, VERSION), "only format 2 or 3 holds evidence")
        verdict, table = stored["verdict"], read_table(stored["terms"])
        require(verdict in ("proved", "refuted"), "its verdict is neither proved nor refuted")
        statement = read_goal(stored["goal"], table)
        point = {name: entry(table, place) for name, place in stored["point"].items()}
        joint = read_joint(stored.get("joint", ()), statement.random)
        facts, rules = confirm_steps(elaborate(stored))
        known, at_point = Known(facts), written_out(statement, point, joint)
        statements.require_inside(at_point, point, known)
        if verdict == "refuted":
            statements.require_refuted(at_point, point, known)
        elif "facts" in stored:
            statements.require_proved(statement, known)
        else:
            statements.require_proved(written_out(statement, {}, ()), known)
        return Accepted(statement, verdict, point, rules, joint)


@contextmanager
def refusing_damage() -> Iterator[None]:
    """A missing key, or a value of the wrong type or length, surfaces as one of these errors."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 12 * MAX_DEPTH))
    try:
        yield
    except RecursionError:
        raise Rejected("it is nested too deeply") from None
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        raise Rejected(f"it is damaged ({type(error).__name__}: {str(error)[:100]})") from error


def read_goal(stored: Any, table: list[Term]) -> Statement:
    def proposition(row: Any) -> Proposition:
        """[relation, left, right], [quantifier, size, weight, part], or a connective and its parts."""
        op, *parts = row
        if op in BY_NAME:
            left, right = (entry(table, place) for place in parts)
            return Relation(left, op, right)
        if op in ("all", "any"):
            size, weight, part = parts
            return Quantified(op, entry(table, size), entry(table, weight), proposition(part))
        require(len(parts) in _PARTS[op], f"{op} has the wrong number of parts")
        return Logic(op, tuple(map(proposition, parts)))

    arrays = (
        Array(name, kind, tuple(entry(table, size) for size in sizes))
        for name, kind, *sizes in stored.get("arrays", ())
    )
    statement = Statement(
        dict(stored["variables"]),
        tuple(map(proposition, stored["assumptions"])),
        proposition(stored["claim"]),
        tuple(arrays),
        tuple(stored.get("random", ())),
    )
    require_declared(statement)
    return statement
