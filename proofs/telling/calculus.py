"""The sentences of a step that argues along one variable: by Taylor's formula, or by a chord."""

from featproof.proofs.tactics.forms import Form
from featproof.proofs.tactics.goals import put
from featproof.proofs.tactics.trees import GE, NE
from featproof.proofs.telling.clauses import clause
from featproof.proofs.telling.ideas import Move
from featproof.proofs.telling.opening import Opening
from featproof.proofs.telling.step import Words, joined, since
from featproof.symbolic.language.statements import Relation
from featproof.symbolic.language.terms import Term, mul, named, subterms, variable

_PRIMES = ("", "′", "″", "‴")


class _Curve:
    """The term that is left to show, as a function of the variable that moves."""

    def __init__(self, opening: Opening) -> None:
        self.opening, self.outline = opening, opening.outline
        self.proof, self.place = opening.end.proof, opening.end.after
        self.x = variable(self.proof.variable)
        self.term = self.proof.claim.term
        written = self.outline.formulas.arranged(self.place.space, self.term)
        self.introduction, self.function = opening.as_function([self.proof.variable], written)
        self.is_positive = self.proof.claim.signs <= GE

    def called(self, order: int, at: Term) -> Term:
        primes = _PRIMES[3] * (order // 3) + _PRIMES[order % 3]
        return named(self.function.value + primes, at)

    def derivative(self, order: int) -> Term:
        space = self.place.space
        form: Form = space.form(self.term)
        for _ in range(order):
            form = space.derivative(form, self.proof.variable)
        return space.term(form) if order else self.term

    def at(self, end: Term, order: int = 0) -> Words:
        value = put(self.derivative(order), {self.proof.variable: end})
        value = self.place.space.term(self.place.space.form(value))
        return clause(self.outline, self.place.support(value), self.called(order, end))

    def throughout(self, order: int, factor: Term | None, then: Words) -> Words:
        """The sign of a derivative, or of that times a factor, wherever the variable may be."""
        term, name = self.derivative(order), self.called(order, self.x)
        if factor:
            term, name = mul([factor, term]), mul([factor, name])
        says = clause(self.outline, self.place.support(term), name)
        return self.opening.for_all([self.proof.variable], (*says, *then, *self.opening.what_else_is_used()))

    @property
    def convention(self) -> Words:
        has_xlog = any(part.op == "xlog" and self.x.value in part.variables for part in subterms(self.term))
        return ("With 0·ln 0 = 0, ",) if has_xlog else ("Now ",)


def by_calculus(opening: Opening) -> Words:
    curve = _Curve(opening)
    words = _by_chord(curve) if curve.proof.rule == "chord" else _by_taylor(curve)
    return (*curve.introduction, *words)


def _by_chord(curve: _Curve) -> Words:
    is_linear = not curve.place.space.form(curve.derivative(2))
    shape = "linear" if is_linear else "concave" if curve.is_positive else "convex"
    sentence = f"the difference is {shape} in one variable, so it is enough to check both ends of its range"
    curve.outline.note(Move(sentence, "concavity"))
    words = (*curve.convention, *joined([curve.at(end) for end in curve.proof.terms], ", and "), ". ")
    extreme = "least" if curve.is_positive else "greatest"
    then = (
        ". ",
        "So ",
        named(curve.function.value),
        f" is {shape}, and as it is continuous up to those two ends, it is {extreme} at one of them. Hence ",
        Relation(curve.function, curve.proof.claim.relation.op),
        ".",
    )
    return (*words, "Also, ", *curve.throughout(2, None, then))


def _by_taylor(curve: _Curve) -> Words:
    (end,), order, space = curve.proof.terms, curve.proof.number, curve.place.space
    is_tight = not space.form(put(curve.term, {curve.proof.variable: end}))
    curve.outline.note(_taylor_move(order, is_tight))
    words = (*curve.convention, *joined([curve.at(end, k) for k in range(order)], ", and "), ". ")
    is_strict = is_tight and 0 not in curve.proof.claim.signs
    op = (">" if curve.is_positive else "<") + ("" if is_strict else "=")
    how = "So " if order <= 2 else "By Taylor's formula, "
    then = (
        ". ",
        how,
        Relation(curve.function, op, curve.called(0, end)),
        *_side(curve, end, is_strict, order),
    )
    on_both_sides = order % 2 == 1 and space.signs(curve.x - end) >= NE
    return (*words, "Also, ", *curve.throughout(order, curve.x - end if on_both_sides else None, then))


def _side(curve: _Curve, end: Term, is_strict: bool, order: int) -> Words:
    """Where the variable lies, if the conclusion needs that."""
    support = curve.place.support(curve.x - end)
    needs_it = is_strict or (order % 2 == 1 and not support.claim.signs >= NE)
    if not needs_it or len(support.claim.signs) == 3:
        return (".",)
    if not support.is_plain:
        return (*since([clause(curve.outline, support)]), ".")
    return (", as ", Relation(curve.x, support.claim.relation.op, end), ".")


def _taylor_move(order: int, is_tight: bool) -> Move:
    if order == 1:
        start = "both sides agree at one place" if is_tight else "it holds at one place"
        return Move(f"{start}, and the difference grows away from there", "a derivative")
    start = (
        "both sides agree, with their slopes, at one place" if is_tight else "it holds where the slopes agree"
    )
    if order == 2:
        return Move(f"{start}, and the difference is convex", "convexity")
    return Move(f"{start}, and a higher derivative has one sign", "Taylor's formula")
