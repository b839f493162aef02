"""The steps for each kind of node in a certificate's tree."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from featproof.proofs.checker import calculus
from featproof.proofs.checker.facts import Sign, Whole, instance_of
from featproof.proofs.checker.printing import SIGNS
from featproof.proofs.checker.rejection import Rejected, require
from featproof.proofs.checker.signs import ANY, NON_NEGATIVE, NON_ZERO, POSITIVE, ZERO, Signs, of_sum
from featproof.proofs.checker.statements import WHOLE_KINDS, bounds
from featproof.proofs.checker.terms import Term, add, entry, minus, mul, substitute, variable
from featproof.proofs.elaboration import solving
from featproof.proofs.elaboration.derivations import (
    Derived,
    both,
    built_from,
    by_shape,
    carried,
    from_contradiction,
    identity,
    real_from,
)
from featproof.proofs.elaboration.domain import Domain
from featproof.proofs.elaboration.trees import SPLITS, Lemma, Node


@dataclass
class Proved:
    """The lemmas so far, each with its derivation, and the claim of every node so far."""

    lemmas: list[tuple[Lemma, Derived]] = field(default_factory=list)
    nodes: list[Derived] = field(default_factory=list)


@dataclass(frozen=True)
class Place:
    """A node, on a domain that already knows its premises."""

    node: Node
    domain: Domain
    premises: Sequence[Derived]
    proved: Proved

    def signs(self, term: Term, enough: Signs = frozenset()) -> Derived:
        """From the premises that are equal to the term, or else from what is evident."""
        found = self.domain.by_equals(self.domain.known(term), self.premises, enough)
        if found.signs <= enough or (found.signs != ANY and not enough):
            return found
        return both(found, self.domain.evident(term, enough))

    def shown(self, claim: Sign) -> Derived:
        found = self.signs(claim.term, claim.signs)
        if not found.signs <= claim.signs:  # where assumptions conflict, its form may leave it no sign
            found = both(found, self.domain.evident(claim.term))
        if not found.signs <= claim.signs:
            raise Rejected(f"a node by the rule {self.node.rule!r} does not show that {claim}")
        return found

    def restated(self, known: Derived, term: Term) -> Derived:
        """The same signs for a term with the same normal form."""
        domain = self.domain.copy()
        domain.learn(real_from(known.term, [known]))
        equation = domain.forms.equation(domain.real(term), known)
        if equation is None:
            raise Rejected(f"a node by the rule {self.node.rule!r} concludes something else than it claims")
        return carried(known, term, equation)


def prove_lemma(lemma: Lemma, proof: Node, proved: Proved) -> Derived:
    require(proof.claim == lemma.claim, "a proof is of another claim than the one that is needed")
    domain = Domain(lemma.kinds)
    for assumption in lemma.assumptions:
        domain.assume(assumption)
    return _prove(proof, domain, proved)


def _prove(node: Node, domain: Domain, proved: Proved) -> Derived:
    require(node.rule in RULES, "it uses an unknown rule")
    premises = []
    if node.premises:
        # Knowing more can hide this: |u| + v is evidently positive, and no longer once it is −u + v.
        with suppress(Rejected):
            domain.real(node.claim.term)
    if node.premises and node.rule != "cases":
        domain = domain.copy()
        for premise in node.premises:
            premises.append(_prove(premise, domain, proved))
            domain.learn(premises[-1])
    found = RULES[node.rule](Place(node, domain, premises, proved))
    if not found.signs <= node.claim.signs:
        shows = SIGNS[found.signs]
        raise Rejected(
            f"a node by the rule {node.rule!r} claims {node.claim}, but only shows that it {shows}"
        )
    proved.nodes.append(found if found.claim == node.claim else Derived("replace", node.claim, [found]))
    return proved.nodes[-1]


def evident(place: Place) -> Derived:
    """The term cancels to 0, or each of its factors has a known sign or coefficients of one sign."""
    return place.domain.evident(place.node.claim.term, place.node.claim.signs)


def rewrite(place: Place) -> Derived:
    """The term is the sum of the witnesses, whose signs are evident."""
    domain, claim = place.domain, place.node.claim
    parts = [domain.signs(term) for term in place.node.terms]
    if not of_sum(part.signs for part in parts) <= claim.signs:
        parts = [domain.evident(term) for term in place.node.terms]
    if not of_sum(part.signs for part in parts) <= claim.signs:  # a witness may equal a known term
        parts = [domain.by_equals(part, list(domain.facts.values()), claim.signs) for part in parts]
    total = by_shape(real_from(add(*place.node.terms), parts), parts)
    equation = domain.forms.equation(domain.real(claim.term), total)
    if equation is None:
        raise Rejected("a term is not the sum given for it")
    return carried(total, claim.term, equation)


def absurd(place: Place) -> Derived:
    """The witness can have no sign, so the domain has no point."""
    (term,) = place.node.terms
    return from_contradiction(place.domain.contradiction(term), place.node.claim)


def cases(place: Place) -> Derived:
    """One premise for each case of the witness's sign. The number is the place of the cases in SPLITS."""
    node = place.node
    (term,) = node.terms
    split, possible = SPLITS[node.number], place.domain.signs(term)
    require(len(node.premises) == len(split), "a case is missing")
    proofs: dict[int, Derived] = {}
    for signs, premise in zip(split, node.premises, strict=True):
        if (signs & possible.signs) - proofs.keys():
            narrower = place.domain.copy()
            narrower.assume(Sign(term, signs))
            proofs = dict.fromkeys(signs, _prove(premise, narrower, place.proved)) | proofs
    return Derived("cases", node.claim, [possible, *(proofs[sign] for sign in sorted(possible.signs))])


