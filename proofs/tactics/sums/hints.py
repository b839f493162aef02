"""True claims that tie a term's atoms to each other: a term is below its sum, and below its maximum."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from featproof.proofs.tactics.facts import Fact, atoms, combination, minus
from featproof.proofs.tactics.ranges import bounds
from featproof.proofs.tactics.reductions import written_summands
from featproof.proofs.tactics.sums import hypotheses, normal_forms, rules
from featproof.proofs.tactics.sums.context import PLAINLY, Context, Hint
from featproof.proofs.tactics.sums.indices import is_plain_sum
from featproof.proofs.tactics.sums.sampling import Points
from featproof.proofs.tactics.sums.signs import evident_signs
from featproof.proofs.tactics.sums.stories import Kind, Shown, told_as
from featproof.proofs.tactics.trees import EQ, GE, GT, NE, Claim, Stuck
from featproof.symbolic.language.binders import opened, over
from featproof.symbolic.language.terms import ONE, Term, subterms


def stated(known: Context, *terms: Term) -> list[Hint]:
    """What the statement and the hypotheses say of these normal terms' atoms."""
    own = atoms(*terms)
    facts = known.scalars.limits(*terms)
    for index in (atom for atom in own if atom in known.indices.size_of):
        facts += rules.in_range(known, index, known.indices.size_of[index])[1:]
    facts += [hypotheses.at_most_one(known, atom) for atom in own if atom.op == "holds"]
    found = [_known(fact, Kind.PLAIN) for fact in facts]
    for index in (part for part in subterms(*terms) if part.op == "best" and part.args[0].args[1] is not ONE):
        weight, _ = opened(index.args[0], index)
        if not set(own).isdisjoint(atoms(weight)):
            found.append(_known(rules.attained(known, index.args[0], Claim(weight, NE)), Kind.PLAIN))
    for consequence in hypotheses.consequences(known, *terms):
        fact = consequence.fact
        with suppress(Stuck):  # its normal form may be what these terms are needed for
            claim = Claim(known.normal(fact.term), fact.signs)
            if not set(own).isdisjoint(atoms(claim.term)) and not _is_evident(known, claim):
                found.append(Hint(claim, partial(_normalised, known, fact, consequence.kind)))
    return found


def _is_evident(known: Context, claim: Claim) -> bool:
    domain = known.scalars.abstract([claim.term])
    space, term = domain.space(), domain.scalar(claim.term)
    return not next(space.unreal(term), None) and space.holds(Claim(term, claim.signs))


def structural(known: Context, *terms: Term) -> list[Hint]:
    own = atoms(*terms)
    found: list[Hint] = []
    for atom in own:
        if atom.op in ("greatest", "least"):
            found += _below_an_extreme(known, atom, terms)
        elif atom.op == "sum":
            found += _below_a_sum(known, atom, own)
    return list({hint.claim: hint for hint in found}.values())


def at_least_one(known: Context, *terms: Term) -> list[Hint]:
    """Entries that are counts."""
    counts = (atom for atom in atoms(*terms) if atom.op == "entry" and atom.value[1] == "count")
    return [
        _known(Fact("entry", bounds(x, "count")[1], known.about(x).premises, (x,)), Kind.PLAIN)
        for x in counts
    ]


def _known(fact: Fact, kind: Kind) -> Hint:
    return Hint(Claim(fact.term, fact.signs), partial(told_as, kind, fact))


def _normalised(known: Context, fact: Fact, kind: Kind) -> Shown:
    return told_as(kind, known.normalised(fact))


def _below_an_extreme(known: Context, extreme: Term, terms: Sequence[Term]) -> Iterator[Hint]:
    size = extreme.args[0]
    i = known.index(size, extreme)
    pairs = [(ONE, over("sum", i, size, rules.gap_to(extreme, i)))]

    def added_up() -> Shown:
        general = rules.bounded(known, extreme, i)
        each = known.scalars.prove(Claim(rules.general_term(pairs, i), GE), [general])
        return _normalised(known, rules.over_all(known, pairs, i, each), Kind.EXTREME)

    if extreme.args[1] is ONE and len(terms) == 1 and all(x.op != "sum" for x in atoms(*terms)):
        yield Hint(Claim(known.normal(combination(pairs)), GE), added_up)
    for index in known.indices.in_play(size, *terms):
        with suppress(Stuck):
            fact = rules.bounded(known, extreme, index)
            yield Hint(Claim(known.normal(fact.term), GE), partial(_normalised, known, fact, Kind.EXTREME))


