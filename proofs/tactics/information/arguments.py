"""Why a claim about random variables holds: the checker's fact, and what a reader is told of it."""

from dataclasses import dataclass

from featproof.proofs.tactics.facts import Fact
from featproof.proofs.tactics.information.identities import Product
from featproof.proofs.tactics.trees import Claim
from featproof.symbolic.language.statements import Relation
from featproof.symbolic.language.terms import Term


@dataclass(frozen=True, eq=False)
class Argument:
    """One of no more special kind needs no words: its claim is assumed, or only says that a term is real."""

    fact: Fact


@dataclass(frozen=True, eq=False)
class ByIdentity(Argument):
    """The term is the sum of the products, over the product of the divisors. `needs` gives their signs."""

    products: tuple[Product, ...]
    divisors: tuple[Term, ...]
    needs: tuple[Argument, ...]


@dataclass(frozen=True, eq=False)
class Impossible(Argument):
    """The case cannot arise: `absurd` shows that 0 > 0 in it."""

    absurd: Argument


@dataclass(frozen=True, eq=False)
class FromBothSides(Argument):
    """The term is 0, as it is neither below nor above."""

    sides: tuple[Argument, Argument]


@dataclass(frozen=True, eq=False)
class ByCases(Argument):
    """Each case has its hypothesis. If `part`, a max, min or abs, is given, they say what it is equal to."""

    cases: tuple[tuple[Relation, Argument], ...]
    part: Term | None = None


@dataclass(frozen=True, eq=False)
class ByNumbers(Argument):
    """It holds for any numbers in place of the informations that meet the conditions and these `needs`."""

    needs: tuple[Argument, ...]


@dataclass(frozen=True)
class Shown:
    """One of the plain claims that a statement comes to."""

    hypotheses: tuple[Claim, ...]
    claim: Claim
    argument: Argument
