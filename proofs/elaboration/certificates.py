"""A whole certificate as small steps, and the two ways to put one before the checker."""

from typing import Any

from featproof.proofs.checker import certificate, command
from featproof.proofs.checker.entropies import read_joint
from featproof.proofs.checker.rejection import require
from featproof.proofs.checker.statements import Statement
from featproof.proofs.checker.steps import confirm_steps
from featproof.proofs.checker.terms import Term, entry, read_table
from featproof.proofs.checker.writing_out import written_out
from featproof.proofs.elaboration.derivations import Derived
from featproof.proofs.elaboration.facts import read_facts
from featproof.proofs.elaboration.nodes import Proved, prove_lemma
from featproof.proofs.elaboration.points import AtPoint
from featproof.proofs.elaboration.trees import TreeReader, obligations
from featproof.proofs.elaboration.writing import as_data


def elaborate(stored: Any) -> dict[str, Any]:
    """The steps for a certificate's verdict. Raises Rejected if its tree does not lead there."""
    table = read_table(stored["terms"])
    statement = certificate.read_goal(stored["goal"], table)
    point = {name: entry(table, place) for name, place in stored["point"].items()}
    there = written_out(statement, point, read_joint(stored.get("joint", ()), statement.random))
    at_point = AtPoint(point)
    at_point.show_inside(there)
    if stored["verdict"] == "refuted":
        at_point.show_failure(there.goal)
        return as_data(at_point.found)
    return as_data([*at_point.found, *_proof(stored, table, statement)])


def elaborate_proofs(stored: Any) -> dict[str, Any]:
    """The steps for the proofs alone, where there is no point."""
    table = read_table(stored["terms"])
    return as_data(_proof(stored, table, certificate.read_goal(stored["goal"], table)))


def _proof(stored: Any, table: list[Term], statement: Statement) -> list[Derived]:
    if "facts" in stored:
        proved = _lemmas(TreeReader(table), stored["lemmas"])
        return [*proved.nodes, *read_facts(stored["facts"], table, [general for _, general in proved.lemmas])]
    return _nodes(stored, table, written_out(statement, {}, ()))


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
