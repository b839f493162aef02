"""A statement as its author wrote it, and a counterexample in the author's names."""

from collections.abc import Sequence
from fractions import Fraction

from featproof.proofs.deciding.verdicts import Counterexample
from featproof.reports.document import Block, Formula, Line, Maths, Text, listed
from featproof.symbolic.counts import N
from featproof.symbolic.language.built_in import QUANTITIES
from featproof.symbolic.language.definitions import CELLS, Definition
from featproof.symbolic.language.statements import (
    Kind,
    Logic,
    Relation,
    Statement,
    relations,
    size,
    with_sides,
)
from featproof.symbolic.language.terms import Term, named, number, substitute
from featproof.symbolic.language.tidying import balanced, tidy
from featproof.symbolic.language.vocabulary import Vocabulary

_RANGES: dict[Kind, str] = {
    "count": "positive integers",
    "count_or_zero": "non-negative integers",
    "real": "real",
    "positive": "positive",
    "non_negative": "non-negative",
    "share": "strictly between 0 and 1",
    "size": "sizes",
}


FUNCTIONS = {
    "log": Line(["Logarithms without a base are natural."]),
    "H": Line(
        [
            named("H", named("x")),
            " is the entropy, in bits, of two shares ",
            named("x"),
            " and ",
            1 - named("x"),
            ".",
        ]
    ),
    "probit": Line([named("probit"), " is the inverse of the normal distribution function."]),
}
LONGEST_CONDITION = 400  # parts


def _cells(names: Sequence[str]) -> list[str | Formula]:
    a, b, c, d = map(named, names)
    first: list[str | Formula] = ["A split puts ", a, " negatives and ", b, " positives in branch 0, and "]
    return [*first, c, " negatives and ", d, " positives in branch 1, which a classifier predicts positive."]


_SHARES = [Relation(named(x), "==", substitute(QUANTITIES[x], {N: named("N")})) for x in "pqrm"]
SHARES = Line([*_cells(CELLS), " Here ", *listed([Relation(named("N"), "==", N), *_SHARES]), "."])


def stated(statement: Statement) -> list[Block]:
    """The claim, then what it ranges over beside the four cells, and its conditions."""
    words = Vocabulary(statement)
    typed = statement.written is not None
    goal = statement.written or with_sides(statement.goal, words.folded)
    given = statement.written_given if typed else [with_sides(x, words.folded) for x in statement.assumptions]
    ranges = _ranges(statement, words)
    if len(given) > 1 and any(isinstance(x, Logic) and x.op not in ("and", "not") for x in given):
        given = [Logic("and", tuple(given))]  # which puts them in brackets
    if given:
        ranges += [", given " if ranges else "given ", *listed(given)]
    return [Maths(goal), *([Line([*ranges, "."])] if ranges else [])]


def ranging(statement: Statement) -> list[Block]:
    """What it ranges over beside tables of positive counts, to follow the statement as it was typed."""
    ranges = _ranges(statement, Vocabulary(statement))
    return [Line([*ranges, "."])] if ranges else []


def _ranges(statement: Statement, words: Vocabulary) -> list[str | Formula]:
    ranges: list[str | Formula] = []
    for kind, description in _RANGES.items():
        if names := [named(x) for x, own in statement.variables if own == kind and x not in words.cells]:
            ranges += [" and for all " if ranges else "for all "]
            ranges += (
                [*listed(names), f" {description}"]
                if kind == "share"
                else [f"{description} ", *listed(names)]
            )
    if statement.setting and statement.setting.empty_cells:
        ranges += [", also with empty cells" if ranges else "also with empty cells"]
    return ranges


def definitions(defined: Sequence[Definition]) -> list[Block]:
    formulas = [Maths(Relation(definition.head, "==", definition.body)) for definition in defined]
    return [Text("The definitions are:"), *formulas] if formulas else []


def notation(used: Sequence[Vocabulary]) -> list[Block]:
    """What the cells are, and the built-in names and metrics that these statements use."""
    with_table = [words for words in used if words.has_table]
    if not with_table:
        return []
    first = with_table[0]
    parts = _cells(list(first.cells.values()))
    names = {x for words in with_table for x in words.names if not words.scope.is_own(x)} | {"N"}
    meanings = [
        Relation(named(name), "==", first.renamed(term) if name != "N" else first.with_cells(term))
        for name, term in QUANTITIES.items()
        if name in names
        and term.variables
        and name not in first.cells.values()
        and not first.scope.is_own(name)
    ]
    parts += [" Here ", *listed(meanings), "."] if meanings else []
    parts += [part for name, meaning in FUNCTIONS.items() if name in names for part in (" ", *meaning.parts)]
    metrics = {name: metric for words in with_table for name, metric in words.metrics.items()}
    return [Line(parts), *(Line([named(name), f": {metric.summary}"]) for name, metric in metrics.items())]


def counterexample(found: Counterexample, statement: Statement) -> list[Block]:
    words = Vocabulary(statement)
    at = _point(found, words)
    if found.not_real:
        needs = found.needs and balanced(with_sides(found.needs, words.folded))
        why: list[str | Formula] = [": it needs ", needs] if needs and size(needs) < LONGEST_CONDITION else []
        return [Line([*at, " the formula is not a real number", *why, "."])]
    links = list(relations(statement.written or with_sides(statement.goal, words.folded)))
    parts = [*at, ", in ", links[found.part], ","] if len(links) > 1 else at
    parts += [" the left side is ", _value(found.left, found.exact[0])]
    parts += [" and the right side is ", _value(found.right, found.exact[1])]
    if found.left == found.right and found.difference != "0":
        parts += ["; they differ by ", Term("decimal", value=found.difference)]
    return [Line([*parts, "."])]


def _point(found: Counterexample, words: Vocabulary) -> list[str | Formula]:
    """At (a, b, c, d) = (1, 1, 1, 2), where q = 1/2,"""
    names = [words.cells.get(name, name) for name in words.variables]
    if not names:
        return ["Here"]
    values = [_number(found.values[name]) for name in names]
    heads = [named(name) for name in names]
    point = (named("", *heads), named("", *values)) if len(names) > 1 else (heads[0], values[0])
    others = [
        Relation(named(name), "==", number(Fraction(value)))
        for name, value in found.values.items()
        if name not in names and name in words.written_names and named(name) not in words.sides
    ]
    return [
        "At ",
        Relation(point[0], "==", point[1]),
        *([", where ", *listed(others), ","] if others else []),
    ]


def _number(text: str) -> Term:
    """With a long run of zeros at its end, as a power of ten."""
    digits = text.rstrip("0")
    if text.isdigit() and len(text) - len(digits) > 8:
        return Term("decimal", value=f"{digits}e{len(text) - len(digits)}")
    return number(Fraction(text))


def _value(decimal: str, exact: Term | None) -> Formula:
    rounded = Term("decimal", value=decimal)
    if exact is None or ((exact := tidy(exact)).op == "number" and exact.value.denominator == 1):
        return exact or rounded
    is_exact = exact.op == "number" and exact.value == Fraction(decimal)
    return Relation(exact, "==" if is_exact else "≈", rounded)
