"""Formulas in an inert form: building, substituting or pickling a term evaluates nothing.

So (a-b)/(a-b) keeps its pole, and no sign is decided until the checker or a certified evaluator does it.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from threading import Lock
from typing import Any, Literal, TypeAlias
from weakref import WeakValueDictionary

#: Each operation, and where it is a real number if its arguments are:
#:   number, variable, pi   no arguments; `value` is the Fraction or the name
#:   add, mul, max, min     two arguments or more
#:   abs, exp               everywhere
#:   log(x), positive(x)    x > 0; positive(x) is x itself, as the cell of a table
#:   probit(x)              0 < x < 1
#:   xlog(x, y)             x·log y, and 0 wherever x is 0
#:   power(x, y)            y a whole number: x ≠ 0 if y < 0. y another number: x ≥ 0, and x > 0 if y < 0.
#:                          Any other y: by the same rules for its value, with 0^0 = 1
#: These belong to tables of any size, random variables and shuffled labels. binders.py builds those that bind
#: an index, and checker/terms.py says where each is real:
#:   entry(i, …)            of the array whose name and kind are in `value`
#:   sum(n, w, x)           Σ w·x for the index from 1 to n, leaving out the terms in which w is 0
#:   greatest, least        (n, w, x) likewise: the extreme of x, where w is not 0
#:   shuffled(a, b, c, d, x)  the mean of x over the shufflings of that table's labels; the index is their TP
#:   bound                  the index of the binder that lies `value` more binders out than the nearest
#:   holds(x, y)            1 if the relation in `value` holds between x and y, and 0 if not
#:   best(x)                an index at which x, a greatest or a least, is attained; only in proofs
#:   entropy                the joint entropy, in bits, of the random variables in `value`, a sorted tuple
#: These are only in formulas as they were written, or as they are shown:
#:   name                   a user's or built-in name in `value`, with its arguments; a tuple has the name ""
#:   decimal                a number such as 2.001 or 1e-40, with its typed digits in `value`
#:   list                   a row of cells, or a table of rows
#:   over(x, loop, …)       x over the loops, outermost first; `value` is sum, mean, max, min or list
#:   loop(w, n)             for the index named in `value`, from 1 to n, where w is not 0; n may be left out
#:   index                  the index of the nearest loop with the name in `value`
#:   indexed(x, i, …)       an entry of the array x
#:   parted(x, y, …)        what H(X | Y) or I(X; Y) holds; `value` has the sign between each two
#:   diff(f, x, n)          the name diff, where it is no definition of the user's; n may be left out
#: These are only in a formula while it is read:
#:   cases                  the values of a cases block in LaTeX, with their conditions in `value`
#:   array(n, i, x)         x for the variable i from 1 to n, where x is a number or an array (arrays.py)
#:   random                 the random variable named in `value`
#:   derivative             one that may have a kink, with its formula (kinks.py); also in `Statement.kinked`
Op = Literal[
    "number", "variable", "pi", "add", "mul", "max", "min", "abs", "exp", "log", "positive", "probit",
    "xlog", "power", "name", "decimal", "list", "cases",
    "entry", "sum", "greatest", "least", "shuffled", "bound", "holds", "best", "entropy",
    "over", "loop", "index", "indexed", "parted", "diff", "array", "random", "derivative",
]  # fmt: skip
TermLike: TypeAlias = "Term | int | Fraction"

_built: WeakValueDictionary[tuple[Any, ...], "Term"] = WeakValueDictionary()
_building = Lock()


class Term:
    """Equal terms are one object, so comparing and hashing them is instant, and repeated parts are shared.

    `size` counts the parts, each as often as it would be printed, and `depth` is how far they nest.
    """

    __slots__ = ("__weakref__", "args", "depth", "op", "size", "value", "variables")
    op: Op
    args: tuple["Term", ...]
    value: Any
    variables: frozenset[str]
    size: int
    depth: int

    def __new__(cls, op: Op, args: tuple["Term", ...] = (), value: Any = None) -> "Term":
        with _building:
            term = _built.get((op, args, value))
            if term is None:
                term = _built[op, args, value] = super().__new__(cls)
                term.op, term.args, term.value = op, args, value
                own = frozenset([value] if op == "variable" else [])
                term.variables = own.union(*(part.variables for part in args))
                term.size = 1 + sum(part.size for part in args)
                term.depth = 1 + max((part.depth for part in args), default=0)
        return term

    def __reduce__(self) -> tuple[Any, ...]:
        return Term, (self.op, self.args, self.value)

    def __repr__(self) -> str:
        return f"{self.op}({', '.join(map(repr, self.args))})" if self.args else str(self.value)

    def __add__(self, other: TermLike) -> "Term":
        return add([*(self.args if self.op == "add" else [self]), other])

    def __radd__(self, other: TermLike) -> "Term":
        return add([other, self])

    def __neg__(self) -> "Term":
        return number(-self.value) if self.op == "number" else mul([-1, self])

    def __sub__(self, other: TermLike) -> "Term":
        return self + -as_term(other)

    def __rsub__(self, other: TermLike) -> "Term":
        return add([other, -self])

    def __mul__(self, other: TermLike) -> "Term":
        return mul([*(self.args if self.op == "mul" else [self]), other])

    def __rmul__(self, other: TermLike) -> "Term":
        return as_term(other) * self

    def __truediv__(self, other: TermLike) -> "Term":
        return self * as_term(other) ** -1

    def __rtruediv__(self, other: TermLike) -> "Term":
        return as_term(other) / self

    def __pow__(self, exponent: TermLike) -> "Term":
        """An exponent that is plain arithmetic on numbers, such as 1/2, is held as one number."""
        value = rational(as_term(exponent))
        return Term("power", (self, as_term(exponent if value is None else value)))

    def __abs__(self) -> "Term":
        return Term("abs", (self,))


def number(value: int | Fraction) -> Term:
    return Term("number", value=Fraction(value))


def variable(name: str) -> Term:
    return Term("variable", value=name)


def named(name: str, *arguments: Term) -> Term:
    return Term("name", arguments, name)


def as_term(value: TermLike) -> Term:
    return value if isinstance(value, Term) else number(value)


ZERO, ONE, PI = number(0), number(1), Term("pi", value="pi")


def _of_several(op: Op, parts: Iterable[TermLike], empty: Term) -> Term:
    args = tuple(map(as_term, parts))
    return Term(op, args) if len(args) > 1 else args[0] if args else empty


def add(parts: Iterable[TermLike]) -> Term:
    return _of_several("add", parts, ZERO)


def mul(parts: Iterable[TermLike]) -> Term:
    return _of_several("mul", parts, ONE)


def largest(parts: Iterable[TermLike]) -> Term:
    return _of_several("max", parts, ZERO)


def smallest(parts: Iterable[TermLike]) -> Term:
    return _of_several("min", parts, ZERO)


def log(x: TermLike) -> Term:
    return Term("log", (as_term(x),))


def exp(x: TermLike) -> Term:
    return Term("exp", (as_term(x),))


def sqrt(x: TermLike) -> Term:
    return as_term(x) ** Fraction(1, 2)


def probit(x: TermLike) -> Term:
    return Term("probit", (as_term(x),))


def positive(x: TermLike) -> Term:
    return Term("positive", (as_term(x),))


def xlog(x: TermLike, y: TermLike) -> Term:
    return Term("xlog", (as_term(x), as_term(y)))


def xlogx(x: TermLike) -> Term:
    return xlog(x, x)


def holds(left: TermLike, relation: str, right: TermLike) -> Term:
    return Term("holds", (as_term(left), as_term(right)), relation)


def unless(weight: Term) -> Term:
    """1 where a weight is 0, and 0 where it is 1."""
    return add([ONE, mul([-1, weight])])


def joint_entropy(names: Iterable[str]) -> Term:
    """That of no variable is 0."""
    together = tuple(sorted(set(names)))
    return Term("entropy", value=together) if together else ZERO


def rational(term: Term) -> Fraction | None:
    """The value of a sum, product or quotient of numbers; None for anything else."""
    if term.op == "number":
        return Fraction(term.value)
    if term.variables or term.op not in ("add", "mul", "power"):
        return None
    values = [value for part in term.args if (value := rational(part)) is not None]
    if len(values) < len(term.args):
        return None
    if term.op == "power":
        return 1 / values[0] if values[1] == -1 and values[0] else None
    return Fraction(sum(values) if term.op == "add" else math.prod(values))


def factors_of(term: Term) -> list[Term]:
    """Those of a product, through any brackets."""
    return [x for part in term.args for x in factors_of(part)] if term.op == "mul" else [term]


def subterms(*terms: Term) -> Iterator[Term]:
    """Each distinct part once, after its own parts."""
    seen: set[Term] = set()

    def walk(term: Term) -> Iterator[Term]:
        if term not in seen:
            seen.add(term)
            for part in term.args:
                yield from walk(part)
            yield term

    for term in terms:
        yield from walk(term)


def parts_outside(term: Term, is_closed: Callable[[Term], bool]) -> list[Term]:
    """As `subterms`, but without looking inside the parts that are closed."""
    found: dict[Term, None] = {}
    path = [term]
    while path:
        waiting = [] if is_closed(path[-1]) else [part for part in path[-1].args if part not in found]
        if waiting:
            path += reversed(waiting)
        else:
            found[path.pop()] = None
    return list(found)


def rebuilt(term: Term, change: Callable[[Term], Term]) -> Term:
    """The term with `change` applied to each part, from the inside out."""
    done: dict[Term, Term] = {}
    for part in subterms(term):
        done[part] = change(Term(part.op, tuple(done[x] for x in part.args), part.value))
    return done[term]


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    """The term with these parts replaced, all at once."""
    done = dict(values)
    for part in subterms(term):
        if part not in done:
            done[part] = Term(part.op, tuple(done[x] for x in part.args), part.value)
    return done[term]
