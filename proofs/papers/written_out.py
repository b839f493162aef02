"""The geometry's quantities of one small table, as terms in its counts. The checker does the arithmetic."""

from itertools import permutations

from featproof.numeric.geometry.joint import Joint
from featproof.symbolic.catalogue.quantities import entropy
from featproof.symbolic.language.terms import Term, add, largest, number, smallest
from featproof.symbolic.tables import Row


def bayes_risk(table: Joint) -> Term:
    return 1 - add(largest(map(number, row)) for row in table.counts) / table.total


def conditional_entropy(table: Joint) -> Term:
    """In nats."""
    rows = [Row.of(counts) for counts in table.counts if any(counts)]
    return add(row.size * entropy(row) for row in rows) / table.total


def l1_distance(first: Joint, second: Joint) -> Term:
    """The least sum of gaps between cells, over every order of the second table's rows and classes."""
    x, y = _occupied(first), _occupied(second)
    height, width = max(len(x), len(y)), max(len(x[0]), len(y[0]))
    x, y = _padded(x, height, width), _padded(y, height, width)
    sums = []
    for rows in permutations(y):
        for classes in permutations(range(width)):
            pairs = ((x[i][j], rows[i][classes[j]]) for i in range(height) for j in range(width))
            gaps = (number(one) / first.total - number(other) / second.total for one, other in sorted(pairs))
            sums.append(add(map(abs, gaps)))
    return smallest(dict.fromkeys(sums))


def _occupied(table: Joint) -> list[list[int]]:
    """Without its empty rows and classes."""
    classes = [j for j, column in enumerate(zip(*table.counts, strict=True)) if any(column)]
    return [[row[j] for j in classes] for row in table.counts if any(row)]


def _padded(rows: list[list[int]], height: int, width: int) -> list[list[int]]:
    widened = [row + [0] * (width - len(row)) for row in rows]
    return widened + [[0] * width] * (height - len(rows))
