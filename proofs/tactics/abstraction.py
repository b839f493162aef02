"""From facts about sums or entropies to a new one, by a scalar lemma in which each is a variable."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from featproof.proofs.tactics.facts import Fact, assumed, atoms
from featproof.proofs.tactics.goals import Goal, Tactic
from featproof.proofs.tactics.ranges import bounds
from featproof.proofs.tactics.schedule import Schedule
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import GE, GT, REAL, Claim, Kinds, Lemma, Signs
from featproof.symbolic.language.statements import Kind
from featproof.symbolic.language.terms import Term, substitute, variable

_KINDS: dict[Signs, Kind] = {GT: "positive", GE: "non_negative", REAL: "real"}


@dataclass(frozen=True)
class Abstraction:
    """Some facts as a scalar domain. `variables` has the variable that stands for each atom."""

    variables: Mapping[Term, Term]
    kinds: Kinds
    assumptions: tuple[Claim, ...]
    premises: tuple[Fact, ...]

    def scalar(self, term: Term) -> Term:
        return substitute(term, self.variables)

    def restored(self, term: Term) -> Term:
        return substitute(term, {name: atom for atom, name in self.variables.items()})

    def space(self) -> Space:
        return Space(self.kinds, self.assumptions)

    def instance(self, lemma: Lemma) -> Fact:
        """Of a lemma on this domain."""
        claim = Claim(self.restored(lemma.proof.claim.term), lemma.proof.claim.signs)
        moved = {name.value: atom for atom, name in self.variables.items() if name is not atom}
        return Fact("instance", claim, self.premises, tuple(moved.values()), tuple(moved), lemma=lemma)


class Scalars:
    """Proves scalar lemmas for one statement, whose variables have these kinds.

    `about` gives a fact on an atom that is no variable: its signs, or at least that it is real. A variable
    that is not the statement's is any real number. The lemmas choose no name that is `reserved`.
    """

    def __init__(self, kinds: Kinds, about: Callable[[Term], Fact], reserved: Iterable[str] = ()) -> None:
        self.kind, self.about = dict(kinds), about
        self.schedule = Schedule(frozenset({*self.kind, *reserved}))

    def abstract(
        self, terms: Sequence[Term], using: Sequence[Fact] = (), names: Mapping[Term, str] | None = None
    ) -> Abstraction:
        """The domain of these terms under these facts. `names` are for the variables of some of the atoms."""
        found = atoms(*terms, *(fact.term for fact in using))
        names = names or {}
        taken = {*self.kind, *names.values(), *(atom.value for atom in found if atom.op == "variable")}
        spare = (name for number in count(1) if (name := f"v{number}") not in taken)
        variables: dict[Term, Term] = {}
        kinds: list[tuple[str, Kind]] = []
        premises: list[Fact] = []
        conditions = list(using)
        for atom in found:
            variables[atom] = atom if atom.op == "variable" else variable(names.get(atom) or next(spare))
            known = self._known(atom)
            premises += known
            if atom.op == "holds":  # as a condition, its sign can be multiplied by other conditions
                conditions, known = conditions + known, []
            kinds.append((variables[atom].value, _KINDS.get(known[0].signs, "real") if known else "real"))
            conditions += [fact for fact in known if fact.signs not in _KINDS]
        assumptions = dict.fromkeys(Claim(substitute(x.term, variables), x.signs) for x in conditions)
        return Abstraction(variables, tuple(kinds), tuple(assumptions), (*premises, *using))

    def prove(
        self,
        claim: Claim,
        using: Sequence[Fact] = (),
        fuel: int = 1,
        names: Mapping[Term, str] | None = None,
        tactic: Tactic = Goal.prove,
    ) -> Fact:
        """Raises Stuck if the scalar tactics do not derive the claim from these facts."""
        domain = self.abstract([claim.term], using, names)
        goal = Goal(self.schedule, domain.space(), Claim(domain.scalar(claim.term), claim.signs), fuel)
        return domain.instance(Lemma(domain.kinds, domain.assumptions, tactic(goal)))

    def limits(self, *terms: Term) -> list[Fact]:
        """What the kinds of their variables say beside a sign: a count is at least 1, and a size 2."""
        return [fact for atom in atoms(*terms) if atom.op == "variable" for fact in self._bounds(atom)[1:]]

    def _known(self, atom: Term) -> list[Fact]:
        return self._bounds(atom)[:1] if atom.op == "variable" else [self.about(atom)]

    def _bounds(self, x: Term) -> list[Fact]:
        return [assumed(bound) for bound in bounds(x, self.kind.get(x.value, "real"))]
