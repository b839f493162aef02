import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import featproof
from featproof.proofs.properties.likeness import order_of
from featproof.proofs.search.estimates import Estimates
from featproof.symbolic.algebra.expressions import symbol, xlogx
from featproof.symbolic.algebra.guarded import guarded
from featproof.symbolic.algebra.normal_form import NormalForm
from featproof.symbolic.catalogue import CATALOGUE, named
from featproof.symbolic.language.built_in import built_in_names
from featproof.symbolic.language.formula import parse_formula
from featproof.symbolic.language.terms import as_term

from support import reference

p = symbol("p")


@pytest.mark.parametrize(
    ("formula", "is_zero"),
    [
        ("log((a-b)^2) - 2*log(abs(a-b))", True),
        ("sqrt((a-b)^2) - abs(a-b)", True),
        ("sqrt((a-b)^2) - (a-b)", False),
        ("probit(q) + probit(1-q)", True),
        ("probit(q) - probit(1-q)", False),
    ],
)
def test_the_normal_form_never_takes_a_factor_to_be_positive(formula, is_zero):
    assert NormalForm().is_zero(guarded(parse_formula(formula))) == is_zero


def test_entropy_terms_are_zero_at_both_ends():
    assert xlogx(p).subs(p, 0) == xlogx(p).subs(p, 1) == 0


@pytest.mark.parametrize("name", reference.METRICS)
def test_a_feature_with_no_split_scores_zero_or_the_majority(name):
    due = {"accuracy": sympy.Rational(3, 4), "balanced_accuracy": sympy.S.Half}.get(name, 0)
    assert featproof.score(name, (3, 1, 0, 0)) == due


@pytest.mark.parametrize(
    ("name", "table"), [("kearns_mansour", [[1, 2, 3], [3, 2, 1]]), ("fisher_score", [[1, 2]] * 3)]
)
def test_an_unsupported_shape_is_refused(name, table):
    with pytest.raises(featproof.InputError, match="is defined for two"):
        featproof.score(name, table)


def test_each_name_means_one_thing_and_each_metric_has_a_source():
    names = built_in_names()
    assert len(names) == len(set(names)) and named("informedness").name == "youden_j"
    assert len(CATALOGUE) >= 60 and all(x.summary and x.source.link for x in CATALOGUE.values())


def test_sampled_scores_lie_in_the_declared_ranges():
    for metric in CATALOGUE.values():
        low, high = (
            unbounded if bound is None else Estimates({}).of(as_term(bound))[0][0]
            for bound, unbounded in zip(metric.range, (-np.inf, np.inf), strict=True)
        )
        values = order_of(metric).values
        assert low - 1e-9 <= np.nanmin(values) < np.nanmax(values) <= high + 1e-9, metric.name


@pytest.mark.parametrize("name", [name for name in CATALOGUE if name not in reference.METRICS])
def test_a_metric_scores_ranks_and_audits_with_empty_cells(name):
    """The columns are constant, a one-row branch, and the class itself."""
    y = np.array([0, 0, 0, 1, 1, 1, 1])
    data = featproof.load(np.column_stack([np.zeros(7), np.arange(7) == 0, y]), y)
    ranked = featproof.rank(data, metric=name)
    assert ranked.ranking[-1].position == 0
    perfect = next(entry.score for entry in ranked.ranking if entry.position == 2)
    assert perfect == pytest.approx(float(max(featproof.score(name, x) for x in ("3,0,0,4", "0,4,3,0"))))
    assert featproof.audit(data, metrics=name).metrics[name].undecided == 0
    assert featproof.compare(name, "1,0,2,4", "3,0,0,4").order in "<=>"
    if ranked.ranking[0].score == np.inf and ranked.ranking[1].score == np.inf:
        assert any("min" in note and "infinite" in note for note in ranked.notes)


def test_chi_square_does_not_depend_on_coding_or_overflow():
    assert (
        featproof.score("chi_square", (4, 1, 2, 1))
        == featproof.score("chi_square", (2, 1, 4, 1))
        == sympy.Rational(8, 45)
    )
    assert featproof.score("chi_square", (6000, 2000, 2000, 6000)) == 4000


def test_a_typed_formula_takes_its_limit_at_empty_cells():
    assert featproof.score("a*log(a) + b*log(b) + c", (0, 1, 5, 2)) == 5
    assert featproof.score("chi_square/(N - chi_square)", (3, 0, 0, 2)) == sympy.oo


def midpoint_is_above_the_chord(name, first, second):
    def at(left):
        return reference.score(name, [left, [41 - x for x in left]])

    ends = at([2 * x for x in first]) + at([2 * x for x in second])
    return reference.sign(2 * at([x + y for x, y in zip(first, second, strict=True)]), ends) > 0


HALVES = st.tuples(st.integers(0, 20), st.integers(0, 20)).filter(any)


@pytest.mark.parametrize("name", [name for name in reference.METRICS if CATALOGUE[name].convex])
@given(HALVES, HALVES)
def test_metrics_declared_convex_are(name, first, second):
    assert not midpoint_is_above_the_chord(name, first, second)


def test_the_convexity_check_catches_a_metric_that_is_not():
    assert midpoint_is_above_the_chord("gain_ratio", (1, 0), (9, 0)) or midpoint_is_above_the_chord(
        "hellinger", (2, 0), (20, 6)
    )
