"""The geometry's laws, run on a measure or a distance that a user supplies."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from featproof.numeric.geometry.categorical import CategoricalData
from featproof.numeric.geometry.exponent import exponent, is_exact
from featproof.numeric.geometry.joint import Joint
from featproof.proofs.deciding.verdicts import Outcome
from featproof.proofs.properties.laws import LAWS, Subject
from featproof.symbolic.errors import InputError


@dataclass(frozen=True)
class LawResult:
    """Undecided, with evidence `sampled`, if it held on every case; otherwise refuted, with a shrunk one."""

    paraphrase: str
    verdict: Outcome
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
            verdict: Outcome = "refuted" if found.failure else "undecided"
            evidence = "counterexample" if found.failure else "sampled"
            results[law.name] = LawResult(
                law.paraphrase, verdict, evidence, found.cases, found.counterexample, found.failure
            )
    return LawReport(not any(result.failure for result in results.values()), results)
