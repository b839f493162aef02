"""What a proof about means under shuffling did, kept for telling it. Each move proves its `fact`."""

from dataclasses import dataclass

from featproof.proofs.tactics.facts import Fact
from featproof.proofs.tactics.shuffles.bounds import Bound
from featproof.proofs.tactics.shuffles.moments import InMoments
from featproof.proofs.tactics.shuffles.tables import Table
from featproof.symbolic.language.terms import Term


@dataclass(frozen=True)
class ByAlgebra:
    """A scalar lemma gives it, from the path and from what these moves show."""

    fact: Fact
    using: tuple["Move", ...]


@dataclass(frozen=True)
class Averaged:
    """It is the mean of a claim that holds `at_every` shuffling."""

    fact: Fact
    table: Table
    at_every: Fact


@dataclass(frozen=True)
class Evaluated:
    """A mean has the closed form `value`, and `then` proves the claim with that in its place.

    The mean's formula is the `polynomial`, plus each of the `others`' formulas times its weight.
    """

    fact: Fact
    table: Table
    mean: Term
    polynomial: InMoments
    others: tuple[tuple[Term, Term], ...]
    value: Term
    then: "Move"


@dataclass(frozen=True)
class Bounded:
    """A mean's formula has a `bound` at every shuffling, and `then` proves the claim for the bound's mean."""

    fact: Fact
    table: Table
    mean: Term
    bound: Bound
    at_every: Fact
    then: "Move"


@dataclass(frozen=True)
class InCases:
    """Each move has one more assumption, which is the sign of `split`."""

    fact: Fact
    split: Term
    below: "Move"
    otherwise: "Move"


Move = ByAlgebra | Averaged | Evaluated | Bounded | InCases
