"""A proof about sums, as a textbook prints it: an inequality between single terms, and then their sum."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from featproof.proofs.tactics.facts import atoms
from featproof.proofs.tactics.sums.context import Context
from featproof.proofs.tactics.sums.products import multiplied_out, written
from featproof.proofs.tactics.sums.stories import Kind, Story
from featproof.proofs.tactics.trees import EQ, GE, GT, LE, LT, NE, REAL, Claim, Stuck
from featproof.proofs.telling import narration
from featproof.proofs.telling.step import Label, NewLine, Step, Supposing, Words, all_of, joined, since
from featproof.proofs.telling.sum_names import SumNames
from featproof.symbolic.language import statements
from featproof.symbolic.language.binders import quantified
from featproof.symbolic.language.printing import signed
from featproof.symbolic.language.statements import (
    Logic,
    Proposition,
    Relation,
    Statement,
    relations,
    with_sides,
)
from featproof.symbolic.language.terms import Term, add
from featproof.symbolic.language.tidying import tidy

_FEW_WORDS = {
    Kind.PLAIN: "",
    Kind.GIVEN: " by hypothesis",
    Kind.VANISHING_TERM: " (no such term is negative, and their sum is 0)",
    Kind.OTHER_TERMS: " by the signs of the other terms",
    Kind.EXTREME: " by the definition of the extreme",
}
_IDEAS = {
    Kind.SUM: "Add up an inequality between single terms",
    Kind.SUM_OF_OTHERS: "Set one term apart, and add up an inequality between the others",
    Kind.ATTAINED: "Look at the index where an extreme is attained",
    Kind.EACH_INDEX: "Show it at each index",
    Kind.WITNESS: "Look at the index where the inequality has the most room",
}
_SIGNS = {GT: "positive", GE: "not negative", LT: "negative", LE: "not positive", NE: "not 0", REAL: "real"}
_ANY: statements.Kind = "real"
_REARRANGED = "Take constant factors out of the sums, and exchange sums where they are nested"


@dataclass(frozen=True)
class Part:
    """One claim that the statement comes to, with all that is assumed for it."""

    known: Context
    story: Story


def steps(statement: Statement, counted: Proposition, parts: Sequence[Part], given: int) -> tuple[Step, ...]:
    """The first is the statement itself. The first `given` hypotheses of each part are its conditions.

    `counted` is its goal with a count of indices for each `all` and `any`.
    """
    needed = [part for part in parts if part.story.claim.signs != REAL] or parts[:1]
    told = [story for part in needed for story in _all_of(part.story)]
    teller = _Teller(
        needed[0].known,
        SumNames(needed[0].known.indices, _terms_in(told)),
        dict(_quantifiers(statement.goal, counted)),
    )
    if len(needed) == 1 and isinstance(statement.goal, Relation):
        says = teller.of_the_statement(statement.goal, needed[0].story)
    else:
        labels = (teller.step_for(part.story, _supposed(part.known, given), 1) for part in needed)
        cited: list[Words] = [(label,) for label in dict.fromkeys(labels)]
        says = ("In these terms, it comes to ", *joined(cited), ".")
    idea = next((_IDEAS[story.kind] for story in told if story.kind in _IDEAS), _REARRANGED)
    first = Step(idea, statement.goal, statement.goal, says=(*teller.names.definitions(), NewLine(), *says))
    return (first, *teller.steps)


def _quantifiers(goal: Proposition, counted: Proposition) -> Iterator[tuple[Claim, Proposition]]:
    """What each claim about a count of indices says."""
    if isinstance(goal, Logic) and isinstance(counted, Relation):
        yield Claim(counted.left, counted.signs), goal
        yield Claim(counted.left, REAL - counted.signs), Logic("not", (goal,))
    elif isinstance(goal, Logic) and isinstance(counted, Logic):
        for part, its_count in zip(goal.parts, counted.parts, strict=True):
            yield from _quantifiers(part, its_count)


def _supposed(known: Context, given: int) -> tuple[Claim, ...]:
    return tuple(Claim(fact.term, fact.signs) for fact in known.hypotheses[given:])


def _all_of(story: Story) -> Iterator[Story]:
    yield story
    for support in story.supports:
        yield from _all_of(support)


def _terms_in(stories: Sequence[Story]) -> list[Term]:
    """A claim that is only rescaled is not printed. One that the scalar tactics prove is, often."""
    times = {Kind.RESCALED: 0, Kind.SCALARS: 2}
    return [story.claim.term for story in stories for _ in range(times.get(story.kind, 1))]


def _is_plain(story: Story) -> bool:
    """Whether a few words explain it, or its factors show its sign once such claims are known."""
    if story.lemma is None or story.domain is None:
        return story.kind in _FEW_WORDS
    if not all(map(_is_plain, story.supports)):
        return False
    is_of_parameters = all(atom.op == "variable" for atom in atoms(story.claim.term))
    is_direct = story.lemma.proof.rule in ("evident", "rewrite")
    return (is_of_parameters and is_direct) or story.domain.space().holds(story.lemma.proof.claim)


def _sides_apart(relation: Relation) -> Relation:
    """Of a relation with 0 on its right."""
    parts = [signed(part) for part in (relation.left.args if relation.left.op == "add" else [relation.left])]
    left, right = ([part for minus, part in parts if minus == side] for side in (False, True))
    return Relation(add(left), relation.op, add(right))


class _Teller:
    """`supposed` is what a step assumes beyond the statement's conditions."""

    def __init__(self, known: Context, names: SumNames, quantifiers: dict[Claim, Proposition]) -> None:
        self.known, self.names, self.quantifiers = known, names, quantifiers
        self.steps: list[Step] = []
        self._told: dict[Proposition, Label] = {}

    def of_the_statement(self, goal: Relation, story: Story) -> Words:
        if story.kind is Kind.SCALARS and story.claim.signs == EQ and not story.supports:
            with suppress(Stuck):
                value = self.names.shown(self.known.gathered(self.known.normal(goal.left)))
                return ("Written out, each side comes to ", tidy(value), ".", *self._real(story, (), 0))
        return self._argument(story, (), 0, "the claim")

    def step_for(self, story: Story, supposed: tuple[Claim, ...], depth: int) -> Label:
        story = story.supports[0] if story.kind is Kind.RESCALED and depth > 1 else story
        place, step = len(self.steps), self._stated(story.claim, supposed, depth)
        if step.shown not in self._told:
            self._told[step.shown] = step.label
            self.steps.append(step)
            says = self._argument(story, supposed, depth, "this")
            self.steps[place] = replace(step, reason=_IDEAS.get(story.kind, "By algebra"), says=says)
        return self._told[step.shown]

    def _stated(self, claim: Claim, supposed: tuple[Claim, ...], depth: int) -> Step:
        shown: Proposition = self._shown(claim)
        if cases := [self._shown(case) for case in supposed]:
            shown = Logic("implies", (all_of([*cases]), shown))
        return Step("", self._closed(claim.relation, supposed), shown, depth=depth)

    def _closed(self, claim: Proposition, supposed: tuple[Claim, ...]) -> Proposition:
        """As it stands: under what is supposed, and for all values of its indices."""
        indices = self.known.indices
        for index in indices.free(*(relation.difference for relation in relations(claim))):
            claim = quantified("all", index, indices.size_of[index], claim)
        return Logic("implies", (all_of([x.relation for x in supposed]), claim)) if supposed else claim

    def _relation(self, claim: Claim) -> Proposition:
        """Multiplied out, with each term on the side where it is positive."""
        term = claim.term
        with suppress(Stuck):
            domain = self.known.domain(term)
            space = domain.space()
            expanded = multiplied_out(domain, space, space.form(domain.scalar(term)))
            term = (
                min(expanded, term, key=lambda one: tidy(domain.scalar(one)).size)
                if claim.signs != EQ
                else term
            )
        return _sides_apart(Claim(term, claim.signs).relation)

    def _shown(self, claim: Claim) -> Proposition:
        if claim in self.quantifiers:
            return self.quantifiers[claim]
        return with_sides(self._relation(claim), lambda side: tidy(self.names.shown(side)))

    def _cited(self, story: Story, supposed: tuple[Claim, ...], depth: int) -> Words:
        """The claim, and why it holds."""
        if not _is_plain(story):
            return (self._shown(story.claim), " by ", self.step_for(story, supposed, depth + 1))
        if story.kind in _FEW_WORDS:
            return (self._shown(story.claim), _FEW_WORDS[story.kind])
        if len(story.supports) == 1 and set(atoms(story.claim.term)) == set(
            atoms(story.supports[0].claim.term)
        ):
            return (self._shown(story.claim), *self._cited(story.supports[0], supposed, depth)[1:])
        reasons = [self._cited(support, supposed, depth) for support in story.supports]
        return (self._shown(story.claim), *since(reasons))

    def _is_new(self, story: Story) -> bool:
        return not _is_plain(story) and self._shown(story.claim) not in self._told

    def _real(self, story: Story, supposed: tuple[Claim, ...], depth: int) -> Words:
        cited = [self._cited(one, supposed, depth) for one in story.conditions if self._is_new(one)]
        return (*since(cited, " Each part has a value, since "), ".") if cited else ()

    def _argument(self, story: Story, supposed: tuple[Claim, ...], depth: int, subject: str) -> Words:
        first = story.supports[0] if story.supports else story
        match story.kind:
            case Kind.RESCALED:
                return (*self._rescaled(story, supposed, depth, subject), *self._real(story, supposed, depth))
            case Kind.SUM | Kind.SUM_OF_OTHERS:
                return self._added_up(story, supposed, depth, subject)
            case Kind.ATTAINED:
                places = [(self.names.shown(Term("best", (extreme,))),) for extreme in story.terms]
                opening = ("With the term at ", *joined([*places]), f" for the extreme, {subject} says that ")
                return (
                    *opening,
                    self._shown(first.claim),
                    ". ",
                    *self._argument(first, supposed, depth, "that"),
                )
            case Kind.EACH_INDEX:
                cited = [self._cited(support, supposed, depth) for support in story.supports]
                return (*since(cited, "At each index, "), ".") if cited else ("It holds at once.",)
            case Kind.CONTRAPOSED:
                other_way = self.step_for(first, (*supposed[:-1], Claim(story.claim.term, EQ)), depth + 1)
                return ("This is the contrapositive of ", other_way, ".")
            case Kind.WITNESS:
                place = self.names.shown(Term("best", story.terms))
                return ("The index ", place, " meets it, since ", *self._cited(first, supposed, depth), ".")
            case Kind.EITHER_WAY | Kind.VANISHING_OR_NOT:
                return self._in_cases(story, supposed, depth)
        return self._by_scalars(story, supposed, depth)

    def _rescaled(self, story: Story, supposed: tuple[Claim, ...], depth: int, subject: str) -> Words:
        main = story
        while main.kind is Kind.RESCALED:
            (main,) = main.supports
        domain = self.known.domain(main.claim.term - story.claim.term)
        space = domain.space()
        ours, theirs = (space.form(domain.scalar(one.claim.term)) for one in (main, story))
        if not (ratio := ours / theirs).powers:
            return self._argument(main, supposed, depth, subject)
        factor = tidy(self.names.shown(written(domain, space, space.positive(ratio) or ratio)))
        opening = ("Multiplied by ", factor, f", {subject} says that ", self._shown(main.claim), ". ")
        return (*opening, *self._argument(main, supposed, depth, "that"))

    def _added_up(self, story: Story, supposed: tuple[Claim, ...], depth: int, subject: str) -> Words:
        general, *leftover = story.supports
        if story.kind is Kind.SUM:
            indices = joined([(index,) for index in story.terms])
            over = ("Sum over ", *indices)
        else:
            indices = (story.terms[0],)
            over = ("Sum over ", *indices, " other than ", self.names.shown(story.terms[1]))
        words = ("For each ", *indices, ", ", *self._cited(general, supposed, depth), ". ", *over)
        if not leftover:
            has_equations = any(fact.signs == EQ for fact in self.known.hypotheses)
            return (*words, " and use the conditions" * has_equations, f", and {subject} follows.")
        return (*words, ". What is left to show is ", *self._cited(leftover[0], supposed, depth), ".")

    def _in_cases(self, story: Story, supposed: tuple[Claim, ...], depth: int) -> Words:
        signs = (GE, LE) if story.kind is Kind.EITHER_WAY else (EQ, GT)
        words: Words = ()
        for case, support in zip((Claim(story.terms[0], x) for x in signs), story.supports, strict=True):
            vanishing = ", so that each of its terms is 0" if case.signs == EQ else ""
            inner = self._argument(support, (*supposed, case), depth, "the claim")
            words += (NewLine(), "Suppose that ", Supposing(self._shown(case), (f"{vanishing}. ", *inner)))
        return words

    def _by_scalars(self, story: Story, supposed: tuple[Claim, ...], depth: int) -> Words:
        """What it rests on, and then the scalar proof, for which those are the hypotheses."""
        lemma, domain = story.lemma, story.domain
        if not (lemma and domain):
            return ("It holds", _FEW_WORDS[story.kind] or " at once", ".")
        used = [*story.supports, *(one for one in story.conditions if not _is_plain(one))]
        cited = {one.claim: self._cited(one, supposed, depth) for one in used if one.kind is not Kind.GIVEN}
        if story.claim.signs != EQ and domain.space().holds(lemma.proof.claim):
            factored = tidy(self.names.shown(self.known.gathered(story.claim.term)))
            sign = f", which is {_SIGNS[story.claim.signs]}"
            return ("The left side less the right is ", factored, sign, *since(list(cited.values())), ".")
        above = {Claim(domain.scalar(claim.term), claim.signs): ("the above",) for claim in cited}
        goal = with_sides(self._relation(story.claim), domain.scalar)
        conditions = tuple(claim.relation for claim in lemma.assumptions)
        kinds = (
            *lemma.kinds,
            *dict.fromkeys(sorted(self.names.reserved - dict(lemma.kinds).keys()), _ANY).items(),
        )
        first, *others = narration.steps(Statement("", kinds, goal, conditions), [lemma], above)

        def shown(term: Term) -> Term:
            return self.names.shown(domain.restored(term))

        for step in others:
            statement = self._closed(with_sides(step.statement, domain.restored), supposed)
            self.steps.append(replace(step.with_terms(shown), statement=statement, depth=depth + step.depth))
        taken = (*since(list(cited.values()), "We know that "), ". ") if cited else ()
        return (*taken, *first.with_terms(shown).says)
