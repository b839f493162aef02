"""Views of a comparison of two tables, and of a test of an implementation."""

from featproof.numeric.exhibits import Grid
from featproof.numeric.scoring.comparison import Comparison
from featproof.reports.document import Block, Text, cells

_METHODS = {
    "float": "floats, whose error bounds are apart",
    "symmetry": "symmetry",
    "exact": "exact arithmetic",
    "intervals": "interval arithmetic",
    "undecided": "nothing, even at the highest precision",
}
_CELLS = "A table is TN, FN, FP, TP; scikit-learn has FP before FN."
_ROWS = (
    "Rows are branches or predictions, and columns are true classes; scikit-learn has it the other way "
    "round. Accuracy lets each row predict its largest class."
)


def comparison(result: Comparison) -> list[Block]:
    outcome = {True: "Misordered: accuracy prefers the other.", False: "Not misordered.", None: "Undecided."}
    is_two_by_two = all(len(table) == len(table[0]) == 2 for table in result.tables)
    rows = zip(("first", "second"), map(cells, result.tables), result.accuracies, result.scores, strict=True)
    return [
        Text(f"By {result.metric}, first {result.order} second. {outcome[result.misordered]}", "lead"),
        Grid.of(("Split", "Table", "Accuracy", "Score"), rows),
        Text(_CELLS if is_two_by_two else _ROWS, "note"),
        Text(f"Difference: {result.difference}"),
        Text(f"Settled by {_METHODS[result.method]}."),
    ]
