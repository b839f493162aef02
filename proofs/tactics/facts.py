"""Facts about sums, entropies and means under shuffling. Each is one of the checker's steps."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from featproof.proofs.tactics.trees import REAL, Claim, Lemma, Signs
from featproof.symbolic.language.binders import OPAQUE
from featproof.symbolic.language.terms import Term, add, mul


@dataclass(frozen=True)
class Whole:
    """The claim that a term is a whole number."""

    term: Term
    signs: Signs = REAL


@dataclass(frozen=True, eq=False)
class Fact:
    """The checker's rule says what the rest must be. A `lemma` stands as the first premise."""

    rule: str
    claim: Claim | Whole
    premises: tuple["Fact", ...] = ()
    terms: tuple[Term, ...] = ()
    variables: tuple[str, ...] = ()
    number: int = 0
    lemma: Lemma | None = None

    @property
    def term(self) -> Term:
        return self.claim.term

    @property
    def signs(self) -> Signs:
        return self.claim.signs


def assumed(claim: Claim | Whole) -> Fact:
    return Fact("assume", claim)


def by_cases(split: Fact, cases: Sequence[Fact], claim: Claim) -> Fact:
    """One case for each sign that `split` leaves its term, from the least. Each may assume its sign."""
    return Fact("cases", claim, (split, *cases))


def atoms(*terms: Term) -> list[Term]:
    """The parts that are variables to the scalar rules, from the left. None is looked into."""
    seen: set[Term] = set()

    def walk(term: Term) -> Iterator[Term]:
        if term not in seen:
            seen.add(term)
            if term.op in OPAQUE or term.op == "variable":
                yield term
            else:
                for part in term.args:
                    yield from walk(part)

    return [atom for term in terms for atom in walk(term)]


def real_part(fact: Fact, wanted: Term) -> Fact:
    """That a part of the fact's term is real. The part is an atom, and no x·log y may lie around it."""
    if fact.term is wanted:
        return fact
    inner = next(part for part in fact.term.args if wanted in atoms(part))
    return real_part(Fact("part", Claim(inner, REAL), (fact,), (fact.term,)), wanted)


def minus(x: Term, y: Term) -> Term:
    """As the checker's rules write a difference."""
    return add([x, -y])


def combination(pairs: Iterable[tuple[Term, Term]]) -> Term:
    """As the checker's rules write a sum of weights times terms."""
    return add(mul(pair) for pair in pairs)


def in_order(conclusions: Iterable[Fact]) -> list[Fact]:
    """These and all that they rest on, each once and after its premises."""
    found: dict[Fact, None] = {}

    def visit(fact: Fact) -> None:
        if fact not in found:
            for premise in fact.premises:
                visit(premise)
            found[fact] = None

    for conclusion in conclusions:
        visit(conclusion)
    return list(found)
