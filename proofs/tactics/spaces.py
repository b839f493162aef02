"""The domain of a claim as the search sees it: variables, assumptions, and the signs known so far."""

import copy
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache, lru_cache

from featproof.proofs.search.constants import sign_of
from featproof.proofs.tactics.forms import Atom, Factor, Form, Ring, by_power
from featproof.proofs.tactics.normalising import Normaliser, signs_of
from featproof.proofs.tactics.ranges import bounds, plus, realness, times
from featproof.proofs.tactics.samples import Samples
from featproof.proofs.tactics.trees import EQ, GT, LE, LT, NE, REAL, Claim, Kinds, Signs, flipped
from featproof.proofs.tactics.writing import written
from featproof.symbolic.language.statements import Kind
from featproof.symbolic.language.terms import Term, add, mul, variable


class Space:
    """Never changed once made: `knowing` and `assuming` give new spaces."""

    def __init__(self, kinds: Kinds, assumptions: Iterable[Claim] = ()) -> None:
        self.kinds, self.kind = kinds, dict(kinds)
        self.assumptions, self.ring = tuple(assumptions), Ring()
        self.facts: dict[Term, Signs] = {}
        self.real: set[Term] = set()
        #: A term that is left with no sign, if the assumptions are seen to contradict each other.
        self.contradiction: Term | None = None
        self._unused: list[Term] = []
        self._conditions: list[Claim] | None = None
        self._known: dict[Factor, Signs] = {}
        self._evident: dict[Factor, Signs] = {}
        self._forms = Normaliser(self.ring, self.factor_signs, {})
        self._samples = _lazy_samples(kinds, self.assumptions)
        self._record([bound for name, kind in kinds for bound in bounds(variable(name), kind)])
        self._record(self.assumptions)

    def knowing(self, claim: Claim) -> "Space":
        other = copy.copy(self)
        other.facts, other.real, other._known = dict(self.facts), set(self.real), dict(self._known)
        other._unused = list(self._unused)
        other._evident, other._conditions = dict(self._evident), None
        other._forms = Normaliser(self.ring, other.factor_signs, dict(self._forms.done))
        other._record([claim])
        return other

    def assuming(self, claim: Claim) -> "Space":
        other = self.knowing(claim)
        other.assumptions = (*self.assumptions, claim)
        other._samples = _lazy_samples(self.kinds, other.assumptions)
        return other

    @property
    def samples(self) -> Samples:
        return self._samples()

    def form(self, term: Term) -> Form:
        return self._forms.form(term)

    def term(self, form: Form) -> Term:
        return written(self.ring, form)

    def derivative(self, form: Form, name: str) -> Form:
        return self._forms.derivative(form, name)

    def atom(self, name: str) -> Atom:
        return next(iter(self.form(variable(name)).powers)).atoms[0]

    def seen(self, form: Form) -> Signs:
        return self.samples.seen(form)

    def unreal(self, term: Term) -> Iterator[Claim]:
        """What is still needed for a term to be real, innermost first. Settle each before asking for more."""
        if term in self.real:
            return
        yield from self.unreal(term.args[0]) if term.args else ()
        if term.op not in ("xlog", "power") or term.args[1].op == "number" or self.signs(term.args[0]) != EQ:
            for part in term.args[1:]:
                yield from self.unreal(part)
            yield from (claim for claim in realness(term) if not self.holds(claim))
        elif term.op == "power":
            yield from self.unreal(term.args[1])
            yield from (claim for claim in [Claim(term.args[1], GT)] if not self.holds(claim))
        self.real.add(term)

    def holds(self, claim: Claim) -> bool:
        """Whether a claim about a real term is known or evident."""
        return self.facts.get(claim.term, REAL) <= claim.signs or self.signs(claim.term) <= claim.signs

    def signs(self, term: Term) -> Signs:
        known = self.facts.get(term, REAL)
        if not term.variables and (sign := sign_of(term, patient=False)):
            return known & {sign}
        return known & self.form_signs(self.form(term))

    def form_signs(self, form: Form) -> Signs:
        return signs_of(form, self.factor_signs)

    def open_factors(self, form: Form) -> list[Factor]:
        """The factors that keep the form from having one evident sign."""
        return [f for f, k in form.powers.items() if times([(self.factor_signs(f), k)]) not in (GT, LT)]

    def positive(self, form: Form) -> Form | None:
        """The form or its opposite, if one is evidently above 0."""
        return {GT: form, LT: -form}.get(self.form_signs(form))

    def factor_signs(self, factor: Factor) -> Signs:
        if factor not in self._evident:
            self._evident[factor] = self._by_coefficients(factor)
        return self._known.get(factor, REAL) & self._evident[factor]

    def conditions(self) -> list[Claim]:
        """The assumptions, as claims on single factors wherever those say as much."""
        if self._conditions is None:
            self._conditions = self._list_conditions()
        return list(self._conditions)

    def _list_conditions(self) -> list[Claim]:
        found: dict[Claim, None] = {}
        for claim in self.assumptions:
            form = self.form(claim.term)
            absolute = (f.atom for f in form.powers if f.atom and f.atom.kind == "abs")
            inside = [f for atom in absolute for f in atom.argument.powers if self.factor_signs(f) == NE]
            for factor in (*form.powers, *inside):
                signs = self.factor_signs(factor)
                side = -1 if signs in (LE, LT) else 1
                part = Claim(self.term(factor.form * side), signs if side == 1 else flipped(signs))
                if signs != REAL and not self._goes_without_saying(factor, part):
                    found[part] = None
            if not self.form_signs(form) <= claim.signs:
                found[Claim(self.term(form), claim.signs)] = None
        return list(found)

    def _goes_without_saying(self, factor: Factor, claim: Claim) -> bool:
        if factor.is_polynomial:
            return _bare(self.kinds).holds(claim)
        return bool(factor.atom and (factor.atom.order or factor.atom.kind == "exp"))

    def _by_coefficients(self, factor: Factor) -> Signs:
        if not factor.variables:
            sign = sign_of(self.term(factor.form))
            return frozenset({sign}) if sign else REAL
        if atom := factor.atom:
            return (
                frozenset(map(abs, self.form_signs(atom.argument)))
                if atom.order
                else GT
                if atom.kind == "exp"
                else REAL
            )
        found = self._monomial_signs(factor.atoms, factor.monomials)
        shares = [atom for atom in factor.atoms if self.kind.get(atom.term.value) == "share"]
        if len(found) == 1 or not shares:
            return found
        # With 1/(1 + t) for each share, only t > 0 is left to know.
        polynomial = factor.polynomial
        for share in shares:
            reverse = by_power(polynomial, share)[::-1]
            polynomial = sum((c * (1 + share.generator) ** k for k, c in enumerate(reverse)), 0 * polynomial)
        small = polynomial.project_to_context(factor.small.context())
        monomials = [(tuple(map(int, powers)), Fraction(int(c.p))) for powers, c in small.terms()]
        return found & self._monomial_signs(factor.atoms, monomials)

    def _monomial_signs(
        self, atoms: tuple[Atom, ...], monomials: list[tuple[tuple[int, ...], Fraction]]
    ) -> Signs:
        signs = {i: self.form_signs(self.ring.form_of(atom)) for i, atom in enumerate(atoms) if atom.varies}
        unsure = [i for i in signs if signs[i] != GT]
        if len(signs) == len(atoms):
            patterns = {(c > 0, *(powers[i] for i in unsure)) for powers, c in monomials}
            parts = [(GT if above else LT, rest) for above, *rest in patterns]
        else:
            constants = defaultdict(list)
            for powers, c in monomials:
                fixed = (atoms[i].term ** k for i, k in enumerate(powers) if k and i not in signs)
                constants[tuple(powers[i] if i in signs else 0 for i in range(len(atoms)))].append(
                    mul([c, *fixed])
                )
            found = ((sign_of(add(terms)), powers) for powers, terms in constants.items())
            parts = [(frozenset({s}) if s else REAL, [powers[i] for i in unsure]) for s, powers in found]
        return plus(times([(c, 1), *zip((signs[i] for i in unsure), rest, strict=True)]) for c, rest in parts)

    def _record(self, claims: Iterable[Claim]) -> None:
        for claim in claims:
            self._take_as_real(claim.term)
            self.facts[claim.term] = self.facts.get(claim.term, REAL) & claim.signs
            self._unused.append(claim.term)
            self._spread()

    def _take_as_real(self, term: Term) -> None:
        if term not in self.real:
            general = term.op == "xlog" and term.args[0] is not term.args[1]
            for part in term.args[:1] if general else term.args:
                self._take_as_real(part)
            for claim in (
                () if general or (term.op == "power" and term.args[1].op != "number") else realness(term)
            ):
                if not self.holds(claim):
                    self._record([claim])
            self.real.add(term)

    def _spread(self) -> None:
        """Pass what the facts say on to their factors, until nothing more follows."""
        before = None
        while before != self._known and not self.contradiction:
            before = dict(self._known)
            waiting, self._unused = self._unused, []
            for term in waiting:
                form, signs = self.form(term), self.facts[term]
                found = self.form_signs(form)
                if not found & signs:
                    self.contradiction = term
                    return
                if not found <= signs:
                    self._pass_on(form, signs)
                    self._unused.append(term)

    def _pass_on(self, form: Form, signs: Signs) -> None:
        for factor, k in form.powers.items():
            if k < 0 or 0 not in signs:
                self._narrow(factor, NE)
        if len(unknown := self.open_factors(form)) == 1:
            k = form.powers[unknown[0]]
            rest = Form(form.constant, {f: j for f, j in form.powers.items() if f is not unknown[0]})
            due = times([(signs, 1), (self.form_signs(rest), 1)])
            self._narrow(unknown[0], frozenset(sign for sign in REAL if sign ** abs(k) in due))

    def _narrow(self, factor: Factor, signs: Signs) -> None:
        before = self.factor_signs(factor)
        if not before <= signs:
            self._known[factor] = before & signs
            for inner in (
                factor.atom.argument.powers if factor.atom and factor.atom.order and 0 not in signs else ()
            ):
                self._narrow(inner, NE)
            atoms = self.ring.atoms.values()
            if factor.atom or any(factor in atom.argument.powers for atom in atoms):
                self._evident.clear()
            waiting = (atom for atom in atoms if atom.kind in ("abs", "power"))
            if any(factor in atom.argument.powers for atom in waiting) or signs == EQ:
                self._forms.done.clear()
                self._unused = list(self.facts)


def _lazy_samples(kinds: Kinds, assumptions: tuple[Claim, ...]) -> Callable[[], Samples]:
    return cache(lambda: Samples(kinds, assumptions))


@lru_cache(maxsize=256)
def _bare(kinds: Kinds) -> Space:
    """The variables with no assumptions, and counts as reals."""
    relaxed: dict[Kind, Kind] = {"count": "positive", "count_or_zero": "non_negative"}
    return Space(tuple((name, relaxed.get(kind, kind)) for name, kind in kinds))
