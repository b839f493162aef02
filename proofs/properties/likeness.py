"""Which metrics equal one another, and which order any two tables of the same class sizes alike.

Sampling finds the candidates. Each is then proved like the simplest of them, and so like all the others.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from featproof.numeric.scoring.kernels import Rows
from featproof.proofs.deciding.checking import decide
from featproof.proofs.deciding.side_by_side import side_by_side
from featproof.proofs.deciding.time_limit import within
from featproof.proofs.deciding.verdicts import Verdict
from featproof.proofs.properties.orders import Order, sample
from featproof.proofs.properties.parameters import GATE, Values, allowed_values, rivals, scope_notes
from featproof.proofs.properties.stating import Score, spare_name, stated, u, v
from featproof.proofs.search.estimates import Estimates
from featproof.symbolic.counts import a, b, c, d
from featproof.symbolic.errors import InputError, shorten
from featproof.symbolic.language.statements import Logic, Relation, Statement
from featproof.symbolic.language.terms import Term, number, substitute, subterms, variable
from featproof.symbolic.metric import Metric

#: A second table with the class sizes of a, b, c, d.
OTHER_TABLE, OTHER_IS_POSITIVE = (
    (u, v, a + c - u, b + d - v),
    (Relation(u, "<", a + c), Relation(v, "<", b + d)),
)
PAIRS_TRIED = 3
SECONDS = 10.0
SAMPLING_SECONDS = 30.0


@dataclass(frozen=True, repr=False)
class Identification:
    """How a formula stands to each catalogue metric, on tables of positive counts.

    A metric that equals it also ranks like it. `ranks_unlike` has two tables for each metric that orders
    them in another way, and begins with the one that disagreed least in the sample. `undecided` are neither.
    Where a parameter stays symbolic, `unlike_at` has its value for each pair of tables.
    Code cannot be proved anything of, so for a callable only the two `appears` fields are filled.
    """

    formula: str
    equals: tuple[str, ...] = ()
    ranks_like: tuple[str, ...] = ()
    ranks_unlike: dict[str, tuple[Rows, Rows]] = field(default_factory=dict)
    undecided: tuple[str, ...] = ()
    new: bool = False
    checks: tuple[Verdict, ...] = ()
    appears_to_equal: tuple[str, ...] = ()
    appears_to_rank_like: tuple[str, ...] = ()
    cases: int = 0
    notes: tuple[str, ...] = ()
    unlike_at: dict[str, Values] = field(default_factory=dict)


@dataclass(frozen=True)
class _Difference:
    """Two tables that two metrics order differently, at these values of the free parameters."""

    pair: tuple[Rows, Rows]
    values: Values


@dataclass(frozen=True)
class Family:
    """`checks` has the verdict on each other metric's likeness to the simplest."""

    simplest: str
    checks: dict[str, Verdict]

    @property
    def members(self) -> tuple[str, ...]:
        """Those that are proved to rank alike."""
        return self.simplest, *(name for name, check in self.checks.items() if check.verdict == "proved")


def order_of(metric: Metric, values: Values | None = None) -> Order:
    numbers = {variable(name): number(value) for name, value in (values or {}).items()}
    return _order_of(substitute(metric.term, numbers))


@lru_cache(maxsize=256)
def _order_of(term: Term) -> Order:
    return Order.of(lambda cells: Estimates(dict(zip("abcd", cells, strict=True))).of(term)[0])


def equal(first: Metric, second: Metric) -> Statement:
    scores = Score(first), Score(second)
    return stated(scores, Relation(scores[0](), "==", scores[1]()))


def rank_alike(first: Metric, second: Metric) -> Statement:
    scores = Score(first), Score(second)
    prefers = tuple(Relation(score(), ">", score(*OTHER_TABLE)) for score in scores)
    return stated(scores, Logic("iff", prefers), *OTHER_IS_POSITIVE)


def identify(metric: Metric, seconds: float) -> Identification:
    sampling = max(seconds, SAMPLING_SECONDS)
    values = allowed_values(metric, sampling)
    _require_real(metric, seconds)
    unlike, seem_equal = within(sampling, _sorted_out, metric, values, imports=GATE)
    candidates = [other for other in rivals(metric) if other.name not in unlike]
    identities = _decided({other: equal(metric, other) for other in seem_equal if other != metric}, seconds)
    same = [metric, *_proved(identities)]

    # The simplest of the equal metrics stands for them all.
    own, others = _simplest(same), [other for other in candidates if other not in same]
    hub = _simplest([own, *others])
    links = _decided({other: rank_alike(other, hub) for other in (own, *others) if other != hub}, seconds)
    linked = [hub, *_proved(links)]
    alike = [*same, *linked] if own in linked else same

    for other in (other for other in others if other not in alike):
        # The counterexample to a link may tell the formula from this metric too.
        for difference in (_difference_at(links[x], values) for x in (other, own) if x in links):
            if difference and within(seconds, _differ, metric, other, difference, imports=GATE):
                unlike[other.name] = difference
    return Identification(
        metric.name,
        equals=tuple(other.name for other in candidates if other in same),
        ranks_like=tuple(other.name for other in candidates if other in alike),
        ranks_unlike={name: found.pair for name, found in unlike.items()},
        undecided=tuple(x.name for x in candidates if x not in alike and x.name not in unlike),
        new=all(other.name in unlike for other in candidates),
        checks=(*identities.values(), *links.values()),
        cases=len(sample()),
        notes=scope_notes(metric),
        unlike_at={name: found.values for name, found in unlike.items() if found.values},
    )


