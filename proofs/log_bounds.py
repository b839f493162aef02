"""Lower bounds free of logarithms, from ln x ≥ 1 − 1/x, which is strict unless x = 1.

A sum of logarithms is first gathered count by count, as Σ count·ln(ratio). Bounding each ratio then
gives Gibbs' and the log-sum inequality, and with them Jensen's for entropies.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import sympy
from sympy import Add, Expr, Mul, S

from featproof.symbolic.normal_form import NormalForm, plainly_positive

MAX_EXPONENT = 4


@dataclass(frozen=True)
class LowerBound:
    """The polynomial is at least `bound`, and above it unless every ratio is 1."""

    bound: Expr
    ratios: tuple[Expr, ...]


def lower_bounds(form: NormalForm, polynomial: Expr) -> Iterator[LowerBound]:
    """Bounds on a polynomial of the normal form that is linear in its logarithms."""
    logs = form.atoms_in(polynomial, "log")
    varying = [log for log in logs if not form.atoms[log].argument.is_number]
    for chosen in [logs] if logs == varying else [logs, varying]:
        if not varying or sympy.Poly(polynomial, *chosen).total_degree() != 1:
            continue
        weights = {log: polynomial.coeff(log) for log in chosen}
        common = sympy.gcd(list(weights.values()))
        common = common if plainly_positive(common) else S.One
        exponents: dict[Expr, dict[Expr, Expr]] = {}
        for log, weight in weights.items():
            for monomial, times in sympy.cancel(weight / common).as_coefficients_dict().items():
                exponents.setdefault(monomial, {})[form.atoms[log].argument] = times
        if not all(monomial.is_positive for monomial in exponents):
            continue
        units = {monomial: abs(sympy.gcd(list(powers.values()))) for monomial, powers in exponents.items()}
        if any(
            abs(k / units[key]) > MAX_EXPONENT for key, powers in exponents.items() for k in powers.values()
        ):
            continue
        rest = polynomial.xreplace(dict.fromkeys(chosen, 0))
        # The same bound on the square root of each ratio is tighter, and harder to use.
        for root in (1, 2):
            ratios = {
                monomial: form.restore(Mul(*(base ** (k / units[monomial]) for base, k in powers.items())))
                ** (S.One / root)
                for monomial, powers in exponents.items()
            }
            terms = (form.restore(common * key) * units[key] * root * (1 - 1 / ratios[key]) for key in ratios)
            yield LowerBound(Add(form.restore(rest), *terms), tuple(ratios.values()))
