"""Where a term is a real number."""

from collections.abc import Iterable, Iterator

from featproof.symbolic.language.statements import Logic, Proposition, Relation
from featproof.symbolic.language.terms import ONE, Term, subterms


def domain(term: Term, positive: Iterable[Term] = ()) -> tuple[Proposition, ...]:
    """The conditions that terms.py lists, innermost first, less those that the form of the term settles.

    `positive` are the variables that are known to be above 0.
    """
    signs = plain_signs(term, positive)

    def plain(condition: Proposition) -> bool:
        if isinstance(condition, Logic):
            return any(map(plain, condition.parts))
        return condition.right.value == 0 and signs[condition.left] <= condition.signs

    found = (condition for part in subterms(term) for condition in conditions(part) if not plain(condition))
    return tuple(dict.fromkeys(found))


def conditions(part: Term) -> Iterator[Proposition]:
    """What makes a term real, once its arguments are. Of two alternatives, the first is the usual one."""
    match part.op, part.args:
        case "log" | "positive", (x,):
            yield Relation(x, ">")
        case "probit", (x,):
            yield from (Relation(x, ">"), Relation(x, "<", ONE))
        case "xlog", (x, y) if x is y:
            yield Relation(x, ">=")
        case "xlog", (x, y):
            yield Logic("or", (Relation(y, ">"), Relation(x, "==")))
        case "power", (x, y) if y.op != "number":
            yield Relation(x, ">=")
            yield Logic("or", (Relation(x, ">"), Relation(y, ">")))
        case "power", (x, y) if y.value.denominator > 1:
            yield Relation(x, ">" if y.value < 0 else ">=")
        case "power", (x, y) if y.value < 0:
            yield Relation(x, "!=")


_ABOVE, _AT_LEAST, _ANY = frozenset({1}), frozenset({0, 1}), frozenset({-1, 0, 1})


def plain_signs(term: Term, positive: Iterable[Term] = ()) -> dict[Term, frozenset[int]]:
    """The signs that each part can have where it is real, as far as its form shows."""
    signs = dict.fromkeys(positive, _ABOVE)
    for part in subterms(term):
        if part not in signs:
            signs[part] = _plain_sign(part, [signs[x] for x in part.args])
    return signs


def _plain_sign(part: Term, signs: list[frozenset[int]]) -> frozenset[int]:
    match part.op:
        case "number":
            return frozenset({(part.value > 0) - (part.value < 0)})
        case "pi" | "exp" | "positive":
            return _ABOVE
        case "add" | "max" if all(x <= _AT_LEAST for x in signs):
            return _ABOVE if _ABOVE in signs else _AT_LEAST
        case "min":
            return frozenset().union(*signs)
        case "mul":
            product = _ABOVE
            for factor in signs:
                product = frozenset(x * y for x in product for y in factor)
            return product
        case "log" if part.args[0].op == "number" and part.args[0].value > 1:
            return _ABOVE
        case "power" if part.args[1].op == "number" and part.args[1].value % 2 == 1:
            return signs[0]
        case "abs":
            return frozenset(map(abs, signs[0]))
        case "power" if part.args[1].op == "number" or signs[0] <= _AT_LEAST:
            return _AT_LEAST if 0 in signs[0] else _ABOVE
    return _ANY
