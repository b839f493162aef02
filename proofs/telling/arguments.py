"""The sentences of one step: how its claim is restated, and then the move that settles it."""

from featproof.proofs.tactics.forms import Form
from featproof.proofs.tactics.goals import put
from featproof.proofs.tactics.trees import EQ, GE, GT, LE, LT, NE
from featproof.proofs.telling import ideas
from featproof.proofs.telling.calculus import by_calculus
from featproof.proofs.telling.cases import by_cases, contradiction
from featproof.proofs.telling.clauses import asides, by_machine, clause, on_the_way, signs_of_factors
from featproof.proofs.telling.comparing import by_increasing
from featproof.proofs.telling.ideas import Move
from featproof.proofs.telling.opening import Opening
from featproof.proofs.telling.outline import Outline
from featproof.proofs.telling.places import Node, Place
from featproof.proofs.telling.step import Value, Words, since
from featproof.proofs.telling.summands import by_terms
from featproof.symbolic.language.terms import ZERO

#: In parts, for a side of an identity that is worked out on paper: before, and after.
LONGEST_SIDE, LONGEST_VALUE = 1200, 250

_SIGN_WORDS = {GT: "positive", GE: "not negative", LT: "negative", LE: "not positive", NE: "not 0", EQ: "0"}


def argue(outline: Outline, node: Node) -> Words:
    opening = Opening(outline, node)
    end = opening.end
    if end.is_absurd:
        words = (*opening.changes(), "This cannot arise: ", *contradiction(outline, end), ".")
    elif opening.is_identity:
        words = _as_identity(opening)
    elif end.is_plain:
        words = _by_factors(opening, end.place)
    elif opening.is_direct and end.adds_up is not None:
        outline.note(ideas.ADDING)
        words = ("Add up the hypotheses.",)
    elif end.proof.summary:
        words = _by_its_reason(opening)
    elif end.proof.rule in ("taylor", "chord"):
        words = by_calculus(opening)
    elif opening.free or end.proof.rule in ("instance", "boxes", "z3"):
        words = _by_another_step(opening)
    elif end.proof.rule == "cases":
        words = by_cases(opening)
    elif end.proof.rule == "increasing":
        words = by_increasing(opening)
    elif len(end.proof.terms) > 1:
        words = by_terms(opening)
    else:
        words = _by_factors(opening, end.after)
    return (*words, *opening.what_else_is_used())


def _by_factors(opening: Opening, place: Place) -> Words:
    outline, end, formulas = opening.outline, opening.end, opening.formulas
    space = place.space
    form = space.form(end.claim.term)
    if end.is_plain or not end.proof.terms:
        value, factors = opening.weighted(formulas.factored(space, form), form), []
    else:
        (product,) = end.proof.terms
        value = opening.weighted(formulas.arranged(space, product))
        factors = [x for x in end.premises if x.claim.term in product.args and not x.shows_its_sign]
    words = opening.changes(value)
    outline.note(_kind_of_product(opening, place, form))
    reasons = [clause(outline, x, formulas.arranged(space, x.claim.term)) for x in factors]
    reasons += asides(outline, () if end.is_plain else end.premises)
    reasons += on_the_way(outline, opening.way) + signs_of_factors(outline, place, form)
    if not formulas.look_alike(value, opening.subject):
        words += opening.equation(value)
        words += () if value is ZERO else (f", which is {_SIGN_WORDS[opening.signs]}",)
    elif reasons:
        words += ("This holds",)
    else:
        words += ("Each factor has a known sign" if form.variables else "Evaluate it",)
    return (*words, *since(reasons), ".")


def _kind_of_product(opening: Opening, place: Place, form: Form) -> Move:
    if not form.variables:
        return ideas.NUMBERS if form else ideas.IDENTITY
    if opening.signs not in (GE, GT) or not opening.end.is_plain:
        return ideas.FACTORS
    if not (unknown := place.space.open_factors(form)):
        return ideas.POSITIVE_FACTORS
    return ideas.SQUARE if all(form.powers[factor] % 2 == 0 for factor in unknown) else ideas.FACTORS


def _as_identity(opening: Opening) -> Words:
    outline, space, sides = opening.outline, opening.end.place.space, opening.sides
    assert sides
    shorter = min(sides, key=lambda side: side.size)
    for change in opening.way.changes:
        shorter = put(shorter, change.old)
    fits = shorter.size <= LONGEST_SIDE and shorter.variables <= space.kind.keys()
    value = outline.formulas.factored(space, space.form(shorter)) if fits else None
    if value is None or outline.formulas.length(value) > LONGEST_VALUE:
        outline.leave_to_certificate(ideas.IDENTITY)
        return (
            *opening.changes(),
            "Multiplied out, the two sides are the same: that is beyond paper, and is in the certificate.",
        )
    outline.note(ideas.IDENTITY)
    return (*opening.changes(value), "Both sides are equal to ", Value(value, sides), ".")


def _by_its_reason(opening: Opening) -> Words:
    """A tactic's own summary of many small steps, or its word that the claim was proved before."""
    proof, outline = opening.end.proof, opening.outline
    restated, sentence = opening.restated(), proof.idea or proof.reason
    if proof.rule == "instance":
        outline.note(ideas.in_a_tactics_words(sentence, "an earlier claim"))
        return (*restated, f"{proof.reason}.")
    outline.leave_to_certificate(ideas.in_a_tactics_words(sentence, "a long list of cases"))
    return (*restated, f"{proof.reason}. That is beyond paper: the cases are in the certificate.")


def _by_another_step(opening: Opening) -> Words:
    outline, end = opening.outline, opening.end
    if opening.is_direct and end.proof.rule == "instance":
        return ("This is ", *outline.cite_lemma(end), ".")
    if opening.is_direct and (source := by_machine(outline, end)):
        return (f"This holds {source}.",)
    words, function = opening.as_function(opening.free)
    return (*words, "Now ", *opening.for_all(opening.free, clause(outline, end, function)), ".")
