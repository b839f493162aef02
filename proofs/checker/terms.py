"""Terms: what they mean, and how they are stored.

A point gives each variable a real number. At a point, a term is either a real number or has no value.

    number, variable, pi              always real
    add, mul, max, min, abs, exp      real where their arguments are
    log(x), positive(x)               real for x > 0; positive(x) is x
    probit(x)                         the inverse of the normal distribution function, real for 0 < x < 1
    power(x, y)                       real for x > 0; for x = 0 ≤ y, with 0^0 = 1; for x < 0 if y is whole
    xlog(x, y)                        0 where x is 0, even if y has no value there; elsewhere x·log y

Those are the scalar terms. For the others, a point also gives each array an entry of its kind at all real
indices, and gives all random variables a joint distribution on finitely many values.

    entry(i, …)                       real where its indices are; `value` has the array's name and kind
    holds(x, y)                       1 if the relation in `value` holds, and 0 if not; real where x and y are
    sum(n, w, x)                      Σ w·x over the indices 1, …, n at which w is not 0; real if n is a whole
                                      number from 2 up, w is real at each index, and x is real where w ≠ 0
    greatest, least(n, w, x)          the extreme of x over those indices; real if that sum is, and one exists
    best(m)                           the first of them at which m, a greatest or a least, is attained
    shuffled(a, b, c, d, x)           the mean of x, as its index is TP over all shufflings of that table's
                                      labels; real if the cells are whole and ≥ 0, and x is real at each
    bound                             the index of a binder around it; `value` counts the binders in between
    entropy                           the joint entropy, in bits, of the random variables in `value`
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any
from weakref import WeakValueDictionary

from flint import fmpq, fmpz

from featproof.proofs.checker.rejection import Rejected, require
from featproof.proofs.checker.signs import BY_NAME

MAX_TERMS = 2_000_000
MAX_DEPTH = 700
MAX_DIGITS = 100_000

_SEVERAL = ("add", "mul", "max", "min")
_ARGUMENTS = {"pi": 0, "abs": 1, "exp": 1, "log": 1, "probit": 1, "positive": 1, "power": 2, "xlog": 2}
#: For each binder, how many of its first arguments lie outside its index's scope.
OUTSIDE = {"sum": 1, "greatest": 1, "least": 1, "shuffled": 4}
SCALAR = {"number", "variable", *_SEVERAL, *_ARGUMENTS}
_ARGUMENTS |= {"sum": 3, "greatest": 3, "least": 3, "best": 1, "shuffled": 5}
_NUMBER = re.compile(rf"(-?[0-9]{{1,{MAX_DIGITS}}})(?:/([1-9][0-9]{{0,{MAX_DIGITS}}}))?")
NAME = re.compile(r"[^\W\d]\w{0,200}")


class Term:
    """Build one with `make`, so that terms which are written alike are one object.

    `reach` is how many binders it needs around it, for each bound index in it to have its own.
    """

    __match_args__ = ("op", "args")

    def __init__(self, op: str, args: tuple["Term", ...], value: Any) -> None:
        self.op, self.args, self.value = op, args, value
        own = frozenset([value] if op == "variable" else [])
        self.variables: frozenset[str] = own.union(*[part.variables for part in args])
        self.depth: int = 1 + max([part.depth for part in args], default=0)
        self.is_scalar: bool = op in SCALAR and all(part.is_scalar for part in args)
        self.reach: int = value + 1 if op == "bound" else 0
        if not self.is_scalar:
            self.reach = max([self.reach, *(part.reach - inside for part, inside in self.scoped())])

    def scoped(self) -> list[tuple["Term", bool]]:
        """Each argument, and whether it lies in the scope of an index that this term binds."""
        outside = OUTSIDE.get(self.op, len(self.args))
        return [(part, place >= outside) for place, part in enumerate(self.args)]

    def with_args(self, args: Iterable["Term"]) -> "Term":
        return make(self.op, *args, value=self.value)


_made: WeakValueDictionary[tuple[Any, ...], Term] = WeakValueDictionary()


def make(op: str, *args: Term, value: Any = None) -> Term:
    key = op, args, str(value)
    return _made.get(key) or _made.setdefault(key, Term(op, args, value))


def number(above: Any, below: Any = 1) -> Term:
    return make("number", value=fmpq(above) / below)


def variable(name: str) -> Term:
    return make("variable", value=name)


def add(*parts: Term) -> Term:
    if len(parts) > 1:
        return make("add", *parts)
    return parts[0] if parts else number(0)


def mul(*factors: Term) -> Term:
    if len(factors) > 1:
        return make("mul", *factors)
    return factors[0] if factors else number(1)


def power(base: Term, exponent: Any) -> Term:
    return make("power", base, number(exponent))


def minus(x: Term, y: Term) -> Term:
    return add(x, number(-y.value) if y.op == "number" else mul(number(-1), y))


def entropy(names: Iterable[str]) -> Term:
    together = tuple(sorted(set(names)))
    return make("entropy", value=together) if together else number(0)


def fixed_exponent(term: Term) -> fmpq | None:
    """The exponent, if the term is a power whose exponent is written as a number."""
    return term.args[1].value if term.op == "power" and term.args[1].op == "number" else None


def whole_exponent(term: Term) -> int | None:
    exponent = fixed_exponent(term)
    return int(exponent.p) if exponent is not None and exponent.q == 1 else None


def substitute(term: Term, values: Mapping[str, Term]) -> Term:
    """The term with these variables replaced, all at once."""
    done = {variable(name): value for name, value in values.items()}

    def walk(part: Term) -> Term:
        if part not in done:
            done[part] = part.with_args(map(walk, part.args)) if part.variables and part.args else part
        return done[part]

    return walk(term)


def read_table(rows: list[Any]) -> list[Term]:
    """Each row is an operation, its `value` if it has one, and the places of earlier rows."""
    require(len(rows) <= MAX_TERMS, f"it has more than {MAX_TERMS:,} terms")
    table: list[Term] = []
    for row in rows:
        match row:
            case ["number", str(text)] if digits := _NUMBER.fullmatch(text):
                table.append(number(fmpz(digits[1]), fmpz(digits[2] or 1)))
            case ["variable", str(name)] if NAME.fullmatch(name):
                table.append(variable(name))
            case ["bound", int(level)] if type(level) is int and 0 <= level < MAX_DEPTH:
                table.append(make("bound", value=level))
            case ["entry", [str(name), str(kind)], *places] if NAME.fullmatch(name):
                table.append(make("entry", *[entry(table, place) for place in places], value=(name, kind)))
            case ["holds", str(relation), left, right] if relation in BY_NAME:
                table.append(make("holds", entry(table, left), entry(table, right), value=relation))
            case ["entropy", list(names)] if all(map(NAME.fullmatch, names)):
                table.append(entropy(names))
            case [str(op), *places] if _takes(op, len(places)):
                table.append(make(op, *[entry(table, place) for place in places]))
            case _:
                raise Rejected(f"term {len(table)} is damaged")
        require(table[-1].depth <= MAX_DEPTH, f"a term is nested more than {MAX_DEPTH} deep")
    return table


def _takes(op: str, arguments: int) -> bool:
    return arguments >= 2 if op in _SEVERAL else arguments == _ARGUMENTS.get(op)


def entry(table: list[Any], place: Any) -> Any:
    require(type(place) is int and 0 <= place < len(table), "it refers to something that it does not hold")
    return table[place]
