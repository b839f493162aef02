"""The checker's terms and claims at a point, in plain mpmath, written apart from it so as to check it."""

from functools import lru_cache

import mpmath

from featproof.proofs.checker.facts import Equal, Whole

mp = mpmath.mp.clone()
mp.dps = 90
#: The points and terms are small, so whatever is this near to 0 or to a whole number is one.
TINY = mp.mpf(10) ** -60


class TooLarge(Exception):
    """A value is so large or small that TINY might misjudge it."""


def _snapped(value):
    nearest = mp.nint(value)
    if abs(value - nearest) < TINY:
        return nearest
    if not 1e-12 < abs(value) < 1e12:
        raise TooLarge
    return value


def _power(x, y):
    if x == 0:
        return None if y < 0 else mp.mpf(y == 0)
    if abs(y * mp.log(abs(x))) > 25:
        raise TooLarge
    return x**y if x > 0 or y == int(y) else None


_OPERATIONS = {
    "add": lambda *x: mp.fsum(x),
    "mul": lambda *x: mp.fprod(x),
    "max": max,
    "min": min,
    "abs": abs,
    "pi": lambda: +mp.pi,
    "power": _power,
    "exp": lambda x: _power(mp.e, x),
    "log": lambda x: mp.log(x) if x > 0 else None,
    "positive": lambda x: x if x > 0 else None,
    "probit": lambda x: mp.sqrt(2) * mp.erfinv(2 * x - 1) if 0 < x < 1 else None,
    "xlog": lambda x, y: x * mp.log(y) if y > 0 else None,
}


@lru_cache(maxsize=200_000)
def _value(term, point):
    if term.op == "number":
        return mp.mpf(int(term.value.p)) / int(term.value.q)
    if term.op == "variable":
        return mp.convert(dict(point)[term.value])
    if term.op == "xlog" and _value(term.args[0], point) == 0:
        return mp.zero
    arguments = [_value(part, point) for part in term.args]
    found = None if None in arguments else _OPERATIONS[term.op](*arguments)
    return found and _snapped(found)


def value_at(term, point):
    """None where the term is not real."""
    return _value(term, tuple((name, str(x)) for name, x in point.items() if name in term.variables))


def sign_at(term, point):
    value = value_at(term, point)
    return None if value is None else int(mp.sign(value))


def holds(claim, point):
    if isinstance(claim, Equal):
        left, right = value_at(claim.left, point), value_at(claim.right, point)
        return None not in (left, right) and abs(left - right) < TINY
    if isinstance(claim, Whole):
        return (value := value_at(claim.term, point)) is not None and value == int(value)
    return sign_at(claim.term, point) in claim.signs
