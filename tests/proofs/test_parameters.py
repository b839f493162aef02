"""profile and identify, with a parameter that stays symbolic."""

from fractions import Fraction

import pytest

import featproof
from featproof.proofs.properties.metric_properties import decide_property
from featproof.symbolic.language.keywords import setting_of
from featproof.symbolic.typed_metric import find_metric


def decided(formula, key, given=()):
    return decide_property(find_metric(formula, setting_of(real="k"), given), key, 60)


def test_a_property_is_proved_only_if_it_holds_at_every_allowed_value():
    assert decided("tpr - k*fpr", "monotone", ["k > 0"]).verdict == "proved"
    found = decided("tpr - k*fpr", "monotone")
    assert found.verdict == "refuted" and Fraction(found.counterexample.values["k"]) <= 0


def test_a_parameter_is_not_taken_for_the_factor_that_a_property_names_alike():
    (check,) = decided("k*d", "scale_invariant", ["k == 1"]).checks
    assert check.statement == "score(k1*a, k1*b, k1*c, k1*d) == score"
    assert check.verdict == "refuted"


def test_a_family_of_the_catalogue_is_identified_with_the_parameter_in_its_place(run_json):
    found = run_json("identify", "(1 + u^2)*ppv*tpr/(u^2*ppv + tpr)", "--real", "u", "--given", "u > 0")
    assert found["equals"] == found["ranks_like"] == ["f_beta(u)"] and not found["new"]
    for name in ("f1", "f_beta"):
        tables, value = found["ranks_unlike"][name], found["unlike_at"][name]["u"]
        assert featproof.compare(name, *tables).order != featproof.compare(f"f_beta({value})", *tables).order


def test_a_likeness_at_the_sampled_value_alone_is_ruled_out_at_another():
    found = featproof.identify("k*jaccard", real="k", given="k >= 0")
    assert not found.ranks_like and found.unlike_at["jaccard"] == {"k": 0}
    assert "for every k" in repr(found)


def test_a_profile_with_a_parameter_counts_no_misorderings(tmp_path):
    found = featproof.profile("k*d", real="k", given="k > 1000", timeout=60)
    assert found.ranks_like == ("recall", "support") and found.rate is None
    assert found.properties["non_negative"].verdict == "proved"
    assert "all real k with k &gt; 1000" in found.save_html(tmp_path / "page.html").read_text()


@pytest.mark.parametrize(
    ("formula", "keywords", "said"),
    [
        ("f1", {"given": "a > b"}, "a condition is on parameters"),
        ("k*f1", {"real": "k", "given": ["k > 1", "k < 0"]}, "No value"),
        ("tsallis_gain", {"real": "alpha"}, "alpha = 1.*--given"),
    ],
)
def test_conditions_that_do_not_serve_are_refused(formula, keywords, said):
    with pytest.raises(featproof.InputError, match=said):
        featproof.identify(formula, **keywords)
