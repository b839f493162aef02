"""The premises of a question for z3: the facts as polynomials, and what is known of the atoms in them."""

from collections.abc import Iterator, Sequence

from featproof.proofs.checker import balls
from featproof.proofs.checker.facts import Sign, Whole
from featproof.proofs.checker.signs import ANY, NON_NEGATIVE
from featproof.proofs.checker.terms import Term, minus, number
from featproof.proofs.elaboration.derivations import (
    QUICK_BITS,
    Derived,
    assumed,
    by_digits,
    by_shape,
    carried,
    identity,
    in_order,
    narrowed,
    real_from,
)
from featproof.proofs.elaboration.domain import Domain
from featproof.proofs.elaboration.forms import Forms
from featproof.proofs.elaboration.polynomials import Generator


def by_solver(domain: Domain, claim: Sign, facts: Sequence[Derived], whole: Sequence[Term]) -> Derived:
    """Suppose the claim broken, and have z3 find the contradiction."""
    forms, real = domain.forms, domain.real(claim.term)
    broken = assumed(claim.term, ANY - claim.signs)
    # Forms are kept for later nodes, so none may come to rest on the supposition.
    forms.of(real)
    constraints = [one for fact in (*facts, broken) for one in _as_polynomials(forms, fact)]
    generators: dict[Term, Generator] = {}
    waiting = [side for fact in (*facts, broken) for side in forms.of(fact).ratio]
    while waiting:
        for generator in forms.ring.generators_in(waiting.pop()):
            if generator.term not in generators:
                generators[generator.term] = generator
                waiting.append(generator.power)
    premises = [Derived("assume", Whole(x)) for x in whole]
    premises += [one for generator in generators.values() for one in _about_atom(forms, generator)]
    refuted = Derived("z3", claim, [*premises, *constraints])
    holds = assumed(claim.term, claim.signs)
    return Derived(
        "cases", claim, [real, *(holds if sign in claim.signs else refuted for sign in sorted(ANY))]
    )


def _as_polynomials(forms: Forms, fact: Derived) -> Iterator[Derived]:
    """The fact as a claim on its numerator if the denominator has one sign, and else on its ratio."""
    form = forms.of(fact)
    ratio = forms.ratios.signs(form.ratio)
    written = carried(fact, ratio.term, identity(fact, ratio, form.using))
    below = forms.known.of(form.ratio.below)
    if form.ratio.below == 1:
        yield written
    elif len(below.signs) == 1:
        yield narrowed(
            forms.known.real(form.ratio.above), written, lambda case: by_shape(ratio, [case, below])
        )
    else:
        yield from (below, written)


def _about_atom(forms: Forms, generator: Generator) -> Iterator[Derived]:
    """A root is tied to its power, and any other constant is held between two fractions."""
    atom = forms.known.atoms[generator.term]
    if generator.order:
        yield from (by_shape(atom.real), *in_order(atom.relations))
    elif generator.term.variables:
        yield by_shape(atom.real)
    else:
        with balls.precision(128):
            ball = balls.enclose(generator.term, {})
            ends = [number(end.fmpq()) for end in (ball.lower(), ball.upper())] if ball.is_finite() else []
        for low, high in zip([*ends[:1], generator.term], [generator.term, *ends[1:]], strict=True):
            gap = by_digits(real_from(minus(high, low), [atom.real]), *QUICK_BITS)
            if gap.signs <= NON_NEGATIVE:
                yield gap
