"""Reads the printed steps of a proof back through the parser, and evaluates all that they assert.

A step is given only what is printed with it, the ranges of the statement's variables, and for the first
step the statement's conditions. A symbol that nothing has defined or given a range is a fault.
"""

import random
from collections import Counter
from dataclasses import dataclass, field, replace

from mpmath import mp

from featproof.proofs.telling.step import Let, Supposing, Value
from featproof.reports.views.printed_steps import in_authors_names
from featproof.reports.views.steps import conjuncts
from featproof.symbolic.counts import NAMES
from featproof.symbolic.language.formula import parse_formula
from featproof.symbolic.language.limits import MAX_LENGTH
from featproof.symbolic.language.printing import as_text
from featproof.symbolic.language.statements import Logic, Relation, relations
from featproof.symbolic.language.terms import named, substitute, subterms
from featproof.symbolic.language.vocabulary import Vocabulary

DIGITS, PRIMES = 300, {"′": 1, "″": 2, "‴": 3}
DRAWS, ENOUGH = 400, 3
_FUNCTIONS = {
    "add": mp.fsum, "mul": mp.fprod, "max": max, "min": min,
    "abs": lambda x: abs(x[0]), "exp": lambda x: mp.exp(x[0]), "positive": lambda x: x[0],
    "probit": lambda x: mp.sqrt(2) * mp.erfinv(2 * x[0] - 1), "xlog": lambda x: x[0] * _log(x[1]),
    "log": lambda x: _log(x[0]), "power": lambda x: (x[0] if _sign(x[0]) else mp.zero) ** x[1],
    "pi": lambda x: +mp.pi,
}  # fmt: skip


class NotReal(Exception):
    pass


def _sign(x):
    return mp.sign(x) if abs(x) > 1e-250 else 0


def _log(x):
    """That of 0 is only very low, so that 0·log 0 is 0."""
    return mp.log(x) if _sign(x) else mp.mpf(-(10**9))


def _evaluated(term, point):
    done = {}
    for part in subterms(term):
        if part.op == "variable":
            done[part] = point[part.value]
        elif part.op == "number":
            done[part] = mp.mpf(part.value.numerator) / part.value.denominator
        else:
            try:
                done[part] = _FUNCTIONS[part.op]([done[x] for x in part.args])
            except ZeroDivisionError:
                raise NotReal from None
            if not isinstance(done[part], mp.mpf) or not mp.isfinite(done[part]):
                raise NotReal
    return done[term]


@dataclass
class Report:
    faults: list = field(default_factory=list)
    checked: int = 0
    unreached: int = 0  # assertions whose hypotheses no point met, or that are too long for the parser


@dataclass(frozen=True)
class _Context:
    """`free` are the symbols that hypotheses gave a range, and `lets` those that were defined."""

    hypotheses: tuple = ()
    free: tuple = ()
    lets: tuple = ()


