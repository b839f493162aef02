"""A statement put to PSITIP, an optional peer: `pip install psitip`.

This is its plain call. It gives no certificate, and does not tell a false claim from one that it cannot show.
"""

from functools import reduce
from operator import add, and_, eq, ge, gt, le, lt, mul, or_, rshift

from featproof.symbolic.language.statements import Relation, Statement

_RELATIONS = {"==": eq, "<": lt, "<=": le, ">": gt, ">=": ge}


def is_shown_by_psitip(statement: Statement) -> bool:
    import psitip

    def term(part):
        if part.op == "number":
            return float(part.value)
        if part.op == "entropy":
            return psitip.H(reduce(add, map(psitip.rv, part.value)))
        return {
            "add": lambda *x: reduce(add, x),
            "mul": lambda *x: reduce(mul, x),
            "max": psitip.emax,
            "min": psitip.emin,
            "abs": abs,
            "power": pow,
        }[part.op](*map(term, part.args))

    def proposition(part):
        if isinstance(part, Relation):
            return _RELATIONS[part.op](term(part.left), term(part.right))
        return reduce({"and": and_, "or": or_, "implies": rshift}[part.op], map(proposition, part.parts))

    given = reduce(and_, map(proposition, statement.assumptions), psitip.universe())
    return bool(given >> proposition(statement.goal))
