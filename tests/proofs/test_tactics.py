"""Each way to a proof, on a claim that needs it. checker/ tests the rules, with no search before them."""

import tomllib
from pathlib import Path

import pytest

from featproof.proofs.deciding import prover
from featproof.proofs.deciding.obligations import obligations
from featproof.proofs.tactics.goals import Goal
from featproof.proofs.tactics.schedule import Schedule
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import Stuck
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.statements import Setting

from support import reference

STORED = tomllib.loads((Path(__file__).parents[1] / "stored/claims.toml").read_text("utf-8"))
LET = tuple(f"{head} = {body}" for head, body in STORED["define"].items())
CLAIMS = {claim["id"]: claim for claim in STORED["claim"]}


def statement(text, given=(), real=(), count=(), **_):
    return parse_statement(text, tuple(given), Setting(LET, tuple(real), tuple(count)))


def literature(name):
    return prover.decide(statement(CLAIMS[name]["statement"], **CLAIMS[name]))


def rules(verdict):
    def used(node):
        return {node["rule"]}.union(*map(used, node.get("premises", ())))

    proofs = [*verdict.accepted["proofs"], *(lemma["proof"] for lemma in verdict.accepted["lemmas"])]
    return set().union(*map(used, proofs))


@pytest.mark.parametrize(
    ("name", "idea"),
    [
        ("pinsker", "with their slopes"),
        ("fano", "count by count"),
        ("hellman-raviv", "both ends"),
        ("gain-gini", "concave"),
        ("entropy-gini", "one place"),
        ("mcc-strong-tp", "grows away"),
        ("topsoe-upper", "like terms"),
        ("dice-ochiai", "squares"),
        ("information-value", "increasing"),
        ("tsallis-nonneg", "concave in one variable"),
        ("bns-acc2", "grows away"),
        ("nmi-order", "squares"),
        ("gini-chi-alike", "positive factors"),
        ("m-estimate", "factor it"),
        ("addedvalue-range", "positive factors"),
        ("merge-branches", "count by count"),
    ],
)
def test_a_classical_inequality_is_proved_without_a_solver_in_true_steps(name, idea):
    found = literature(name)
    assert (found.verdict, found.trusts) == ("proved", ()) and idea in found.idea
    if len(found.about.variables) == 4:
        assert all(reference.holds(str(step.statement), (3, 2, 4, 15)) for step in found.steps)


@pytest.mark.parametrize("name", [name for name in CLAIMS if name.endswith("too-sharp")])
def test_a_constant_that_is_slightly_too_sharp_is_refuted_by_a_small_table(name):
    table = literature(name).counterexample.table
    assert sum(table) < 500 and not reference.holds(CLAIMS[name]["statement"], table, let=LET)


@pytest.mark.parametrize(
    "text",
    ["0 >= 4*(fnr - tnr)^2 - 2*KL", "KL/1.9 >= TV^2", "q*log(q/r) + (1-q)*log((1-q)/(1-r)) - 2*(r-q)^2 >= 0"],
)
def test_other_names_constants_and_sides_fare_the_same(text):
    assert "taylor" in rules(prover.decide(statement(text), quick=True))


@pytest.mark.parametrize(
    ("text", "given", "rule"),
    [
        ("a^3 + b^3 + c^3 + a*b*c >= a^2*b + b^2*c + c^2*a", (), "cases"),
        ("a^2*b^2 + b^2*c^2 + c^2*a^2 >= a*b*c*(a + b + c)", (), "rewrite"),
        ("-q*log(q) < 0.37", (), "boxes"),
        ("sqrt(3 + 2*sqrt(2)) == 1 + sqrt(2)", (), "increasing"),
        ("information_gain > 0", ("a*d != b*c",), "taylor"),
        ("gini <= 2*(1-m-q)^2 + (a - 3)^2", ("p == 1/2", "a == 3"), "replace"),
        ("a*d == b*c", ("information_gain == 0",), "absurd"),
        ("information_gain > 1/4", ("information_gain > 1/2",), "rewrite"),
    ],
)
def test_each_kind_of_argument_is_found(text, given, rule):
    found = prover.decide(statement(text, given))
    assert found.verdict == "proved" and not found.trusts and rule in rules(found)


def test_an_earlier_claim_is_a_lemma(monkeypatch):
    monkeypatch.setattr(prover, "SHORTENING", 0)  # which would find a proof that needs neither
    earlier = [lemma for name in ("topsoe-lower", "lin-js-j") for lemma in literature(name).lemmas]
    found = prover.decide(statement("TRI <= JD"), quick=False, lemmas=earlier)
    assert "earlier claim" in " ".join(step.reason for step in found.steps)


@pytest.mark.parametrize("text", ["KL >= 2.1*TV^2", "q > q^2 + 1/4", "gini > 0", "sqrt(a*b) >= (a+b)/2"])
def test_with_no_counterexample_search_the_tactics_prove_nothing_false(text):
    false = statement(text)
    ((assumptions, claim),) = obligations(false)
    with pytest.raises(Stuck):
        Goal(Schedule(frozenset("abcd")), Space(false.variables, assumptions), claim, fuel=1).prove()
