"""The order in which tactics are tried: the cheap and the lossless first."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from featproof.proofs.tactics import (
    clock,
    contradictions,
    convexity,
    coordinates,
    domains,
    double_roots,
    factors,
    generalising,
    intervals,
    known,
    log_bounds,
    monotone,
    polynomials,
    powers,
    reductions,
    roots,
    slopes,
    solver,
    squares,
    termwise,
    variable_powers,
)
from featproof.proofs.tactics.evidence import confirms
from featproof.proofs.tactics.goals import Goal, Inequality, Tactic
from featproof.proofs.tactics.ranges import WHOLE
from featproof.proofs.tactics.trees import GE, GT, NE, Claim, Lemma, Proof, Stuck, first

MAX_DEPTH = 110
#: With more, taking them one at a time makes a polynomial grow too fast.
FEW_VARIABLES = 4
FEW_SQUARES = 6

Way = Callable[[Inequality], Proof]


class Schedule:
    """A `wary` one asks the checker about each use of a lemma, and finds a way round those rejected."""

    def __init__(self, reserved: frozenset[str], lemmas: tuple[Lemma, ...] = (), wary: bool = False) -> None:
        self.reserved, self.lemmas, self.wary = reserved, lemmas, wary
        self._proved: dict[object, Proof] = {}
        self._failed: dict[object, tuple[int, float]] = {}
        self._open: set[object] = set()

    def prove(self, goal: Goal) -> Proof:
        clock.tick()
        space = goal.space
        key = space.kinds, space.assumptions, frozenset(space.facts.items()), goal.claim
        if key in self._proved:
            return self._proved[key]
        fuel, seconds = self._failed.get(key, (-1, 0))
        failed_before = goal.fuel <= fuel and goal.solver <= seconds
        if failed_before or goal.depth > MAX_DEPTH or (key, goal.solver) in self._open:
            raise Stuck
        self._open.add((key, goal.solver))
        try:
            proof = _prove(goal)
            facts = tuple(Claim(term, signs) for term, signs in space.facts.items())
            if self.wary and proof.lemma and not confirms(Lemma(space.kinds, facts, proof)):
                raise Stuck
            self._proved[key] = proof
        except Stuck:
            self._failed[key] = goal.fuel, goal.solver
            raise
        finally:
            self._open.discard((key, goal.solver))
        return self._proved[key]


def _prove(goal: Goal) -> Proof:
    with suppress(Stuck):
        if proof := reductions.evident(goal):
            return proof
    ways = [known.by_an_earlier_claim, _reduce]
    if any(kind in WHOLE for _, kind in goal.space.kinds):
        ways.append(solver.by_solver)  # the one way that knows that counts are whole
    return first(lambda way: way(goal), ways)


def _reduce(goal: Goal) -> Proof:
    """Apply the first reduction that fits. What no reduction fits is one factor, or a product of them."""
    if not goal.space.samples.allow(goal.claim):
        raise Stuck
    for reduction in (
        domains.solved_equation,
        reductions.empty_or_not,
        variable_powers.by_magnitudes,
        variable_powers.zero_base,
        generalising.by_its_rates,
        domains.counts_as_reals,
        contradictions.under_an_equation,
        contradictions.by_contradiction,
        coordinates.before_expanding,
        reductions.real_parts,
        reductions.sum_as_written,
        reductions.zero_under_a_logarithm,
        convexity.along_a_line,
        powers.in_an_assumption,
        reductions.settled_assumption,
        powers.in_the_claim,
        reductions.term_by_term,
        reductions.without_slack,
        generalising.by_ranges_of_parts,
        reductions.absolute_values,
    ):
        if proof := reduction(goal):
            return proof
    if not goal.form or goal.space.seen(goal.form) - goal.claim.signs:
        raise Stuck
    if inequality := _as_inequality(goal):
        return domains.fewer_variables(goal) or first(lambda way: way(inequality), _ways(inequality))
    return first(lambda way: way(goal), _ways_for_a_product(goal))


def _ways_for_a_product(goal: Goal) -> Iterator[Tactic]:
    if len(goal.space.open_factors(goal.form)) > 1:
        yield known.at_once_by_a_condition
    yield factors.factor_by_factor
    yield contradictions.never_zero
    yield known.by_a_condition
    yield solver.by_solver


def _as_inequality(goal: Goal) -> Inequality | None:
    """The goal, if it is already the sign of one irreducible factor, written in the usual way."""
    space, form = goal.space, goal.form
    if goal.claim.signs in (GE, GT) and len(unknown := space.open_factors(form)) == 1:
        weight = factors.natural_weight(space, unknown[0], form)
        for side in (1, -1):
            if form == unknown[0].form * weight * side and goal.claim.term.variables == form.variables:
                return Inequality(goal, unknown[0], side, weight)
    return None


def _of_goal(tactic: Tactic) -> Way:
    return lambda inequality: tactic(inequality.goal)


def _costly(way: Way) -> Way:
    return lambda inequality: way(replace(inequality, goal=inequality.goal.spending()))


def _ways(inequality: Inequality) -> Iterator[Way]:
    factor, space = inequality.factor, inequality.space
    may_be_zero = factor.is_polynomial and Claim(inequality.term(), GE) in space.conditions()[-1:]
    if may_be_zero and inequality.signs == GT:
        return
    if factor.atom and factor.atom.order:
        yield roots.positive_radicand
        return
    if inequality.goal.along in factor.variables and not factor.is_polynomial:
        yield slopes.along_the_step
    if not factor.is_algebraic:
        yield monotone.compared_arguments
        yield variable_powers.raised_sides
        yield monotone.logarithm_of_both_sides
        yield variable_powers.bounded_by_lines
    if not factor.is_polynomial:
        yield _of_goal(known.by_a_like_condition)
    yield contradictions.across_a_divide
    if factor.is_algebraic:
        yield from _ways_with_z3(inequality.goal)
        yield from (_polynomial_ways if factor.is_polynomial and factor.variables else _root_ways)(inequality)
    else:
        yield from _ways_in_one_variable() if len(inequality.names) == 1 else _transcendental_ways(inequality)
    yield _of_goal(known.by_a_condition)


def _ways_with_z3(goal: Goal) -> Iterator[Way]:
    """Even in a round that allows z3, a proof without it comes first."""
    if goal.solver:
        yield _of_goal(lambda goal: goal.to(solver=0).prove())
        yield _of_goal(solver.without_scale)
        yield _of_goal(solver.by_solver)


def _polynomial_ways(inequality: Inequality) -> Iterator[Way]:
    yield _of_goal(known.at_once_by_a_condition)
    if len(inequality.names) == 1:
        yield intervals.by_boxes
    yield double_roots.hidden_square
    if any(claim.signs in (GE, GT) for claim in inequality.space.conditions()):
        yield polynomials.sum_of_conditions
        yield _of_goal(domains.with_narrower_kinds)
        yield _of_goal(domains.with_fewer_conditions)
        yield polynomials.completed_square
        yield polynomials.absorbed_condition
    else:
        if len(inequality.names) > 2:
            yield partial(squares.of_binomials, most=FEW_SQUARES)
        if len(inequality.names) > FEW_VARIABLES:
            yield from (squares.of_binomials, squares.of_polynomials)
        yield polynomials.completed_square
        yield polynomials.ordered_variables
        if len(inequality.names) <= FEW_VARIABLES:
            yield from (squares.of_binomials, squares.of_polynomials)
        yield polynomials.positive_variables
        if len(inequality.names) == 1:
            yield coordinates.by_shares
    yield _of_goal(contradictions.off_the_divide)


def _root_ways(inequality: Inequality) -> Iterator[Way]:
    if len(inequality.factor.polynomial) <= 3:
        yield roots.compared_squares
    yield _of_goal(partial(coordinates.by_coordinates, most_variables=2))
    yield coordinates.by_variable_step
    if roots.needs_many_squarings(inequality):
        yield _of_goal(coordinates.by_coordinates)
        yield _costly(slopes.by_slopes)
    yield partial(roots.rational_roots, completely=True)
    yield roots.compared_squares
    if domains.needed_conditions(inequality.goal):
        yield _costly(slopes.by_slopes)  # new coordinates would bend the conditions
    yield _costly(roots.rational_roots)
    yield _costly(_of_goal(coordinates.by_coordinates))
    yield _costly(slopes.by_slopes)


def _ways_in_one_variable() -> Iterator[Way]:
    """Samples prune these well, so they cost no fuel."""
    yield intervals.by_boxes
    yield roots.difference_of_squares
    yield _of_goal(contradictions.off_the_divide)
    yield slopes.by_slopes
    yield slopes.between_turns
    yield coordinates.by_shares
    yield _costly(roots.rational_roots)
    yield intervals.by_halves


def _transcendental_ways(inequality: Inequality) -> Iterator[Way]:
    yield log_bounds.bounded_logarithms
    yield coordinates.by_their_ratio
    radicands = (factor for root in inequality.factor.varying("root") for factor in root.argument.powers)
    if not all(factor.is_algebraic for factor in radicands):
        yield roots.compared_squares
    if any(claim.signs == NE for claim in inequality.space.conditions()):
        yield _of_goal(coordinates.by_coordinates)  # in which the gap may be as plain as x ≠ y
        yield _of_goal(contradictions.off_the_divide)
    if len(inequality.names) == 2 and any(map(monotone.is_exponential, inequality.factor.atoms)):
        yield _costly(slopes.by_slopes)
    yield coordinates.by_variable_step
    if domains.needed_conditions(inequality.goal):
        yield _costly(slopes.by_slopes)  # new coordinates would bend the conditions
    yield _of_goal(coordinates.by_coordinates)
    yield termwise.one_term_at_a_time
    yield _costly(slopes.by_slopes)
    yield coordinates.by_shares
    yield _costly(polynomials.completed_square)
    yield _costly(slopes.between_turns)
    if inequality.goal.fuel > 1:
        yield partial(log_bounds.bounded_logarithms, tightness=1)
        yield partial(log_bounds.bounded_logarithms, tightness=2)
        yield intervals.by_boxes