def replace(place: Place) -> Derived:
    """The variable equals the witness. With one put for the other, the claim is the last premise."""
    node, domain = place.node, place.domain
    x, (value,) = variable(node.variable), node.terms
    zero = place.shown(Sign(minus(x, value), ZERO))
    equation = identity(domain.real(x), domain.real(value), [zero])
    last = place.premises[-1]
    known = carried(last, substitute(last.term, {node.variable: value}), equation)
    claimed = place.restated(known, substitute(node.claim.term, {node.variable: value}))
    return carried(claimed, node.claim.term, equation)


def instance(place: Place) -> Derived:
    """A proved lemma, with the witnesses for its variables. They must lie in its domain."""
    node = place.node
    lemma, general = entry(place.proved.lemmas, node.lemma)
    values = dict(zip(lemma.kinds, node.terms, strict=True))
    met = [place.domain.real(value) for value in node.terms]
    needed = [bound for name, kind in lemma.kinds.items() for bound in bounds(variable(name), kind)]
    for claim in (*needed, *lemma.assumptions):
        met.append(place.shown(Sign(substitute(claim.term, values), claim.signs)))
    whole = [values[name] for name, kind in lemma.kinds.items() if kind in WHOLE_KINDS]
    are_whole = all(x.op == "variable" and place.domain.kinds[x.value] in WHOLE_KINDS for x in whole)
    require(are_whole, "a lemma about whole numbers is used for others")
    met += [Derived("assume", Whole(value)) for value in whole]
    concluded = instance_of(general.claim, values)
    found = Derived("instance", concluded, [general, *met], node.terms, list(values))
    return place.restated(found, node.claim.term)


def increasing(place: Place) -> Derived:
    """The witnesses are f(x) and f(y). The sign of f(x) − f(y) gives that of x − y, or the reverse."""
    node, domain = place.node, place.domain
    first, second = node.terms
    premises = [domain.real(first), domain.real(second)]
    if first.op == second.op == "power":
        premises += [place.shown(Sign(image.args[0], NON_NEGATIVE)) for image in node.terms]
        premises.append(domain.signs(first.args[1]))
    inner, outer = minus(first.args[0], second.args[0]), minus(first, second)
    is_inner = domain.forms.equation(domain.real(node.claim.term), domain.real(inner))
    term, other = (inner, outer) if is_inner else (outer, inner)
    known = place.signs(other, node.claim.signs)
    found = Derived("increasing", Sign(term, known.signs), [*premises, known], node.terms)
    return place.restated(found, node.claim.term)


