"""The logic around sums: contraposition, and `all` and `any`, which say whether a count of indices is 0."""

from collections.abc import Iterator
from contextlib import suppress

from featproof.proofs.tactics.facts import Fact, assumed, atoms, by_cases, minus
from featproof.proofs.tactics.sums import rules
from featproof.proofs.tactics.sums.context import Context, replaced
from featproof.proofs.tactics.sums.hypotheses import counts_indices
from featproof.proofs.tactics.sums.stories import Kind, Shown, Story
from featproof.proofs.tactics.trees import EQ, GE, GT, NE, REAL, Claim, Stuck
from featproof.symbolic.language.binders import over
from featproof.symbolic.language.statements import ALLOWED_SIGNS
from featproof.symbolic.language.terms import ONE, ZERO, Term


def at_each_index(known: Context, count: Term, *outer: Term) -> Iterator[Story]:
    """The relations that were proved, to bring this count to its normal form."""
    i = known.index(count.args[0], count, *outer)
    for comparison in atoms(rules.term_of(count, i)):
        if comparison.op == "holds" and counts_indices(comparison.args[0]):
            yield from at_each_index(known, comparison.args[0], i, *outer)
        elif comparison.op == "holds" and known.equation(comparison):
            yield known.settled[comparison]


def contraposed(known: Context, claim: Claim, effort: int) -> Shown:
    """If x ≠ 0 is the last hypothesis, then y ≠ 0 where y = 0 would give x = 0."""
    if not (known.parent and known.hypothesis and claim.signs == known.hypothesis.signs == NE):
        raise Stuck
    case = Claim(claim.term, EQ)
    zero = known.parent.assuming(case).prove(Claim(known.hypothesis.term, EQ), effort)
    real = known.parent.prove(Claim(claim.term, REAL)).fact
    below, above = (assumed(Claim(claim.term, frozenset({sign}))) for sign in (-1, 1))
    absurd = rules.from_contradiction(zero.fact, known.hypothesis, real, claim)
    return Shown(by_cases(real, [below, absurd, above], claim), Story(Kind.CONTRAPOSED, claim, (zero.story,)))


def impossible(known: Context) -> Fact:
    """That 0 > 0, since some hypothesis is false wherever the earlier ones hold."""
    for before, hypothesis in reversed(known.assumed):
        with suppress(Stuck):
            denied = before.prove(Claim(hypothesis.term, REAL - hypothesis.signs)).fact
            real = known.prove(Claim(ZERO, REAL)).fact
            return rules.from_contradiction(denied, hypothesis, real, Claim(ZERO, GT))
    raise Stuck


def at_a_witness(known: Context, claim: Claim, effort: int) -> Shown:
    """Some index meets an inequality if the one at which it has the most room does."""
    total = claim.term
    if total.op != "sum" or total.args[2].op != "holds" or total.args[2].value in ("==", "!="):
        raise Stuck
    pairs, i = [(ONE, total)], known.index(total.args[0], total)
    comparison = rules.term_of(total, i)
    signs = ALLOWED_SIGNS[comparison.value]
    extreme = over("greatest" if signs <= GE else "least", i, total.args[0], minus(*comparison.args))
    known.separated.add(extreme)
    room, there = known.prove(Claim(extreme, signs), effort), rules.at_its_best(known, extreme)
    witness = rules.term_of(total, rules.best(extreme))
    met = Fact("holds", Claim(witness, GT), (replaced(room.fact, there.value, [there]),), (witness,))
    general = known.prove(Claim(rules.general_term(pairs, i), GE)).fact
    others = rules.over_the_others(known, pairs, i, rules.best(extreme), general)
    rest = rules.restated(known, Claim(minus(total, witness), GE), others)
    return Shown(
        rules.added(known, rest, met, claim.signs), Story(Kind.WITNESS, claim, (room.story,), (extreme,))
    )
