"""Claims, facts, and a step as its rule sees it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from featproof.proofs.checker import printing
from featproof.proofs.checker.rejection import Rejected, require
from featproof.proofs.checker.signs import ANY, NEGATIVE, POSITIVE, ZERO, Signs
from featproof.proofs.checker.terms import Term, substitute


@dataclass(frozen=True)
class Sign:
    """The term is real, and has one of these signs."""

    term: Term
    signs: Signs

    def __str__(self) -> str:
        return printing.with_signs(self.term, self.signs)


@dataclass(frozen=True)
class Equal:
    """Both sides are real, and they are the same number."""

    left: Term
    right: Term

    def __str__(self) -> str:
        return f"{printing.briefly(self.left)} == {printing.briefly(self.right)}"


@dataclass(frozen=True)
class Whole:
    """The term is a whole number."""

    term: Term

    def __str__(self) -> str:
        return f"{printing.briefly(self.term)} is whole"


Claim = Sign | Equal | Whole
Assumption = Sign | Whole
Assumptions = frozenset[Assumption]


@dataclass(frozen=True)
class Fact:
    """The claim holds at every point at which all the assumptions hold."""

    assumptions: Assumptions
    claim: Claim


def instance_of(claim: Claim, values: Mapping[str, Term]) -> Claim:
    match claim:
        case Sign(term, signs):
            return Sign(substitute(term, values), signs)
        case Equal(left, right):
            return Equal(substitute(left, values), substitute(right, values))
        case Whole(term):
            return Whole(substitute(term, values))


def terms_of(claim: Claim) -> tuple[Term, ...]:
    return (claim.left, claim.right) if isinstance(claim, Equal) else (claim.term,)


def sign_of_number(term: Term) -> Signs:
    if term.value == 0:
        return ZERO
    return POSITIVE if term.value > 0 else NEGATIVE


def as_sign(claim: Claim) -> Sign:
    if not isinstance(claim, Sign):
        raise Rejected("the rule needs a claim about signs here")
    return claim


def as_equation(claim: Claim) -> Equal:
    if not isinstance(claim, Equal):
        raise Rejected("the rule needs an equation here")
    return claim


@dataclass(frozen=True)
class Step:
    """A claim, the earlier facts that it cites, and what some rules need besides."""

    claim: Claim
    premises: tuple[Fact, ...]
    terms: tuple[Term, ...] = ()
    variables: tuple[str, ...] = ()
    number: int = 0

    @cached_property
    def beside_first(self) -> "Step":
        """Its other premises. A rule that drops assumptions of the first takes its conditions from these."""
        return Step(self.claim, self.premises[1:])

    @cached_property
    def cited(self) -> dict[Term, Signs]:
        """The terms that the premises show to be real, each with the signs that they leave it."""
        found: dict[Term, Signs] = {}
        for premise in self.premises:
            match premise.claim:
                case Sign(term, signs):
                    found[term] = found.get(term, ANY) & signs
                case Equal(left, right):
                    found.setdefault(left, ANY)
                    found.setdefault(right, ANY)
        return found

    def signs(self, term: Term) -> Signs:
        """What the premises say of a term. A number needs no premise."""
        if term.op == "number":
            return sign_of_number(term)
        if term not in self.cited:
            raise Rejected(f"it cites nothing for {Sign(term, ANY)}")
        return self.cited[term]

    def require_signs(self, term: Term, signs: Signs) -> None:
        if not self.signs(term) <= signs:
            raise Rejected(f"it cites nothing for {Sign(term, signs)}")

    def require_real(self, term: Term) -> None:
        self.require_signs(term, ANY)

    def require_cited(self, claims: Iterable[Assumption]) -> None:
        for claim in claims:
            if isinstance(claim, Sign):
                self.require_signs(claim.term, claim.signs)
            elif all(premise.claim != claim for premise in self.premises):
                raise Rejected(f"it cites nothing for {claim}")

    def require_claim_from(self, found: Signs) -> None:
        """The claim allows each sign that the rule leaves its term."""
        require(found <= as_sign(self.claim).signs, f"it only shows that the term {printing.SIGNS[found]}")