def families(metrics: Iterable[Metric], seconds: float, jobs: int) -> list[Family]:
    """Each group of two or more that the sample does not tell apart."""
    groups: list[list[Metric]] = []
    for metric in metrics:
        alike = (group for group in groups if not len(order_of(group[0]).disagreements(order_of(metric))))
        if group := next(alike, None):
            group.append(metric)
        else:
            groups.append([metric])
    around = {_simplest(group): group for group in groups if len(group) > 1}
    links = {other: _link(other, hub) for hub, group in around.items() for other in group if other != hub}
    verdicts = _decided(links, seconds, jobs)
    return [
        Family(hub.name, {other.name: verdicts[other] for other in group if other != hub})
        for hub, group in around.items()
    ]


def _require_real(metric: Metric, seconds: float) -> None:
    """A formula with a pole differs from every metric, which would say nothing of whether it is new."""
    if metric.domain and (found := decide(equal(metric, metric), seconds).counterexample):
        where = ",".join(map(str, found.table))
        where += "".join(f" and {name} = {found.values[name]}" for name in metric.free)
        advice = " Leave such values out with --given." if metric.free else ""
        raise InputError(
            f"{shorten(metric.name)} is not a real number at the table {where}: {found.not_real}.{advice}"
        )


def _sorted_out(metric: Metric, values: Values) -> tuple[dict[str, _Difference], list[Metric]]:
    """Two tables for each metric that they rule out, and the others that seem to equal this one."""
    order, unlike, equals = order_of(metric, values), {}, []
    suspect = {other: order.disagreements(order_of(other, values)) for other in rivals(metric)}
    for other in sorted(suspect, key=lambda other: len(suspect[other])):
        tried = (_Difference(sample().pair(index), values) for index in suspect[other][:PAIRS_TRIED])
        if found := next((x for x in tried if _differ(metric, other, x)), None):
            unlike[other.name] = found
        elif order.seems_equal(order_of(other, values)):
            equals.append(other)
    return unlike, equals


def _differ(first: Metric, second: Metric, at: _Difference) -> bool:
    """Whether the checker confirms that only one of the two prefers the first table."""
    from featproof.proofs.deciding.gate import refutes  # only the helper process loads the checker

    (top, bottom), (other_top, _) = at.pair
    names = [*"abcd", spare_name(u, first.free), spare_name(v, first.free)]
    counts = dict(zip(names, map(Fraction, (*top, *bottom, *other_top)), strict=True))
    return refutes(rank_alike(first, second), counts | at.values)


def _difference_at(found: Verdict, values: Values) -> _Difference | None:
    """From a link's counterexample. `values` serve for the parameters that the link is not about."""
    point = found.counterexample
    if point is None or point.not_real or found.about is None:
        return None
    free = [name for name, kind in found.about.variables if kind == "real"]
    w, x = (int(point.values[spare_name(letter, free)]) for letter in (u, v))
    tn, fn, fp, tp = point.table
    pair = ((tn, fn), (fp, tp)), ((w, x), (tn + fp - w, fn + tp - x))
    return _Difference(pair, values | {name: Fraction(point.values[name]) for name in free})


def _simplest(metrics: Sequence[Metric]) -> Metric:
    """The one with the fewest roots, logarithms and cases, and then the shortest."""

    def difficulty(metric: Metric) -> tuple[int, int]:
        parts = list(subterms(metric.term))
        roots = sum(x.op == "power" and (x.args[1].op != "number" or x.args[1].value % 1 != 0) for x in parts)
        others = sum(x.op not in ("number", "variable", "add", "mul", "power") for x in parts)
        return roots + others, len(parts)

    return min(metrics, key=difficulty)


def _link(metric: Metric, hub: Metric) -> Statement:
    """Equal metrics rank alike, and an identity says more."""
    return equal(metric, hub) if order_of(metric).seems_equal(order_of(hub)) else rank_alike(metric, hub)


def _decided(statements: dict[Metric, Statement], seconds: float, jobs: int = -1) -> dict[Metric, Verdict]:
    verdicts = side_by_side(lambda x: decide(x, seconds), [*statements.values()], "Comparing metrics", jobs)
    return dict(zip(statements, verdicts, strict=True))


def _proved(verdicts: dict[Metric, Verdict]) -> list[Metric]:
    return [metric for metric, found in verdicts.items() if found.verdict == "proved"]
