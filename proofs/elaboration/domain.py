"""A set of points, given by variables and assumptions, and what is known or evident on all of it."""

import copy
from collections.abc import Iterable, Mapping

from featproof.proofs.checker.facts import Sign
from featproof.proofs.checker.printing import briefly
from featproof.proofs.checker.reals import conditions
from featproof.proofs.checker.rejection import Rejected, require
from featproof.proofs.checker.signs import ANY, NEGATIVE, POSITIVE, ZERO, Signs
from featproof.proofs.checker.statements import bounds
from featproof.proofs.checker.terms import Term, fixed_exponent, variable
from featproof.proofs.elaboration.derivations import (
    QUICK_BITS,
    Derived,
    assumed,
    both,
    by_digits,
    by_shape,
    carried,
    part_of,
    real_from,
)
from featproof.proofs.elaboration.forms import Forms


class Domain:
    """The points at which each variable is of its kind, and each assumption holds."""

    def __init__(self, kinds: Mapping[str, str]) -> None:
        self.kinds, self.forms = kinds, Forms()
        self.assumptions: list[Derived] = []
        self.facts: dict[Term, Derived] = {}
        #: For each term that is known to be real, the claims from which the checker sees that.
        self._reasons: dict[Term, frozenset[Derived]] = {}
        #: The terms whose facts may say more of their factors once more is known.
        self._pending: list[Term] = []
        #: The xlogs and variable powers that are assumed real, for no reason that is evident yet.
        self._unadmitted: tuple[Term, ...] = ()
        for name, kind in kinds.items():
            for bound in bounds(variable(name), kind):
                self.assume(bound)
            if kind == "share":
                self.forms.known.complements[variable(name)] = self.assumptions[-1]

    def copy(self) -> "Domain":
        other = copy.copy(self)
        other.assumptions, other._pending = list(self.assumptions), list(self._pending)
        other.facts, other._reasons, other.forms = dict(self.facts), dict(self._reasons), self.forms.copy()
        return other

    def assume(self, claim: Sign) -> None:
        """Narrow the domain to the points at which the claim holds."""
        self.assumptions.append(assumed(claim.term, claim.signs))
        self.learn(self.assumptions[-1])

    def learn(self, known: Derived) -> None:
        """Take in a claim that holds on the whole domain, and what it says of the term's parts."""
        self._take_as_real(known)
        self._note(known)

    def _take_as_real(self, real: Derived) -> None:
        term = real.term
        if term in self._reasons:
            return
        for part in term.args[:1] if term.op == "xlog" else term.args:
            self._take_as_real(part_of(real, part))
        if (needed := conditions(term)) is None:
            if not self._is_admitted(term):
                self._unadmitted += (term,)
            self._reasons[term] = frozenset([real])
            return
        shown = [part_of(real, condition.term, condition.signs) for condition in needed]
        for condition in shown:
            self._note(condition)
        self._reasons[term] = frozenset(shown).union(*map(self._reasons_for, term.args))

    def real(self, term: Term) -> Derived:
        """That every part of the term is a real number. Raises Rejected if that is not evident."""
        return real_from(term, self._reasons_for(term))

    def _reasons_for(self, term: Term) -> frozenset[Derived]:
        if term not in self._reasons:
            if (needed := conditions(term)) is None:
                self._reasons[term] = self._admit(term)
            else:
                inner = frozenset().union(*map(self._reasons_for, term.args))
                self._reasons[term] = inner.union([self._condition(term, one) for one in needed])
        return self._reasons[term]

    def _condition(self, term: Term, needed: Sign) -> Derived:
        found = self.evident(needed.term, needed.signs)
        if not found.signs <= needed.signs:
            raise Rejected(f"{briefly(term)} is not shown to be real, for which it needs that {needed}")
        return found

    def _admit(self, term: Term) -> frozenset[Derived]:
        """Why an xlog of two terms, or a power with a variable exponent, is real."""
        x, y = term.args
        first = self.forms.signs(self.real(x))
        if 0 in first.signs:
            first = both(first, self.evident(x))
        if first.signs <= ZERO:
            reasons = [first] if term.op == "xlog" else [first, self._condition(term, Sign(y, POSITIVE))]
            self.forms.admitted[term] = by_shape(real_from(term, reasons), reasons)
            return frozenset(reasons)
        positive = self._condition(term, Sign(y if term.op == "xlog" else x, POSITIVE))
        self.forms.admitted[term] = positive
        return frozenset([first, positive]) | self._reasons_for(y)

    def _is_admitted(self, term: Term) -> bool:
        try:
            self._admit(term)
        except Rejected:
            return False
        return True

    def _admit_more(self) -> bool:
        """Whether what is now known gives a form to a term that had none."""
        before = self._unadmitted
        self._unadmitted = tuple(term for term in before if not self._is_admitted(term))
        return self._unadmitted != before

    def known(self, term: Term) -> Derived:
        return self.facts.get(term) or self.real(term)

    def signs(self, term: Term) -> Derived:
        """The signs that a term may have: a product's by its factors, a sum's by its normal form."""
        found = self.known(term)
        if len(found.signs) <= 1:
            return found
        if term.op == "number":
            return by_shape(found)
        if not term.variables and (sign := by_digits(found, *QUICK_BITS)) is not found:
            return both(found, sign)
        if term.op == "mul":
            return both(found, by_shape(found, map(self.signs, term.args)))
        if fixed_exponent(term) is not None:
            return both(found, by_shape(found, [self.signs(term.args[0])]))
        return self.forms.signs(found)

    def evident(self, term: Term, enough: Signs = frozenset()) -> Derived:
        """As `signs`. If that is not enough, also by its factors together, and by facts that it equals."""
        found = self.known(term)
        if not found.signs <= enough:
            found = self.signs(term)
        if not found.signs <= enough and (len(found.signs) > 1 or not enough):
            found = both(found, self.forms.product(found).signs())
        return self.by_equals(found, list(self.facts.values()), enough) if enough else found

    def by_equals(self, found: Derived, others: Iterable[Derived], enough: Signs) -> Derived:
        """Add what is claimed of terms with the same normal form, until that is enough."""
        for other in others:
            if not found.signs <= enough and (equation := self.forms.equation(found, other)):
                found = both(found, carried(other, found.term, equation))
        return found

    def contradiction(self, term: Term) -> Derived:
        """A term with no sign left: this one, or a factor of it. Raises Rejected if there is none."""
        known = self.forms.known
        found = [self.evident(term)]
        for factor in self.forms.product(found[0]).factors():
            found.append(both(factor, known.term_by_term(known.ring.polynomial(factor.term))))
        if term.op == "add":  # a summand that is 0, such as |x − y| where x = y, is lost in the normal form
            found.append(both(found[0], by_shape(found[0], map(self.signs, term.args))))
        impossible = [one for one in found if not one.signs]
        require(impossible, "the assumptions are not shown to contradict each other")
        return impossible[0]

    def _note(self, known: Derived) -> None:
        """Record a fact, and draw from the facts whatever they now say about single irreducible factors."""
        before = self.facts.get(known.term)
        if known.signs >= (before.signs if before else ANY):
            return
        self.facts[known.term] = both(before, known) if before else known
        self._pending.append(known.term)
        recorded = None
        while recorded != self.forms.known.recorded:
            recorded = dict(self.forms.known.recorded)
            waiting, self._pending = self._pending, []
            self._pending += [term for term in waiting if not self._pass_on(self.facts[term])]
            if self._admit_more() or self.forms.are_outdated():
                self.forms.forget()
                recorded, self._pending = None, list(self.facts)

    def _pass_on(self, known: Derived) -> bool:
        """Record what a fact says of its factors. False if it may say more once more is known."""
        factors = self.forms.product(known).passed_on(known)
        for factor in factors:
            self.forms.known.record(factor)
        return sum(factor.signs not in (POSITIVE, NEGATIVE) for factor in factors) <= 1
