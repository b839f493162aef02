"""The metrics and typed formulas in plain mpmath, written apart from the product so as to check it."""

import ast
import operator
import re
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import combinations

from mpmath import MPContext

mp = MPContext()
mp.dps = 120
TIE = mp.mpf(10) ** -50  # a root of a rounded zero keeps only half the digits

#: The metrics that `score` knows.
METRICS = (
    "accuracy", "information_gain", "gain_ratio", "gini", "hellinger", "bhattacharyya", "chi_square",
    "symmetric_uncertainty", "fisher_score", "total_variation", "kearns_mansour", "hellinger_tree",
    "matthews", "balanced_accuracy", "g_statistic",
)  # fmt: skip


def _entropy(counts):
    total = sum(counts)
    return -sum(x / total * mp.log(x / total, 2) for x in counts if x)


def number(x):
    return mp.mpf(x.numerator) / x.denominator if hasattr(x, "denominator") else x


def score(name, rows):
    rows = [list(map(number, row)) for row in rows]
    sizes, totals = [sum(row) for row in rows], [sum(column) for column in zip(*rows, strict=True)]
    n = sum(sizes)
    cells = [
        (x, size, total)
        for row, size in zip(rows, sizes, strict=True)
        for x, total in zip(row, totals, strict=True)
    ]

    def gain():
        return sum(x / n * mp.log(x * n / (size * total), 2) for x, size, total in cells if x)

    def chi():
        return n * (sum(x * x / (size * total) for x, size, total in cells) - 1)

    def affinities():
        for row, size in zip(rows, sizes, strict=True):
            yield size / n, sum(mp.sqrt(x * t / (size * n)) for x, t in zip(row, totals, strict=True))

    def fisher():
        perfect = all(x in (0, total) for x, _, total in cells)
        return mp.inf if perfect else chi() / (n - chi())

    return {
        "accuracy": lambda: sum(map(max, rows)) / n,
        "information_gain": gain,
        "gain_ratio": lambda: gain() / _entropy(sizes),
        "gini": lambda: sum(x * x / size for x, size, _ in cells) / n - sum(t * t for t in totals) / n**2,
        "hellinger": lambda: sum(w * mp.sqrt(abs(1 - b)) for w, b in affinities()),
        "bhattacharyya": lambda: -sum(w * mp.log(b) for w, b in affinities()),
        "chi_square": chi,
        "symmetric_uncertainty": lambda: 2 * gain() / (_entropy(sizes) + _entropy(totals)),
        "fisher_score": fisher,
        "total_variation": lambda: sum(abs(x - size * total / n) for x, size, total in cells) / (2 * n),
        "kearns_mansour": lambda: (
            2 * (mp.sqrt(totals[0] * totals[1]) - sum(mp.sqrt(x * y) for x, y in rows)) / n
        ),
        "hellinger_tree": lambda: mp.sqrt(
            abs(2 - 2 * sum(mp.sqrt(x * y / (totals[0] * totals[1])) for x, y in rows))
        ),
        "matthews": lambda: (
            abs(rows[0][0] * rows[1][1] - rows[0][1] * rows[1][0]) / mp.sqrt(mp.fprod(sizes + totals))
        ),
        "balanced_accuracy": lambda: (
            sum(max(x / t for x, t in zip(row, totals, strict=True)) for row in rows) / len(totals)
        ),
        "g_statistic": lambda: 2 * n * gain() * mp.log(2),
    }[name]()


def sign(x, y):
    return 0 if x == y or (mp.isfinite(x - y) and abs(x - y) <= TIE * max(1, abs(x))) else 1 if x > y else -1


def misordered(name, tables):
    """By brute force over all pairs."""
    scored = [(score(name, table), sum(map(max, table))) for table in tables]
    return sum(sign(x, y) * (u - v) < 0 for (x, u), (y, v) in combinations(scored, 2))


class NotReal(Exception):
    pass


def plus(x, y):
    """What is left of two numbers that cancel in nearly all their digits is rounding, and is taken for 0."""
    left = x + y
    return left if left and mp.mag(x) - mp.mag(left) < 0.8 * mp.prec else mp.zero


def total(values):
    return reduce(plus, values, mp.zero)


