"""Typed statements with arrays, random variables, shuffled labels and derivatives, in plain loops.

Like reference.py, which this extends, it shares no code with the product. It reads plain text in which each
`for` has its size, and trusts that the text is well formed.
"""

import ast
import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from support import reference
from support.reference import NotReal, mp, total

#: Metrics of a split that reference.py lacks.
_TWO_BY_TWO = {
    "f1": "2*TP/(2*TP + FP + FN)", "jaccard": "TP/(TP + FP + FN)", "precision": "ppv", "recall": "tpr",
    "youden_j": "tpr - fpr",
}  # fmt: skip
_SQUARE = ("mcc", "cohen_kappa", "scott_pi", "simple_matching")
_INFORMATION = re.compile(r"\b([HI])\((\w[\w, ]*(?:[;|][\w, ]+)+)\)")


@lru_cache(1000)
def tree(text):
    """I(X; Y | Z) becomes I([X], [Y], [Z]), and H(X | Y) becomes H([X], [Y])."""
    return reference.tree(_INFORMATION.sub(lambda x: f"{x[1]}([{re.sub('[;|]', '], [', x[2])}])", text))


def _quotient(x, y):
    return x * reference.power(y, -1)


def square_score(name, rows):
    """Rows are predictions. Scott's pi and Cohen's kappa differ in the agreement that they expect."""
    predicted, true = list(map(sum, rows)), list(map(sum, zip(*rows, strict=True)))
    n = sum(predicted)
    agreement = sum(row[k] for k, row in enumerate(rows)) / n
    if name == "simple_matching":
        return agreement
    if name == "scott_pi":
        predicted = true = [(x + y) / 2 for x, y in zip(predicted, true, strict=True)]
    expected = mp.fdot(predicted, true) / n**2
    if name != "mcc":
        return _quotient(total([agreement, -expected]), total([1, -expected]))
    spreads = (total([1, -mp.fdot(sizes, sizes) / n**2]) for sizes in (predicted, true))
    return _quotient(total([agreement, -expected]), mp.sqrt(mp.fprod(spreads)))


def against_rest(rows, k):
    """TN, FN, FP and TP, with class k as the positive one."""
    cells = [mp.zero] * 4
    for i, row in enumerate(rows):
        for j, cell in enumerate(row):
            cells[2 * (i == k) + (j == k)] += cell
    return tuple(cells)


@dataclass(frozen=True)
class _Argument:
    """A definition is written out where it is used, so its argument is worked out only there."""

    node: ast.expr
    bound: dict


