import math
from dataclasses import replace
from fractions import Fraction
from itertools import permutations, zip_longest

import pytest
from hypothesis import assume, given, settings

import featproof
from featproof import geometry, testing
from featproof.proofs.papers import written_out
from featproof.proofs.papers.claims import Claim
from featproof.proofs.papers.geometry import PAPER
from featproof.proofs.papers.misordering import closed_form
from featproof.proofs.properties.laws import LAWS, Subject, plain_distance
from featproof.proofs.search.estimates import Estimates


@pytest.mark.parametrize("name", LAWS)
def test_each_law_holds_in_exact_arithmetic(name):
    found = LAWS[name].run(Subject(), settings().max_examples, seed=1)
    assert (found.failure, found.counterexample) == (None, None)
    assert found.cases >= 10


def test_rows_paired_by_mass_are_caught():
    def by_mass(x, y):
        first, second = (sorted(table.probabilities, key=sum, reverse=True) for table in (x, y))
        orders = permutations(range(max(len(first[0]), len(second[0]))))
        return min(
            plain_distance(first, [[(*row, 0, 0, 0)[j] for j in order] for row in second], 1)
            for order in orders
        )

    assert by_mass(geometry.Joint.of([[3, 3], [5, 0]]), geometry.Joint.of([[6, 0], [3, 2]])) == Fraction(
        10, 11
    )
    assert not testing.check_distance(by_mass).passed


def test_a_distance_without_class_permutation_is_caught():
    def rows_only(x, y):
        rows = [row for _, row in zip_longest(x.counts, y.probabilities, fillvalue=[])]
        return min(plain_distance(x.probabilities, list(order), 1) for order in permutations(rows))

    assert testing.check_distance(rows_only, cases=60).laws["metric-identity"].verdict == "refuted"


def test_a_normalised_measure_is_caught():
    def normalised(data, subset):
        table = data.project(subset)
        return geometry.measure_power(table, 2) / sum(cell**2 for row in table.probabilities for cell in row)

    assert testing.check_measure(normalised, cases=100).laws["monotonicity"].verdict == "refuted"


def test_a_sum_of_single_feature_measures_is_caught_with_a_small_counterexample():
    def total(data, subset):
        return float(sum(geometry.conditional_entropy(data.project([name])) for name in subset))

    found = testing.check_measure(total, cases=60).laws["determinacy"]
    assert found.verdict == "refuted" and len(found.counterexample[0].rows) <= 3


def test_conditional_entropy_obeys_the_laws_but_is_not_called_proved():
    found = testing.check_measure(
        lambda data, subset: geometry.conditional_entropy(data.project(subset)), cases=15
    )
    assert found.passed and {(law.verdict, law.evidence) for law in found.laws.values()} == {
        ("undecided", "sampled")
    }


@pytest.mark.parametrize("name", ["theorem6", "proposition3", "continuity"])
def test_the_lp_laws_catch_a_scaled_measure(name):
    assert (
        LAWS[name]
        .run(Subject(measure=lambda *case: 3 * Subject().measure(*case)), 100, exponents=(1, math.inf))
        .failure
    )


def test_a_claims_verdict_follows_its_formula():
    assert closed_form("gini", "2*p*(1-m-q)^2/(1-p)").verdict == "proved"


def test_verify_takes_a_number_of_cases_and_a_seed(run, run_json):
    found = run_json("verify", "metric-symmetry", "--cases", 7, "--seed", 3)
    assert (found["claims"][0]["cases"], found["cases"], found["seed"]) == (7, 7, 3)
    assert run("verify", "--cases", 0)[0] == run("verify", "--seed", -1)[0] == 2


@pytest.mark.parametrize(
    ("name", "word"), [("theorem5", "disputed"), ("continuity-all", "disputed"), ("not-compact", "undecided")]
)
def test_what_rests_on_an_argument_is_neither_proved_nor_refuted(name, word, run, run_json):
    (found,) = run_json("verify", name)["claims"]
    assert (found["verdict"], found["evidence"]) == (word, "argument") and found["witness"]
    output = " ".join(run("verify", name)[1].split())
    assert output.startswith(word.upper()) and "computed terms and an argument" in output


def test_a_law_that_fails_on_a_generated_case_is_not_called_refuted():
    law = replace(LAWS["metric-symmetry"], fault=lambda *_: "it never holds")
    found = Claim(PAPER, law.name, law.source, law.paraphrase, law).result(5, 0)
    assert (found.verdict, found.evidence) == ("failed", "sampled") and "never holds" in found.notes[0]


@given(testing.tables(), testing.tables())
@settings(max_examples=10)
def test_the_terms_for_the_checker_agree_with_the_numerics(first, second):
    x, y = (geometry.Joint(tuple(row[:3] for row in t.counts[:3]), t.total) for t in (first, second))
    assume(any(map(any, x.counts)) and any(map(any, y.counts)))
    x, y = geometry.Joint.of(x.counts), geometry.Joint.of(y.counts)
    for term, due in (
        (written_out.bayes_risk(x), geometry.bayes_risk(x)),
        (written_out.conditional_entropy(x), geometry.conditional_entropy(x) * math.log(2)),
        (written_out.l1_distance(x, y), featproof.distance(x.counts, y.counts).power),
    ):
        assert Estimates({}).of(term)[0][0] == pytest.approx(float(due), abs=1e-12)
