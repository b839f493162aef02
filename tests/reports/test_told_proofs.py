"""Proofs as they are told: true as printed, short, and with what a reader needs."""

from dataclasses import replace
from functools import cache

import pytest

from featproof.proofs.deciding import prover
from featproof.proofs.deciding.user_claims import ClaimVerdict
from featproof.proofs.deciding.verdicts import Reading
from featproof.proofs.tactics.evidence import confirms
from featproof.proofs.telling import narration
from featproof.proofs.telling.shortening import shortened
from featproof.proofs.telling.step import Label, Step, since
from featproof.reports.renderers import html, latex
from featproof.reports.renderers.terminal import as_plain_text
from featproof.reports.views.claims_file import appendix
from featproof.reports.views.proof import proof
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.formula import parse_formula, parse_statement
from featproof.symbolic.language.printing import as_text
from featproof.symbolic.language.statements import NOTHING_DECLARED, Relation, Setting
from featproof.symbolic.language.terms import named, variable
from featproof.symbolic.language.tidying import tidy

from support.reading_back import read_back, repeated

CONTRAST = Setting(
    let=("mix(w) = w*tpr + (1-w)*fpr", "W = lambda*(1-lambda)*(tpr-fpr)^2/(mix(lambda)*(1-mix(lambda)))"),
    real=("lambda",),
)


@cache
def proved(text, *given, setting=NOTHING_DECLARED):
    found = prover.decide(parse_statement(text, given, setting), quick=True)
    assert found.verdict == "proved"
    return found


@cache
def contrast(text):
    found = proved(text, "0 < lambda < 1", setting=CONTRAST)
    lemmas = shortened(found.about, found.lemmas, seconds=30)
    steps = narration.steps(found.about, lemmas)
    return replace(found, steps=steps, idea=steps[0].reason, lemmas=tuple(lemmas))


def told(verdict):
    return " ".join(as_plain_text(proof(verdict, essential=True)).split())


@pytest.mark.parametrize(
    ("text", "most_steps", "phrases"),
    [
        ("youden_j^2 == 0 iff tpr == fpr", 3, ["1. If youden_j^2 = 0, then", "2. If youden_j^2 != 0, then"]),
        (
            "mcc(a,b,c,d+1) > mcc",
            1,
            ["length t, in place of 1. Let f(t)", "= f(1)", "f(0) = 0"],
        ),
        ("information_gain >= 0", 2, ["Let g(x) = log(x) - (1 - 1/x)", "1. If x > 0, then"]),
        (
            "information_gain == 0 implies a*d == b*c",
            6,
            ["If a*d != b*c,", "contradicts information_gain = 0"],
        ),
        ("1 - accuracy <= (p*H(q) + (1-p)*H(r))/2", 3, ["this is step 1 with a and b exchanged", "Hence f("]),
        ("f1 <= sqrt(ppv*tpr)", 2, ["compare their squares", "(c - b)^2 >= 0"]),
        ("gini == 2*p*(1-p)*(q-r)^2", 1, ["Both sides are equal to 2*(a*d - b*c)^2/"]),
        ("1 - m*p != 0", 1, ["which is not 0"]),
        ("1 - q*r - max(p, 1/2)*(1 - q*r) != 0 and 1 - m*p != 0", 3, ["m*p != 1"]),
        ("a + c >= b + d or a < b or c < d", 2, ["If a + c < b + d"]),
    ],
)
def test_a_proof_is_short_and_true_as_printed(text, most_steps, phrases):
    found = proved(text)
    report = read_back(found)
    assert report.checked and not report.faults and not repeated(found)
    assert len(found.steps) <= most_steps
    assert all(phrase in told(found) for phrase in phrases), told(found)


def test_a_hypothesis_is_factored_where_the_proof_uses_its_factor():
    text = "ppv == tpr*w/(tpr*w + fpr*(1-w)) implies w == 1 - m"
    found = proved(text, "0 < w < 1", setting=Setting(real=("w",)))
    assert len(found.steps) == 1 and not found.trusts and not read_back(found).faults
    assert "Suppose that ppv =" in told(found) and told(found).count("w*(a + c) - (1 - w)*(b + d)") == 2


def test_reading_back_finds_a_lost_hypothesis_a_wrong_equation_and_an_undefined_symbol():
    found = proved("youden_j^2 == 0 iff tpr == fpr")
    first, second, third = found.steps

    def with_second(**changes):
        return replace(found, steps=(first, replace(second, **changes), third))

    assert read_back(with_second(shown=second.shown.parts[1])).faults
    assert read_back(with_second(says=(Relation(variable("a"), "==", variable("b")),))).faults
    with pytest.raises(InputError, match="t1"):
        read_back(with_second(says=(Relation(named("t1"), ">"),)))
    assert repeated(with_second(shown=third.shown))


def test_a_shorter_proof_is_found_in_the_authors_rates_and_names():
    found = contrast("0 <= W < 1")
    assert all(map(confirms, found.lemmas)) and not read_back(found).faults
    assert len(found.steps) == 4 and found.idea.startswith("In terms of tpr and fpr")
    assert "(lambda*tpr*(1 - tpr) + (1 - lambda)*fpr*(1 - fpr))/(mix(lambda)*(1 - mix(lambda)))" in told(
        found
    )


