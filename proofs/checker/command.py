"""`featproof-checker PATH`: confirm a certificate or a folder of them, and print each goal."""

import argparse
import json
import multiprocessing
import sys
from collections.abc import Iterator
from pathlib import Path

from featproof.proofs.checker import MAX_BYTES
from featproof.proofs.checker.certificate import Accepted, Elaborator, confirm
from featproof.proofs.checker.printing import Printer, index_name, with_named_indices
from featproof.proofs.checker.rejection import Rejected, Unsettled, require
from featproof.proofs.checker.statements import KINDS, Proposition, Quantified, Relation
from featproof.proofs.checker.terms import Term

#: How the working process ends. No other way of ending is taken for a yes.
_VALID, _REFUSED = 10, 1
MAX_MEMORY = 4 * 2**30


def run(elaborate: Elaborator) -> None:
    """Exits 0 if every certificate is valid, and 1 if one is not, or if there is none."""
    parser = argparse.ArgumentParser(
        description="Confirm certificates, and print each goal that was checked."
    )
    parser.add_argument("path", type=Path, help="a certificate, or a folder of them")
    parser.add_argument(
        "--timeout", type=float, default=120, metavar="SECONDS", help="for each; default: 120"
    )
    options = parser.parse_args()
    if not 0 < options.timeout <= 1e6:
        parser.error("--timeout is a number of seconds, above 0 and at most 1000000")
    if not options.path.is_dir():
        sys.exit(not _is_valid(options.path, elaborate, options.timeout))
    paths, failed = sorted(options.path.glob("*.json")), []
    if not paths:
        _refuse("NOT VALID: the folder holds no certificate.")
    for path in paths:
        _say(path.name)
        if not _is_valid(path, elaborate, options.timeout):
            failed.append(path.name)
        _say("")
    _say(f"Valid: {len(paths) - len(failed)} of {len(paths)}.")
    if failed:
        _refuse(f"NOT CONFIRMED: {', '.join(failed)}.")


def _is_valid(path: Path, elaborate: Elaborator, seconds: float) -> bool:
    """The work has a process of its own, since nothing else can stop a long call into flint."""
    work = multiprocessing.Process(target=_work, args=(path, elaborate, seconds), daemon=True)
    work.start()
    work.join(seconds)
    status = work.exitcode
    work.kill()
    if status is None:
        _say(f"NOT CONFIRMED: checking ran past {seconds:g} s. Raise --timeout.")
    elif status not in (_VALID, _REFUSED):
        _say("NOT CONFIRMED: the checking process died, perhaps for lack of memory.")
    return status == _VALID


def _limit_this_process(seconds: float) -> None:
    """The limit on processor time ends it even if its parent is gone."""
    if sys.platform == "linux":
        import resource

        limits = {resource.RLIMIT_AS: MAX_MEMORY, resource.RLIMIT_CPU: int(seconds) + 2}
        for kind, most in limits.items():
            allowed = resource.getrlimit(kind)[0]
            if not 0 <= allowed <= most:
                resource.setrlimit(kind, (most, most))


def _work(path: Path, elaborate: Elaborator, seconds: float) -> None:
    _limit_this_process(seconds)
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        require(len(content) <= MAX_BYTES, f"it is larger than {MAX_BYTES:,} bytes")
        accepted = confirm(json.loads(content), elaborate)
    except OSError as error:
        _refuse(f"NOT VALID: it cannot be opened ({error.strerror}).")
    except RecursionError:
        _refuse("NOT VALID: it is nested too deeply.")
    except MemoryError:
        _refuse("NOT CONFIRMED: checking ran out of memory.")
    except ValueError:
        _refuse("NOT VALID: it is not JSON.")
    except ImportError:
        _refuse("NOT CONFIRMED: this proof relies on z3. Install it with: pip install z3-solver")
    except Unsettled as reason:
        _refuse(f"NOT CONFIRMED: {reason}.")
    except Rejected as reason:
        _refuse(f"NOT VALID: {reason}.")
    else:
        _say(*described(accepted))
        sys.exit(_VALID)


def described(accepted: Accepted) -> list[str]:
    statement = accepted.statement
    printer = Printer([*_sides(statement.given), *_sides(statement.goal), *accepted.point.values()])
    lines = [f"VALID: the goal is {accepted.verdict}. Read it here: the file's own wording is not checked."]
    lines += [f"for    {name}, {KINDS[kind]}" for name, kind in statement.kinds.items()]
    for array in statement.arrays:
        sizes = ", ".join(map(printer.text, array.sizes))
        lines += [f"for    {array.name}[{sizes}], each entry {KINDS[array.kind]}"]
    if statement.random:
        lines += [f"for    {', '.join(statement.random)}, random with finitely many values; H is in bits"]
    lines += [f"given  {_text(assumption, printer)}" for assumption in statement.assumptions]
    lines += [f"goal   {_text(statement.goal, printer)}"]
    if accepted.verdict == "refuted":
        lines += [f"at     {name} = {printer.text(value)}" for name, value in accepted.point.items()]
        lines += [f"at     {outcome} in {count} of the cases" for outcome, count in accepted.joint]
    lines += [f"where  {name} = {part}" for name, part in printer.named.items()]
    return [*lines, f"trusts {', '.join(accepted.trusts) or 'no solver'}"]


def _sides(proposition: Proposition, depth: int = 0) -> Iterator[Term]:
    if isinstance(proposition, Relation):
        yield from (with_named_indices(side, depth) for side in (proposition.left, proposition.right))
    elif isinstance(proposition, Quantified):
        yield with_named_indices(proposition.weight, depth + 1)
        yield from _sides(proposition.part, depth + 1)
    else:
        for part in proposition.parts:
            yield from _sides(part, depth)


def _text(proposition: Proposition, printer: Printer, depth: int = 0) -> str:
    if isinstance(proposition, Relation):
        return f" {proposition.op} ".join(map(printer.text, _sides(proposition, depth)))
    if isinstance(proposition, Quantified):
        weight = with_named_indices(proposition.weight, depth + 1)
        running = printer.running(index_name(depth), proposition.size, weight)
        return f"{proposition.op}({_text(proposition.part, printer, depth + 1)} {running})"
    parts = [f"({_text(part, printer, depth)})" for part in proposition.parts]
    return f"not {parts[0]}" if proposition.op == "not" else f" {proposition.op} ".join(parts)


def _refuse(line: str) -> None:
    _say(line)
    sys.exit(_REFUSED)


def _say(*lines: str) -> None:
    """A certificate's own text must not reach the terminal as control characters."""
    for line in lines:
        print(line.encode("unicode_escape").decode(), flush=True)
