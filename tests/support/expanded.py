"""The value of a term as the reader expands it, with its binders, in plain mpmath."""

import math
from collections import Counter
from functools import cache

from support import reference
from support.reference import NotReal, mp, total
from support.spellings import compare

_OPERATIONS = {
    "pi": lambda: +mp.pi, "mul": lambda *x: mp.fprod(x), "power": reference.power, "max": max, "min": min,
    "abs": abs, "exp": mp.exp, "log": reference.log, "probit": lambda x: mp.sqrt(2) * mp.erfinv(2 * x - 1),
}  # fmt: skip


def value(term, point, joint=None):
    """None where it has none. `point` has the variables, the sizes, and the arrays as nested lists."""

    @cache
    def at(part, indices):
        """`indices` are the values of the bound ones, innermost first."""
        match part.op:
            case "number" | "variable":
                return reference.number(part.value if part.op == "number" else point[part.value])
            case "bound":
                return mp.mpf(indices[part.value])
            case "entropy":
                return _entropy(part.value, *joint)
            case "xlog":
                return (factor := at(part.args[0], indices)) and factor * reference.log(
                    at(part.args[1], indices)
                )
            case "sum" | "greatest" | "least":
                size, weight, body = part.args
                turns = [(index, *indices) for index in range(1, int(at(size, indices)) + 1)]
                values = [at(body, turn) for turn in turns if at(weight, turn)]
                if part.op != "sum" and not values:
                    raise NotReal
                return {"sum": total, "greatest": max, "least": min}[part.op](values)
            case "shuffled":
                a, b, c, d = (int(at(cell, indices)) for cell in part.args[:4])
                ways = {t: math.comb(c + d, t) * math.comb(a + b, b + d - t) for t in range(b + d + 1)}
                weighed = total(n * at(part.args[4], (t, *indices)) for t, n in ways.items() if n)
                return weighed / sum(ways.values())
        return _applied(part, [at(x, indices) for x in part.args], point)

    try:
        return at(term, ())
    except NotReal:
        return None


def _applied(part, values, point):
    match part.op:
        case "add":
            return total(values)
        case "holds":
            return mp.mpf(compare(values[0], part.value, values[1]))
        case "entry":
            found = point[part.value[0]]
            for index in values:
                assert 1 <= index <= len(found)
                found = found[int(index) - 1]
            return reference.number(found)
        case "positive" | "probit" if values[0] <= 0 or (part.op == "probit" and values[0] >= 1):
            raise NotReal
        case "positive":
            return values[0]
    return _OPERATIONS[part.op](*values)


def _entropy(together, names, weights):
    totals = Counter()
    for outcome, weight in weights.items():
        totals[tuple(outcome[names.index(name)] for name in together)] += weight
    shares = [mp.mpf(weight) / sum(totals.values()) for weight in totals.values() if weight]
    return -sum(share * mp.log(share, 2) for share in shares)
