"""The sentences of a step that writes its claim as a sum of terms of one sign."""

from functools import partial

from featproof.proofs.tactics.goals import put
from featproof.proofs.tactics.trees import GE, NE, REAL, Claim
from featproof.proofs.telling import ideas
from featproof.proofs.telling.clauses import asides, on_the_way, signs_of_factors
from featproof.proofs.telling.domains import by_shape
from featproof.proofs.telling.formulas import opposite
from featproof.proofs.telling.opening import Opening
from featproof.proofs.telling.outline import Outline
from featproof.proofs.telling.places import Place
from featproof.proofs.telling.step import Let, Words, all_of, since
from featproof.symbolic.language.statements import Relation, with_sides
from featproof.symbolic.language.terms import Term, add, named, substitute, variable
from featproof.symbolic.language.tidying import is_polynomial


def by_terms(opening: Opening) -> Words:
    outline, end = opening.outline, opening.end
    proof, place = end.proof, end.after
    sentence = proof.idea or proof.reason or "Each term of a sum has the right sign"
    outline.note(ideas.in_a_tactics_words(sentence, "an estimate term by term"))
    calls, lets, reasons = _applications(opening)
    terms = [term for term in proof.terms if place.space.form(term)]
    written = [_summand(outline, place, term, calls) for term in terms]
    is_positive = all(place.support(term).claim.signs <= GE for term in terms)
    if end.claim.signs <= GE or (end.claim.signs == NE and is_positive):
        value = opening.weighted(add(_kept_together(outline, term) for term in written))
    else:
        value = opening.weighted(-add(_kept_together(outline, opposite(term)) for term in written))
    words = opening.changes(value)
    if proof.reason and len(terms) > 1:
        words += (f"{proof.reason}. ",)
    words += opening.sentence(value, lets)
    unseen = [term for term in terms if by_shape(place.domain.bare, term) >= NE]
    reasons += asides(outline, end.premises) + on_the_way(outline, opening.way)
    reasons += signs_of_factors(outline, place, *map(place.space.form, unseen))
    strictly = "" if 0 in end.claim.signs else ", and not all are 0"
    verdict = f"No term of the sum is negative{strictly}"
    if len(terms) == 1:
        verdict = "That is positive" if strictly else "That is not negative"
    return (*words, verdict, *since(reasons), ".")


def _kept_together(outline: Outline, term: Term) -> Term:
    """In brackets, if it is itself a sum."""
    return named("", term) if term.op == "add" and term not in outline.formulas.authors else term


def _summand(outline: Outline, place: Place, term: Term, calls: dict[Term, Term]) -> Term:
    """Factored, unless its sign comes from the way that it is written."""
    formulas, space = outline.formulas, place.space
    called = substitute(term, calls)
    shows_its_sign = by_shape(place.domain.bare, term) != REAL and not is_polynomial(term)
    if called is not term or term in formulas.authors or shows_its_sign or not place.support(term).is_plain:
        return formulas.arranged(space, called)
    return formulas.factored(space, space.form(term))


def _applications(opening: Opening) -> tuple[dict[Term, Term], list[Words], list[Words]]:
    """Each instance of a lemma as a function's value, the definitions of the functions, and their signs."""
    outline, formulas, space = opening.outline, opening.formulas, opening.end.after.space
    calls: dict[Term, Term] = {}
    functions: dict[Term, Let] = {}
    signs: dict[Claim, Words] = {}
    for premise in (x for x in opening.end.premises if x.is_application):
        lemma, general = premise.lemma, premise.lemma.claim
        if general.term not in functions:
            head = named(outline.symbol("g", "psi"), *map(variable, premise.values))
            functions[general.term] = Let(head, formulas.arranged(lemma.place.space, general.term))
        head = functions[general.term].name
        calls[premise.claim.term] = named(
            head.value, *(formulas.neat(space, x) for x in premise.values.values())
        )
        outline.draft.mentioned.add(premise.claim)
        if conditions := formulas.conditions(lemma.place.domain):
            met = [with_sides(x, partial(put, values=premise.values)) for x in conditions]
            holds = (Relation(calls[premise.claim.term], general.relation.op), " by ", *outline.cite(lemma))
            signs[premise.claim] = (*holds, ", as ", all_of(met), *since(asides(outline, premise.premises)))
        elif general not in signs:
            holds = (Relation(head, general.relation.op), " by ", *outline.cite(lemma))
            signs[general] = opening.for_all(list(premise.values), holds, lemma.place)
    return calls, [(let,) for let in functions.values()], list(signs.values())
