"""Points that no sample would hit: on the edge of a relation, found by solving for a variable or by z3."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import Any

from featproof.proofs.deciding.obligations import Path
from featproof.proofs.search import points
from featproof.proofs.search.points import Point
from featproof.proofs.tactics.forms import Atom, Factor, Form, Polynomial, by_power, exact, fraction
from featproof.proofs.tactics.ranges import WHOLE
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import EQ, Kinds, Stuck
from featproof.symbolic.language.terms import Term

STARTS, MAX_FACTORS, MAX_MONOMIALS = 40, 12, 400
SOLVER_SECONDS, MODELS = 1.0, 3


def on_edges(kinds: Kinds, paths: Iterable[Path]) -> Iterator[Point]:
    """Small points, each moved to where the equations hold and one more polynomial factor vanishes."""
    space, rows = Space(kinds), points.small(kinds)
    starts = [
        points.exactly(kinds, row)
        for row in (*rows[: STARTS // 2], *rows[:: max(2 * len(rows) // STARTS, 1)])
    ]
    chains: dict[tuple[Factor, ...], None] = {}
    for path in paths:
        equations = [x for claim in path if claim.signs == EQ for x in _polynomials(space, claim.term)[-1:]]
        chains[tuple(equations)] = None
        for claim in path:
            chains |= {(*equations, x): None for x in _polynomials(space, claim.term) if x not in equations}
    for chain in islice(filter(None, chains), MAX_FACTORS):
        for start in starts:
            for point in _solved(space, start, list(chain), frozenset()):
                yield from made_whole(kinds, point)


def _polynomials(space: Space, term: Term) -> list[Factor]:
    """Its factors that are polynomials with both signs, and those inside its atoms."""
    with suppress(Stuck):
        outer = list(space.form(term).powers)
        inner = [x for factor in outer for atom in factor.all_atoms for x in atom.argument.powers]
        plain = (
            x for x in dict.fromkeys([*inner, *outer]) if all(atom.kind == "variable" for atom in x.atoms)
        )
        return [x for x in plain if len(x.polynomial) <= MAX_MONOMIALS and 0 in space.factor_signs(x)]
    return []


def _solved(space: Space, point: Point, chain: list[Factor], fixed: frozenset[str]) -> Iterator[Point]:
    """Each factor is solved for a variable that the earlier ones do not have."""
    if not chain:
        yield point
        return
    factor = min(chain, key=lambda factor: len(factor.variables))
    for atom in (atom for atom in factor.atoms if atom.term.value not in fixed):
        others = ((x.place, exact(point[x.term.value])) for x in factor.atoms if x is not atom)
        for part in space.ring.factored(factor.polynomial.subs(dict(others))).powers:
            if len(line := by_power(part.polynomial, atom)) == 2:
                moved = point | {atom.term.value: -_number(line[0]) / _number(line[1])}
                yield from _solved(
                    space, moved, [x for x in chain if x is not factor], fixed | factor.variables
                )


def _number(constant: Polynomial) -> Fraction:
    return fraction(constant.leading_coefficient()) if constant != 0 else Fraction(0)


def made_whole(kinds: Kinds, point: Point) -> Iterator[Point]:
    """The point with its counts scaled up to whole numbers, and its whole neighbours."""
    counts = [name for name, kind in kinds if kind in WHOLE]
    scale = math.lcm(*(point[name].denominator for name in counts))
    yield point | {name: point[name] * scale for name in counts}
    for name in sorted(counts, key=lambda name: (point[name].denominator, point[name]))[-1:]:
        for step in (-1, 0, 1):
            yield point | {x: Fraction(math.floor(point[x]) + step * (x == name)) for x in counts}


def from_solver(kinds: Kinds, path: Path, whole_numbers: bool) -> Iterator[Point]:
    """Points at or near z3's models. It knows nothing of logarithms, so each is only a suggestion."""
    import z3

    space, context = Space(kinds), z3.Context()
    solver = z3.Solver(ctx=context)
    solver.set(timeout=int(1000 * SOLVER_SECONDS))
    unknowns: dict[Atom, Any] = {}

    def unknown(atom: Atom) -> Any:
        if atom not in unknowns:
            whole = whole_numbers and space.kind.get(atom.term.value) in WHOLE
            x = unknowns[atom] = (z3.Int if whole else z3.Real)(f"x{atom.place}", context)
            if atom.order:
                solver.add(x >= 0, z3.Product([x] * atom.order) == product(atom.raised))
        return unknowns[atom]

    def product(form: Form) -> Any:
        """A value with the form's sign, and equal to it if it has no divisors."""
        factors = [polynomial(factor) for factor, k in form.powers.items() for _ in range(abs(k))]
        return z3.Product([z3.RealVal(str(form.constant), context), *factors])

    def polynomial(factor: Factor) -> Any:
        if len(factor.monomials) > MAX_MONOMIALS or not factor.is_algebraic:
            raise Stuck
        return z3.Sum(
            [
                z3.Product(
                    [
                        z3.RealVal(str(c), context),
                        *(unknown(x) for x, k in zip(factor.atoms, powers, strict=True) for _ in range(k)),
                    ]
                )
                for powers, c in factor.monomials
            ]
        )

    with suppress(Stuck):
        for term, signs in (*space.facts.items(), *((claim.term, claim.signs) for claim in path)):
            value = product(space.form(term))
            solver.add(z3.Or([(value == 0, value > 0, value < 0)[sign] for sign in signs], context))
        variables = {name: unknown(space.atom(name)) for name, _ in kinds}
        for _ in range(MODELS):
            if solver.check() != z3.sat:
                return
            model = {name: solver.model().eval(x, model_completion=True) for name, x in variables.items()}
            point = {
                name: Fraction((x.approx(40) if z3.is_algebraic_value(x) else x).as_string())
                for name, x in model.items()
            }
            yield from made_whole(kinds, point)
            solver.add(z3.Or([variables[name] != x for name, x in model.items()], context))
