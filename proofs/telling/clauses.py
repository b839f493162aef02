"""The clauses within a sentence: that a term has a sign, and why. Each reason is given once in a step."""

from collections.abc import Iterable
from itertools import dropwhile

from featproof.proofs.tactics.forms import Factor, Form
from featproof.proofs.tactics.goals import put
from featproof.proofs.tactics.trees import EQ, GE, GT, LE, LT, REAL, Claim, flipped
from featproof.proofs.telling import ideas
from featproof.proofs.telling.domains import Domain
from featproof.proofs.telling.formulas import Formulas, opposite, relation
from featproof.proofs.telling.outline import Outline
from featproof.proofs.telling.places import Node, Place
from featproof.proofs.telling.reducing import Reduction, reduced
from featproof.proofs.telling.step import Label, Step, Words, all_of, joined, since
from featproof.symbolic.counts import NAMES
from featproof.symbolic.language.statements import Logic, Proposition, Relation, with_sides
from featproof.symbolic.language.terms import ONE, ZERO, Term, mul, substitute
from featproof.symbolic.language.tidying import balanced, tidy

INCREASING = {"log": "the logarithm", "exp": "the exponential", "probit": "the probit"}
_BY_MACHINE = {
    "boxes": (ideas.BOXES, "by interval arithmetic, which is in the certificate"),
    "z3": (ideas.SOLVER, "by the solver z3, whose question is in the certificate"),
}


def clause(outline: Outline, node: Node, subject: Term | None = None) -> Words:
    """X = Y ≥ 0, and why. `subject` is the way to write X, if the sentence has one."""
    formulas, op = outline.formulas, node.claim.relation.op
    outline.draft.mentioned.add(node.claim)
    if subject is None and (node.shows_its_sign or (node.adds_up and not node.is_plain)):
        stated = formulas.arranged(node.place.space, node.claim.term)
        return (relation(stated, node.claim), *_added_up(outline, node))
    way = reduced(node)
    value, source, reasons = _value_and_reasons(outline, way)
    if subject is None:
        stated = formulas.neat(node.place.space, node.claim.term)
        subject = stated if stated in formulas.authors or way.weight.variables else value
        if node.claim.signs in (LE, LT):
            subject, value, op = opposite(subject), opposite(value), ">" if op == "<" else ">="
    claim: Proposition = _chained(subject, value, op)
    if formulas.look_alike(subject, value):
        claim = balanced(Relation(value, op))
    reasons = [reason for reason in reasons if reason[0] != claim]
    return (claim, *source, *since(reasons, ", and since " if source else ", since "))


def _chained(subject: Term, value: Term, op: str) -> Proposition:
    equation = Relation(subject, "==", value)
    return equation if value is ZERO else Logic("and", (equation, Relation(value, op)))


def _value_and_reasons(outline: Outline, way: Reduction) -> tuple[Term, Words, list[Words]]:
    """The term that shows the sign, the source of its main factor's, and why the others have theirs."""
    formulas, end = outline.formulas, way.end
    if end.is_plain or end.proof.rule == "evident":
        place = end.place if end.is_plain else end.after
        form = place.space.form(end.claim.term)
        value = weighted(formulas, way, formulas.factored(place.space, form), form)
        reasons = asides(outline, () if end.is_plain else end.premises) + on_the_way(outline, way)
        return value, (), reasons + signs_of_factors(outline, place, form)
    value = weighted(formulas, way, formulas.neat(end.place.space, end.claim.term))
    return value, _source(outline, end), on_the_way(outline, way)


def weighted(formulas: Formulas, way: Reduction, value: Term, form: Form | None = None) -> Term:
    """The term that a reduction began with, from that of its end. Given its `form`, it is one product."""
    if way.weight is ONE:
        return value
    space = way.space
    weight = space.form(way.weight)
    kept = [formulas.factored(place.space, factors) for place, factors in way.kept]
    if form is not None and space is way.end.place.space:
        return mul([*kept, formulas.factored(space, weight * form)])
    return mul([*kept, formulas.factored(space, weight), value])


