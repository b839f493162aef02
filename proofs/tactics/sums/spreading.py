"""Writing a claim as the sum of one term for each index, and proving that term's sign.

The claim's term is a sum of pieces. A piece P is spread over the indices by any sum S = Σ f(i): as P·f(i)/S.
That may be a sum that P holds, or a weight such as an array's total or the size. Which mixture of these
makes each term positive is found by trying, or by a linear program. The tangent that proves Gibbs's or
Jensen's inequality is one such mixture.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations_with_replacement, islice
from itertools import product as choices

from featproof.proofs.tactics import clock
from featproof.proofs.tactics.facts import Fact, atoms, combination, minus
from featproof.proofs.tactics.forms import Form
from featproof.proofs.tactics.sums import hints, normal_forms, rules, weighing
from featproof.proofs.tactics.sums.context import NESTED, PLAINLY, Context
from featproof.proofs.tactics.sums.indices import is_plain_sum
from featproof.proofs.tactics.sums.products import factors, inside_functions, monomials, product, written
from featproof.proofs.tactics.sums.sampling import Points
from featproof.proofs.tactics.sums.signs import evident_signs
from featproof.proofs.tactics.sums.stories import Kind, Shown, Story
from featproof.proofs.tactics.trees import EQ, GE, GT, Claim, Signs, Stuck
from featproof.symbolic.language.binders import over
from featproof.symbolic.language.terms import ONE, Term, add, mul, subterms

MAX_PIECES, MAX_COLUMNS, MAX_CHOICES, MAX_LEMMAS = 40, 900, 48, 3
#: How many indices a general term may have.
MAX_FREE = 3
LEMMA_SECONDS = 5


def term_by_term(known: Context, claim: Claim, effort: int) -> Shown:
    """Each piece is spread in one way, or left over. The term may hold sums, and gets this effort."""
    pieces, free = _pieces(known, claim.term), len(known.indices.free(claim.term))
    for size in _sizes(known, claim.term) if free < MAX_FREE else ():
        i = known.index(size, claim.term)
        weights = _weights(known, claim.term, [])
        options = [_plain_spreads(known, piece, i, weights) for piece in pieces]
        terms = [add(filter(None, chosen)) for chosen in islice(choices(*options), MAX_CHOICES)]
        for term in sorted(terms, key=_involved_sums):
            if i.value in term.variables and _opens_a_sum(known, claim.term, term, size, weights):
                with suppress(Stuck):
                    return _from_its_terms(known, claim, term, i, effort)
    raise Stuck


def _involved_sums(term: Term) -> int:
    return sum(atom.op == "sum" and not is_plain_sum(atom) for atom in atoms(term))


def _opens_a_sum(known: Context, whole: Term, term: Term, size: Term, weights: Sequence[Term]) -> bool:
    """Whether the general term is rid of each sum of this size that is no weight, or else of some weight."""
    sums = {atom for atom in atoms(whole) if atom.op == "sum"}
    involved = {total for total in sums if total not in weights and total.args[0] is size}
    left = {atom for atom in atoms(term) if atom.op == "sum"}
    if involved:
        return involved.isdisjoint(left)
    return not sums <= left or len(known.indices.free(whole)) == 0


def _plain_spreads(known: Context, piece: Term, i: Term, weights: Sequence[Term]) -> list[Term | None]:
    """By a sum that it holds, if it holds one that is no weight."""
    own = _sums_of(piece)
    involved = [
        total for total in own if total not in weights and normal_forms.general_terms(known, total, i)
    ]
    found: list[Term | None] = list(_spreads(known, piece, i, involved or own))
    return (
        found
        if involved
        else [*found, None, *_spreads(known, piece, i, [x for x in weights if x not in own])]
    )


def _from_its_terms(known: Context, claim: Claim, term: Term, i: Term, effort: int) -> Shown:
    """The sum of the terms, or of all but one, has the sign, and so has what it leaves of the claim."""
    if not known.allows(Claim(term, GE)):
        raise Stuck
    size = known.indices.size_of[i]
    pairs = [(ONE, over("sum", i, size, term))]
    for apart in (None, *known.indices.in_play(size, claim.term)):
        part = combination(pairs) if apart is None else rules.rest_of(pairs, apart)
        rest = minus(claim.term, part)
        if not known.allows(Claim(rest, GE)) or not _is_simpler(known, rest, claim.term, size):
            continue
        for own, left in _shares_of(claim.signs):
            with suppress(Stuck):
                leftover = known.prove(Claim(rest, left), PLAINLY)
                general = known.prove(Claim(rules.general_term(pairs, i), own), effort)
                if apart is None:
                    total = rules.over_all(known, pairs, i, general.fact)
                else:
                    total = rules.over_the_others(known, pairs, i, apart, general.fact)
                return _concluded(known, claim, total, leftover, general.story, (i,), apart)
    raise Stuck


def _shares_of(signs: Signs) -> list[tuple[Signs, Signs]]:
    """The signs of the terms and of the rest. One of the two must be strict for a strict claim."""
    return [(GT, GE), (GE, GT)] if signs == GT else [(GE, GE)]


def _is_simpler(known: Context, rest: Term, term: Term, size: Term) -> bool:
    def sums(whole: Term) -> set[Term]:
        return {atom for atom in atoms(known.gathered(whole)) if atom.op == "sum" or atom is size}

    return sums(known.normal(rest)) < sums(term)


def _concluded(
    known: Context,
    claim: Claim,
    total: Fact,
    leftover: Shown,
    general: Story,
    indices: tuple[Term, ...],
    apart: Term | None = None,
) -> Shown:
    fact = rules.added(known, leftover.fact, total, claim.signs)
    is_exact = evident_signs(known, leftover.fact.term) == EQ
    supports = (general,) if is_exact else (general, leftover.story)
    if apart is None:
        return Shown(fact, Story(Kind.SUM, claim, supports, indices))
    return Shown(fact, Story(Kind.SUM_OF_OTHERS, claim, supports, (*indices, apart)))


def by_weights(known: Context, claim: Claim, depth: int, effort: int) -> Shown:
    """Over this many indices at once, so that the term is a matter for the scalar tactics."""
    pieces = _pieces(known, claim.term)
    groups = [(piece, 1) for piece in pieces] + [(piece, 0) for piece in _slopes(known, claim.term, pieces)]
    for sizes in combinations_with_replacement(_sizes(known, claim.term), depth):
        indices: list[Term] = []
        for size in sizes:
            indices.append(known.index(size, claim.term, *indices))
        for term in islice(_weighed_terms(known, claim.term, groups, indices, effort == NESTED), MAX_LEMMAS):
            with suppress(Stuck):
                return _from_one_term(known, claim, term, indices)
    raise Stuck


def _weighed_terms(
    known: Context, term: Term, groups: Sequence[tuple[Term, int]], indices: Sequence[Term], patient: bool
) -> Iterator[Term]:
    columns = [list(dict.fromkeys(_all_spreads(known, term, piece, indices, []))) for piece, _ in groups]
    everything = [column for group in columns for column in group]
    if not all(columns) or len(everything) > MAX_COLUMNS:
        return
    given = hints.stated(known, *everything)
    ties = hints.structural(
        known, *(atom for atom in atoms(*everything) if atom.op != "sum" or is_plain_sum(atom))
    )
    for chosen in [given + ties] if patient or not ties else [given, given + ties]:
        claims = [hint.claim for hint in chosen]
        domain = known.scalars.abstract([*everything, *(x.term for x in claims)], known.real(term))
        conditions = [*domain.assumptions, *(Claim(domain.scalar(x.term), x.signs) for x in claims)]
        scalar = [
            weighing.Group(list(map(domain.scalar, group)), total)
            for group, (_, total) in zip(columns, groups, strict=True)
        ]
        for found in weighing.weights(scalar, Points(domain.kinds, conditions), patient):
            yield domain.restored(add(column * weight for column, weight in found.items()))


def _from_one_term(known: Context, claim: Claim, term: Term, indices: Sequence[Term]) -> Shown:
    totals = [term]
    for index in reversed(indices):
        totals.append(over("sum", index, known.indices.size_of[index], totals[-1]))
    with clock.at_most(LEMMA_SECONDS):
        general = hints.by_hints(known, Claim(known.gathered(term), claim.signs), fuel=2)
    fact = known.scalars.prove(Claim(mul([ONE, term]), claim.signs), [*known.real(term), general.fact])
    for index, total in zip(reversed(indices), totals[1:], strict=True):
        fact = rules.over_all(known, [(ONE, total)], index, fact)
    leftover = known.prove(Claim(minus(claim.term, fact.term), EQ), PLAINLY)
    return _concluded(known, claim, fact, leftover, general.story, tuple(indices))


def _all_spreads(
    known: Context, term: Term, piece: Term, indices: Sequence[Term], done: Sequence[Term]
) -> Iterator[Term]:
    """Over each of the indices, in any order. Of the sums that depend on them, only weights may be left."""
    if not indices:
        moving = (total for total in _sums_of(piece) if total.variables & {i.value for i in done})
        if all(map(is_plain_sum, moving)):
            yield piece
        return
    totals = [*_sums_of(piece), *_weights(known, term, done)]
    if not done:
        others = atoms(term) if len(indices) == 1 else inside_functions(term)
        totals += [x for x in others if x.op == "sum" and known.about(x).signs == GT]
    for i in indices:
        for spread in _spreads(known, piece, i, list(dict.fromkeys(totals))):
            yield from _all_spreads(known, term, spread, [j for j in indices if j is not i], [*done, i])


def _spreads(known: Context, piece: Term, i: Term, totals: Sequence[Term]) -> Iterator[Term]:
    for total in totals:
        for general in normal_forms.general_terms(known, total, i):
            yield product(factors(mul([piece, general, known.normal(total) ** -1])))


def _sums_of(piece: Term) -> list[Term]:
    return [part for part, k in factors(piece).items() if part.op == "sum" and k > 0]


def _weights(known: Context, term: Term, also: Sequence[Term]) -> list[Term]:
    """The sizes; and if they are positive, the totals of the term's arrays and of their rows and columns."""
    found = _sizes(known, term)
    for array in (array for array in known.statement.arrays if array.name in _arrays(term)):
        fixed = [[None, *known.indices.in_play(size, term, *also)] for size in array.sizes]
        for places in choices(*fixed):
            indices: list[Term] = []
            for place, size in zip(places, array.sizes, strict=True):
                indices.append(place or known.index(size, term, *also, *indices))
            total = array.at(*indices)
            for place, index, size in reversed(list(zip(places, indices, array.sizes, strict=True))):
                total = total if place else over("sum", index, size, total)
            if total.op == "sum" and evident_signs(known, total) == GT:
                normal = known.normal(total)
                is_still_its_own = normal.op == "sum" and array.name in _arrays(normal)
                found.append(normal if is_still_its_own else total)
    return list(dict.fromkeys(found))


