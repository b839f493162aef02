"""The metrics and typed formulas in plain mpmath, written apart from the product so as to check it."""

import ast
from itertools import combinations

from mpmath import MPContext

mp = MPContext()
mp.dps = 120
TIE = mp.mpf(10) ** -50  # a root of a rounded zero keeps only half the digits


def _entropy(counts):
    total = sum(counts)
    return -sum(x / total * mp.log(x / total, 2) for x in counts if x)


def score(name, rows):
    rows = [[mp.mpf(x.numerator) / x.denominator for x in row] for row in rows]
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


def _clean(x):
    """Rounding noise around a true zero is taken for zero."""
    return mp.zero if abs(x) < mp.mpf(10) ** (20 - mp.dps) else x


def _power(x, y):
    x = _clean(x)
    if (x == 0 and y < 0) or (x < 0 and y != mp.nint(y)):
        raise NotReal
    return x**y


def _log(x):
    if _clean(x) <= 0:
        raise NotReal
    return mp.log(x)


_CALLS = {
    "log": _log, "ln": _log, "log2": lambda x: _log(x) / mp.log(2), "exp": mp.exp,
    "sqrt": lambda x: _power(x, mp.mpf(0.5)), "abs": abs, "min": min, "max": max,
}  # fmt: skip
_OPERATIONS = {
    ast.Add: lambda x, y: x + y, ast.Sub: lambda x, y: x - y, ast.Mult: lambda x, y: x * y,
    ast.Div: lambda x, y: x * _power(y, -1), ast.Pow: _power,
}  # fmt: skip
_SIGNS = {ast.Eq: {0}, ast.NotEq: {-1, 1}, ast.LtE: {-1, 0}, ast.Lt: {-1}, ast.GtE: {0, 1}, ast.Gt: {1}}


def holds(statement, table):
    """Whether a typed statement is real and true at a table of positive integers."""
    text = statement.replace("^", "**").strip()
    tree = ast.parse(text, mode="eval").body
    a, b, c, d = map(mp.mpf, table)
    n = a + b + c + d
    names = {"a": a, "b": b, "c": c, "d": d, "N": n, "p": (a + b) / n, "q": b / (a + b), "m": (a + c) / n}

    def value(node):
        match node:
            case ast.Constant():
                return mp.mpf(ast.get_source_segment(text, node))
            case ast.Name():
                return names[node.id] if node.id in names else score(node.id, [table[:2], table[2:]])
            case ast.UnaryOp():
                return value(node.operand) * (-1 if isinstance(node.op, ast.USub) else 1)
            case ast.BinOp():
                return _OPERATIONS[type(node.op)](value(node.left), value(node.right))
        return _CALLS[node.func.id](*(value(argument) for argument in node.args))

    try:
        sides = value(tree.left), value(tree.comparators[0])
    except NotReal:
        return False
    return sign(*sides) in _SIGNS[type(tree.ops[0])]
