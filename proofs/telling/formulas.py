"""The search's terms as an author would write them: factored, in the author's names, with signs in view."""

import math
from collections.abc import Iterator

from featproof.proofs.tactics.forms import Factor, Form, Polynomial, by_power
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import GE, LE, LT, REAL, Claim
from featproof.proofs.telling.domains import Domain, main_factor
from featproof.proofs.telling.quantities import Quantities
from featproof.symbolic.language.printing import as_text, signed
from featproof.symbolic.language.statements import Proposition, Relation, Statement, relations
from featproof.symbolic.language.terms import ONE, Term, add, mul, number, subterms
from featproof.symbolic.language.tidying import balanced, is_polynomial, tidy
from featproof.symbolic.language.vocabulary import Vocabulary

FEW, MOST_GROUPED = 4, 150  # monomials
LONGEST_REWRITTEN = 3000  # parts of a term

#: A polynomial as a sum of coefficients, each times a product of x and 1 − x.
Grouping = list[tuple[Form, Term]]


class Formulas:
    """Writes the formulas of one statement's proof. Parts of the statement stay as its author wrote them."""

    def __init__(self, statement: Statement) -> None:
        self.words = Vocabulary(statement)
        stated = list(relations(statement.goal, *statement.assumptions))
        self.authors = set(subterms(*(one.difference for one in stated)))
        #: The author's term for each that it became when rates or shares were put for the cells.
        self.originals: dict[Term, Term] = {}
        self.quantities = Quantities(self.words)

    def length(self, term: Term) -> int:
        """In parts, once the author's names are put in."""
        return self.words.folded(term).size

    def look_alike(self, one: Term, other: Term) -> bool:
        return as_text(self.words.folded(one)) == as_text(self.words.folded(other))

    def neat(self, space: Space, term: Term) -> Term:
        """A term that a substitution has left unsimplified is worked out, if that is shorter."""
        term = self.originals.get(term, term)
        if term in self.authors or term.size > LONGEST_REWRITTEN * 10:
            return term
        return min(self.arranged(space, term), self.factored(space, space.form(term)), key=self.length)

    def factored(self, space: Space, form: Form, with_names: bool = True, for_sign: bool = True) -> Term:
        """A product, in which each factor of known sign is turned so as to be positive.

        A factor is written so that its sign is seen, at any length, if it is wanted `for_sign`.
        """
        constant, factors = form.constant, []
        for factor, k in form.powers.items():
            side = _side(space, factor, is_alone=len(form.powers) == 1 and constant < 0 and k % 2 == 1)
            constant *= side ** (k % 2)
            found = self.quantities.names(space).get(factor) if with_names else None
            if found:
                constant /= (found.form.constant * side) ** k
            factors.append((found.written if found else self._factor(space, factor, side, for_sign)) ** k)
        return tidy(mul([number(constant), *sorted(factors, key=lambda term: term.size)]))

    def arranged(self, space: Space, term: Term, for_sign: bool = True) -> Term:
        """The term with each polynomial that the search multiplied out written in a better way."""
        if term in self.authors or not term.args or term.size > LONGEST_REWRITTEN:
            return term
        if term.op == "add" and term.variables and all(map(_is_monomial, term.args)):
            return self.factored(space, space.form(term), for_sign=for_sign)
        if term.op == "add" and len({signed(part)[0] for part in term.args}) > 1:
            for_sign = False
        return Term(term.op, tuple(self.arranged(space, x, for_sign) for x in term.args), term.value)

    def _factor(self, space: Space, factor: Factor, side: int, for_sign: bool) -> Term:
        expanded = space.term(factor.form * side)
        if any(atom.kind != "variable" for atom in factor.atoms):
            if all(map(_is_monomial, expanded.args)):  # its coefficients hold a constant such as π
                return expanded
            return self.arranged(space, expanded, for_sign)
        signs_differ = len({c > 0 for _, c in factor.monomials}) > 1
        if not (2 if signs_differ else FEW) < len(factor.polynomial) <= MOST_GROUPED:
            return expanded

        def hides_the_sign(grouping: Grouping) -> bool:
            return not all(space.form_signs(coefficient) <= GE for coefficient, _ in grouping)

        best = min(_groupings(space, factor, side), key=lambda x: (hides_the_sign(x), _monomials(x)))
        grouped = tidy(
            add(
                mul([power, self.factored(space, coefficient, for_sign=for_sign)])
                for coefficient, power in best
            )
        )
        if signs_differ and not hides_the_sign(best):
            return grouped if for_sign or grouped.size < 1.3 * expanded.size else expanded
        return grouped if grouped.size < 0.85 * expanded.size else expanded

    def hypothesis(self, domain: Domain, claim: Claim) -> Relation:
        if claim.term not in self.authors:
            claim = main_factor(domain.bare, claim)
        return relation(self.neat(domain.bare, claim.term), claim)

    def conditions(self, domain: Domain, left_out: frozenset[Claim] = frozenset()) -> list[Proposition]:
        """Those that say more than the ranges of the variables do."""
        bare = domain.bare
        needed = (x for x in domain.conditions if next(bare.unreal(x.term), None) or not bare.holds(x))
        return list(dict.fromkeys(self.hypothesis(domain, x) for x in needed if x not in left_out))


def relation(term: Term, claim: Claim) -> Relation:
    """The claim with this way of writing its term."""
    assert claim.signs != REAL
    return balanced(Relation(term, claim.relation.op))


def opposite(term: Term) -> Term:
    """y − x for x − y."""
    if term.op == "add" and len(term.args) == 2:
        first, second = term.args
        if second.op == "number" or (second.op == "mul" and second.args[0] is -ONE):
            return add([-second if second.op == "number" else mul(second.args[1:]), -first])
    return -term


def _side(space: Space, factor: Factor, is_alone: bool) -> int:
    signs = space.factor_signs(factor)
    if signs in (LE, LT):
        return 1 if factor.atom else -1
    if signs <= GE or factor.atom:
        return 1
    powers, last = factor.monomials[-1]
    return -1 if is_alone or (last < 0 and not any(powers)) else 1


def _is_monomial(term: Term) -> bool:
    size = signed(term)[1]
    return is_polynomial(size) and all(part.op != "add" for part in subterms(size))


def _groupings(space: Space, factor: Factor, side: int) -> Iterator[Grouping]:
    """By the powers of each variable x, and for a share also by the products of x and 1 − x."""
    for atom in factor.atoms:
        x, parts = atom.term, by_power(side * factor.polynomial, atom)
        yield [(space.ring.factored(c), _power(x, k)) for k, c in enumerate(parts) if len(c)]
        if space.kind[x.value] == "share":
            n = len(parts) - 1
            mixed = {j: _bernstein(parts, j) for j in range(n, -1, -1)}
            yield [
                (space.ring.factored(c), mul([_power(x, j), _power(1 - x, n - j)]))
                for j, c in mixed.items()
                if len(c)
            ]


def _bernstein(parts: list[Polynomial], j: int) -> Polynomial:
    """The coefficient of xʲ(1 − x)ⁿ⁻ʲ, from those of the powers of x up to the n-th."""
    n = len(parts) - 1
    return sum((parts[k] * math.comb(n - k, j - k) for k in range(j)), parts[j])


def _power(x: Term, k: int) -> Term:
    return x**k if k else ONE


def _monomials(grouping: Grouping) -> int:
    return sum(1 + sum(len(factor.polynomial) for factor in form.powers) for form, _ in grouping)
