"""A proof about random variables as steps: its parts, its cases, and an identity for each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from featproof.proofs.tactics.facts import atoms, in_order
from featproof.proofs.tactics.information.arguments import (
    Argument,
    ByCases,
    ByIdentity,
    ByNumbers,
    FromBothSides,
    Impossible,
    Shown,
)
from featproof.proofs.tactics.information.shannon import Information, as_information
from featproof.proofs.tactics.trees import GE, LT, REAL, Claim
from featproof.proofs.telling import narration
from featproof.proofs.telling.information_sums import InformationSums
from featproof.proofs.telling.step import Label, Let, Step, Words, all_of, joined, under
from featproof.symbolic.language.statements import (
    Proposition,
    Relation,
    Statement,
    relations,
    with_sides,
)
from featproof.symbolic.language.terms import Term, substitute, variable

Hypotheses = tuple[Relation, ...]


def steps(statement: Statement, shown: Sequence[Shown]) -> tuple[Step, ...]:
    """The first is the statement itself, and its reason is the idea of the whole proof."""
    teller = _Teller(statement)
    parts = [one for one in shown if one.claim.signs != REAL]
    if isinstance(statement.goal, Relation) and len(parts) == 1:
        says = teller.words(parts[0].argument, (), 0)
    else:
        cited = [teller.step(one.claim, one.argument, teller.hypotheses(one), 1) for one in parts]
        says = ("It follows from ", *_listed(cited), ".") if cited else ("It holds by logic alone.",)
    idea = _idea(*(one.argument for one in parts))
    return Step(idea, statement.goal, statement.goal, says=says), *teller.steps


def _idea(*arguments: Argument) -> str:
    ends = [end for argument in arguments for end in _ends(argument)]
    if any(isinstance(end, ByNumbers) for end in ends):
        return "Compare the informations by Shannon's inequalities, and then take each for a number"
    products = [one for end in ends if isinstance(end, ByIdentity) for one in end.products]
    most = max((sum(isinstance(x, Information) for x in one.factors) for one in products), default=0)
    if not products:
        return "Write each information in joint entropies"
    parts = {0: "terms whose signs are known", 1: "informations"}.get(most, "products of informations")
    return f"Write {'the' if len(ends) == 1 else 'each'} difference as a sum of {parts}"


def _ends(argument: Argument) -> list[Argument]:
    if isinstance(argument, ByCases):
        return [end for _, case in argument.cases for end in _ends(case)]
    if isinstance(argument, FromBothSides):
        return [end for side in argument.sides for end in _ends(side)]
    return [argument]


class _Teller:
    def __init__(self, statement: Statement) -> None:
        self.statement, self.sums = statement, InformationSums(statement)
        self.conditions = {Claim(x.difference, x.signs) for x in relations(*statement.assumptions)}
        self.steps: list[Step] = []
        self.labels: dict[Proposition, Label] = {}

    def hypotheses(self, shown: Shown) -> Hypotheses:
        """The statement's conditions go without saying, unless they can be met in several ways."""
        are_plain = all(map(_is_conjunction, self.statement.assumptions))
        own = (x for x in shown.hypotheses if not (are_plain and x.term in self.sums.conditions))
        return tuple(self.sums.relation(x.term, x.signs) for x in own)

    def step(self, claim: Claim, argument: Argument, given: Hypotheses, depth: int) -> Label:
        relation = self.sums.relation(claim.term, claim.signs)
        stated = under(given, relation)
        if stated not in self.labels:
            shown = under(tuple(dict.fromkeys([*self._conditions_of(argument), *given])), relation)
            step, place = Step(_idea(argument), stated, shown, depth=depth), len(self.steps)
            self.labels[stated] = step.label
            self.steps.append(step)
            self.steps[place] = replace(step, says=self.words(argument, given, depth))
        return self.labels[stated]

    def _conditions_of(self, argument: Argument) -> list[Relation]:
        """Those of the statement that it rests on. With them, a step is true wherever it is cited."""
        facts = (fact for fact in in_order([argument.fact]) if fact.rule == "assume")
        return [self.sums.relation(x.term, x.signs) for x in facts if x.claim in self.conditions]

    def _support(self, argument: Argument, given: Hypotheses, depth: int) -> Label:
        return self.step(Claim(argument.fact.term, argument.fact.signs), argument, given, depth + 1)

    def words(self, argument: Argument, given: Hypotheses, depth: int) -> Words:
        match argument:
            case ByIdentity():
                signs = self._cited(argument.needs, given, depth)
                values = (" Each part has a value, since ", *signs, ".") if signs else ()
                return *self.sums.identity(argument), *values
            case Impossible():
                absurd = self.words(argument.absurd, given, depth)
                return "That case cannot arise, as 0 would be positive in it. ", *absurd
            case FromBothSides():
                return (
                    "It follows from ",
                    *_listed([self._support(x, given, depth) for x in argument.sides]),
                    ".",
                )
            case ByCases():
                return self._by_cases(list(self._cases(argument)), given, depth)
            case ByNumbers():
                return self._numbers(argument, given, depth)
        return ("That is assumed.",)

    def _cited(self, needs: Sequence[Argument], given: Hypotheses, depth: int) -> Words:
        """Each claim, with the step that shows it unless it is assumed or is the sign of an information."""
        phrases: list[Words] = []
        for need in {need.fact.term: need for need in needs}.values():
            term, signs = need.fact.term, need.fact.signs
            if signs == REAL or not atoms(term):
                continue
            relation = self.sums.relation(term, signs)
            is_plain = type(need) is Argument or (signs == GE and _is_plain_sum(term))
            phrases.append(
                (relation,) if is_plain else (relation, " (", self._support(need, given, depth), ")")
            )
        return joined(phrases)

    def _by_cases(self, cases: list[tuple[Hypotheses, Argument]], given: Hypotheses, depth: int) -> Words:
        if len(cases) == 1:
            ((more, case),) = cases
            rest = () if type(case) is Argument else (" ", *self.words(case, _refined(given, more), depth))
            return "An information that is not 0 is positive, so ", all_of(list(more)), ".", *rest
        cited = [self._support(case, _refined(given, more), depth) for more, case in cases]
        return "The cases that can arise are in ", *_listed(cited), "."

    def _cases(self, argument: Argument) -> Iterator[tuple[Hypotheses, Argument]]:
        """Those within others too, but for any in which an information would be negative."""
        if not isinstance(argument, ByCases):
            yield (), argument
            return
        for hypothesis, case in argument.cases:
            if not (hypothesis.signs == LT and as_information(hypothesis.difference)):
                stated = (
                    hypothesis if argument.part else self.sums.relation(hypothesis.left, hypothesis.signs)
                )
                yield from (((stated, *more), end) for more, end in self._cases(case))

    def _numbers(self, argument: ByNumbers, given: Hypotheses, depth: int) -> Words:
        """The scalar proof is told in its own variables."""
        lemma = argument.fact.lemma
        assert lemma
        values = dict(zip(map(variable, argument.fact.variables), argument.fact.terms, strict=True))
        says: Words = ()
        if values:
            says += ("Put ", *joined([(Let(name, value),) for name, value in values.items()]), ". ")
        if known := self._cited(argument.needs, given, depth):
            says += ("Then ", *known, ". ")
        goal = self.sums.relation(lemma.proof.claim.term, lemma.proof.claim.signs)
        conditions = tuple(claim.relation for claim in lemma.assumptions)
        told = narration.steps(Statement("", lemma.kinds, goal, conditions), [lemma])
        for step in told:
            stated = under(given, with_sides(step.statement, lambda side: substitute(side, values)))
            self.steps.append(replace(step, statement=stated, depth=depth + 1 + step.depth))
        return *says, "For any such numbers, the claim is ", told[0].label, "."


def _is_plain_sum(term: Term) -> bool:
    """Whether it is written as a sum of informations."""
    return bool(as_information(term)) or (term.op == "add" and all(map(_is_plain_sum, term.args)))


def _refined(given: Hypotheses, more: Hypotheses) -> Hypotheses:
    """A new hypothesis takes the place of a weaker one on the same two sides."""
    compared = [hypothesis.difference for hypothesis in more]
    return *(x for x in given if x.op != "!=" or x.difference not in compared), *more


def _is_conjunction(proposition: Proposition) -> bool:
    if isinstance(proposition, Relation):
        return True
    return proposition.op == "and" and all(map(_is_conjunction, proposition.parts))


def _listed(labels: Sequence[Label]) -> Words:
    return joined([(label,) for label in dict.fromkeys(labels)])