def power(x, y):
    whole = not plus(y, -mp.nint(y))
    if (x == 0 and y < 0) or (x < 0 and not whole):
        raise NotReal
    return x ** (mp.nint(y) if whole else y)


def _positive(x):
    if x <= 0:
        raise NotReal
    return x


def log(x):
    return mp.log(x) if plus(_positive(x), -1) else mp.zero


@lru_cache(1000)
def _probit(x, precision):
    """Newton's method on the logarithm of the lower tail, which is concave."""
    if (offset := plus(x, -0.5)) >= 0:
        return -_probit(plus(1, -x), precision) if offset else mp.zero
    z, step = -mp.sqrt(-2 * log(x)), 1
    while abs(step) > mp.sqrt(mp.eps):
        tail = mp.ncdf(z)
        step = mp.log(tail / x) * tail / mp.npdf(z)
        z -= step
    return z


_LOGS = {"log": log, "ln": log, "log2": lambda x: log(x) / mp.ln2}
_CALLS = {
    **_LOGS, "exp": mp.exp, "sqrt": lambda x: power(x, mp.mpf(0.5)), "abs": abs, "min": min, "max": max,
    "H": lambda x: -sum(y * log(y) for y in (x, plus(1, -x)) if y) / mp.ln2,
    "probit": lambda x: _probit(x, mp.prec), "positive": _positive,
}  # fmt: skip
_OPERATIONS = {
    ast.Add: plus, ast.Sub: lambda x, y: plus(x, -y), ast.Mult: operator.mul,
    ast.Div: lambda x, y: x * power(y, -1), ast.Pow: power,
}  # fmt: skip
_SIGNS = {ast.Eq: {0}, ast.NotEq: {-1, 1}, ast.LtE: {-1, 0}, ast.Lt: {-1}, ast.GtE: {0, 1}, ast.Gt: {1}}
CELLS = {"a": 0, "b": 1, "c": 2, "d": 3, "TN": 0, "FN": 1, "FP": 2, "TP": 3}
#: The places, among a, b, c, d, of the cells above the line and below it.
_SHARES = {
    "p": ((0, 1), range(4)), "m": ((0, 2), range(4)), "q": ((1,), (0, 1)), "npv": ((0,), (0, 1)),
    "r": ((3,), (2, 3)), "ppv": ((3,), (2, 3)), "tpr": ((3,), (1, 3)), "fnr": ((1,), (1, 3)),
    "fpr": ((2,), (0, 2)), "tnr": ((0,), (0, 2)),
}  # fmt: skip


@lru_cache(1000)
def tree(text):
    """Python's reading of a text. `A implies B` becomes `A if implies else B`, and `iff` likewise."""
    text = re.sub(r"\b(implies|iff)\b", r"if \1 else", text.replace("^", "**"))
    text = re.sub(r"\|([^|]+)\|", r"abs(\1)", text)
    # Numbers are quoted, so that they do not pass through floats.
    text = re.sub(r"(?<![\w.])\d+\.?\d*(e[-+]?\d+)?", r"'\g<0>'", text)
    return ast.parse(text.strip(), mode="eval").body


@lru_cache(100)
def definitions(let):
    found = {}
    for head, _, body in (definition.partition("=") for definition in let):
        name, *parameters = re.findall(r"\w+", head)
        found[name] = parameters, body
    return found


@lru_cache(10_000)
def _constant(text, precision):
    return number(Fraction(text))


@lru_cache(20_000)
def _real_score(name, rows, precision):
    try:
        value = score(name, rows)
    except ZeroDivisionError:
        raise NotReal from None
    if not mp.isfinite(value):
        raise NotReal
    return value if abs(value) > mp.eps**0.42 else mp.zero  # a root of a rounded zero keeps half the digits