def _arrays(term: Term) -> set[str]:
    return {part.value[0] for part in subterms(term) if part.op == "entry"}


def _sizes(known: Context, term: Term) -> list[Term]:
    """Those that its sums run over, outermost first."""
    return list(dict.fromkeys(part.args[0] for part in reversed(list(subterms(term))) if part.op == "sum"))


def _pieces(known: Context, term: Term) -> list[Term]:
    domain = known.domain(term)
    space = domain.space()
    found = monomials(space, space.form(domain.scalar(term)))
    if len(found) > MAX_PIECES:
        raise Stuck
    return [written(domain, space, piece) for piece in found]


def _slopes(known: Context, term: Term, pieces: Sequence[Term]) -> list[Term]:
    """More pieces, which come in only as terms that add up to 0: those of a tangent.

    For a sum S they are the parts of S times the slope by S. A sum with a logarithm in it is also replaced
    by each weight, as the slope of that logarithm would have it.
    """
    domain = known.domain(term)
    space = domain.space()
    forms = [space.form(domain.scalar(piece)) for piece in pieces]
    seen = {Form(Fraction(1), form.powers) for form in forms}
    found = []
    for form in forms:
        for atom, name in domain.variables.items():
            with suppress(Stuck):
                moves = atom.op == "sum" or atom in _sizes(known, term)
                for part in (
                    monomials(space, space.derivative(form, name.value) * space.form(name)) if moves else ()
                ):
                    if (key := Form(Fraction(1), part.powers)) not in seen:
                        seen.add(key)
                        found.append(written(domain, space, part))
    if not found:
        for piece in pieces:
            for total in _sums_of(piece):
                if any(part.op == "log" for part in subterms(total)):
                    found += [
                        product(factors(piece * known.normal(weight) / total))
                        for weight in _weights(known, term, [])
                    ]
    return list(dict.fromkeys(found))
