"""A statement as its author wrote it, and a counterexample in the author's names."""

from collections.abc import Sequence
from fractions import Fraction

from featproof.proofs.deciding.verdicts import Counterexample
from featproof.reports.document import Block, Formula, Line, Maths, Text, listed
from featproof.reports.views import points
from featproof.reports.views.ranges import ranges
from featproof.symbolic.counts import N
from featproof.symbolic.language.built_in import QUANTITIES
from featproof.symbolic.language.definitions import CELLS, Definition
from featproof.symbolic.language.information import shown_entropy, shown_information
from featproof.symbolic.language.statements import (
    Logic,
    Relation,
    Statement,
    relations,
    size,
    with_sides,
)
from featproof.symbolic.language.terms import Term, named, substitute, subterms
from featproof.symbolic.language.tidying import balanced, tidy
from featproof.symbolic.language.vocabulary import Vocabulary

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
    "shuffled": Line(
        [
            named("shuffled", named("f")),
            " is the mean of ",
            named("f"),
            " over all shufflings of the labels, which keep the table's margins.",
        ]
    ),
}
_INFORMATION = Line(
    [
        shown_entropy(["A"], ["C"]),
        " is the entropy of the random variables ",
        named("A"),
        " given ",
        named("C"),
        ", and ",
        shown_information(["A"], ["B"], ["C"]),
        " is their mutual information with ",
        named("B"),
        ". Both are in bits, and neither is ever negative. A comma joins variables into one.",
    ]
)
LONGEST_CONDITION, LONGEST_METRIC = 400, 200  # parts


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
    parts = ranges(words)
    if len(given) > 1 and any(isinstance(x, Logic) and x.op not in ("and", "not") for x in given):
        given = [Logic("and", tuple(given))]  # which puts them in brackets
    if given:
        parts += [", given " if parts else "given ", *listed(given)]
    return [Maths(goal), *([Line([*parts, "."])] if parts else [])]


def ranging(statement: Statement) -> list[Block]:
    """What it ranges over beside tables of positive counts, to follow the statement as it was typed."""
    parts = ranges(Vocabulary(statement))
    return [Line([*parts, "."])] if parts else []


def definitions(defined: Sequence[Definition]) -> list[Block]:
    formulas = [Maths(Relation(definition.head, "==", definition.body)) for definition in defined]
    return [Text("The definitions are:"), *formulas] if formulas else []


def notation(used: Sequence[Vocabulary]) -> list[Block]:
    """What the cells are, and the built-in names and metrics that these statements use."""
    parts = _of_cells([words for words in used if words.has_table])
    for name, meaning in FUNCTIONS.items():
        if any(_uses(words, name) for words in used):
            parts += [" ", *meaning.parts] if parts else meaning.parts
    lines = [Line(parts)] if parts else []
    if any(words.statement.random for words in used):
        lines.append(_INFORMATION)
    metrics = {name: _metric(name, words) for words in used for name in words.metrics}
    return [*lines, *(block for blocks in metrics.values() for block in blocks)]


def _metric(name: str, words: Vocabulary) -> list[Block]:
    """What it is, and its formula on the four cells unless a parameter may have another value here."""
    metric = words.metrics[name]
    summary = Line([named(name), f": {metric.summary}"])
    if not words.has_table or metric.parameters or metric.term.size > LONGEST_METRIC:
        return [summary]
    return [summary, Maths(Relation(named(name), "==", words.renamed(metric.term)))]


def _uses(words: Vocabulary, function: str) -> bool:
    """Whether it takes that built-in function of a number. H of random variables is another function."""
    random = [named(name) for name in words.statement.random]
    calls = [x for x in subterms(*words.formulas) if x.op == "name" and x.value == function and x.args]
    of_numbers = [x for x in calls if x.args[0].op != "parted" and x.args[0] not in random]
    return bool(of_numbers) and not words.scope.is_own(function)


def _of_cells(with_table: Sequence[Vocabulary]) -> list[str | Formula]:
    if not with_table:
        return []
    first = with_table[0]
    parts = _cells(list(first.cells.values()))
    names = {x for words in with_table for x in words.names if not words.scope.is_own(x)} | {"N"}
    names |= {cell for words in with_table for cell in words.cells.values()}
    if any(_uses(words, "shuffled") for words in with_table):  # their proofs speak of these
        names |= {"m", "p", "TP"}
    meanings = [
        Relation(named(name), "==", first.renamed(term) if name != "N" else first.with_cells(term))
        for name, term in QUANTITIES.items()
        if name in names
        and term.variables
        and name not in first.cells.values()
        and not first.scope.is_own(name)
    ]
    parts += [" Here ", *listed(meanings), "."] if meanings else []
    return parts + _at_another_table(with_table)


def _at_another_table(used: Sequence[Vocabulary]) -> list[str | Formula]:
    """By the first use of that notation."""
    for words in used:
        functions = {x.name for x in words.definitions if x.parameters} | {"min", "max"}
        for call in subterms(*words.formulas):
            if call.op == "name" and len(call.args) == 4 and call.value not in functions:
                return [" ", call, " is ", named(call.value), " at the table with those four cells."]
    return []


def counterexample(found: Counterexample, statement: Statement) -> list[Block]:
    words = Vocabulary(statement)
    return [*points.tables(found, words), _sides(found, words)]


def _sides(found: Counterexample, words: Vocabulary) -> Line:
    statement, at = words.statement, points.opening(found, words)
    if found.not_real:
        needs = found.needs and balanced(with_sides(found.needs, words.folded))
        why: list[str | Formula] = [": it needs ", needs] if needs and size(needs) < LONGEST_CONDITION else []
        return Line([*at, " the formula is not a real number", *why, "."])
    links = list(relations(statement.written or with_sides(statement.goal, words.folded)))
    parts = [*at, ", in ", links[found.part], ","] if len(links) > 1 else at
    parts += [" the left side is ", _value(found.left, found.exact[0])]
    parts += [" and the right side is ", _value(found.right, found.exact[1])]
    if found.left == found.right and found.difference != "0":
        parts += ["; they differ by ", Term("decimal", value=found.difference)]
    return Line([*parts, "."])


def _value(decimal: str, exact: Term | None) -> Formula:
    rounded = Term("decimal", value=decimal)
    if exact is None or ((exact := tidy(exact)).op == "number" and exact.value.denominator == 1):
        return exact or rounded
    is_exact = exact.op == "number" and exact.value == Fraction(decimal)
    return Relation(exact, "==" if is_exact else "≈", rounded)
