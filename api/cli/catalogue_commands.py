"""Commands about the catalogue of metrics."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import featproof
from featproof.cli.check_commands import Given, Let, Real
from featproof.cli.running import DASHES, UNDECIDED, Json, Timeout, app, running, show


@app.command()
def metrics(json: Json = False) -> None:
    """List the metrics."""
    listed = featproof.metrics()
    if json:
        show({"metrics": listed}, json)
    width = max(map(len, listed)) + 2
    for name, summary in listed.items():
        typer.echo(f"{name:{width}}{summary}")


@app.command(context_settings=DASHES)
def identify(
    formula: Annotated[str, Argument(help='Such as "TP/(TP+FN) - FP/(FP+TN)".')],
    let: Let = None,
    real: Real = None,
    given: Given = None,
    timeout: Timeout = 10.0,
    json: Json = False,
) -> None:
    """Name the metrics that equal a formula, or rank tables as it does."""
    with running():
        result = featproof.identify(
            formula, let=let or (), real=real or (), given=given or (), timeout=timeout
        )
    show(result, json, status=UNDECIDED if result.undecided else 0)


@app.command()
def atlas(
    output: Annotated[Path, Option("-o", "--output", metavar="DIR", help="Where index.html goes.")] = Path(
        "out/atlas"
    ),
    metric: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only these metrics. Repeatable. Default: all.")
    ] = None,
    timeout: Timeout = 10.0,
    jobs: Annotated[int, Option(help="Proofs at a time; -1 uses every core.")] = -1,
    json: Json = False,
) -> None:
    """Decide every property of every metric, and write one HTML page."""
    with running():
        result = featproof.atlas(output, metrics=metric or (), timeout=timeout, n_jobs=jobs)
    show(result, json)
