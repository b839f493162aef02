"""The proof in a certificate of format 2: a tree of nodes, and lemmas. docs/proofs.md describes it."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from featproof.proofs.checker.facts import Sign
from featproof.proofs.checker.rejection import require
from featproof.proofs.checker.signs import (
    ANY,
    NEGATIVE,
    NON_NEGATIVE,
    NON_POSITIVE,
    NON_ZERO,
    POSITIVE,
    ZERO,
)
from featproof.proofs.checker.statements import Path, Proposition, Statement, readings
from featproof.proofs.checker.steps import read_signs
from featproof.proofs.checker.terms import Term, entry

MAX_NODES = 100_000
MAX_OBLIGATIONS = 256
#: The ways to split by the sign of a term. A node gives one by its place here.
SPLITS = (
    (NEGATIVE, ZERO, POSITIVE),
    (NON_POSITIVE, NON_NEGATIVE),
    (ZERO, NON_ZERO),
    (NON_POSITIVE, POSITIVE),
)


@dataclass(frozen=True)
class Node:
    """Its premises come first, in order, and each is known to the later ones.

    The witness is `terms`, and for some rules a `variable`, a whole `number` or the place of a `lemma`.
    """

    rule: str
    claim: Sign
    premises: tuple["Node", ...]
    terms: tuple[Term, ...]
    variable: str
    number: int
    lemma: Any


@dataclass(frozen=True)
class Lemma:
    """A claim about every point of a domain of its own."""

    kinds: Mapping[str, str]
    assumptions: Path
    claim: Sign


class TreeReader:
    def __init__(self, table: list[Term]) -> None:
        self.table, self.nodes = table, 0

    def claim(self, stored: Any) -> Sign:
        place, signs = stored
        return Sign(entry(self.table, place), read_signs(signs))

    def lemma(self, stored: Any) -> tuple[Lemma, Node]:
        proof = self.node(stored["proof"])
        return Lemma(stored["variables"], tuple(map(self.claim, stored["assumptions"])), proof.claim), proof

    def node(self, stored: Any) -> Node:
        self.nodes += 1
        require(self.nodes <= MAX_NODES, f"it has more than {MAX_NODES:,} nodes")
        witness = stored.get("witness", {})
        return Node(
            stored["rule"],
            self.claim(stored["claim"]),
            tuple(map(self.node, stored.get("premises", ()))),
            tuple(entry(self.table, place) for place in witness.get("terms", ())),
            str(witness.get("variable", "")),
            int(witness.get("number", 0)),
            witness.get("lemma"),
        )


def obligations(statement: Statement) -> list[Lemma]:
    """What a certificate has one proof of each, in order.

    However the assumptions come true, each relation that is reached is real, and has no sign that would make
    the goal false.
    """
    ways = _paths(statement.given, True)
    needed: dict[tuple[Path, Term], frozenset[int]] = {}
    for truth in (True, False):
        for path in _paths(statement.goal, truth):
            for place, reached in enumerate(path):
                needed.setdefault((path[:place], reached.term), ANY)
            if not truth:
                needed[path[:-1], path[-1].term] -= path[-1].signs
    require(len(ways) * len(needed) <= MAX_OBLIGATIONS, "the statement has too many cases")
    return [
        Lemma(statement.kinds, way + before, Sign(term, signs))
        for way in ways
        for (before, term), signs in needed.items()
    ]


def _paths(proposition: Proposition, truth: bool) -> list[Path]:
    paths = list(islice(readings(proposition, (), lambda path, term: ANY), MAX_OBLIGATIONS + 1))
    require(len(paths) <= MAX_OBLIGATIONS, "the statement has too many cases")
    return [path for path, found in paths if found == truth]
