"""A statement's verdict within limits of time and memory, with a repair or a note on empty cells beside it.

All work on the statement happens in a helper process. This module loads none of it into the caller.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from featproof.proofs.deciding import remarks
from featproof.proofs.deciding.time_limit import Stopped, require_time_limit, within
from featproof.proofs.deciding.verdicts import Counterexample, Repair, Verdict, undecided
from featproof.proofs.tactics.trees import Lemma
from featproof.symbolic.language.binders import is_scalar_statement
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.statements import NOTHING_DECLARED, Relation, Setting, Statement

TIME_LIMIT = 30.0
LEAST_FOR_READING = 5.0


def decide(statement: Statement, seconds: float = TIME_LIMIT, lemmas: Sequence[Verdict] = ()) -> Verdict:
    """`lemmas` are proved verdicts that the proof may use."""
    require_time_limit(seconds)
    known = [lemma for verdict in lemmas for lemma in verdict.lemmas]
    try:
        return within(
            seconds, _decide, statement, seconds, known, imports=("featproof.proofs.deciding.prover",)
        )
    except Stopped as stopped:
        return undecided(statement, *_what_ran(stopped))


def _what_ran(stopped: Stopped) -> list[str]:
    """Each attempt is announced as it begins, and again with its outcome."""
    finished, begun = stopped.announced[1::2], stopped.announced[2 * (len(stopped.announced) // 2) :]
    during = f"the search for {begun[0]}" if begun else "the work on the formula"
    return [
        f"{during}: stopped by {stopped}",
        *finished,
        "no other search, for a counterexample or a proof, finished",
    ]


def check(
    text: str,
    given: tuple[str, ...] = (),
    seconds: float = TIME_LIMIT,
    repair: bool = True,
    setting: Setting = NOTHING_DECLARED,
) -> Verdict:
    *_, complete = in_stages(text, given, seconds, repair, setting)
    return complete


def in_stages(
    text: str,
    given: tuple[str, ...],
    seconds: float,
    repair: bool,
    setting: Setting,
    lemmas: Sequence[Verdict] = (),
) -> Iterator[Verdict]:
    """The verdict as soon as it is known, and then again with each note or repair that is found for it."""
    require_time_limit(seconds)
    try:
        statement = within(max(seconds, LEAST_FOR_READING), parse_statement, text, given, setting)
    except Stopped as stopped:
        yield Verdict(text, given, "undecided", tried=(f"reading the formula: stopped by {stopped}",))
        return
    verdict = decide(statement, seconds, lemmas)
    yield remarks.for_the_author(verdict)
    if not is_scalar_statement(statement):
        return
    if verdict.verdict == "proved" and not setting.empty_cells:
        with suppress(Stopped):
            if note := within(seconds / 6, _empty_cell_note, statement):
                verdict = replace(verdict, notes=(*verdict.notes, note))
                yield remarks.for_the_author(verdict)
    is_identity = isinstance(statement.goal, Relation) and statement.goal.op == "=="
    if repair and is_identity and verdict.counterexample:
        with suppress(Stopped):
            if repairs := within(seconds / 2, _repairs, statement, verdict.counterexample):
                yield remarks.for_the_author(replace(verdict, repairs=repairs))


def _decide(statement: Statement, seconds: float, lemmas: list[Lemma]) -> Verdict:
    from featproof.proofs.deciding import theories

    return theories.decide(statement, seconds, lemmas)


def _empty_cell_note(statement: Statement) -> str | None:
    from featproof.proofs.deciding.empty_cells import empty_cell_note

    return empty_cell_note(statement)


def _repairs(statement: Statement, counterexample: Counterexample) -> tuple[Repair, ...]:
    from featproof.proofs.deciding.repair import find_repair

    return tuple(filter(None, [find_repair(statement, counterexample)]))
