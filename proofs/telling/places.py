"""What is known at each node of a proof tree. The tree does not keep this, so it is worked out again."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from featproof.proofs.elaboration.trees import SPLITS
from featproof.proofs.tactics.forms import Factor
from featproof.proofs.tactics.goals import put
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import EQ, Claim, Kinds, Proof, Stuck
from featproof.proofs.telling.domains import Domain, by_shape
from featproof.symbolic.counts import NAMES
from featproof.symbolic.language.terms import Term, variable


@dataclass(frozen=True, eq=False)
class Place:
    """`meanings` gives the variables in the statement's own, and `facts` are the premises shown so far."""

    domain: Domain
    space: Space
    meanings: dict[str, Term] = field(default_factory=dict)
    facts: tuple["Node", ...] = ()

    @classmethod
    def of(cls, kinds: Kinds, assumptions: tuple[Claim, ...], meanings: dict[str, Term]) -> "Place":
        domain = Domain(kinds, assumptions)
        return cls(domain, Space(domain.kinds, assumptions), meanings)

    def assuming(self, claim: Claim) -> "Place":
        """In a space of its own, since one for all the cases could run out of room for their logarithms."""
        place = Place.of(self.space.kinds, (*self.space.assumptions, claim), self.meanings)
        for fact in self.facts:
            place = place.knowing(fact)
        return place

    def knowing(self, node: "Node") -> "Place":
        return replace(self, space=self.space.knowing(node.claim), facts=(*self.facts, node))

    def shows_sign_of(self, factor: Factor) -> bool:
        """Whether all that is known of its sign is seen at once."""
        term, bare = self.space.term(factor.form), self.domain.bare
        return not next(bare.unreal(term), None) and bare.signs(term) <= self.space.factor_signs(factor)

    def support(self, term: Term) -> "Node":
        """What gives a term its sign here: a premise about the same term, or else what is evident."""
        form, signs = self.space.form(term), self.space.signs(term)
        same = (fact for fact in self.facts if self.space.form(fact.claim.term) == form)
        best = min(same, key=lambda fact: len(fact.claim.signs), default=None)
        return best or Node(Proof("evident", Claim(term, signs)), self)


@dataclass(frozen=True, eq=False)
class Node:
    proof: Proof
    place: Place

    @property
    def claim(self) -> Claim:
        return self.proof.claim

    @cached_property
    def is_absurd(self) -> bool:
        return self.proof.rule == "absurd" or self.place.space.contradiction is not None

    @cached_property
    def is_plain(self) -> bool:
        """Whether the factors of the claim show its sign, so that its premises need no telling."""
        if self.is_absurd:
            return False
        if self.proof.rule == "evident" and not self.proof.premises:
            return True
        if _starts_with_coordinates(self.proof):
            return False  # in the cells it would be longer, or too long to multiply out
        try:
            return not next(self.place.space.unreal(self.claim.term), None) and self.place.space.holds(
                self.claim
            )
        except Stuck:
            return False

    @cached_property
    def shows_its_sign(self) -> bool:
        return by_shape(self.place.domain.bare, self.claim.term) <= self.claim.signs or self.adds_up == []

    @cached_property
    def adds_up(self) -> list[Claim] | None:
        return self.place.domain.summed_to(self.claim)

    @cached_property
    def after(self) -> Place:
        """The place once the premises are known, each to those that follow it."""
        place = self.place
        for premise in () if self.proof.rule == "cases" else self.proof.premises:
            place = place.knowing(Node(premise, place))
        return place

    @property
    def premises(self) -> tuple["Node", ...]:
        return self.after.facts[len(self.place.facts) :]

    @cached_property
    def cases(self) -> list[tuple[Claim, "Node"]]:
        """Those that the ranges of the variables leave open, each with its hypothesis."""
        (term,) = self.proof.terms
        bare = self.place.domain.bare
        assumed = (claim.signs for claim in self.place.domain.conditions if claim.term is term)
        possible = bare.signs(term).intersection(*assumed)
        found = []
        for signs, premise in zip(SPLITS[self.proof.number], self.proof.premises, strict=True):
            if signs & possible and (signs == EQ or signs & possible != EQ or possible == EQ):
                found.append((Claim(term, signs), Node(premise, self.place.assuming(Claim(term, signs)))))
        return found

    @cached_property
    def values(self) -> dict[str, Term]:
        """What an instance puts for the variables of its lemma, but for those that stand for themselves."""
        return _new_values(self.proof)

    @cached_property
    def lemma(self) -> "Node":
        lemma, meanings = self.proof.lemma, self.place.meanings
        assert lemma
        meanings = meanings | {name: put(value, meanings) for name, value in self.values.items()}
        return Node(lemma.proof, Place.of(lemma.kinds, lemma.assumptions, meanings))

    @cached_property
    def is_application(self) -> bool:
        """Whether it is a lemma with values put in, and not a change of variables."""
        if self.proof.lemma is None or not self.values:
            return False
        general = self.proof.lemma.proof.claim.term
        return self.values.keys() <= general.variables and put(general, self.values) is self.claim.term


def are_coordinates(values: Mapping[str, Term]) -> bool:
    """Whether these new variables are built-in quantities, such as tpr."""
    return len(values) > 1 and all(NAMES.get(name) is value for name, value in values.items())


def _new_values(instance: Proof) -> dict[str, Term]:
    assert instance.lemma
    pairs = zip(dict(instance.lemma.kinds), instance.terms, strict=True)
    return {name: value for name, value in pairs if value is not variable(name)}


def _starts_with_coordinates(proof: Proof) -> bool:
    if proof.lemma is None:
        return False
    values = _new_values(proof)
    return are_coordinates(values) if values else _starts_with_coordinates(proof.lemma.proof)
