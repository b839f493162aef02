"""The checker's rules for sums and extremes, each with the premises on sizes and ranges that it needs."""

from collections.abc import Sequence

from featproof.proofs.tactics.facts import Fact, Whole, assumed, atoms, combination, minus, real_part
from featproof.proofs.tactics.goals import Goal
from featproof.proofs.tactics.ranges import WHOLE, bounds
from featproof.proofs.tactics.sums.context import Context, Equation
from featproof.proofs.tactics.trees import EQ, GE, NE, REAL, Claim, Lemma, Proof, Signs
from featproof.symbolic.language.binders import opened
from featproof.symbolic.language.terms import ONE, Term, mul, number, substitute, variable

#: Each λ with its sum.
Pairs = Sequence[tuple[Term, Term]]


def term_of(total: Term, index: Term) -> Term:
    """What this index adds to a sum. A size is the sum of 1."""
    if total.op != "sum":
        return ONE
    weight, body = opened(total, index)
    return body if weight is ONE else mul([weight, body])


def general_term(pairs: Pairs, index: Term) -> Term:
    return combination((weight, term_of(total, index)) for weight, total in pairs)


def over_all(known: Context, pairs: Pairs, index: Term, general: Fact) -> Fact:
    size = known.indices.size_of[index]
    witnesses = (size, *(term for pair in pairs for term in pair))
    claim = Claim(combination(pairs), general.signs)
    return Fact("sum", claim, (general, *_is_size(known, size)), witnesses, (index.value,))


def rest_of(pairs: Pairs, apart: Term) -> Term:
    return combination((weight, minus(total, term_of(total, apart))) for weight, total in pairs)


def over_the_others(known: Context, pairs: Pairs, index: Term, apart: Term, general: Fact) -> Fact:
    size, rest = known.indices.size_of[index], rest_of(pairs, apart)
    real = known.scalars.prove(Claim(rest, REAL), _real_terms(known, pairs, apart), tactic=_evidently)
    premises = (general, *_is_size(known, size), *in_range(known, apart, size), real)
    witnesses = (apart, size, *(term for pair in pairs for term in pair))
    return Fact("others", Claim(rest, general.signs), premises, witnesses, (index.value,))


def _real_terms(known: Context, pairs: Pairs, apart: Term) -> list[Fact]:
    return [known.prove(Claim(term_of(total, apart), REAL)).fact for _, total in pairs]


def _evidently(goal: Goal) -> Proof:
    return Proof("evident", goal.claim)


def restated(known: Context, claim: Claim, *facts: Fact) -> Fact:
    """A claim that is evident from facts that hold all of its atoms, as when it is one of them rearranged."""
    for fact in facts:
        for atom in atoms(fact.term):
            if atom.op != "variable" and atom not in known.known:
                known.known[atom] = real_part(fact, atom)
    return known.scalars.prove(claim, facts, tactic=_evidently)


def added(known: Context, rest: Fact, part: Fact, signs: Signs) -> Fact:
    """The signs of x from those of x − y and of y."""
    x, y = variable("x"), variable("y")
    whole = rest.term.args[0]
    proof = Proof("rewrite", Claim(x, signs), terms=(minus(x, y), y))
    lemma = Lemma(
        (("x", "real"), ("y", "real")), (Claim(minus(x, y), rest.signs), Claim(y, part.signs)), proof
    )
    real = Fact("part", Claim(whole, REAL), (rest,), (rest.term,))
    return Fact(
        "instance", Claim(whole, signs), (rest, part, real), (whole, part.term), ("x", "y"), lemma=lemma
    )


def from_contradiction(one: Fact, other: Fact, real: Fact, claim: Claim) -> Fact:
    """Any claim about a real term, from two facts that leave another term no sign."""
    x, y = variable("x"), variable("y")
    proof = Proof("absurd", Claim(y, claim.signs), terms=(x,))
    lemma = Lemma((("x", "real"), ("y", "real")), (Claim(x, one.signs), Claim(x, other.signs)), proof)
    return Fact("instance", claim, (one, other, real), (one.term, claim.term), ("x", "y"), lemma=lemma)


