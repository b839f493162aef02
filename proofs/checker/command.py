"""`featproof-checker FILE`: confirm a certificate, and print the goal that was checked."""

import argparse
import json
import multiprocessing
import sys
from collections.abc import Iterator
from pathlib import Path

from featproof.proofs.checker import MAX_BYTES
from featproof.proofs.checker.certificate import Accepted, Elaborator, confirm
from featproof.proofs.checker.printing import Printer
from featproof.proofs.checker.rejection import Rejected, Unsettled, require
from featproof.proofs.checker.statements import KINDS, Proposition, Relation
from featproof.proofs.checker.terms import Term


def run(elaborate: Elaborator) -> None:
    """Exits 0 if the certificate is valid, and 1 if it is not."""
    parser = argparse.ArgumentParser(
        prog="featproof-checker", description="Confirm a certificate, and print the goal that was checked."
    )
    parser.add_argument("file", type=Path)
    parser.add_argument("--timeout", type=float, default=120, metavar="SECONDS", help="default: 120")
    options = parser.parse_args()
    # The work has a process of its own, since nothing else can stop a long call into flint.
    work = multiprocessing.Process(target=_work, args=(options.file, elaborate), daemon=True)
    work.start()
    work.join(options.timeout)
    if work.exitcode is None:
        print(f"NOT CONFIRMED: checking ran past {options.timeout:g} s. Raise --timeout.")
    elif work.exitcode not in (0, 1):
        print("NOT CONFIRMED: the checking process died, perhaps for lack of memory.")
    sys.exit(work.exitcode != 0)


def _work(path: Path, elaborate: Elaborator) -> None:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        require(len(content) <= MAX_BYTES, f"it is larger than {MAX_BYTES:,} bytes")
        accepted = confirm(json.loads(content), elaborate)
    except OSError as error:
        _refuse(f"NOT VALID: it cannot be opened ({error.strerror}).")
    except (ValueError, RecursionError):
        _refuse("NOT VALID: it is not JSON.")
    except Unsettled as reason:
        _refuse(f"NOT CONFIRMED: {reason}.")
    except Rejected as reason:
        _refuse(f"NOT VALID: {reason}.")
    else:
        _say(*described(accepted))


def described(accepted: Accepted) -> list[str]:
    statement = accepted.statement
    printer = Printer(side for part in (statement.given, statement.goal) for side in _sides(part))
    lines = [f"VALID: the goal is {accepted.verdict}."]
    lines += [f"for    {name}, {KINDS[kind]}" for name, kind in statement.kinds.items()]
    lines += [f"given  {_text(assumption, printer)}" for assumption in statement.assumptions]
    lines += [f"goal   {_text(statement.goal, printer)}"]
    if accepted.verdict == "refuted":
        lines += [f"at     {name} = {printer.text(value)}" for name, value in accepted.point.items()]
    lines += [f"where  {name} = {part}" for name, part in printer.named.items()]
    return [*lines, f"trusts {', '.join(accepted.trusts) or 'no solver'}"]


def _sides(proposition: Proposition) -> Iterator[Term]:
    if isinstance(proposition, Relation):
        yield from (proposition.left, proposition.right)
    else:
        for part in proposition.parts:
            yield from _sides(part)


def _text(proposition: Proposition, printer: Printer) -> str:
    if isinstance(proposition, Relation):
        return f"{printer.text(proposition.left)} {proposition.op} {printer.text(proposition.right)}"
    parts = [f"({_text(part, printer)})" for part in proposition.parts]
    return f"not {parts[0]}" if proposition.op == "not" else f" {proposition.op} ".join(parts)


def _refuse(line: str) -> None:
    _say(line)
    sys.exit(1)


def _say(*lines: str) -> None:
    """A certificate's own text must not reach the terminal as control characters."""
    for line in lines:
        print(line.encode("unicode_escape").decode())
