"""What is known while a claim about sums is proved, and what each tactic may ask for."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from featproof.proofs.tactics.abstraction import Abstraction, Scalars
from featproof.proofs.tactics.facts import Fact, atoms
from featproof.proofs.tactics.goals import Goal
from featproof.proofs.tactics.sums.indices import INDEX_LETTERS, Indices
from featproof.proofs.tactics.sums.products import written
from featproof.proofs.tactics.sums.stories import Kind, Shown, Story
from featproof.proofs.tactics.trees import Claim, Lemma, Stuck
from featproof.symbolic.language.binders import OPAQUE
from featproof.symbolic.language.statements import Statement
from featproof.symbolic.language.terms import ZERO, Term, substitute, subterms

#: How far a proof may go: by adding up plain terms; by weighing the terms; by both, one within the other.
PLAINLY, BY_WEIGHTS, NESTED = range(3)
MAX_REWRITES = 40


@dataclass(frozen=True)
class Equation:
    """An atom is equal to a value. The fact, that their difference is 0, is derived only if it is needed."""

    atom: Term
    value: Term
    derive: Callable[[], Fact]

    @classmethod
    def by(cls, fact: Fact, value: Term) -> "Equation":
        return cls(fact.term.args[0], value, lambda: fact)

    @cached_property
    def fact(self) -> Fact:
        return self.derive()


@dataclass(frozen=True)
class Hint:
    """A true claim that may help. It too is derived only if it is needed."""

    claim: Claim
    derive: Callable[[], Shown]


class Context(ABC):
    """The last `hypothesis` is assumed beside all that the `parent` assumes.

    A term is *normal* if no equation rewrites an atom of it. Tactics work on normal terms.
    """

    def __init__(self, statement: Statement, parent: "Context | None", hypothesis: Fact | None) -> None:
        self.statement, self.parent, self.hypothesis = statement, parent, hypothesis
        self.indices: Indices = parent.indices if parent else Indices(statement)
        like_entries = (f"{array.name}1" for array in statement.arrays)
        reserved = [*self.indices.taken, *INDEX_LETTERS, *like_entries]
        self.scalars = Scalars(statement.variables, self.about, reserved)
        #: The best fact so far on each atom's signs.
        self.known: dict[Term, Fact] = {}
        #: Sums of one product each, and extremes, with nothing left to pull out.
        self.separated: set[Term] = set()
        #: How each comparison was shown to hold, or to fail.
        self.settled: dict[Term, Story] = {}
        #: What follows at an index from a hypothesis about all indices.
        self.unfolded: dict[object, list[Fact]] = {}

    @abstractmethod
    def about(self, atom: Term) -> Fact:
        """Its signs, or that it is real."""

    @abstractmethod
    def equation(self, atom: Term) -> Equation | None:
        """One step towards the normal form of an atom, or of the base of a power."""

    @abstractmethod
    def prove(self, claim: Claim, effort: int = BY_WEIGHTS) -> Shown:
        """Of any term. Raises Stuck."""

    @abstractmethod
    def conditions(self, term: Term) -> list[Shown]:
        """What makes a normal term real, and which way its absolute values go, where that is not evident."""

    @abstractmethod
    def assuming(self, claim: Claim) -> "Context": ...

    @abstractmethod
    def allows(self, claim: Claim) -> bool:
        """Whether the claim holds on some sample arrays. That proves nothing."""

    @property
    def assumed(self) -> list[tuple["Context", Fact]]:
        """Each hypothesis, with the context that it was added to."""
        return (
            [*self.parent.assumed, (self.parent, self.hypothesis)] if self.parent and self.hypothesis else []
        )

    @property
    def hypotheses(self) -> list[Fact]:
        return [fact for _, fact in self.assumed]

    def index(self, size: Term, *beside: Term) -> Term:
        """A variable that runs over the size, and of which neither these terms nor the hypotheses speak."""
        terms = [*beside, *(fact.term for fact in self.hypotheses)]
        return self.indices.fresh(size, {name for term in terms for name in term.variables})

    def rewriting(self, term: Term) -> tuple[list[Term], list[list[Equation]]]:
        """The terms on the way to its normal form, and the equations that lead from each to the next."""
        terms, rounds = [term], []
        while equations := self._equations_of(atoms(terms[-1])) or self._equations_of(_bases(terms[-1])):
            terms.append(put_atoms(terms[-1], {one.atom: one.value for one in equations}))
            rounds.append(equations)
            if len(rounds) > MAX_REWRITES:
                raise Stuck
        return terms, rounds

    def _equations_of(self, parts: Sequence[Term]) -> list[Equation]:
        return [found for part in parts if (found := self.equation(part))]

    def normal(self, term: Term) -> Term:
        return self.rewriting(term)[0][-1]

    def normalised(self, fact: Fact) -> Fact:
        terms, rounds = self.rewriting(fact.term)
        for term, equations in zip(terms[1:], rounds, strict=True):
            fact = replaced(fact, term, equations)
        return fact

    def as_written(self, fact: Fact, term: Term) -> Fact:
        """From a fact about the term's normal form."""
        terms, rounds = self.rewriting(term)
        for earlier, equations in zip(reversed(terms[:-1]), reversed(rounds), strict=True):
            fact = replaced(fact, earlier, equations)
        return fact

    def real(self, term: Term) -> list[Fact]:
        return [one.fact for one in self.conditions(term)]

    def domain(self, term: Term) -> Abstraction:
        """Where a normal term is real."""
        return self.scalars.abstract([term], self.real(term))

    def is_evident(self, claim: Claim) -> bool:
        domain = self.domain(claim.term)
        return domain.space().holds(Claim(domain.scalar(claim.term), claim.signs))

    def by_scalars(
        self, claim: Claim, using: Sequence[Shown] = (), fuel: int = 1, kind: Kind = Kind.SCALARS
    ) -> Shown:
        """A normal claim from these others, with each sum as a variable."""
        needed = self.conditions(claim.term)
        if not self.is_evident(claim):
            needed = [one for one in needed if not _is_in_the_way(one, using)]
        domain = self.scalars.abstract([claim.term], [one.fact for one in (*needed, *using)])
        goal = Goal(
            self.scalars.schedule, domain.space(), Claim(domain.scalar(claim.term), claim.signs), fuel
        )
        lemma = Lemma(domain.kinds, domain.assumptions, goal.prove())
        supports, conditions = (tuple(one.story for one in shown) for shown in (using, needed))
        return Shown(domain.instance(lemma), Story(kind, claim, supports, (), conditions, lemma, domain))

    def gathered(self, term: Term) -> Term:
        """A normal term with what cancels left out, and its logarithms together."""
        domain = self.domain(term)
        space = domain.space()
        return written(domain, space, space.form(domain.scalar(term)))