class Point:
    """The value of formulas at four cells, and at the values of further variables."""

    def __init__(self, cells, variables, let, empty_cells):
        self.cells, self.variables, self.let, self.empty_cells = cells, variables, let, empty_cells

    def moved(self, cells):
        return Point(cells, self.variables, self.let, self.empty_cells)

    def is_true(self, node, bound):
        match node:
            case ast.BoolOp():
                truths = (self.is_true(part, bound) for part in node.values)
                return all(truths) if isinstance(node.op, ast.And) else any(truths)
            case ast.UnaryOp(op=ast.Not()):
                return not self.is_true(node.operand, bound)
            case ast.IfExp(test=ast.Name(id="implies")):
                return not self.is_true(node.body, bound) or self.is_true(node.orelse, bound)
            case ast.IfExp(test=ast.Name(id="iff")):
                return self.is_true(node.body, bound) == self.is_true(node.orelse, bound)
        left = self.value(node.left, bound)
        for op, part in zip(node.ops, node.comparators, strict=True):
            right = self.value(part, bound)
            if mp.sign(plus(left, -right)) not in _SIGNS[type(op)]:
                return False
            left = right
        return True

    def value(self, node, bound):
        match node:
            case ast.Constant():
                return _constant(node.value, mp.prec)
            case ast.Name():
                return bound[node.id] if node.id in bound else self.named(node.id)
            case ast.UnaryOp():
                return self.value(node.operand, bound) * (-1 if isinstance(node.op, ast.USub) else 1)
            case ast.BinOp(op=ast.Mult() | ast.Div()) if self.empty_cells:
                factors = list(self.factors(node, bound))
                if None in factors and all(x is None or x for x in factors):
                    raise NotReal
                return mp.fprod(x for x in factors if x is not None)
            case ast.BinOp():
                return _OPERATIONS[type(node.op)](self.value(node.left, bound), self.value(node.right, bound))
            case ast.Call(func=ast.Name(id="xlog"), args=[x, y]):
                return (factor := self.value(x, bound)) and factor * log(self.value(y, bound))
            case ast.List():
                return tuple(self.value(part, bound) for part in node.elts)
        return self.applied(node.func.id, [self.value(part, bound) for part in node.args])

    def factors(self, node, bound):
        """Those of a product, with None for a logarithm that is not real, since 0·log 0 is 0."""
        match node:
            case ast.BinOp(op=ast.Mult()):
                yield from self.factors(node.left, bound)
                yield from self.factors(node.right, bound)
            case ast.BinOp(op=ast.Div()):
                yield from self.factors(node.left, bound)
                yield power(self.value(node.right, bound), -1)
            case ast.BinOp(op=ast.Pow(), right=ast.Constant(value=times)) if times.isdigit() and int(times):
                factors = self.factors(node.left, bound)
                yield from (None if x is None else x ** int(times) for x in factors)
            case ast.Call() if node.func.id in _LOGS:
                try:
                    yield self.value(node, bound)
                except NotReal:
                    yield None
            case _:
                yield self.value(node, bound)

    def named(self, name):
        if name in self.variables:
            return self.variables[name]
        if name in self.let:
            return self.value(tree(self.let[name][1]), {})
        if name in CELLS:
            return self.cells[CELLS[name]]
        if name in _SHARES:
            part, whole = (sum(self.cells[place] for place in places) for places in _SHARES[name])
            if not whole:
                raise NotReal
            return part / whole
        if name in ("N", "pi"):
            return sum(self.cells) if name == "N" else +mp.pi
        return _real_score(name, (self.cells[:2], self.cells[2:]), mp.prec)

    def applied(self, name, arguments):
        parameters, body = self.let.get(name, ((), None))
        if parameters:
            return self.value(tree(body), dict(zip(parameters, arguments, strict=True)))
        if name in _CALLS and body is None:
            return _CALLS[name](*arguments)
        rows = arguments[0] if len(arguments) == 1 else (arguments[:2], arguments[2:])
        rows = tuple(tuple(row) for row in rows)
        cells = sum(rows, ())
        if min(cells) < 0 or (min(cells) == 0 and not self.empty_cells):
            raise NotReal
        if len(cells) > 4:
            return _real_score(name, rows, mp.prec)
        return self.moved(cells).named(name)


def holds(statement, table, variables=None, let=(), empty_cells=False, digits=120):
    """Whether a typed statement is real and true at a table, and at these values of further variables."""
    with mp.workdps(digits):
        values = {name: number(value) for name, value in (variables or {}).items()}
        point = Point(tuple(map(number, table)), values, definitions(tuple(let)), empty_cells)
        try:
            return point.is_true(tree(statement), {})
        except NotReal:
            return False
