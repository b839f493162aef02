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


def comparison(result: Comparison) -> list[Block]:
    outcome = {True: "Misordered: accuracy prefers the other.", False: "Not misordered.", None: "Undecided."}
    rows = zip(("first", "second"), map(cells, result.tables), result.accuracies, result.scores, strict=True)
    return [
        Text(f"By {result.metric}, first {result.order} second. {outcome[result.misordered]}", "lead"),
        Grid.of(("Split", "Table", "Accuracy", "Score"), rows),
        Text(f"Difference: {result.difference}"),
        Text(f"Settled by {_METHODS[result.method]}."),
    ]