def _is_in_the_way(condition: Shown, using: Sequence[Shown]) -> bool:
    """The scalar tactics do better to find for themselves that x^s is real, or that s > 0 where s ≥ 1."""
    term, story = condition.fact.term, condition.story
    used = [one.story.claim for one in using]
    return is_variable_power(term) or (
        story.kind is Kind.SCALARS and all(x.claim in used for x in story.supports) and not story.conditions
    )


def is_variable_power(term: Term) -> bool:
    return term.op == "power" and bool(term.args[1].variables)


def _bases(term: Term) -> list[Term]:
    """Those of its variable powers that have a 0 in them. The scalar tactics take (0 + x)^s for new."""
    if term.op in OPAQUE:
        return []
    inner = [base for part in term.args for base in _bases(part)]
    has_zero = is_variable_power(term) and ZERO in subterms(term.args[0])
    return [term.args[0]] if has_zero and term.args[0].op not in (*OPAQUE, "number") else inner


def put_atoms(term: Term, values: dict[Term, Term]) -> Term:
    """Only where they stand by themselves, and not inside another atom."""
    return substitute(term, {atom: atom for atom in atoms(term)} | values)


def replaced(fact: Fact, term: Term, equations: Sequence[Equation]) -> Fact:
    return Fact("replace", Claim(term, fact.signs), (fact, *(one.fact for one in equations)))
