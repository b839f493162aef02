"""A published claim, with no verdict in it, and the result of checking one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from featproof.proofs.deciding.checking import check, decide
from featproof.proofs.deciding.verdicts import Outcome, Verdict, combined
from featproof.proofs.properties.laws import Law, Subject
from featproof.symbolic.language.statements import Relation, Setting, Statement
from featproof.symbolic.language.terms import TermLike, as_term

#: Beside the gate's verdicts: an argument speaks against a claim that is `disputed`, and a law that `failed`
#: did so on a generated case. What holds on every case, or by an argument, stays undecided.
Standing = Outcome | Literal["disputed", "failed"]
#: `proof` and `counterexample` go with proved and refuted, and with nothing else.
Kind = Literal["proof", "counterexample", "sampled", "argument"]
_NOT_IN_JSON = {"json": False}


@dataclass(frozen=True)
class Paper:
    """`key` begins the id of each of its claims."""

    key: str
    authors: str
    citation: str


@dataclass(frozen=True)
class Evidence:
    verdict: Standing
    kind: Kind | None
    checks: tuple[Verdict, ...] = ()
    correction: Verdict | None = None
    cases: int | None = None
    witness: tuple[tuple[str, ...], ...] = ()
    notes: tuple[str, ...] = ()
    argument: str | None = None


@dataclass(frozen=True)
class ClaimResult:
    """`witness` is a small table of computed values, headings first.

    `argument` is the reasoning that is needed beside what was computed. No program checks it. `metric` names
    the one whose closed form is claimed.
    """

    id: str
    paraphrase: str
    source: str
    verdict: Standing
    evidence: Kind | None
    cases: int | None
    checks: tuple[Verdict, ...]
    correction: Verdict | None
    witness: tuple[tuple[str, ...], ...]
    notes: tuple[str, ...]
    argument: str | None
    paper: Paper = field(metadata=_NOT_IN_JSON)
    place: str = field(metadata=_NOT_IN_JSON)
    metric: str | None = field(metadata=_NOT_IN_JSON)


@dataclass(frozen=True, repr=False)
class Verification:
    """`cases` and `seed` are what the laws' generated cases were asked for with."""

    claims: tuple[ClaimResult, ...]
    cases: int
    seed: int


@dataclass(frozen=True)
class Claim:
    paper: Paper
    name: str
    place: str
    paraphrase: str
    test: Callable[[], Evidence] | Law
    note: str = ""
    metric: str | None = None

    @property
    def id(self) -> str:
        return f"{self.paper.key}/{self.name}"

    def result(self, cases: int, seed: int) -> ClaimResult:
        found = _sampled(self.test, cases, seed) if isinstance(self.test, Law) else self.test()
        return ClaimResult(
            id=self.id,
            paraphrase=self.paraphrase,
            source=f"{self.paper.authors}, {self.place}",
            verdict=found.verdict,
            evidence=found.kind,
            cases=found.cases,
            checks=found.checks,
            correction=found.correction,
            witness=found.witness,
            notes=(*found.notes, self.note) if self.note else found.notes,
            argument=found.argument,
            paper=self.paper,
            place=self.place,
            metric=self.metric,
        )


def _sampled(law: Law, cases: int, seed: int) -> Evidence:
    found = law.run(Subject(), cases, seed)
    if found.failure:
        failure = f"{found.failure}: {found.counterexample}"
        return Evidence("failed", "sampled", cases=found.cases, notes=(failure,))
    return Evidence("undecided", "sampled", cases=found.cases)


def from_checks(*checks: Verdict) -> Evidence:
    verdict = combined(one.verdict for one in checks)
    kinds: dict[Outcome, Kind] = {"proved": "proof", "refuted": "counterexample"}
    return Evidence(verdict, kinds.get(verdict), checks)


def typed(text: str, *given: str, real: tuple[str, ...] = (), count: tuple[str, ...] = ()) -> Verdict:
    return check(text, given, repair=False, setting=Setting(real=real, count=count))


def comparison(text: str, left: TermLike, op: str, right: TermLike) -> Verdict:
    """The verdict on a relation between two numbers, which `text` puts in words."""
    return decide(Statement(text, (), Relation(as_term(left), op, as_term(right))))