def test_each_case_gives_its_own_reasons_and_does_not_repeat_its_hypothesis():
    found = contrast("W <= abs(tpr - fpr)")
    assert told(found).count("since 0 < mix(lambda) < 1 by step 1") == 2
    assert "by hypothesis" not in told(found) and not read_back(found).faults


def test_a_proof_says_the_ranges_that_its_signs_rest_on():
    text = told(contrast("0 <= W < 1"))
    assert "(each strictly between 0 and 1)" in text
    assert "(1 - w)*(1 - fpr) > 0, since 0 < fpr < 1 and 0 < tpr < 1." in text


def test_a_new_variable_has_its_sign_by_a_hypothesis_that_is_named():
    setting = Setting(let=("K = tpr*(tpr - fpr)/(tpr + fpr)",))
    found = proved("K(a, b, c, d + 1) > K", "tpr >= fpr", setting=setting)
    assert "Then t >= 0, since tpr - fpr = (a*d - b*c)/" in told(found) and not read_back(found).faults


def test_one_less_twice_a_quantity_is_written_with_its_name():
    assert "(1 - 2*mix(lambda))^2" in told(contrast("W >= 4*lambda*(1-lambda)*(tpr-fpr)^2"))


def test_twin_factors_are_both_named():
    assert "/(P1*P2)" in told(contrast("W == 0 iff tpr == fpr"))


def test_one_step_is_cited_once_for_several_facts():
    x, y, label = Relation(variable("a"), ">"), Relation(variable("b"), ">"), Label()
    assert since([(x, " by ", label), (y, " by ", label)]) == (", since ", x, " and ", y, " by ", label)


def test_what_several_claims_share_is_told_once_as_a_lemma():
    verdicts = map(contrast, ["0 <= W < 1", "W >= 4*lambda*(1-lambda)*(tpr-fpr)^2"])
    claims = [ClaimVerdict(**vars(x), id=f"c{n}", expect="proved") for n, x in enumerate(verdicts)]
    reading = Reading("", (), (), {}, False, (), notes=("W was read so.",))
    blocks = appendix([replace(claim, reading=reading, notes=reading.notes) for claim in claims], "")
    document = latex.document("", blocks)
    assert document.count("W was read so.") == 1
    assert document.count("by Lemma 1") == 3 and "Lemma 2" not in document
    assert document.count(r"< \mathrm{mix}(w)") == 1 and "<h3>Lemma 1</h3>" in html.page("", blocks)


def test_an_appendix_defines_its_metrics_and_a_value_at_another_table():
    found = proved("f1(a, b, c, d + 1) > f1")
    claim = ClaimVerdict(**vars(found), id="more", expect="proved")
    document = latex.document("", appendix([claim], ""))
    assert "at the table with those four cells" in document and r"f_{1} = \frac{2 d}{2 d + b + c}" in document


def test_an_identity_with_named_polynomials_is_said_to_need_a_computer():
    assert "work for computer algebra" in told(contrast("W <= 1 - (sqrt(tpr*fpr) + sqrt(tnr*fnr))^2"))
    assert "work for computer algebra" not in told(contrast("0 <= W < 1"))


def test_a_proof_that_there_is_no_time_to_tell_is_still_a_verdict(monkeypatch):
    monkeypatch.setattr(prover, "TELLING", -1)
    found = prover.decide(parse_statement("f1 >= jaccard"))
    assert found.verdict == "proved" and "is in the certificate" in told(found)


def test_what_only_a_computer_can_do_points_to_the_certificate():
    found = prover.decide(parse_statement("a > b implies a >= b + 1"))
    assert found.steps[0].beyond_paper and "z3, whose question is in the certificate" in told(found)


def test_steps_that_have_only_a_reason_are_told_by_it():
    found = proved("a + b > a")
    goal, support = found.about.goal, Relation(variable("b"), ">")
    steps = (Step("Take a away", goal, goal), Step("It is a count", support, support, depth=1))
    assert "Take a away. This leaves step 1. 1. Claim: b > 0. It is a count." in told(
        replace(found, steps=steps)
    )


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("sqrt(a + b)/(a + b)", "1/sqrt(a + b)"),
        ("c*sqrt(a*b)/a/b^2", "c/(b*sqrt(a*b))"),
        ("sqrt(a*b)/(a*b)", "1/sqrt(a*b)"),
        ("sqrt(a*b)/a", "sqrt(a*b)/a"),
        ("exp(c*log(a))", "a^c"),
        ("(a^2)^3*(-b)^2", "a^6*b^2"),
    ],
)
def test_roots_and_powers_are_written_as_people_write_them(text, due):
    assert as_text(tidy(parse_formula(text))) == due


def test_what_gives_a_later_part_its_value_is_said_under_the_parts_before_it():
    setting = Setting(let=("X = abs(a-b)*(a-b) - (c*d)^2",))
    found = proved("X == 0 and X^(a-b) == 0 and a < b + c implies a < b + c", setting=setting)
    assert ", the next part has a value" in told(found) and not read_back(found).faults
