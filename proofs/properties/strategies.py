"""Hypothesis strategies for splits, joint tables, data sets and relabellings."""

from hypothesis import strategies as st

from featproof.numeric.geometry.categorical import CategoricalData
from featproof.numeric.geometry.joint import Joint

Split = tuple[int, int, int, int]


def splits(max_count: int = 10**12, empty_cells: bool = True) -> st.SearchStrategy[Split]:
    """Tables (a, b, c, d) with both branches and both classes, often at or near independence.

    >>> from hypothesis import find
    >>> from featproof.testing import splits
    >>> find(splits(empty_cells=False), lambda table: True)
    (1, 1, 1, 1)
    """
    least = 0 if empty_cells else 1
    count = st.integers(least, min(max_count, 12)) | st.integers(least, max_count)
    factor, nudge = st.integers(1, max(int(max_count**0.5) - 1, 1)), st.integers(0, int(max_count > 1))
    near = st.builds(
        lambda w, x, y, z, e: (w * y + e, w * z, x * y, x * z), factor, factor, factor, factor, nudge
    )
    either = st.tuples(count, count, count, count) | near
    return either.filter(lambda t: all((t[0] + t[1], t[2] + t[3], t[0] + t[2], t[1] + t[3])))


@st.composite
def tables(draw: st.DrawFn, max_rows: int = 4, max_classes: int = 3, max_count: int = 9) -> Joint:
    """Joint tables, with empty cells, rows and classes among them.

    >>> from hypothesis import find
    >>> from featproof.testing import tables
    >>> find(tables(), lambda table: True).counts
    ((1,),)
    """
    classes = draw(st.integers(1, max_classes))
    row = st.lists(st.integers(0, max_count), min_size=classes, max_size=classes)
    return Joint.of(
        draw(st.lists(row, min_size=1, max_size=max_rows).filter(lambda rows: any(map(any, rows))))
    )


@st.composite
def relabellings(draw: st.DrawFn, table: Joint) -> Joint:
    """The same point of the quotient space: rows and classes reordered, empty ones added, counts scaled.

    >>> from hypothesis import find
    >>> from featproof.geometry import Joint, equivalent
    >>> from featproof.testing import relabellings
    >>> table = Joint.of([[1, 2], [3, 0]])
    >>> equivalent(table, find(relabellings(table), lambda other: other != table))
    True
    """
    scale, classes = draw(st.integers(1, 3)), len(table.counts[0]) + draw(st.integers(0, 1))
    rows = [(*row, 0)[:classes] for row in table.counts] + [(0,) * classes] * draw(st.integers(0, 1))
    order = draw(st.permutations(range(classes)))
    return Joint.of([[row[j] * scale for j in order] for row in draw(st.permutations(rows))])


@st.composite
def datasets(
    draw: st.DrawFn, max_rows: int = 10, max_features: int = 4, max_values: int = 3, max_classes: int = 3
) -> CategoricalData:
    """Small data sets of categorical features.

    >>> from hypothesis import find
    >>> from featproof.testing import datasets
    >>> find(datasets(), lambda data: True).features
    ('x0',)
    """
    width = draw(st.integers(1, max_features))
    example = st.tuples(st.tuples(*[st.integers(0, max_values - 1)] * width), st.integers(0, max_classes - 1))
    rows, labels = zip(*draw(st.lists(example, min_size=1, max_size=max_rows)), strict=True)
    return CategoricalData(tuple(f"x{i}" for i in range(width)), rows, labels)


def subsets(features: tuple[str, ...]) -> st.SearchStrategy[tuple[str, ...]]:
    """Subsets of these features, in their order.

    >>> from hypothesis import find
    >>> from featproof.testing import subsets
    >>> find(subsets(("x", "y")), lambda subset: len(subset) == 2)
    ('x', 'y')
    """
    chosen = st.lists(st.booleans(), min_size=len(features), max_size=len(features))
    return chosen.map(lambda flags: tuple(name for name, flag in zip(features, flags, strict=True) if flag))


@st.composite
def renamings(draw: st.DrawFn, data: CategoricalData) -> CategoricalData:
    """The same data set with each feature primed, and its values and classes shuffled.

    >>> from hypothesis import find
    >>> from featproof.geometry import CategoricalData
    >>> from featproof.testing import renamings
    >>> data = CategoricalData(("x",), ((0,), (1,)), (0, 1))
    >>> find(renamings(data), lambda renamed: True).features
    ("x'",)
    """

    def shuffled(values: list[object]) -> dict[object, object]:
        distinct = list(dict.fromkeys(values))
        return dict(zip(distinct, draw(st.permutations(distinct)), strict=True))

    values = {name: shuffled([row[0] for row in data.values([name])]) for name in data.features}
    return data.rename({name: f"{name}'" for name in data.features}, values, shuffled(list(data.labels)))
