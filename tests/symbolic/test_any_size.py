"""A metric of a table of any size, against the same definition written out."""

import random

import pytest

import featproof
from featproof.numeric.arithmetic.exact_values import as_number, value_of
from featproof.proofs.deciding import prover
from featproof.symbolic.algebra.class_forms import ClassDerivation
from featproof.symbolic.algebra.guarded import unguarded
from featproof.symbolic.algebra.indexed import with_entries
from featproof.symbolic.catalogue import CATALOGUE
from featproof.symbolic.counts import COUNTS, N, a, b, c, d, m, p
from featproof.symbolic.language.statements import Array, Relation, Statement
from featproof.symbolic.language.terms import number, sqrt, substitute
from featproof.symbolic.tables import BRANCHES, CLASSES, TWO, Axis, Table

SQUARE = [name for name, metric in CATALOGUE.items() if metric.any_square]
ANY_CLASSES = [name for name, metric in CATALOGUE.items() if metric.any_square or not metric.two_classes]
T = Array("T", "count", ())


def unrolled(term, rows):
    table = Table.of(rows)
    axes = {BRANCHES: table.branches, CLASSES: table.classes, TWO: Axis.of(2)}
    written = with_entries(term, {"T": lambda j, k: table.branch(j).count(k)}, axes)
    return substitute(written, {size: axis.size for size, axis in axes.items()})


def value(term, rows):
    return float(unguarded(as_number(value_of(unrolled(term, rows)))))


def some_table(metric):
    """Of the largest shape up to 4×3 that the metric takes."""
    shape = (3, 3) if metric.any_square else (2 if metric.two_branches else 4, 2 if metric.two_classes else 3)
    draw = random.Random(metric.name).randint
    return [[draw(1, 30) for _ in range(shape[1])] for _ in range(shape[0])]


def test_the_indexed_sums_have_the_value_of_the_score():
    for metric in CATALOGUE.values():
        sizes = TWO if metric.two_branches else BRANCHES, TWO if metric.two_classes else CLASSES
        term = metric.of_array(T.at, *((CLASSES, CLASSES) if metric.any_square else sizes))
        rows = some_table(metric)
        assert value(term, rows) == pytest.approx(float(featproof.score(metric, rows))), metric.name


@pytest.mark.parametrize("name", SQUARE)
def test_the_shorter_form_for_two_classes_is_proved_equal_to_that_for_any_number(name):
    metric = CATALOGUE[name]
    general = unrolled(metric.of_array(T.at, CLASSES, CLASSES), [(a, b), (c, d)])
    cells = tuple((cell.value, "count") for cell in COUNTS)
    assert prover.decide(Statement(name, cells, Relation(general, "==", metric.term))).verdict == "proved"


def test_the_terms_for_two_classes_are_those_that_released_certificates_hold():
    def beyond(chance):
        return ((a + d) / N - chance) / (1 - chance)

    pooled = (p + m) / 2
    assert CATALOGUE["mcc"].term is (a * d - b * c) / sqrt((a + b) * (c + d) * (a + c) * (b + d))
    assert CATALOGUE["simple_matching"].term is (a + d) / N
    assert CATALOGUE["cohen_kappa"].term is beyond(p * m + (1 - p) * (1 - m))
    assert CATALOGUE["scott_pi"].term is beyond(pooled**2 + (1 - pooled) ** 2)


@pytest.mark.parametrize(
    ("name", "rows", "columns", "said"),
    [
        ("mcc", BRANCHES, CLASSES, "takes a square table.*J×K"),
        ("f1", CLASSES, CLASSES, "two classes.*macro"),
        ("information_value", BRANCHES, number(3), "two classes.*J×3"),
        ("twoing", BRANCHES, CLASSES, "two branches"),
    ],
)
def test_a_shape_that_does_not_fit_is_refused(name, rows, columns, said):
    with pytest.raises(featproof.InputError, match=said):
        CATALOGUE[name].of_array(T.at, rows, columns)


@pytest.mark.parametrize("name", ANY_CLASSES)
def test_each_form_for_k_classes_has_the_value_of_the_score(name):
    way, rows = ClassDerivation(CATALOGUE[name]), some_table(CATALOGUE[name])
    for form in way.forms():
        assert value(way.in_counts(form.term), rows) == pytest.approx(float(featproof.score(name, rows)))