def _source(outline: Outline, node: Node) -> Words:
    if node.shows_its_sign or node.adds_up:
        return _added_up(outline, node)
    if words := by_machine(outline, node):
        return (f", {words}",)
    if node.proof.rule == "increasing" and (function := INCREASING.get(node.proof.terms[0].op)):
        x, y = (image.args[0] for image in node.proof.terms)
        inner, space = node.after.support(x - y), node.place.space
        if inner.is_plain and space.form(node.claim.term) != space.form(x - y):
            outline.note(ideas.increasing(function))
            return (f", as {function} is increasing and ", *clause(outline, inner))
    return (" by ", *outline.cite(node))


def by_machine(outline: Outline, node: Node) -> str | None:
    """The words for a node that only a computer can confirm."""
    if node.proof.rule not in _BY_MACHINE:
        return None
    move, words = _BY_MACHINE[node.proof.rule]
    outline.leave_to_certificate(move)
    return words


def _added_up(outline: Outline, node: Node) -> Words:
    conditions = [outline.formulas.hypothesis(node.place.domain, x) for x in node.adds_up or ()]
    return (", as ", all_of([*conditions])) if conditions else ()


def on_the_way(outline: Outline, way: Reduction) -> list[Words]:
    """The premises that a reduction passed, and the signs of the factors that it cleared."""
    reasons = asides(outline, way.aside)
    for place, form in (*way.kept, *way.cleared):
        reasons += signs_of_factors(outline, place, form)
    return reasons


def asides(outline: Outline, premises: Iterable[Node]) -> list[Words]:
    """The strongest first. Bookkeeping that needs no step of its own is left to the line on realness."""
    reasons: list[Words] = []
    for node in sorted((x for x in premises if not x.is_plain), key=lambda x: len(x.claim.signs)):
        before = set(outline.draft.mentioned)
        found = _side_claim(outline, node)
        cites_a_step = any(isinstance(part, Label) for words in found for part in words)
        if node.proof.routine and not cites_a_step and not outline.draft.beyond_paper:
            outline.draft.mentioned = before
        else:
            reasons += found
    return reasons


def _side_claim(outline: Outline, node: Node) -> list[Words]:
    """The claim if the author would know it, and otherwise only what it comes to."""
    if node.claim in outline.draft.mentioned or node.claim.signs == REAL or node.shows_its_sign:
        return []
    outline.draft.mentioned.add(node.claim)
    if node.claim.term in outline.formulas.authors or node.adds_up:
        return _unless_cited(outline, clause(outline, node))
    way = reduced(node)
    end = way.end
    if end.is_plain:
        return on_the_way(outline, way) + signs_of_factors(
            outline, end.place, end.place.space.form(end.claim.term)
        )
    if end.proof.rule == "evident":
        return on_the_way(outline, way) + asides(outline, end.premises)
    return _unless_cited(outline, clause(outline, end)) + on_the_way(outline, way)


def _unless_cited(outline: Outline, words: Words) -> list[Words]:
    """x ≥ 0 and x ≠ 0 may both come from one step."""
    citation = tuple(dropwhile(lambda part: not isinstance(part, Label), words))
    if citation and citation in outline.draft.cited:
        return []
    outline.draft.cited.add(citation)
    return [words]


def signs_of_factors(outline: Outline, place: Place, *forms: Form) -> list[Words]:
    """Why the factors have their signs, where that matters and is not seen at once."""
    reasons: list[Words] = []
    for factor, k in (entry for form in forms for entry in form.powers.items()):
        signs = place.space.factor_signs(factor)
        is_a_square_anyway = k % 2 == 0 and signs > EQ
        if signs == REAL or is_a_square_anyway:
            continue
        if place.shows_sign_of(factor):
            reasons += _sign_of_a_name(outline, place, factor)
        else:
            reasons += _known_of(outline, place, factor)
    return reasons


