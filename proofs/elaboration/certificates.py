"""A whole certificate as small steps, and the two ways to put one before the checker."""

from typing import Any

from featproof.proofs.checker import certificate, command
from featproof.proofs.checker.rejection import require
from featproof.proofs.checker.statements import Statement
from featproof.proofs.checker.steps import confirm_steps
from featproof.proofs.checker.terms import Term, entry, read_table
from featproof.proofs.elaboration.derivations import Derived
from featproof.proofs.elaboration.nodes import Proved, prove_lemma
from featproof.proofs.elaboration.points import AtPoint
from featproof.proofs.elaboration.trees import TreeReader, obligations
from featproof.proofs.elaboration.writing import as_data


def elaborate(stored: Any) -> dict[str, Any]:
    """The steps for a certificate's verdict. Raises Rejected if its tree does not lead there."""
    table = read_table(stored["terms"])
    statement = certificate.read_goal(stored["goal"], table)
    at_point = AtPoint({name: entry(table, place) for name, place in stored["point"].items()})
    at_point.show_inside(statement)
    if stored["verdict"] == "refuted":
        at_point.show_failure(statement.goal)
        return as_data(at_point.found)
    return as_data([*at_point.found, *_nodes(stored, table, statement)])


def elaborate_proofs(stored: Any) -> dict[str, Any]:
    """The steps for the proofs alone, where there is no point."""
    table = read_table(stored["terms"])
    return as_data(_nodes(stored, table, certificate.read_goal(stored["goal"], table)))


def _nodes(stored: Any, table: list[Term], statement: Statement) -> list[Derived]:
    """Every node is confirmed, needed or not, since a reader is shown them all."""
    reader, needed = TreeReader(table), obligations(statement)
    require(len(stored["proofs"]) == len(needed), "it does not hold one proof for each part of the goal")
    proved = _lemmas(reader, stored["lemmas"])
    for lemma, proof in zip(needed, stored["proofs"], strict=True):
        prove_lemma(lemma, reader.node(proof), proved)
    return proved.nodes


def _lemmas(reader: TreeReader, stored: list[Any]) -> Proved:
    proved = Proved()
    for lemma, proof in map(reader.lemma, stored):
        proved.lemmas.append((lemma, prove_lemma(lemma, proof, proved)))
    return proved


def try_lemmas(stored: Any) -> None:
    """Have the checker take the steps for `terms` and `lemmas`, with no goal. This gives no verdict."""
    with certificate.refusing_damage():
        proved = _lemmas(TreeReader(read_table(stored["terms"])), stored["lemmas"])
        confirm_steps(as_data(proved.nodes))


def main() -> None:
    """`featproof-checker`."""
    command.run(elaborate)
