"""Proofs and points as the plain data of a certificate."""

from collections.abc import Mapping, Sequence
from typing import Any

from featproof.proofs.checker import FORMAT, VERSION, solver
from featproof.proofs.checker.rejection import Rejected
from featproof.proofs.elaboration.certificates import try_lemmas
from featproof.proofs.elaboration.writing import signs_text
from featproof.proofs.tactics.trees import Claim, Lemma, Proof
from featproof.symbolic.language.statements import Proposition, Relation, Statement
from featproof.symbolic.language.terms import Term


class Writer:
    """Each term and lemma is written once, and referred to by its place."""

    def __init__(self) -> None:
        self.terms: list[list[Any]] = []
        self.lemmas: list[dict[str, Any]] = []
        self._terms: dict[Term, int] = {}
        self._lemmas: dict[object, int] = {}

    def term(self, term: Term) -> int:
        if term not in self._terms:
            leaf = [str(term.value)] if term.op in ("number", "variable") else []
            self.terms.append([term.op, *leaf, *map(self.term, term.args)])
            self._terms[term] = len(self.terms) - 1
        return self._terms[term]

    def proposition(self, proposition: Proposition) -> list[Any]:
        if isinstance(proposition, Relation):
            return [proposition.op, self.term(proposition.left), self.term(proposition.right)]
        return [proposition.op, *map(self.proposition, proposition.parts)]

    def goal(self, statement: Statement) -> dict[str, Any]:
        return {
            "variables": dict(statement.variables),
            "assumptions": [self.proposition(one) for one in statement.assumptions],
            "claim": self.proposition(statement.goal),
        }

    def claim(self, claim: Claim) -> list[Any]:
        return [self.term(claim.term), signs_text(claim.signs)]

    def lemma(self, lemma: Lemma) -> int:
        key = lemma.kinds, lemma.assumptions, lemma.proof.claim
        if key not in self._lemmas:
            proof, assumptions = self.node(lemma.proof), list(map(self.claim, lemma.assumptions))
            self.lemmas.append({"variables": dict(lemma.kinds), "assumptions": assumptions, "proof": proof})
            self._lemmas[key] = len(self.lemmas) - 1
        return self._lemmas[key]

    def node(self, proof: Proof) -> dict[str, Any]:
        witness = {
            "terms": list(map(self.term, proof.terms)),
            "variable": proof.variable,
            "number": proof.number,
        }
        witness = {key: value for key, value in witness.items() if value}
        if proof.lemma:
            witness["lemma"] = self.lemma(proof.lemma)
        premises = list(map(self.node, proof.premises))
        node = {
            "rule": proof.rule,
            "claim": self.claim(proof.claim),
            "witness": witness,
            "premises": premises,
        }
        return {key: value for key, value in node.items() if value}


def evidence(
    statement: Statement, point: Mapping[str, Term], proofs: Sequence[Proof] | None = None
) -> dict[str, Any]:
    """With proofs, the point shows that the assumptions can be met. Without, it is a counterexample."""
    writer = Writer()
    return {
        "format": FORMAT,
        "version": VERSION,
        "verdict": "refuted" if proofs is None else "proved",
        "goal": writer.goal(statement),
        "point": {name: writer.term(value) for name, value in point.items()},
        "proofs": [writer.node(proof) for proof in proofs or ()],
        "lemmas": writer.lemmas,
        "terms": writer.terms,
    }


def confirms(lemma: Lemma, solver_seconds: float = 5) -> bool:
    """Whether the checker takes a lemma's steps: for the leaves whose only witness is that it does."""
    writer = Writer()
    writer.lemma(lemma)
    token = solver.SECONDS.set(solver_seconds)
    try:
        try_lemmas({"terms": writer.terms, "lemmas": writer.lemmas})
    except Rejected:
        return False
    finally:
        solver.SECONDS.reset(token)
    return True
