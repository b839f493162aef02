import os

import pytest
import sympy

import featproof
from featproof.numeric.arithmetic import intervals
from featproof.proofs.deciding import deriving
from featproof.symbolic.algebra.class_forms import ClassDerivation
from featproof.symbolic.algebra.derivation import Form, derivation, shortest_form
from featproof.symbolic.catalogue import CATALOGUE, gini
from featproof.symbolic.language.printing import as_text
from featproof.symbolic.typed_metric import find_metric

from support import reference

#: The first metrics, and one of each further kind. The long profile derives them all.
SOME = (*reference.METRICS, "renyi_gain", "information_value", "mcc", "klosgen", "yule_y", "bns", "ndm")


@pytest.mark.parametrize("name", CATALOGUE if os.environ.get("HYPOTHESIS_PROFILE") == "long" else SOME)
def test_each_derivation_is_proved(name):
    found = featproof.derive(name)
    assert found.verdict == "proved"
    assert {str(symbol) for symbol in found.closed_form.free_symbols} <= set("Npqm")
    if name in reference.METRICS:
        assert reference.holds(f"{name} == {found.to_dict()['closed_form']}", (3, 1, 4, 15))


@pytest.mark.parametrize(
    ("name", "due"),
    [
        ("gini", "2*p*(1 - m - q)^2/(1 - p)"),
        ("information_gain", "H(m) - p*H(q) - (1 - p)*H(r)"),
        ("matthews", "abs(1 - m - q)*sqrt(p/(m*(1 - m)*(1 - p)))"),
        (
            "hellinger",
            "p*sqrt(1 - sqrt(m*(1 - q)) - sqrt(q*(1 - m))) "
            "+ (1 - p)*sqrt(1 - sqrt(m*(1 - r)) - sqrt(r*(1 - m)))",
        ),
        ("p*sqrt(sqrt(2)-1)", "p*sqrt(sqrt(2) - 1)"),
    ],
)
def test_closed_forms_come_out_as_an_author_would_print_them(name, due):
    assert as_text(shortest_form(derivation(find_metric(name)))) == due


def test_the_entropy_is_explained_where_it_first_appears():
    assert [as_text(x.left) for x in derivation(CATALOGUE["gain_ratio"])[2].where] == ["H(x)"]


def test_a_closed_form_rests_on_no_guessed_sign():
    found = featproof.derive("p*sqrt((log(1+1e-40) - 1e-41)^2)")
    at_one = intervals.enclose(found.closed_form, 400, {sympy.Symbol("p", positive=True): 1})
    assert (found.verdict, intervals.decimal(at_one, 3)) == ("proved", "9.0e-41")


def test_definitions_and_real_parameters():
    found = featproof.derive("J^2 + k*J", let="J = tpr - fpr", real="k")
    assert found.verdict == "proved" and "k" in map(str, found.closed_form.free_symbols)
    assert featproof.derive("f_beta", real="beta", given="beta > 0").verdict == "proved"


@pytest.mark.parametrize(
    ("formula", "keywords", "reason"),
    [
        ("1/(a-b)", {}, "not a real number"),
        ("tsallis_gain", {"real": "alpha"}, "alpha = .*--given"),
        ("shuffled(information_gain)", {}, "No closed form.*polynomial in TP"),
        ("shuffled(odds_ratio)", {}, "not a real number"),
        ("f1", {"classes": True}, "defined for two classes"),
        ("tsallis_gain", {"classes": True, "real": "alpha"}, "alpha = .*--given"),
        ("tsallis_gain(K)", {"classes": True, "real": "K"}, "its own use for the name K"),
        ("r*a", {"real": "r"}, "its own use for the name r"),
    ],
)
def test_what_cannot_be_derived_is_refused_with_the_reason(formula, keywords, reason):
    with pytest.raises(featproof.InputError, match=reason):
        featproof.derive(formula, **keywords)


@pytest.mark.parametrize(
    ("formula", "due"), [("shuffled(gini)", "2*m*(1 - m)/(N - 1)"), ("shuffled(chi_square)", "N/(N - 1)")]
)
def test_a_mean_under_shuffling_has_its_known_closed_form(formula, due):
    found = featproof.derive(formula, timeout=60)
    assert (found.verdict, as_text(found.closed_term)) == ("proved", due)


@pytest.mark.parametrize("command", [featproof.profile, featproof.identify])
def test_what_cannot_take_a_mean_under_shuffling_points_to_derive(command):
    with pytest.raises(featproof.InputError, match="only check and derive"):
        command("gini - shuffled(gini)")


def test_a_form_for_k_classes_is_proved_and_comes_out_as_an_author_would_print_it(run_json):
    found = run_json("derive", "gini", "--classes")
    assert (found["verdict"], found["classes"]) == ("proved", True)
    assert found["closed_form"] == "sum((m[k] - q[j, k])**2*p[j] for k in K for j in J)"


def test_a_wrong_form_for_k_classes_is_refuted(monkeypatch):
    metric = CATALOGUE["simple_matching"]
    *_, last = forms = ClassDerivation(metric).forms()
    monkeypatch.setattr(deriving, "within", lambda *_: [*forms, Form("Halve it", last.term / 2)])
    found = featproof.derive(metric, classes=True)
    assert [step.verdict for step in found.steps] == ["proved", "proved", "refuted"]


def test_a_wrong_step_is_refuted(monkeypatch):
    forms = derivation(gini)
    monkeypatch.setattr(deriving, "within", lambda *_: [*forms, Form("Halve it", forms[-1].term / 2)])
    found = featproof.derive("gini")
    assert (found.verdict, found.steps[-2].verdict, found.steps[-1].verdict) == (
        "refuted",
        "proved",
        "refuted",
    )


def test_the_first_step_is_checked_against_the_metric(monkeypatch):
    monkeypatch.setattr(deriving, "within", lambda *_: [Form("Definition", gini.term / 2)])
    assert featproof.derive("gini").verdict == "refuted"
