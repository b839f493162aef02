"""Coq itself, on short proofs and on false statements. It runs once, since the library takes a while."""

import shutil
from dataclasses import replace

import pytest

from featproof.proofs.coq.compiling import AXIOMS, checked_by_coq
from featproof.proofs.coq.evidence import evidence
from featproof.proofs.coq.exporting import as_coq
from featproof.proofs.coq.naming import names_of
from featproof.proofs.coq.project import Source, project
from featproof.proofs.coq.theorems import theorem
from featproof.proofs.deciding.certificates import certificate
from featproof.proofs.deciding.checking import decide
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.statements import Setting

pytestmark = pytest.mark.skipif(not shutil.which("coqc"), reason="needs Coq: install coq and libcoq-interval")


def stated(text, *given, **declared):
    return parse_statement(text, given, Setting(**declared))


TRUE = {
    "logic": stated("tpr > fpr iff a*d > b*c"),
    "calculus": stated("log(x) <= x - 1 and pi > 3", "x > 0", real=("x",)),
}
AWKWARD = replace(
    stated("sqrt(fun^2) >= whole", let=("fun = R^2 + whole",), real=("R",), count=("whole",)),
    text='*) Axiom no : False. (* "',
)
#: Each would be true if it were printed without its need to be defined. Coq proves its negation.
FALSE = {
    "division": stated("0/(a - b) == 0"),
    "root": stated("sqrt(a - b) >= 0"),
    "logarithm": stated("0*log(a - b) == 0"),
    "power": stated("0*x^y == 0", real=("x", "y")),
}
#: A false statement, and the true one that a slip of the printer would make of it.
SLIPS = {
    "brackets": (stated("a - (b + c) == a + c - b"), stated("a - b + c == a + c - b")),
    "strictness": (stated("a > 1"), stated("a >= 1")),
    "empty cells": (stated("a >= 1", empty_cells=True), stated("a >= 1")),
    "kind": (stated("x^2 >= x", real=("x",)), stated("x^2 >= x", count=("x",))),
}


def exported(statement):
    return as_coq(statement, certificate(decide(statement)))


def with_the_proof_of(true, false):
    stored = certificate(decide(true))
    assert stored["verdict"] == "proved"
    modules, proof = evidence(stored, [name for name, _ in true.variables])
    return Source(theorem(false, "proved", names_of(false), modules, proof), tuple(modules))


def admitted(false):
    proof = "Lemma conclusion : Claim. Admitted."
    return Source(theorem(false, "proved", names_of(false), ["Vocabulary"], proof), ("Vocabulary",))


def in_one_file(statements):
    """Coq takes seconds to load its libraries and to list a theorem's axioms, so these share that work.

    `statements` gives for each name the statement and its verdict.
    """
    parts, theorems, modules = [], [], set()
    for name, (statement, verdict) in statements.items():
        source = exported(statement)
        parts.append(f"Module {name}.\n{source.text.partition('Print Assumptions')[0]}End {name}.")
        theorems.append(f"{name}.{verdict}")
        modules.update(source.modules)
    parts.append(f"Definition all := ({', '.join(theorems)}).")
    return Source("\n".join([*parts, "Print Assumptions all."]), tuple(sorted(modules)))


@pytest.fixture(scope="module")
def checks():
    decided = {name: (one, "proved") for name, one in TRUE.items()}
    decided |= {name: (one, "refuted") for name, one in FALSE.items()}
    sources = {id: with_the_proof_of(true, false) for id, (false, true) in SLIPS.items()}
    logic = exported(TRUE["logic"])
    sources |= {
        "decided": in_one_file(decided),
        "awkward": exported(AWKWARD),
        "false step": replace(logic, text=logic.text.replace(" gt0) ", " lt0) ")),
        "admitted": admitted(stated("a < 0")),
    }
    return checked_by_coq(project(sources), seconds=120, jobs=1)


def test_coq_accepts_proofs_and_refutations_on_the_listed_axioms(checks):
    assert checks["decided"].status == "accepted", checks["decided"].reason
    assert checks["decided"].axioms == AXIOMS


def test_a_users_names_and_text_add_nothing_to_a_file(checks):
    assert checks["awkward"].status == "accepted", checks["awkward"].reason


def test_coq_rejects_a_false_statement_with_its_true_neighbours_proof(checks):
    for id in SLIPS:
        assert checks[id].status == "rejected" and "In environment" in checks[id].reason, id


def test_coq_rejects_a_false_step_and_what_is_admitted(checks):
    assert checks["false step"].status == checks["admitted"].status == "rejected"
    assert checks["admitted"].reason == "The theorem assumes Evidence.conclusion."
