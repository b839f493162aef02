"""What users of scikit-learn, joblib and the many kinds of frame expect to work."""

import tracemalloc

import joblib
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import scipy.sparse
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import featproof
from featproof.numeric.scans import blocks
from featproof.selection import MetricSelector, score_func

y = [0, 0, 1, 1]


@pytest.mark.parametrize(
    "kind", [pd.DataFrame, pl.from_pandas, pa.Table.from_pandas, lambda frame: pl.from_pandas(frame).lazy()]
)
def test_a_frame_of_floats_and_dates_is_transformed(kind):
    days = pd.date_range("2024-01-01", periods=4)
    frame = kind(pd.DataFrame({"noise": [1.5, 2.5, 1.5, 2.5], "day": days, "x": [1.0, 2, 3, 4]}))
    selector = MetricSelector(k=2)
    assert selector.fit_transform(frame, y).tolist() == [[day, x + 1] for x, day in enumerate(days)]
    kept = selector.set_output(transform="pandas").transform(frame)
    assert {name: dtype.kind for name, dtype in kept.dtypes.items()} == {"day": "M", "x": "f"}
    kept = selector.set_output(transform="polars").transform(frame)
    assert kept.columns == ["day", "x"] and kept["day"].dtype.is_temporal()


@pytest.mark.parametrize("output", ["default", "pandas", "polars"])
def test_a_selector_that_keeps_nothing_says_so_once(output):
    selector = MetricSelector(k=0).set_output(transform=output)
    with pytest.warns(UserWarning, match="No features") as said:
        assert selector.fit_transform(pl.LazyFrame({"x": [1, 2, 3, 4]}), y).shape[1] == 0
    assert len(said) == 1


def test_an_arrow_table_has_the_columns_that_it_shows():
    frame = pd.DataFrame({"x": [1, 2, 3, 4], "y": y})
    for index in (pd.Index([5, 1, 7, 2]), pd.RangeIndex(4, name="row")):
        assert featproof.load(pa.Table.from_pandas(frame.set_axis(index))).names == ("x",)


def test_a_ranking_needs_a_feature():
    with pytest.raises(featproof.InputError, match="No feature"):
        featproof.rank(np.eye(4), y, features=[])


def test_notes_reach_the_caller_of_score_func():
    with pytest.warns(UserWarning, match="no label: 1"):
        assert score_func(np.arange(5)[:, None], [*y, None]).tolist() == [1]


@pytest.mark.parametrize(
    ("function", "wrong", "right"),
    [
        (featproof.audit, "metric", "metrics"),
        (featproof.rank, "metrics", "metric"),
        (featproof.select, "treshold", "threshold"),
        (featproof.load, "sample_weights", "sample_weight"),
        (featproof.analysis.boosting, "repeat", "repeats"),
        (score_func, "categoricals", "categorical"),
    ],
)
def test_a_mistyped_keyword_is_answered_with_the_right_one(function, wrong, right):
    with pytest.raises(featproof.InputError, match=f"'{wrong}'. Did you mean '{right}'") as raised:
        function(np.eye(4), y, **{wrong: 1})
    assert isinstance(raised.value, TypeError)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_the_multiprocessing_back_end_gives_the_same_ranking(monkeypatch):
    X = np.random.default_rng(0).random((4, 6))
    due = featproof.rank(X, y).ranking
    monkeypatch.setattr(blocks, "PARALLEL_FROM", 0)
    with joblib.parallel_config(backend="multiprocessing"):
        assert featproof.rank(X, y, n_jobs=2).ranking == due


@pytest.mark.parametrize("start", [0, 2**64 - 4])
def test_unsigned_64_bit_labels_and_features(start):
    X = np.arange(4, dtype=np.uint64)[:, None] + np.uint64(start)
    labels = np.array(y, dtype=np.uint64) + np.uint64(start)
    found = featproof.rank(X, labels)
    assert (found.ranking[0].score, found.classes) == (1, (str(start), str(start + 1)))
    assert start + 1 <= found.ranking[0].threshold < start + 2
    assert featproof.measure(X, labels).bayes_risk == 0


@given(arrays(float, (12, 4), elements=st.sampled_from([0, 0, 0, 0, -2, -1, 1, 2, 3, np.nan])))
def test_a_sparse_matrix_measures_as_its_dense_copy(X):
    dense, sparse = (
        featproof.measure(table, y * 3, bins=3).to_dict() for table in (X, scipy.sparse.csr_array(X))
    )
    assert sparse.pop("entropy_sum") == pytest.approx(dense.pop("entropy_sum"))  # summed in another order
    assert sparse == dense


def test_measuring_a_sparse_matrix_keeps_it_sparse():
    X = scipy.sparse.random_array((10_000, 2_000), density=0.0005, random_state=np.random.default_rng(0))
    featproof.measure(X.tocsc()[:4, :4], y)
    tracemalloc.start()
    found = featproof.measure(X, y * 2_500)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found.groups > 1_000 and peak < 10_000 * 2_000 / 2  # half a byte a cell


def test_columns_can_be_named_and_keep_their_positions():
    X = scipy.sparse.csr_array(np.array([y, [1, 0, 1, 0], y]).T)
    data = featproof.load(X, names=np.array(["u", "v", "w"]), target="u")
    assert (data.names, data.positions) == (("v", "w"), (1, 2))
    with pytest.raises(featproof.InputError, match="3 columns, and 2 names"):
        featproof.load(X, y, names=["u", "v"])
