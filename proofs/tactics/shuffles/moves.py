"""What a proof about means under shuffling did, kept for telling it. Each move proves its `fact`."""

from dataclasses import dataclass

from featproof.proofs.tactics.facts import Fact
from featproof.proofs.tactics.shuffles.bounds import Bound
from featproof.proofs.tactics.shuffles.evaluating import Expansion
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
    """A mean has a closed form on a table of at most so many rows, and `then` proves the claim with it."""

    fact: Fact
    expansion: Expansion
    most_rows: int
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
