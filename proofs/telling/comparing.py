"""The sentences of a step that applies an increasing function to both sides, or takes one away."""

from featproof.proofs.tactics.trees import LE, LT
from featproof.proofs.telling import ideas
from featproof.proofs.telling.clauses import INCREASING, clause, signs_of_factors
from featproof.proofs.telling.formulas import opposite
from featproof.proofs.telling.opening import Opening
from featproof.proofs.telling.outline import Outline
from featproof.proofs.telling.places import Place
from featproof.proofs.telling.step import Let, Words, since
from featproof.symbolic.language.terms import Term, add, named, substitute

LONGEST_UNNAMED = 14  # parts of a side, which is mentioned three times


def by_increasing(opening: Opening) -> Words:
    outline, end = opening.outline, opening.end
    place, images = end.after, end.proof.terms
    x, y = (image.args[0] for image in images)
    is_applied = place.space.form(end.claim.term) == place.space.form(x - y)
    short, lets = _shortly(outline, place, x, y)
    first, second = (substitute(image, short) for image in images)
    inner, outer = add([short[x], -short[y]]), add([first, -second])
    claimed, compared = (inner, outer) if is_applied else (outer, inner)
    value = opening.weighted(-opposite(claimed) if end.claim.signs in (LE, LT) else claimed)
    words = opening.changes(value, x, y)
    if lets or not (opening.is_direct and is_applied):
        words += opening.sentence(value, lets)
    if images[0].op == "power":
        powers = "squares" if images[0].args[1].value == 2 else "powers"
        outline.note(ideas.comparing(powers))
        words += ("Neither ", short[x], " nor ", short[y], " is negative", *_why(outline, place, short), ". ")
        words += (f"So it is enough to compare their {powers}: " if is_applied else "So it is enough that ",)
    else:
        function = INCREASING[images[0].op]
        outline.note(ideas.increasing(function))
        words += (f"As {function} is increasing, it is enough that ",)
    support = place.support(add([images[0], -images[1]] if is_applied else [x, -y]))
    return (*words, *clause(outline, support, compared), ".")


def _shortly(outline: Outline, place: Place, x: Term, y: Term) -> tuple[dict[Term, Term], list[Words]]:
    """The way to write each side, and the definitions of those that are given a letter."""
    short: dict[Term, Term] = {}
    lets: list[Words] = []
    for side, letter in ((x, "A"), (y, "B")):
        short[side] = written = outline.formulas.neat(place.space, side)
        if outline.formulas.length(written) > LONGEST_UNNAMED:
            short[side] = named(outline.symbol(letter))
            lets.append((Let(short[side], written),))
    return short, lets


def _why(outline: Outline, place: Place, sides: dict[Term, Term]) -> Words:
    """Why neither side is negative."""
    reasons: list[Words] = []
    for side, written in sides.items():
        support = place.support(side)
        if support.is_plain:
            reasons += signs_of_factors(outline, place, place.space.form(side))
        elif not support.shows_its_sign:
            reasons.append(clause(outline, support, written))
    return since(reasons)
