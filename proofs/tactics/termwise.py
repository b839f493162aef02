"""One term at a time: a difference that is φ(x, y) + φ(1 − x, 1 − y), one term for each branch or class.

φ is homogeneous, so it can be read off near x = y = 0, where the other term is of second order. That it is
not negative is a lemma about any two positive numbers, and so holds for any number of such terms.
"""

import math
from itertools import combinations

from featproof.proofs.tactics.forms import UNIT, Factor, Form, by_monomial
from featproof.proofs.tactics.goals import Argument, Inequality, put
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import GE, Claim, Kinds, Proof, Stuck, first
from featproof.symbolic.language.terms import ZERO, Term, add, variable

REASON = "It is a sum of like terms, one for each branch or class"
IDEA = f"{REASON}, and none is negative"


def one_term_at_a_time(inequality: Inequality) -> Proof:
    shares = [name for name in inequality.names if inequality.space.kind[name] == "share"]
    if 0 not in inequality.signs or inequality.factor.varying("root", "exp", "probit", deep=True):
        raise Stuck
    return first(lambda pair: _over(inequality, pair), combinations(shares, 2))


def _over(inequality: Inequality, pair: tuple[str, str]) -> Proof:
    goal, space = inequality.goal, inequality.space
    one = _summand(inequality, pair)
    mirror = {name: 1 - variable(name) for name in pair}
    if space.form(goal.claim.term - one - put(one, mirror)):
        raise Stuck
    fresh = dict(zip(pair, goal.fresh("x", "y"), strict=True))
    kinds: Kinds = tuple(
        (fresh[name], "positive") if name in pair else (name, space.kind[name]) for name in inequality.names
    )
    general = put(one, {name: variable(new) for name, new in fresh.items()})
    lemma, step = goal.lemma(kinds, (), Claim(general, GE)), Argument(goal)
    for values in ({name: variable(name) for name in pair}, mirror):
        step.add(
            step.aim(put(one, values), GE).by_lemma(lemma, {fresh[name]: x for name, x in values.items()})
        )
    return step.conclude(
        "rewrite", REASON, idea=IDEA, terms=tuple(premise.claim.term for premise in step.premises)
    )


def _summand(inequality: Inequality, pair: tuple[str, str]) -> Term:
    space, ring = inequality.space, inequality.space.ring
    logs = [atom for atom in inequality.factor.varying("log") if atom.term.variables & set(pair)]
    own, rational = [], []
    for powers, polynomial in by_monomial(inequality.polynomial, logs).items():
        coefficient = ring.factored(polynomial) * inequality.weight
        if sum(powers) > 1:
            raise Stuck
        if not any(powers):
            rational.append(coefficient)
            continue
        atom = logs[powers.index(1)]
        corner = put(atom.term, dict.fromkeys(pair, ZERO))
        if at_corner := space.form(corner.args[0]):
            rational.append(coefficient * ring.total([space.form(corner), atom.argument / at_corner, -UNIT]))
        else:
            own.append(coefficient * ring.form_of(atom))
    whole = ring.total(rational)
    leading = [(_lowest(space, factor, pair), k) for factor, k in whole.powers.items()]
    if sum(degree * k for (degree, _), k in leading) == 1:
        own.append(math.prod((form**k for (_, form), k in leading), start=Form(whole.constant)))
    if not own:
        raise Stuck
    return add(map(space.term, own))


def _lowest(space: Space, factor: Factor, pair: tuple[str, str]) -> tuple[int, Form]:
    """The least degree in the pair, and the part of the factor that has it."""
    x, y = atoms = [space.atom(name) for name in pair]
    parts = by_monomial(factor.polynomial, atoms)
    degree = min(map(sum, parts))
    lowest = [c * x.generator**i * y.generator**j for (i, j), c in parts.items() if i + j == degree]
    return degree, space.ring.factored(sum(lowest[1:], lowest[0]))