def exchanged(known: Context, first: Term, second: Term, i: Term, j: Term) -> Fact:
    claim = Claim(minus(first, second), EQ)
    return Fact("exchange", claim, (known.about(first),), (first, second), (i.value, j.value))


def settled(known: Context, comparison: Term, value: Term, relation: Fact) -> Equation:
    """A comparison is 1 or 0, by the signs of the difference of its sides."""
    if value is ONE:
        return Equation.by(
            Fact("holds", Claim(minus(comparison, ONE), EQ), (relation,), (comparison,)), value
        )
    zero = Fact("holds", Claim(comparison, EQ), (relation,), (comparison,))
    return Equation.by(known.scalars.prove(Claim(minus(comparison, value), EQ), [zero]), value)


def best(extreme: Term) -> Term:
    return Term("best", (extreme,))


def attained(known: Context, extreme: Term, claim: Claim | Whole) -> Fact:
    size, weight, _ = extreme.args
    premises = [known.about(Term("sum", extreme.args))]
    if weight is not ONE:
        premises.append(known.prove(Claim(Term("sum", (size, weight, ONE)), NE)).fact)
    return Fact("attained", claim, tuple(premises), (extreme,))


def at_its_best(known: Context, extreme: Term) -> Equation:
    _, value = opened(extreme, best(extreme))
    return Equation(extreme, value, lambda: attained(known, extreme, Claim(minus(extreme, value), EQ)))


def gap_to(extreme: Term, index: Term) -> Term:
    _, body = opened(extreme, index)
    return minus(extreme, body) if extreme.op == "greatest" else minus(body, extreme)


def bounded(known: Context, extreme: Term, index: Term) -> Fact:
    weight, _ = opened(extreme, index)
    premises = [known.about(extreme), *in_range(known, index, extreme.args[0])]
    if weight is not ONE:
        premises.append(known.prove(Claim(weight, NE)).fact)
    return Fact("extreme", Claim(gap_to(extreme, index), GE), tuple(premises), (extreme, index))


def at_index(known: Context, general: Fact, j: Term, index: Term) -> Fact:
    """A fact about any index j, at this one. It may rest on all that is assumed here."""
    if index is j:
        return general
    indices, real = known.indices, known.scalars.prove(Claim(index, REAL))
    premises = [general, real, *in_range(known, index, indices.size_of[j]), *known.hypotheses]
    for other in indices.free(general.term):
        premises += in_range(known, other, indices.size_of[other]) if other is not j else []
    for name, kind in known.statement.variables:
        premises += map(assumed, bounds(variable(name), kind))
        premises += [_whole(variable(name))] if kind in WHOLE else []
    claim = Claim(substitute(general.term, {j: index}), general.signs)
    return Fact("instance", claim, tuple(premises), (index,), (j.value,))


def in_range(known: Context, index: Term, size: Term) -> list[Fact]:
    limits = [Claim(minus(index, ONE), GE), Claim(minus(size, index), GE)]
    claims: list[Claim | Whole] = [Whole(index), *limits]
    if index.op == "best":
        return [attained(known, index.args[0], claim) for claim in claims]
    if index in known.indices.size_of:
        return list(map(assumed, claims))
    return [_whole(index), *(_of_sizes(known, claim) for claim in limits)]


def _is_size(known: Context, size: Term) -> list[Fact]:
    enough = Claim(minus(size, number(2)), GE)
    return [_whole(size), assumed(enough) if size.op == "variable" else _of_sizes(known, enough)]


def _whole(x: Term) -> Fact:
    return assumed(Whole(x)) if x.op == "variable" else Fact("whole", Whole(x), terms=(x,))


def _of_sizes(known: Context, claim: Claim) -> Fact:
    return known.scalars.prove(claim, known.scalars.limits(claim.term))