def _below_a_sum(known: Context, total: Term, own: Sequence[Term]) -> Iterator[Hint]:
    """The other terms add up to something positive. So do a table's cells outside one row and one column."""
    if known.about(total).signs not in (GT, GE):
        return
    for whole in (total, *(swapped for _, swapped, _, _ in normal_forms.other_orders(known, total))):
        size = whole.args[0]
        for index in known.indices.in_play(size, *own):
            term = known.normal(rules.term_of(whole, index))
            if is_plain_sum(total) or set(atoms(term)) <= set(own):
                yield from _the_others(known, whole, index, own)
            if whole is total and is_plain_sum(total) and term.op == "sum":
                for column in known.indices.in_play(term.args[0], *own):
                    i = known.index(size, total, index, column)
                    row = rules.term_of(total, i)
                    outside = over("sum", i, size, minus(row, rules.term_of(row, column)))
                    if set(atoms(known.normal(rules.rest_of([(ONE, outside)], index)))) <= set(own):
                        yield from _the_others(known, outside, index, own, known.about(total).signs)


def _the_others(
    known: Context, total: Term, index: Term, own: Sequence[Term], signs: frozenset[int] | None = None
) -> Iterator[Hint]:
    pairs, i = [(ONE, total)], known.index(total.args[0], total, index)
    each = rules.general_term(pairs, i)
    signs = signs or evident_signs(known, each)
    rest = known.normal(rules.rest_of(pairs, index))

    def derive() -> Shown:
        general = known.prove(Claim(each, signs), PLAINLY).fact
        return _normalised(known, rules.over_the_others(known, pairs, i, index, general), Kind.OTHER_TERMS)

    if signs in (GT, GE):
        yield Hint(Claim(rest, signs), derive)


def needed(known: Context, claim: Claim, hints: Sequence[Hint]) -> list[Hint] | None:
    """Few of the hints under which samples find a normal inequality true, or None if all are not enough."""
    conditions = known.real(claim.term)
    domain = known.scalars.abstract([claim.term, *(hint.claim.term for hint in hints)], conditions)
    parts = written_summands(domain.scalar(claim.term))
    sides = [side for side in (1, -1) if -side not in claim.signs]

    def suffice(chosen: Sequence[Hint]) -> bool:
        given = [Claim(domain.scalar(hint.claim.term), hint.claim.signs) for hint in chosen]
        points = Points(domain.kinds, [*domain.assumptions, *given])
        return not any(len(points.failures([part * side for part in parts])) for side in sides)

    if suffice([]):
        return []
    if not hints or not suffice(hints):
        return None
    kept = list(hints)
    for hint in sorted(hints, key=lambda hint: len(atoms(hint.claim.term)))[::-1]:
        fewer = [other for other in kept if other is not hint]
        if fewer and suffice(fewer):
            kept = fewer
    return kept


def by_hints(known: Context, claim: Claim, fuel: int) -> Shown:
    """A normal claim from the scalar tactics alone, with the hints that it seems to need."""
    given = stated(known, claim.term)
    equations = [hint for hint in given if hint.claim.signs == EQ]
    if equations or claim.signs in (EQ, NE):
        at_an_index = [hint for hint in given if known.indices.free(hint.claim.term)]
        for chosen in [at_an_index, given] if 0 < len(at_an_index) < len(given) else [given]:
            with suppress(Stuck):
                return known.by_scalars(claim, [hint.derive() for hint in chosen], fuel)
    if claim.signs in (EQ, NE):
        raise Stuck
    ties = structural(known, claim.term, *(hint.claim.term for hint in given))
    fewest = needed(known, claim, [*given, *ties, *at_least_one(known, claim.term)])
    if fewest is None:
        raise Stuck
    return known.by_scalars(claim, [hint.derive() for hint in fewest], fuel)
