"""Proofs and points as the plain data of a certificate."""

from collections.abc import Mapping, Sequence
from typing import Any

from featproof.proofs.checker import FORMAT, SCALAR_VERSION, VERSION, solver
from featproof.proofs.checker.rejection import Rejected
from featproof.proofs.elaboration.certificates import try_lemmas
from featproof.proofs.elaboration.writing import row_head, signs_text
from featproof.proofs.tactics.facts import Fact, Whole, in_order
from featproof.proofs.tactics.trees import Claim, Lemma, Proof
from featproof.symbolic.language.binders import is_scalar_statement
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
            self.terms.append([*row_head(term.op, term.value), *map(self.term, term.args)])
            self._terms[term] = len(self.terms) - 1
        return self._terms[term]

    def proposition(self, proposition: Proposition) -> list[Any]:
        if isinstance(proposition, Relation):
            return [proposition.op, self.term(proposition.left), self.term(proposition.right)]
        return [proposition.op, *map(self.term, proposition.over), *map(self.proposition, proposition.parts)]

    def goal(self, statement: Statement) -> dict[str, Any]:
        arrays = [[array.name, array.kind, *map(self.term, array.sizes)] for array in statement.arrays]
        return {
            "variables": dict(statement.variables),
            **_filled(arrays=arrays, random=list(statement.random)),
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
        terms = list(map(self.term, proof.terms))
        witness = _filled(terms=terms, variable=proof.variable, number=proof.number)
        if proof.lemma:
            witness["lemma"] = self.lemma(proof.lemma)
        premises = list(map(self.node, proof.premises))
        return _filled(rule=proof.rule, claim=self.claim(proof.claim), witness=witness, premises=premises)

    def facts(self, conclusions: Sequence[Fact]) -> list[dict[str, Any]]:
        """These and all that they rest on, each after its premises. What is derived twice is written once."""
        rows: dict[str, dict[str, Any]] = {}
        places: dict[Fact, int] = {}
        written: dict[str, int] = {}
        for fact in in_order(conclusions):
            claim = fact.claim
            row = _filled(
                rule=fact.rule,
                claim=["whole", self.term(claim.term)]
                if isinstance(claim, Whole)
                else ["sign", *self.claim(claim)],
                premises=[places[premise] for premise in fact.premises],
                terms=list(map(self.term, fact.terms)),
                variables=list(fact.variables),
                number=fact.number,
            )
            if fact.lemma:
                row["lemma"] = self.lemma(fact.lemma)
            rows[repr(row)] = row
            places[fact] = written.setdefault(repr(row), len(written))
        return list(rows.values())


def _filled(**entries: Any) -> dict[str, Any]:
    return {key: value for key, value in entries.items() if value}


def evidence(
    statement: Statement,
    point: Mapping[str, Term],
    proofs: Sequence[Proof] | None = None,
    facts: Sequence[Fact] = (),
    joint: Sequence[Sequence[int]] = (),
) -> dict[str, Any]:
    """With proofs or facts, the point shows that the assumptions can be met. Without, it is a counterexample.

    `proofs` are of the statement with its sums written out, and `facts` of the statement as it stands. The
    rows of `joint` belong to the point.
    """
    writer = Writer()
    return {
        "format": FORMAT,
        "version": SCALAR_VERSION if is_scalar_statement(statement) else VERSION,
        "verdict": "refuted" if proofs is None and not facts else "proved",
        "goal": writer.goal(statement),
        "point": {name: writer.term(value) for name, value in point.items()},
        "proofs": [writer.node(proof) for proof in proofs or ()],
        **_filled(facts=writer.facts(facts), joint=list(map(list, joint))),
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
