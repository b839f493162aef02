"""The way from a metric's definition, through a, b, c, d, to a compact closed form in (p, q, m)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from sympy import Expr

from featproof.symbolic.algebra.expressions import symbol, to_sympy
from featproof.symbolic.algebra.indexed import as_expression, with_entries
from featproof.symbolic.algebra.rational_forms import ABCD, PQM, PQR, PRM, Factored, length, of_one_row
from featproof.symbolic.algebra.simplifying import simplified
from featproof.symbolic.counts import COUNTS, IN_SHARES, NAMES
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.statements import Relation
from featproof.symbolic.language.terms import (
    Term,
    add,
    log,
    named,
    rebuilt,
    substitute,
    subterms,
    variable,
    xlogx,
)
from featproof.symbolic.metric import Formula, Metric
from featproof.symbolic.tables import BRANCHES, SPLIT, Table

#: The names that stand for themselves in a derivation, and each in counts.
QUANTITIES = {variable(name): NAMES[name] for name in "Npqmr"}
N, p, q, m, r = QUANTITIES
#: A form in r is worth a step of its own if it is at most this much of the length of the one without.
WORTH_R = 0.8
_DEFINITION = (
    "Definition. Each of J branches has n rows, n₀ negative and n₁ positive; the whole has N, N₀ and N₁"
)


@dataclass(frozen=True)
class Form:
    """One way to write a metric. `where` gives the meaning of the variables that the step brings in."""

    reason: str
    term: Term
    where: tuple[Relation, ...] = ()

    @property
    def expression(self) -> Expr:
        return as_expression(_without_names(self.term))

    @property
    def in_counts(self) -> Term:
        return substitute(_for_a_split(_without_names(self.term)), QUANTITIES)


def derivation(metric: Metric) -> list[Form]:
    """Forms that should all be equal. The last is in N, p, q, m; the one before it may also use r."""
    generic = metric.generic(2)
    indices = ("J", "j") if generic else ()
    require_other_names(metric, lambda name: symbol(name).is_nonnegative or name in indices)
    names = {term: name for name, term in QUANTITIES.items()}
    counts = substitute(metric.term, {NAMES["N"]: N})
    if isinstance(metric.definition, Formula):
        forms = [Form("Start from the formula as typed", substitute(metric.term, names))]
    elif generic:
        forms = [Form(_DEFINITION, generic)]
    else:
        forms = [Form("Definition", counts)]
    forms += [Form("Write it out in the counts", counts), Form("Simplify", _in_fewer_counts(metric.term))]

    in_shares = tuple(Relation(count, "==", shares) for count, shares in IN_SHARES.items())
    choices = [of_one_row(x) if _degree(metric.term) == 0 else x for x in (PQM, PQR, PRM)]
    closed, with_r = simplified(metric.term, choices[:1]), simplified(metric.term, choices)
    if length(with_r) <= WORTH_R * length(closed):
        forms.append(Form("Change to shares", with_r, (*in_shares, Relation(r, "==", NAMES["r"]))))
        forms.append(Form("Leave only three shares", closed, (Relation(r, "==", (1 - m - p * q) / (1 - p)),)))
    else:
        forms.append(Form("Change to shares", closed, in_shares))
    return _with_entropy_explained(_without_repeats(forms))


def require_other_names(metric: Metric, is_taken: Callable[[str], bool]) -> None:
    for name in filter(is_taken, metric.free):
        raise InputError(f"A derivation has its own use for the name {name}. Give the parameter another.")


def shortest_form(forms: Sequence[Form]) -> Term:
    """The closed form of a derivation, with r if it has such a step."""
    return forms[-2].term if len(forms) > 2 and r.value in forms[-2].term.variables else forms[-1].term


def simpler_in_counts(term: Term) -> Term:
    return substitute(_in_fewer_counts(term), QUANTITIES)


def _in_fewer_counts(term: Term) -> Term:
    """Simplified, with N − 1 for a + b + c + d − 1."""

    def with_total(part: Term) -> Term:
        if part.op != "add" or any(part.args.count(count) != 1 for count in COUNTS):
            return part
        return add([N, *(x for x in part.args if x not in COUNTS)])

    return rebuilt(simplified(term, [ABCD]), with_total)


def _without_repeats(forms: Sequence[Form]) -> list[Form]:
    """Of steps that differ only in their layout, one is kept, in the later and tidier layout."""
    kept = [forms[0]]
    for form in forms[1:]:
        if form.expression != kept[-1].expression:
            kept.append(form)
        elif len(kept) > 1:
            kept[-1] = replace(kept[-1], term=form.term)
    return kept


def _with_entropy_explained(forms: list[Form]) -> list[Form]:
    """The first step that uses H says what it is."""
    x = variable("x")
    for place, form in enumerate(forms):
        if any(part.op == "name" for part in subterms(form.term)):
            explained = replace(form, where=(*form.where, Relation(named("H", x), "==", _entropy(x))))
            return [*forms[:place], explained, *forms[place + 1 :]]
    return forms


def _degree(term: Term) -> Fraction | None:
    """The k for which scaling all counts by t plainly scales the term by t^k, if there is one."""
    found: dict[Term, Fraction | None] = dict.fromkeys(COUNTS, Fraction(1))
    for part in subterms(term):
        degrees = [degree for x in part.args if (degree := found[x]) is not None]
        if len(degrees) < len(part.args):
            found[part] = None
        elif part.op == "mul":
            found[part] = sum(degrees, Fraction(0))
        elif part.op == "power" and part.args[1].op == "number":
            found[part] = degrees[0] * part.args[1].value
        elif part.op in ("add", "max", "min", "abs", "positive"):
            found[part] = degrees[0] if len(set(degrees)) == 1 else None
        elif part not in COUNTS:
            found[part] = None if any(degrees) else Fraction(0)
    return found[term]


def _for_a_split(term: Term) -> Term:
    """A term over the generic table, written out in a, b, c, d."""
    entries = {
        "n": lambda j: SPLIT.branch(j).size,
        "n_0": lambda j: SPLIT.branch(j).counts[0],
        "n_1": lambda j: SPLIT.branch(j).counts[1],
    }
    totals = dict(zip(Table.generic(2).whole.counts, SPLIT.whole.counts, strict=True))
    return substitute(with_entries(term, entries, {BRANCHES: SPLIT.branches}), totals)


def _without_names(term: Term) -> Term:
    return rebuilt(term, lambda part: _entropy(*part.args) if part.op == "name" else part)


def _entropy(share: Term) -> Term:
    """H(share), written out."""
    return -(xlogx(share) + xlogx(Factored.of(to_sympy(1 - share)).written())) / log(2)