def taylor(place: Place) -> Derived:
    """Taylor's formula along the variable, from the witness. The number is the order of the remainder."""
    node = place.node
    (end,) = node.terms
    require(node.number <= calculus.MAX_ORDER, f"the order of an expansion is at most {calculus.MAX_ORDER}")
    slopes = calculus.derivatives(node.claim.term, node.variable, node.number)
    step = place.signs(minus(variable(node.variable), end))
    parts = []
    for k, term in enumerate(calculus.taylor_terms(slopes, node.variable, end)):
        slope = place.signs(term.args[0])
        part = built_from(term, [slope, step])
        if k % 2 == 1 and part.signs >= NON_ZERO:
            # The slope may change its sign just where the step does.
            product = place.signs(mul(slope.term, step.term))
            regrouped = built_from(mul(product.term, *[step.term] * (k - 1)), [product, step])
            part = both(part, carried(regrouped, term, identity(part, regrouped)))
        parts.append(part)
    return _along_a_segment(place, slopes, parts, [])


def chord(place: Place) -> Derived:
    """The values at the two witnesses, and the second derivative between them."""
    node = place.node
    (low, high), x = node.terms, variable(node.variable)
    gaps = [place.signs(minus(x, low)), place.signs(minus(high, x))]
    require(all(gap.signs <= NON_NEGATIVE for gap in gaps), "a point may lie outside the chord")
    length = built_from(add(gaps[0].term, gaps[1].term), gaps)
    if length.signs <= POSITIVE:
        real = place.domain.real(minus(high, low))
        length = carried(length, real.term, identity(real, length))
    else:
        length = place.shown(Sign(minus(high, low), POSITIVE))
    slopes = calculus.derivatives(node.claim.term, node.variable, 2)
    terms = calculus.chord_terms(slopes, node.variable, low, high)
    parts = [built_from(term, [*gaps, place.signs(term.args[-1])]) for term in terms]
    return _along_a_segment(place, slopes, parts, [*gaps, length])


def _along_a_segment(place: Place, slopes: list[Term], parts: list[Derived], more: list[Derived]) -> Derived:
    """The step for `taylor` or `chord`, with what the assumptions come to at each end."""
    node = place.node
    premises = [*parts, *more, *map(place.domain.real, slopes)]
    for end in node.terms:
        for assumption in place.domain.assumptions:
            if node.variable in assumption.term.variables:
                at_end = substitute(assumption.term, {node.variable: end})
                premises.append(place.shown(Sign(at_end, assumption.signs | ZERO)))
    claim = Sign(node.claim.term, of_sum(part.signs for part in parts))
    return Derived(node.rule, claim, premises, node.terms, [node.variable], node.number)


def boxes(place: Place) -> Derived:
    """The witnesses are the least and greatest value of each variable, in alphabetical order."""
    node, names = place.node, sorted(place.node.claim.term.variables)
    require(len(node.terms) == 2 * len(names), "a box has the wrong number of ends")
    premises = [place.domain.real(node.claim.term)]
    for name, low, high in zip(names, node.terms[::2], node.terms[1::2], strict=True):
        for gap in (minus(variable(name), low), minus(high, variable(name))):
            premises.append(place.shown(Sign(gap, NON_NEGATIVE)))
    premises += [one for one in place.domain.assumptions if one.term.variables <= set(names)]
    return Derived("boxes", node.claim, premises, node.terms, names, node.number)


def z3(place: Place) -> Derived:
    """z3 finds no point that breaks the claim. Counts are whole if the number is 1, and real otherwise."""
    node, domain = place.node, place.domain
    whole = [
        variable(name) for name, kind in domain.kinds.items() if kind in WHOLE_KINDS and node.number == 1
    ]
    return solving.by_solver(domain, node.claim, [*domain.assumptions, *place.premises], whole)


RULES: dict[str, Callable[[Place], Derived]] = {
    rule.__name__: rule
    for rule in (evident, rewrite, absurd, cases, replace, instance, increasing, taylor, chord, boxes, z3)
}
