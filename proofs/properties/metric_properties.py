"""The properties of a metric. Each is a few statements about every table of positive counts."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from featproof.proofs.deciding.checking import decide
from featproof.proofs.deciding.verdicts import Counterexample, Outcome, Verdict, combined
from featproof.proofs.properties.baseline import constant_baseline
from featproof.proofs.properties.perfect_split import greatest_at_perfect_split
from featproof.proofs.properties.stating import Score, k, stated, u
from featproof.symbolic.counts import a, b, c, d
from featproof.symbolic.language.statements import Relation
from featproof.symbolic.language.terms import ONE, Term
from featproof.symbolic.metric import Metric

#: A statement, and then its conditions.
Claim = tuple[Relation, ...]


@dataclass(frozen=True)
class Property:
    """`checks` ends at the first statement that is refuted."""

    verdict: Outcome
    counterexample: Counterexample | None
    checks: tuple[Verdict, ...]


@dataclass(frozen=True)
class Definition:
    meaning: str
    verdicts: Callable[[Score, float], Iterable[Verdict]]


def _holds(claims: Callable[[Score], list[Claim]]) -> Callable[[Score, float], Iterator[Verdict]]:
    return lambda score, seconds: (decide(stated([score], *claim), seconds) for claim in claims(score))


def _unchanged_at(*tables: tuple[Term, ...]) -> Callable[[Score, float], Iterator[Verdict]]:
    return _holds(lambda score: [(Relation(score(*cells), "==", score()),) for cells in tables])


def _non_negative(score: Score) -> list[Claim]:
    return [(Relation(score(), ">="),)]


def _zero_exactly_on_independence(score: Score) -> list[Claim]:
    return [(Relation(score(), op), Relation(a * d, op, b * c)) for op in ("==", "!=")]


def _monotone(score: Score) -> list[Claim]:
    return [
        (Relation(score(a, b - 1, c, d + 1), ">", score()), Relation(b, ">", ONE)),
        (Relation(score(a + 1, b, c - 1, d), ">", score()), Relation(c, ">", ONE)),
    ]


def _strongly_monotone(score: Score) -> list[Claim]:
    return [
        (Relation(score(a, b, c, d + 1), ">", score()),),
        (Relation(score(a + 1, b, c, d), ">", score()),),
        (Relation(score(a, b, c + 1, d), "<", score()),),
        (Relation(score(a, b + 1, c, d), "<", score()),),
    ]


#: What is asked of any criterion for a split.
OF_SPLITS = {
    "non_negative": Definition("never below 0", _holds(_non_negative)),
    "zero_exactly_on_independence": Definition(
        "0 where ad = bc, and nowhere else", _holds(_zero_exactly_on_independence)
    ),
    "branch_symmetric": Definition("unchanged when the branches swap", _unchanged_at((c, d, a, b))),
    "class_symmetric": Definition("unchanged when the classes swap", _unchanged_at((b, a, d, c))),
    "scale_invariant": Definition(
        "unchanged when all counts are scaled", _unchanged_at((k * a, k * b, k * c, k * d))
    ),
    "greatest_at_perfect_split": Definition(
        "no table of the same class sizes beats the one without errors, or those close enough to it if it "
        "has no score",
        greatest_at_perfect_split,
    ),
}
PROPERTIES = OF_SPLITS | {
    "transpose_symmetric": Definition("unchanged when b and c swap", _unchanged_at((a, c, b, d))),
    "monotone": Definition("rises when an error is corrected: b → d, or c → a", _holds(_monotone)),
    "strongly_monotone": Definition(
        "rises with one more TP or TN, and falls with one more FP or FN", _holds(_strongly_monotone)
    ),
    "skew_insensitive": Definition(
        "unchanged when one class's counts are scaled",
        _unchanged_at((a, k * b, c, k * d), (k * a, b, k * c, d)),
    ),
    "null_invariant": Definition("does not depend on TN", _unchanged_at((u, b, c, d))),
    "constant_baseline": Definition(
        "its mean over shuffled labels exists, and is the same for all margins as at the table 1,1,1,1",
        constant_baseline,
    ),
}


def decide_property(metric: Metric, key: str, seconds: float) -> Property:
    checks = []
    for verdict in PROPERTIES[key].verdicts(Score(metric), seconds):
        checks.append(verdict)
        if verdict.verdict == "refuted":
            break
    return Property(combined(x.verdict for x in checks), checks[-1].counterexample, tuple(checks))
