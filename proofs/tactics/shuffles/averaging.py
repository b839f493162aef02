"""The checker's steps for one statement: scalar lemmas, lemmas about every shuffling, and their means."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from featproof.proofs.tactics.facts import Fact, Whole, assumed, atoms, combination, minus, real_part
from featproof.proofs.tactics.goals import Argument, Goal, Tactic
from featproof.proofs.tactics.ranges import WHOLE, bounds
from featproof.proofs.tactics.reductions import real_parts
from featproof.proofs.tactics.schedule import Schedule
from featproof.proofs.tactics.shuffles.moments import falling
from featproof.proofs.tactics.shuffles.tables import MARGINS, Names, Table
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import EQ, GE, GT, REAL, Claim, Kinds, Lemma, Proof, Signs
from featproof.symbolic.counts import b, c, d
from featproof.symbolic.language.terms import ONE, Term, mul, substitute, subterms, variable

#: Weights, each with its mean or with 1.
Pairs = Sequence[tuple[Term, Term]]


def by_any_tactic(goal: Goal) -> Proof:
    """The divisors come first, so that the claim itself need not be split by which cells are empty.

    What x·log y needs depends on whether x is 0, so there the scalar tactics take their own order.
    """
    if any(part.op == "xlog" for part in subterms(goal.claim.term)):
        return goal.prove()
    return real_parts(goal) or goal.prove()


def as_sum(*parts: Term) -> Tactic:
    """The claim's term is the sum of these, whose signs are known."""

    def tactic(goal: Goal) -> Proof:
        step = Argument(goal)
        step.require_real(goal.claim.term)
        return step.conclude("rewrite", terms=parts)

    return tactic


@dataclass
class Steps:
    """`fuel` and `solver` are for each scalar goal. `real` has a fact for each term that a lemma may take for
    a variable: each mean that is known to be real, and each formula that is so at every shuffling.
    """

    names: Names
    schedule: Schedule
    fuel: int
    solver: float
    real: dict[Term, Fact] = field(default_factory=dict)

    def scalar(
        self,
        claim: Claim,
        using: Sequence[Fact] = (),
        tactic: Tactic = by_any_tactic,
        opaque: Sequence[Term] = (),
    ) -> Fact:
        """A claim from these facts, by a lemma in which each mean and each opaque term is a variable."""
        hidden = {term: self.names.of(term) for term in opaque}
        found = atoms(*(substitute(term, hidden) for term in (claim.term, *(fact.term for fact in using))))
        hidden |= {atom: self.names.of(atom) for atom in found if atom.op == "shuffled"}
        plain = [atom for atom in found if atom.op == "variable" and atom not in hidden.values()]
        variables = [*sorted(plain, key=lambda x: x.value), *hidden.values()]
        kinds = tuple((x.value, self.names.kind[x.value]) for x in variables)
        conditions = {Claim(substitute(fact.term, hidden), fact.signs): fact for fact in using}
        general = Claim(substitute(claim.term, hidden), claim.signs)
        return self._instance(kinds, conditions, general, tactic, {x: term for term, x in hidden.items()})

    def at_every_shuffling(
        self, table: Table, claim: Claim, using: Sequence[Fact] = (), tactic: Tactic = by_any_tactic
    ) -> Fact:
        """A claim about a formula, by a lemma on all tables that may have empty cells but no empty margin.

        Of the facts, it can use those that shuffling leaves as they are.
        """
        conditions = {
            Claim(margin, GT): self.scalar(Claim(table.at_shuffling(margin), GT)) for margin in MARGINS
        }
        for fact in using:
            if (constant := table.constant(fact.term)) is not None:
                carried = Claim(table.at_shuffling(constant), fact.signs)
                tactic_for_it = as_sum(self.in_names(fact.term))
                conditions[Claim(constant, fact.signs)] = self.scalar(carried, [fact], tactic_for_it)
        kinds = table.kinds([claim.term, *(one.term for one in conditions)], "count_or_zero")
        values = {variable(name): table.at_shuffling(variable(name)) for name, _ in kinds}
        moved = {x: value for x, value in values.items() if value is not x}
        return self._instance(kinds, conditions, claim, tactic, moved)

    def in_names(self, term: Term, opaque: Sequence[Term] = ()) -> Term:
        """As `scalar` writes it in a lemma."""
        means = [atom for atom in atoms(term) if atom.op == "shuffled"]
        return substitute(term, {x: self.names.of(x) for x in (*means, *opaque)})

    def _instance(
        self,
        kinds: Kinds,
        conditions: Mapping[Claim, Fact],
        claim: Claim,
        tactic: Tactic,
        values: Mapping[Term, Term],
    ) -> Fact:
        """A lemma, with values for some variables. Each condition has the fact that meets it at those."""
        premises = [*conditions.values(), *(self.real[x] for x in values.values() if x in self.real)]
        for name, kind in kinds:
            value = values.get(variable(name), variable(name))
            premises += map(assumed, bounds(value, kind))
            premises += [assumed(Whole(value))] if kind in WHOLE else []
        goal = Goal(self.schedule, Space(kinds, conditions), claim, self.fuel, self.solver)
        lemma = Lemma(kinds, tuple(conditions), tactic(goal))
        there, names = Claim(substitute(claim.term, values), claim.signs), tuple(x.value for x in values)
        return Fact("instance", there, tuple(premises), tuple(values.values()), names, lemma=lemma)

    def average(self, table: Table, pairs: Pairs, general: Fact) -> Fact:
        """From a fact about `each(table, pairs)`."""
        witnesses = (*table.cells, *(term for pair in pairs for term in pair))
        premises = (general, *self._is_table(table))
        return Fact(
            "average", Claim(combination(pairs), general.signs), premises, witnesses, (table.overlap.value,)
        )

    def note_real(self, table: Table, mean: Term, general: Fact) -> None:
        """From the fact that 1 times its formula is real at every shuffling."""
        self.real[table.body(mean)] = Fact("part", Claim(table.body(mean), REAL), (general,), (general.term,))
        self.real[mean] = real_part(self.average(table, [(ONE, mean)], general), mean)

    def moment(self, table: Table, order: int, too_few_rows: Fact | None = None) -> Fact:
        """The equation that gives the mean of TP's falling product, as a term that is 0."""
        mean = table.mean_of(falling(d, order))

        def fact(term: Term, signs: Signs, *more: Fact) -> Fact:
            premises = (*self._is_table(table), *more)
            return Fact("moment", Claim(term, signs), premises, table.cells, number=order)

        self.real[mean] = fact(mean, REAL)
        if too_few_rows:
            return fact(mean, EQ, too_few_rows)
        margins = table.observed(mul([falling(b + d, order), falling(c + d, order)]))
        return fact(minus(mul([falling(table.rows, order), mean]), margins), EQ)

    def _is_table(self, table: Table) -> list[Fact]:
        signs = [
            assumed(Claim(cell, GT)) if cell.op == "variable" else self.scalar(Claim(cell, GT))
            for cell in table.cells
        ]
        return [*signs, *(assumed(Whole(x)) for x in atoms(*table.cells))]


def each(table: Table, pairs: Pairs) -> Term:
    """The term of which the combination of these means is the mean."""
    return combination((weight, ONE if mean is ONE else table.body(mean)) for weight, mean in pairs)


def in_range(table: Table) -> list[Fact]:
    """That the overlap leaves no cell below 0."""
    return [assumed(Claim(cell, GE)) for cell in table.moved[:3]]
