"""What a verdict tells the statement's author: how the text was read, and what its names mean."""

from collections.abc import Iterator
from dataclasses import replace

from featproof.proofs.deciding.verdicts import Verdict
from featproof.symbolic.language.definitions import CELLS, has_latex
from featproof.symbolic.language.printing import as_text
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


def for_the_author(verdict: Verdict) -> Verdict:
    """The verdict with these notes, and its counterexample in the author's names."""
    assert verdict.about
    words = Vocabulary(verdict.about)
    notes = (*_readings(words), *_conventions(words, bool(verdict.notes)), *verdict.notes)
    if found := verdict.counterexample:
        notes += tuple(_OFTEN_MISTAKEN[x.name] for x in words.metrics.values() if x.name in _OFTEN_MISTAKEN)
        verdict = replace(verdict, counterexample=replace(found, values=words.point(found.values)))
    return replace(verdict, notes=notes)


def _readings(words: Vocabulary) -> Iterator[str]:
    statement = words.statement
    typed = zip(
        (statement.text, *statement.given), (statement.written, *statement.written_given), strict=True
    )
    readings = [as_text(written) for text, written in typed if has_latex(text)]
    readings += [f"{as_text(x.head)} = {as_text(x.body)}" for x in words.definitions if x.from_latex]
    if readings:
        natural = "log" in words.names and not words.scope.is_own("log")
        yield f"The LaTeX was read as: {'; '.join(readings)}" + " (log is the natural logarithm)" * natural


def _conventions(words: Vocabulary, lists_cells: bool) -> Iterator[str]:
    """`lists_cells` says that another note may give a table as four counts."""
    for name, metric in words.metrics.items():
        for parameter, usual in metric.parameters:
            if any(part.value == name and len(part.args) in (0, 4) for part in subterms(*words.formulas)):
                own = words.scope.is_own(parameter)
                yield f"{name} is taken at " + (
                    f"your {parameter}." if own else f"{parameter} = {as_text(usual)}."
                )
    calls = (x for x in subterms(*words.formulas) if x.op == "name" and x.value not in ("min", "max"))
    if any(map(words.scope.is_own, CELLS)) and (lists_cells or any(len(x.args) == 4 for x in calls)):
        order = ", ".join(words.cells.values())
        yield f"A table's four cells come in the order TN, FN, FP, TP, which in your names is {order}."