class _Reader:
    def __init__(self, statement):
        self.statement, self.words = statement, Vocabulary(statement)
        self.known, self.parsed = set(self.words.scope.known()), {}
        self.report, self.random = Report(), random.Random(0)

    def parse(self, term, extra):
        """The term's printed text, as the parser reads it."""
        key = (
            as_text(term),
            tuple(sorted(set(extra) - set(self.words.variables) - set(self.words.cells.values()))),
        )
        if key not in self.parsed:
            setting = self.statement.setting
            self.parsed[key] = parse_formula(key[0], replace(setting, real=(*setting.real, *key[1])))
        return self.parsed[key]

    def value(self, term, context, point, moved=()):
        """`moved` are built-in names, such as tpr, that stand for the parameters of a function."""
        point, calls = dict(point), {}
        lets = {let.name.value: let for let in context.lets}
        for part in subterms(term):
            if part.op in ("name", "variable") and part.value.rstrip("′″‴") in lets:
                calls[part] = named(f"called{len(calls)}")
                point[calls[part].value] = self.called(part, lets[part.value.rstrip("′″‴")], context, point)
        extra = [*context.free, *moved, *(x.value for x in calls.values())]
        return _evaluated(self.parse(substitute(term, calls), extra), point)

    def called(self, call, let, context, point):
        before = replace(context, lets=context.lets[: context.lets.index(let)])
        cells = {name: cell for cell, name in self.words.cells.items()}
        parameters = [cells.get(x.value, x.value) for x in let.name.args]
        # Where a parameter has a definition too, the function's body means the parameter.
        inside = replace(before, lets=tuple(x for x in before.lets if x.name.value not in parameters))

        def function(*values):
            if not parameters:
                return self.value(let.value, inside, point)
            moved = point | dict(zip(parameters, values, strict=True))
            return self.value(let.value, inside, moved, [x.value for x in let.name.args])

        at = [self.value(x, context, point) for x in call.args]
        order = sum(PRIMES.get(char, 0) for char in call.value)
        step = mp.mpf(10) ** -50
        if not order:
            return function(*at)
        nearby = (function(at[0] + (mp.mpf(order) / 2 - k) * step) for k in range(order + 1))
        return mp.fsum((-1) ** k * mp.binomial(order, k) * x for k, x in enumerate(nearby)) / step**order

    def holds(self, proposition, context, point):
        if isinstance(proposition, Relation):
            left, right = (self.value(x, context, point) for x in (proposition.left, proposition.right))
            is_tie = abs(left - right) < 1e-80 * max(1, abs(left))
            return (0 if is_tie else mp.sign(left - right)) in proposition.signs
        truths = (self.holds(part, context, point) for part in proposition.parts)
        if proposition.op == "implies":
            return not next(truths) or next(truths)
        return {"and": all, "or": any, "not": lambda x: not next(x), "iff": lambda x: next(x) == next(x)}[
            proposition.op
        ](truths)

    def draw(self, context):
        """Small values, which often tie, and so meet equations too."""
        choose, largest = self.random.choice, self.random.choice([2, 3, 9, 40, 200])
        point = {}
        for name, kind in (*self.statement.variables, *((name, "real") for name in context.free)):
            whole = mp.mpf(self.random.randint(kind != "count_or_zero", largest))
            share = whole / (largest + 1)
            point[name] = (
                whole if kind.startswith("count") else choose([share, share, share, whole, -share, 1 + share])
            )
        return point

    def check(self, assertion, context):
        if len(as_text(assertion)) > MAX_LENGTH:
            self.report.unreached += 1
            return
        reached = 0
        for _ in range(DRAWS):
            point = self.draw(context)
            try:
                if not all(self.holds(x, context, point) for x in context.hypotheses):
                    continue
            except NotReal:
                continue
            try:
                is_true = self.holds(assertion, context, point)
            except NotReal:
                is_true = False
            if not is_true:
                self.report.faults.append(
                    f"{assertion} fails at { ({x: mp.nstr(y, 6) for x, y in point.items()}) }"
                )
                return
            if (reached := reached + 1) == ENOUGH:
                break
        self.report.checked += reached > 0
        self.report.unreached += reached == 0

    def supposing(self, condition, context):
        defined = {let.name.value for let in context.lets if not let.name.args}
        sides = (x.difference for x in relations(condition))
        symbols = {x.value for x in subterms(*sides) if x.op in ("name", "variable") and not x.args}
        new = sorted(symbols - self.known - defined - set(context.free))
        return replace(
            context, hypotheses=(*context.hypotheses, *conjuncts(condition)), free=(*context.free, *new)
        )

    def read(self, says, context):
        for part in says:
            match part:
                case Let() if part.name.value in NAMES and not part.name.args:
                    self.check(Relation(part.name, "==", part.value), context)
                case Let():
                    context = replace(context, lets=(*context.lets, part))
                case Value():
                    for other in part.of:
                        self.check(Relation(other, "==", part.term), context)
                case Supposing():
                    self.read(part.says, self.supposing(part.condition, context))
                case Relation() | Logic():
                    self.check(part, context)

    def step(self, step, is_first):
        given = self.statement.written_given
        ranges = [
            x
            for x in given
            if len({v for one in relations(x) for v in self.parse(one.difference, ()).variables}) == 1
            and all(one.op != "!=" for one in relations(x))
        ]
        free = tuple(x.value for x in step.any_real)
        context, claim = _Context(tuple(given if is_first else ranges), free), step.shown
        if not is_first and isinstance(claim, Logic) and claim.op == "implies":
            context, claim = self.supposing(claim.parts[0], context), claim.parts[1]
        if not is_first:
            self.check(claim, context)
        self.read(step.says, context)


def read_back(verdict):
    reader = _Reader(verdict.about)
    with mp.workdps(DIGITS):
        for place, step in enumerate(in_authors_names(verdict.steps, reader.words)):
            reader.step(step, is_first=place == 0)
    return reader.report


def repeated(verdict):
    """The steps that are printed with the same hypotheses and claim as an earlier one."""
    printed = Counter(
        str(step.shown) for step in in_authors_names(verdict.steps, Vocabulary(verdict.about))[1:]
    )
    return [text for text, count in printed.items() if count > 1]
