"""What a verdict tells the statement's author: how the text was read, and what its names mean."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from featproof.proofs.deciding.verdicts import ArrayReading, Counterexample, Reading, Verdict
from featproof.symbolic.language.built_in import built_in_names
from featproof.symbolic.language.definitions import CELLS, Definition, has_latex
from featproof.symbolic.language.printing import as_text
from featproof.symbolic.language.statements import Relation, relations
from featproof.symbolic.language.terms import subterms
from featproof.symbolic.language.vocabulary import Vocabulary

#: Names that other authors use for the score of one fixed prediction.
_OFTEN_MISTAKEN = {
    "accuracy": "The catalogue's accuracy lets each branch predict its larger class, so it is "
    "(max(TN, FN) + max(FP, TP))/N. For a classifier's, define it: --let 'accuracy = (TP + TN)/N'.",
    "balanced_accuracy": "The catalogue's balanced_accuracy lets each branch make its best prediction. "
    "For a classifier's, define it: --let 'balanced_accuracy = (tpr + tnr)/2'.",
    "matthews": "The catalogue's matthews is the absolute value of the correlation. The signed one is mcc.",
}
_PI = "π is the number 3.14159… here. For a class prior or another variable, declare it with --real pi."
_POSITIVE_CELLS = "The cells of a table must be positive. To allow cells of 0, use --empty-cells."
_CELLS_BESIDE = (
    "This statement also uses the four cells a, b, c, d, which are not tied to your {}: N is a + b + c + d"
)
_KINKS = (
    "A derivative here may have a kink: a point where the argument of abs or the base of a root or variable "
    "power is 0, max or min has a tie, or H is at 0 or 1. No proof can use its value at such a point, even "
    "if it has one. Leave those points out with --given."
)


def for_the_author(verdict: Verdict) -> Verdict:
    """The verdict with its reading and these notes, and its counterexample in the author's names."""
    assert verdict.about
    words = Vocabulary(verdict.about)
    reading = _reading(words)
    notes = (*reading.notes, *verdict.notes)
    if verdict.verdict == "undecided" and verdict.about.kinked:
        notes += (_KINKS,)
    if found := verdict.counterexample:
        notes += tuple(_likely_causes(words, found))
        arrays = {array.name: found.values[array.name] for array in verdict.about.arrays}
        verdict = replace(verdict, counterexample=replace(found, values=words.point(found.numbers) | arrays))
    return replace(verdict, reading=reading, notes=notes)


def _reading(words: Vocabulary) -> Reading:
    statement, built_in = words.statement, set(built_in_names())
    own = [*words.scope.variables, *(definition.name for definition in words.definitions)]
    taken_over = tuple(name for name in own if name in built_in)
    marks = (f"{name} has your meaning here, and not its built-in one." for name in taken_over)
    of_definitions = tuple(_latex_note(_as_read(x), x.uses, words) for x in words.definitions if x.from_latex)
    return Reading(
        statement=as_text(statement.written or statement.goal),
        given=tuple(map(as_text, statement.written_given)),
        definitions=tuple(map(_as_read, words.definitions)),
        variables=dict(words.scope.variables),
        empty_cells=words.scope.empty_cells,
        taken_over=taken_over,
        notes=(*marks, *_latex_statement(words), *of_definitions, *_conventions(words)),
        arrays={x.name: ArrayReading(x.kind, tuple(map(as_text, x.sizes))) for x in statement.arrays},
        random=statement.random,
        definition_notes=of_definitions,
    )


def _as_read(definition: Definition) -> str:
    return f"{as_text(definition.head)} = {as_text(definition.body)}"


def _latex_statement(words: Vocabulary) -> list[str]:
    statement = words.statement
    typed = zip(
        (statement.text, *statement.given), (statement.written, *statement.written_given), strict=True
    )
    readings = [as_text(written) for text, written in typed if has_latex(text)]
    return [_latex_note("; ".join(readings), words.written_names, words)] if readings else []


def _latex_note(reading: str, names: Collection[str], words: Vocabulary) -> str:
    natural = "log" in names and not words.scope.is_own("log")
    return f"The LaTeX was read as: {reading}" + " (log is the natural logarithm)" * natural


def _conventions(words: Vocabulary) -> Iterator[str]:
    if "pi" in words.names and not words.scope.is_own("pi"):
        yield _PI
    if words.has_table and words.statement.arrays:
        yield _CELLS_BESIDE.format("arrays") + ", and a metric of an array is written as in gini(T)."
    if words.has_table and words.statement.random:
        yield _CELLS_BESIDE.format("random variables") + "."
    for name, metric in words.metrics.items():
        for parameter, usual in metric.parameters:
            if any(part.value == name and len(part.args) in (0, 4) for part in subterms(*words.formulas)):
                own = words.scope.is_own(parameter)
                yield f"{name} is taken at " + (
                    f"your {parameter}." if own else f"{parameter} = {as_text(usual)}."
                )
    calls = (x for x in subterms(*words.formulas) if x.op == "name" and x.value not in ("min", "max"))
    if any(map(words.scope.is_own, CELLS)) and any(len(x.args) == 4 for x in calls):
        order = ", ".join(words.cells.values())
        yield f"A table's four cells come in the order TN, FN, FP, TP, which in your names is {order}."


def _likely_causes(words: Vocabulary, found: Counterexample) -> Iterator[str]:
    """Ways in which a refuted statement may say something else than its author meant."""
    parts = subterms(*(relation.difference for relation in relations(words.statement.goal)))
    if found.needs in [Relation(part.args[0], ">") for part in parts if part.op == "positive"]:
        yield _POSITIVE_CELLS
    yield from missing_derivative(found)
    yield from (_OFTEN_MISTAKEN[x.name] for x in words.metrics.values() if x.name in _OFTEN_MISTAKEN)


def missing_derivative(found: Counterexample) -> list[str]:
    """A sentence, if the statement has no value because a derivative does not exist. No condition says so."""
    return [f"{found.not_real.capitalize()}."] if found.not_real and not found.needs else []