class Point(reference.Point):
    """An array is a tuple among the variables, and a random variable is its own name."""

    def __init__(self, cells, variables, let, empty_cells, joint):
        super().__init__(cells, variables, let, empty_cells)
        self.joint = joint

    def moved(self, cells=None, variables=None, empty_cells=False):
        variables = self.variables | (variables or {})
        return Point(cells or self.cells, variables, self.let, self.empty_cells or empty_cells, self.joint)

    def is_true(self, node, bound):
        if isinstance(node, ast.Call):
            (loop,) = node.args
            truths = (self.is_true(loop.elt, turn) for turn in self.turns(loop.generators, bound))
            return all(truths) if node.func.id == "all" else any(truths)
        return super().is_true(node, bound)

    def turns(self, loops, bound):
        if not loops:
            yield bound
            return
        for index in range(1, int(self.value(loops[0].iter, bound)) + 1):
            turn = bound | {loops[0].target.id: mp.mpf(index)}
            if all(self.is_true(condition, turn) for condition in loops[0].ifs):
                yield from self.turns(loops[1:], turn)

    def value(self, node, bound):
        match node:
            case ast.Name() if isinstance(bound.get(node.id), _Argument):
                return self.value(bound[node.id].node, bound[node.id].bound)
            case ast.ListComp() | ast.GeneratorExp():
                return tuple(self.value(node.elt, turn) for turn in self.turns(node.generators, bound))
            case ast.Subscript():
                found = self.value(node.value, bound)
                for index in getattr(node.slice, "elts", [node.slice]):
                    found = found[int(self.value(index, bound)) - 1]
                return found
            case ast.Call(func=ast.Name(id=name), args=[ast.GeneratorExp() as loop]):
                return _reduced(name, self.value(loop, bound))
            case ast.Call(func=ast.Name(id=name)) if name in self.let and self.let[name][0]:
                parameters, body = self.let[name]
                arguments = (_Argument(argument, bound) for argument in node.args)
                return self.value(tree(body), dict(zip(parameters, arguments, strict=True)))
            case ast.Call(func=ast.Name(id=name)) if name in self.let:
                pass
            case ast.Call(func=ast.Name(id="macro" | "micro" | "weighted" as kind), args=[formula, table]):
                return self.average(kind, formula, _positive(self.value(table, bound)), bound)
            case ast.Call(func=ast.Name(id="shuffled"), args=[formula]):
                return self.shuffled(formula, bound)
            case ast.Call(func=ast.Name(id="diff"), args=[formula, by, *order]):
                return self.derivative(formula, by.id, int(self.value(*order, bound)) if order else 1, bound)
        return super().value(node, bound)

    def named(self, name):
        if name in self.variables:
            return self.variables[name]
        if name in self.let:
            return self.value(tree(self.let[name][1]), {})
        if name in _TWO_BY_TWO:
            return Point(self.cells, {}, {}, self.empty_cells, None).value(tree(_TWO_BY_TWO[name]), {})
        return (
            square_score(name, (self.cells[:2], self.cells[2:])) if name in _SQUARE else super().named(name)
        )

    def applied(self, name, arguments):
        if name in self.let:
            return super().applied(name, arguments)
        if name == "delta":
            return mp.mpf(arguments[0] == arguments[1])
        if name == "transpose":
            return tuple(zip(*arguments[0], strict=True))
        if name in ("H", "I") and isinstance(arguments[0], str | tuple):
            return self.information(name, [arguments] if isinstance(arguments[0], str) else arguments)
        if name in _SQUARE and len(arguments) == 1:
            return square_score(name, _positive(arguments[0]))
        return super().applied(name, arguments)

    def average(self, kind, formula, rows, bound):
        tables = [against_rest(rows, k) for k in range(len(rows))]
        if kind == "micro":
            return self.moved(tuple(map(sum, zip(*tables, strict=True)))).value(formula, bound)
        weights = [fn + tp if kind == "weighted" else 1 for _, fn, _, tp in tables]
        scores = [self.moved(cells).value(formula, bound) for cells in tables]
        return total(weight * score for weight, score in zip(weights, scores, strict=True)) / sum(weights)

    def shuffled(self, formula, bound):
        a, b, c, d = map(int, self.cells)
        terms = []
        for tp in range(max(0, d - a), min(b + d, c + d) + 1):
            cells = a - d + tp, b + d - tp, c + d - tp, tp
            ways = math.comb(b + d, tp) * math.comb(a + c, c + d - tp)
            terms.append(ways * self.moved(tuple(map(mp.mpf, cells)), empty_cells=True).value(formula, bound))
        return total(terms) / math.comb(a + b + c + d, c + d)

    def derivative(self, formula, by, order, bound):
        """By differences on each side. There is none where the two sides disagree."""
        bits = mp.prec
        step, tiny = mp.mpf(2) ** (-bits - 40), mp.mpf(2) ** (-bits * 3 // 4)
        with mp.workprec(3 * (order + 1) * (bits + 40)):
            values = {k: self.nudged(formula, by, k * step, bound) for k in range(-order, order + 1)}
            for n in range(1, order + 1):
                right, left = (
                    sum((-1) ** (n - k) * math.comb(n, k) * values[side * k] for k in range(n + 1))
                    / (side * step) ** n
                    for side in (1, -1)
                )
                if abs(right - left) > tiny * max(1, abs(right)):
                    raise NotReal
        return +right if abs(right) > tiny else mp.zero

    def nudged(self, formula, by, step, bound):
        if by in bound:
            return self.value(formula, bound | {by: self.value(ast.Name(by), bound) + step})
        while by in self.let:  # a cell under another name
            by = self.let[by][1].strip()
        if by in self.variables:
            return self.moved(variables={by: self.variables[by] + step}).value(formula, bound)
        cells = (cell + step * (place == reference.CELLS[by]) for place, cell in enumerate(self.cells))
        return self.moved(tuple(cells)).value(formula, bound)

    def information(self, name, groups):
        """From the probabilities, by the textbook's sum of p·log(a ratio)."""
        names, weights = self.joint
        first, second, given = (groups[0], *groups, ())[:3] if name == "H" else (*groups, ())[:3]

        def marginal(*parts):
            places = [names.index(x) for part in parts for x in part]
            totals = Counter()
            for outcome, weight in weights.items():
                totals[tuple(outcome[place] for place in places)] += weight
            return lambda outcome: reference.number(totals[tuple(outcome[place] for place in places)])

        above = marginal(first, second, given), marginal(given)
        below = marginal(first, given), marginal(second, given)
        terms = (
            reference.number(weight)
            * reference.log(math.prod(x(at) for x in above) / math.prod(x(at) for x in below))
            for at, weight in weights.items()
            if weight
        )
        return total(terms) / reference.number(sum(weights.values())) / mp.ln2


def _reduced(name, values):
    if name == "sum":
        return total(values)
    if not values:
        raise NotReal
    return total(values) / len(values) if name == "mean" else max(values) if name == "max" else min(values)


def _positive(rows):
    if min(map(min, rows)) <= 0:
        raise NotReal
    return rows


def _numbers(value):
    return tuple(map(_numbers, value)) if isinstance(value, list | tuple) else reference.number(value)


def _point(table, variables, let, empty_cells, joint):
    values = {name: _numbers(value) for name, value in (variables or {}).items()}
    random = {name: name for name in (joint[0] if joint else ())}
    return Point(_numbers(table), values | random, reference.definitions(tuple(let)), empty_cells, joint)


def holds(statement, table=(), variables=None, let=(), empty_cells=False, digits=120, joint=None):
    """Whether a typed statement is real and true at a point.

    `variables` also has each size, and each array as nested lists. `joint` is the names of the random
    variables, and a weight for each tuple of their values; the weights need not add up to 1.
    """
    with mp.workdps(digits):
        try:
            return _point(table, variables, let, empty_cells, joint).is_true(tree(statement), {})
        except NotReal:
            return False


def value(formula, table=(), variables=None, let=(), empty_cells=False, digits=120, joint=None):
    """That of a typed formula, or None where it has none."""
    with mp.workdps(digits):
        try:
            return _point(table, variables, let, empty_cells, joint).value(tree(formula), {})
        except NotReal:
            return None
