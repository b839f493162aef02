"""The geometry's laws, run on a measure or a distance that a user supplies."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from featproof.numeric.geometry.categorical import CategoricalData
from featproof.numeric.geometry.exponent import exponent, is_exact
from featproof.numeric.geometry.joint import Joint
from featproof.proofs.properties.laws import LAWS, Subject
from featproof.symbolic.errors import InputError


@dataclass(frozen=True)
class LawResult:
    """Undecided if it held on every case, and failed, with a shrunk one, if not. No checker runs code."""

    paraphrase: str
    verdict: Literal["undecided", "failed"]
    evidence: str
    cases: int
    counterexample: Any
    failure: str | None


@dataclass(frozen=True, repr=False)
class LawReport:
    passed: bool
    laws: dict[str, LawResult]

    def __bool__(self) -> bool:
        return self.passed


def check_measure(
    measure: Callable[[CategoricalData, tuple[str, ...]], Any], cases: int, seed: int
) -> LawReport:
    return _run("measure", Subject(measure=lambda data, subset, _: measure(data, subset)), 1, cases, seed)


def check_distance(power: Callable[[Joint, Joint], Any], p: float | str, cases: int, seed: int) -> LawReport:
    if not is_exact(exponent(p)):
        raise InputError(f"The laws are checked exactly, so p must be a whole number or inf, not {p}.")
    return _run("distance", Subject(distance=lambda x, y, _: power(x, y)), exponent(p), cases, seed)


def _run(about: str, subject: Subject, p: float, cases: int, seed: int) -> LawReport:
    results = {}
    for law in LAWS.values():
        if law.about == about:
            found = law.run(subject, cases, seed, (p,))
            results[law.name] = LawResult(
                law.paraphrase,
                "failed" if found.failure else "undecided",
                "counterexample" if found.failure else "sampled",
                found.cases,
                found.counterexample,
                found.failure,
            )
    return LawReport(not any(result.failure for result in results.values()), results)