def _known_of(outline: Outline, place: Place, factor: Factor) -> list[Words]:
    """The hypotheses and premises that speak of the factor, or else of the roots and logarithms in it."""
    space = place.space

    def speaks_of(claim: Claim, factors: set[Factor]) -> bool:
        return bool(space.form(claim.term).powers.keys() & factors)

    wanted = {factor}
    if not any(speaks_of(x, wanted) for x in (*place.domain.conditions, *(x.claim for x in place.facts))):
        inside = (form for atom in factor.all_atoms for form in (space.ring.form_of(atom), atom.argument))
        wanted = {x for form in inside for x in form.powers if not place.shows_sign_of(x)}
    assumed = [
        x for x in place.domain.conditions if speaks_of(x, wanted) and x not in outline.draft.mentioned
    ]
    reasons = [by_hypothesis(outline, place, claim) for claim in assumed]
    for fact in place.facts:
        reasons += _side_claim(outline, fact) if speaks_of(fact.claim, wanted) else []
    return reasons


def by_hypothesis(outline: Outline, place: Place, claim: Claim) -> Words:
    """With its factors, if it has several."""
    formulas, bare = outline.formulas, place.domain.bare
    outline.draft.mentioned.add(claim)
    source: Words = (" by ", *outline.established.get(claim, ("hypothesis",)))
    if is_worth_factoring(outline, place, claim):
        factored = formulas.factored(bare, bare.form(claim.term))
        return (_chained(claim.term, factored, claim.relation.op), *source)
    return (formulas.hypothesis(place.domain, claim), *source)


def is_worth_factoring(outline: Outline, place: Place, claim: Claim) -> bool:
    """Whether a hypothesis is printed as its author wrote it, which hides that it has several factors."""
    return claim.term in outline.formulas.authors and len(place.domain.bare.form(claim.term).powers) > 1


def _sign_of_a_name(outline: Outline, place: Place, factor: Factor) -> list[Words]:
    """The author's name hides the sum that shows the sign, so that is a step of its own."""
    quantities = outline.formulas.quantities
    found = quantities.names(place.space).get(factor)
    if found is None or found.name in outline.draft.mentioned:
        return []
    outline.draft.mentioned.add(found.name)
    name = quantities.generic(place.domain.bare, found.name)
    if name not in outline.ranges_of_names:
        outline.ranges_of_names[name] = _range_of(outline, place.domain, name)
    label, shown = outline.ranges_of_names[name]
    return [(with_sides(shown, lambda side: found.name if side is name else side), " by ", label)]


def _range_of(outline: Outline, domain: Domain, name: Term) -> tuple[Label, Proposition]:
    """A step that sets the quantity against 0 and 1, and what it shows. Generic arguments are shares."""
    formulas, shares = outline.formulas, [x.value for x in name.args if x.op == "variable"]
    wider = Domain((*domain.kinds, *((x, "share") for x in shares)), domain.bare.assumptions)
    meaning = formulas.words.scope.written_out(name, "")
    links: list[Proposition] = []
    equations: list[Words] = []
    for smaller, larger in ((ZERO, name), (name, ONE)):
        gap = tidy(larger - smaller)
        form = wider.bare.form(
            formulas.quantities.in_coordinates(wider.bare, substitute(gap, {name: meaning}))
        )
        if (signs := wider.bare.form_signs(form)) in (GE, GT, LE, LT):
            links.append(Relation(smaller, Claim(gap, flipped(signs)).relation.op, larger))
            value = formulas.factored(wider.bare, form, with_names=False)
            equations.append((_chained(gap, value, Claim(gap, signs).relation.op),))
    shown = all_of(links)
    limits = [limit for share in shares for limit in wider.ranges[share].stated(share)]
    standing = {x: one for x, one in outline.standing.ranges.items() if x in meaning.variables}
    at_a_half = put(meaning, dict.fromkeys(shares, ONE / 2))
    step = Step(
        "",
        with_sides(shown, lambda side: at_a_half if side is name else side),
        Logic("implies", (all_of(limits), shown)) if limits else shown,
        ranges=tuple(limit for x, one in standing.items() for limit in one.stated(x)),
    )

    def write() -> Words:
        outline.draft.moves.append(ideas.FACTORS)
        used = formulas.quantities.in_coordinates(wider.bare, meaning).variables
        rates = [x for x in sorted(used) if x not in outline.standing.ranges and x not in shares]
        ranges = [limit for x in rates if x in NAMES for limit in wider.ranges[x].stated(x)]
        because: Words = (", since ", all_of(ranges)) if ranges else ()
        return ("We have ", *joined(equations), *because, ".")

    return outline.add(step, write), shown
