"""The argument behind a fact about sums, for a reader. Normal forms and plain signs are left out."""

from dataclasses import dataclass
from enum import Enum, auto

from featproof.proofs.tactics.abstraction import Abstraction
from featproof.proofs.tactics.facts import Fact
from featproof.proofs.tactics.trees import Claim, Lemma
from featproof.symbolic.language.terms import Term


class Kind(Enum):
    """How a claim follows. The comments say what its story's `terms` are."""

    PLAIN = auto()
    GIVEN = auto()
    VANISHING_TERM = auto()
    OTHER_TERMS = auto()
    EXTREME = auto()
    SCALARS = auto()
    RESCALED = auto()
    SUM = auto()  # the indices
    SUM_OF_OTHERS = auto()  # the index, and the one left out
    ATTAINED = auto()  # the extremes
    EACH_INDEX = auto()
    CONTRAPOSED = auto()
    WITNESS = auto()  # the extreme
    EITHER_WAY = auto()  # what is at least 0, or at most 0
    VANISHING_OR_NOT = auto()  # the sum


@dataclass(frozen=True)
class Story:
    """`supports` are the claims that it uses, and `conditions` those that make its term real.

    A claim that the scalar tactics proved has their `lemma`, whose variables `domain` explains.
    """

    kind: Kind
    claim: Claim
    supports: tuple["Story", ...] = ()
    terms: tuple[Term, ...] = ()
    conditions: tuple["Story", ...] = ()
    lemma: Lemma | None = None
    domain: Abstraction | None = None


@dataclass(frozen=True)
class Shown:
    fact: Fact
    story: Story


def told_as(kind: Kind, fact: Fact) -> Shown:
    """A fact that a few words explain."""
    return Shown(fact, Story(kind, Claim(fact.term, fact.signs)))
