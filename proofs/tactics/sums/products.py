"""Terms as sums of products, written so that equal products come out as one term."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache

from featproof.proofs.tactics.abstraction import Abstraction
from featproof.proofs.tactics.facts import atoms
from featproof.proofs.tactics.forms import Atom, Form, by_monomial
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import REAL
from featproof.proofs.tactics.writing import summands
from featproof.symbolic.language.binders import OPAQUE
from featproof.symbolic.language.printing import signed
from featproof.symbolic.language.terms import ONE, Term, add, mul


def monomials(space: Space, form: Form, among: Callable[[Atom], bool] = lambda atom: True) -> list[Form]:
    """They add up to the form. Only the factors with an atom `among` those chosen are multiplied out."""
    if not form:
        return []
    above = {f: k for f, k in form.powers.items() if k > 0 and not f.atom and any(map(among, f.atoms))}
    rest = Form(form.constant, {f: k for f, k in form.powers.items() if f not in above})
    polynomial = Form(Fraction(1), above).expanded
    chosen = [atom for atom in space.ring.atoms_in(polynomial) if among(atom)]
    found = []
    for powers, coefficient in by_monomial(polynomial, chosen).items():
        factors = (space.ring.form_of(atom) ** k for atom, k in zip(chosen, powers, strict=True))
        found.append(math.prod(factors, start=rest * space.ring.factored(coefficient)))
    return found


def written(domain: Abstraction, space: Space, form: Form) -> Term:
    """In the atoms that the variables stand for."""
    return in_order(domain.restored(space.term(form)))


def multiplied_out(domain: Abstraction, space: Space, form: Form) -> Term:
    """As a sum with its logarithms gathered, unless it has several factors that are sums."""
    sums = [factor for factor, k in form.powers.items() if k > 0 and not factor.atom]
    if len(sums) != 1 or form.powers[sums[0]] > 1 or space.factor_signs(sums[0]) != REAL:
        return written(domain, space, form)
    parts: list[Term] = []
    for part in summands(space.ring, sums[0].polynomial, form / sums[0].form):
        has_log = any(factor.varying("log") for factor in space.form(part).powers)
        parts += [part] if has_log else map(space.term, monomials(space, space.form(part)))
    return in_order(domain.restored(add(parts)))


def in_order(term: Term) -> Term:
    """With the parts of sums and products sorted, and exp(s·log x) as a power of x."""
    if term.op in OPAQUE or not term.args:
        return term
    parts = [in_order(part) for part in term.args]
    if term.op in ("add", "mul"):
        parts.sort(key=lambda part: (signed(part)[0] and term.op == "add", shape(part)))
    if term.op == "exp":
        logs = [x for x, k in factors(parts[0]).items() if x.op == "log" and k == 1]
        if len(logs) == 1 and logs[0].args[0].variables:
            return logs[0].args[0] ** product(factors(parts[0] / logs[0]))
    return Term(term.op, tuple(parts), term.value)


def shape(term: Term) -> tuple[bool, int, str, str]:
    """A key to sort by: numbers, then short terms. Which index stands where counts last."""
    return term.op != "number", term.size, _outline(term), repr(term)


@lru_cache(maxsize=20_000)
def _outline(term: Term) -> str:
    if term.op == "entry":
        return f"{term.value[0]}[{''.join('b' if index.op == 'bound' else 'f' for index in term.args)}]"
    return f"{term.op} {term.value}({','.join(map(_outline, term.args))})"


def factors(term: Term) -> dict[Term, int]:
    """Each with its whole exponent. Those that cancel are left out."""
    found: Counter[Term] = Counter()
    if term.op == "mul":
        for part in term.args:
            found.update(factors(part))
    elif term.op == "power" and term.args[1].op == "number" and term.args[1].value.denominator == 1:
        found.update({part: k * int(term.args[1].value) for part, k in factors(term.args[0]).items()})
    elif term is not ONE:
        found[term] = 1
    return {part: k for part, k in found.items() if k}


def inside_functions(term: Term) -> list[Term]:
    """The atoms under a logarithm, a root or a fraction's bar."""
    if term.op in ("add", "mul"):
        return [atom for part in term.args for atom in inside_functions(part)]
    is_power = term.op == "power" and term.args[1].op == "number" and term.args[1].value in range(1, 10)
    return inside_functions(term.args[0]) if is_power else [x for x in atoms(term) if x is not term]


def product(powers: Mapping[Term, int]) -> Term:
    ordered: Iterable[Term] = sorted(powers, key=lambda part: (powers[part] < 0, shape(part)))
    return mul(part if powers[part] == 1 else part ** powers[part] for part in ordered)
