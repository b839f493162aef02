"""What all commands share: printing a result, showing progress, and the exit status."""

import io
import os
import sys
import tempfile
import traceback
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any, TextIO

import typer

REFUTED, BAD_INPUT, UNDECIDED, INTERNAL_ERROR, INTERRUPTED, CLOSED_PIPE = 1, 2, 3, 70, 130, 141
#: For commands whose arguments may begin with a minus sign.
DASHES = {"ignore_unknown_options": True}

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object instead of text.")]
Timeout = Annotated[float, typer.Option(metavar="SECONDS", help="Time limit for each proof.")]

app = typer.Typer(
    no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
)


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"featproof {version('featproof')}")
        raise typer.Exit


@app.callback()
def _about(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Is this feature-selection formula right? Can I trust this metric's ranking on my data?

    Exit status: 0 done, 1 refuted, 2 bad input, 3 undecided.
    """


class _Output(io.FileIO):
    """Ends the command when the reader has gone. Typer and Rich would exit with 1, which means "refuted"."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
            sys.exit(CLOSED_PIPE)


def _guarded(stream: TextIO) -> TextIO:
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    if not stream.isatty():
        stream.flush()
        output = io.BufferedWriter(_Output(stream.fileno(), "w", closefd=False))
        stream = io.TextIOWrapper(output, stream.encoding, line_buffering=True)
    stream.reconfigure(errors="backslashreplace")
    return stream


def main() -> None:
    sys.stdout, sys.stderr = _guarded(sys.stdout), _guarded(sys.stderr)
    # joblib remarks on the unused tasks of a run that was interrupted or refused.
    warnings.filterwarnings("ignore", r"\d+ tasks", UserWarning)
    try:
        # Hypothesis would otherwise leave a folder of its own in the user's working directory.
        with tempfile.TemporaryDirectory() as scratch:
            os.environ.setdefault("HYPOTHESIS_STORAGE_DIRECTORY", scratch)
            app(prog_name="featproof")
    except Exception:
        # Python's own status for a crash is 1, which would read as "refuted".
        traceback.print_exc()
        sys.exit(INTERNAL_ERROR)


@contextmanager
def running() -> Iterator[None]:
    """Shows progress on standard error, and turns bad input into one message."""
    from featproof.cli.progress import shown_progress
    from featproof.proofs.deciding.time_limit import HelperCrash, Stopped
    from featproof.symbolic.errors import InputError

    try:
        with shown_progress():
            yield
    except (InputError, MemoryError) as error:
        from featproof.reports.renderers.terminal import visible

        print(f"Error: {visible(str(error) or 'the machine ran out of memory.')}", file=sys.stderr)
        raise typer.Exit(BAD_INPUT) from None
    except Stopped as stopped:
        print(f"Error: stopped by {stopped}.", file=sys.stderr)
        raise typer.Exit(INTERNAL_ERROR if isinstance(stopped, HelperCrash) else UNDECIDED) from None


def show(result: Any, as_json: bool, *view: Any, status: int = 0, wrote: Iterable[object] = ()) -> None:
    from rich.console import Console

    from featproof.reports.renderers import terminal
    from featproof.results import output as _output

    if as_json:
        sys.stdout.write(_output.as_json(result))
        for note in getattr(result, "notes", ()):
            print(f"Note: {terminal.visible(note)}", file=sys.stderr)
    else:
        terminal.show(result._blocks(*view), Console(width=None if sys.stdout.isatty() else 120))
    for path in filter(None, wrote):
        print(f"Wrote {terminal.visible(str(path))}", file=sys.stderr)
    raise typer.Exit(status)
