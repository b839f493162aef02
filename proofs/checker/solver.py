"""The one rule that trusts z3. The question is built here, from the cited facts alone."""

from contextvars import ContextVar
from functools import reduce
from typing import Any

from flint import fmpq_mpoly, fmpz

from featproof.proofs.checker.facts import Step, Whole
from featproof.proofs.checker.fractions import Fractions
from featproof.proofs.checker.rejection import Unsettled, require
from featproof.proofs.checker.signs import Signs

#: Earlier versions can answer "unsat" wrongly where whole and real unknowns are mixed.
OLDEST_Z3 = (4, 16)
#: How long z3 may take over one question.
SECONDS = ContextVar("seconds", default=60.0)

Constraint = tuple[fmpq_mpoly, Signs]


def z3(step: Step) -> None:
    """If z3 finds that the premises hold at no point, any claim follows.

    Each subterm that is no number, sum, product or whole power is an unknown. That can only add solutions.
    A ratio has the sign of its numerator times its denominator.
    """
    fractions = Fractions(list(step.cited))
    whole = {premise.claim.term for premise in step.premises if isinstance(premise.claim, Whole)}
    is_whole = [unknown in whole for unknown in fractions.unknowns]
    constraints = [(fractions.of(x).above * fractions.of(x).below, signs) for x, signs in step.cited.items()]
    impossible = any(_has_no_solution(group, is_whole) for group in reversed(_groups(constraints)))
    require(impossible, "z3 finds a point at which the premises hold")


def _places(polynomial: fmpq_mpoly) -> set[int]:
    return {place for place, degree in enumerate(polynomial.degrees()) if degree > 0}


def _groups(constraints: list[Constraint]) -> list[list[Constraint]]:
    """Groups that share no unknown, so that whole and real ones meet only where they must."""
    groups: list[tuple[set[int], list[Constraint]]] = []
    for constraint in constraints:
        places, members = _places(constraint[0]), [constraint]
        for linked in [group for group in groups if group[0] & places]:
            groups.remove(linked)
            places, members = places | linked[0], linked[1] + members
        groups.append((places, members))
    return [members for _, members in groups]


def _has_no_solution(constraints: list[Constraint], is_whole: list[bool]) -> bool:
    import z3

    if z3.get_version() < OLDEST_Z3:
        raise Unsettled(f"z3 {z3.get_version_string()} is known to give wrong answers, so upgrade z3-solver")
    context = z3.Context()
    places = sorted(set().union(*[_places(polynomial) for polynomial, _ in constraints]))
    unknowns = {i: (z3.Int if is_whole[i] else z3.Real)(f"x{i}", context) for i in places}
    all_real = not any(is_whole[i] for i in places)
    solver = z3.SolverFor("QF_NRA", ctx=context) if all_real else z3.Solver(ctx=context)
    constant = z3.IntVal if all(is_whole[i] for i in places) and places else z3.RealVal

    def with_whole_coefficients(polynomial: fmpq_mpoly) -> Any:
        scale = reduce(fmpz.lcm, [c.q for c in polynomial.coeffs()], fmpz(1))
        monomials = [constant(0, context)]
        for exponents, coefficient in (polynomial * scale).terms():
            factors = [unknowns[i] for i in places for _ in range(exponents[i])]
            monomials.append(z3.Product([constant(str(coefficient), context), *factors]))
        return z3.Sum(monomials)

    for polynomial, signs in constraints:
        value = with_whole_coefficients(polynomial)
        with_sign = {-1: value < 0, 0: value == 0, 1: value > 0}
        solver.add(z3.Or([with_sign[sign] for sign in sorted(signs)], context))
    solver.set(timeout=max(1, int(SECONDS.get() * 1000)))
    if (answer := solver.check()) == z3.unknown:
        raise Unsettled(f"z3 gave no answer ({solver.reason_unknown()})")
    return bool(answer == z3.unsat)
