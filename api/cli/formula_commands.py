"""Commands about formulas and metrics."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import featproof
from featproof.cli.check_commands import (
    STATUS,
    Given,
    Html,
    Latex,
    Let,
    Real,
    require_outputs,
    show_or_typeset,
)
from featproof.cli.running import DASHES, UNDECIDED, Json, Timeout, app, running, show

Metric = Annotated[str, Argument(metavar="METRIC", help="A metric's name, or a formula.")]
Split = Annotated[str, Argument(metavar="a,b,c,d", help="Four counts, or rows such as [[3,1,0],[1,2,4]].")]


@app.command(context_settings=DASHES)
def derive(
    metric: Metric,
    classes: Annotated[bool, Option("--classes", help="Give a sum over K classes.")] = False,
    let: Let = None,
    real: Real = None,
    given: Given = None,
    html: Html = None,
    latex: Latex = False,
    timeout: Timeout = 30.0,
    json: Json = False,
) -> None:
    """Derive a metric's closed form in p, q and m."""
    with running():
        require_outputs(html)
        result = featproof.derive(
            metric, classes=classes, let=let or (), real=real or (), given=given or (), timeout=timeout
        )
        page = html and result.save_html(html)
    show_or_typeset(result, json, latex, STATUS[result.verdict], [page])


@app.command(context_settings=DASHES)
def compare(
    metric: Metric,
    first: Split,
    second: Split,
    digits: Annotated[int, Option(help="Significant digits to certify.")] = 50,
    let: Let = None,
    timeout: Timeout = 30.0,
    json: Json = False,
) -> None:
    """Order two splits by a metric, with certainty."""
    with running():
        result = featproof.compare(metric, first, second, digits=digits, let=let or (), timeout=timeout)
    show(result, json, status=UNDECIDED if result.order == "?" else 0)


@app.command(context_settings=DASHES)
def profile(
    metric: Metric,
    sizes: Annotated[str, Option(metavar="N0,N1", help="Class sizes for the misordering count.")] = "50,50",
    html: Annotated[Path | None, Option(metavar="FILE", help="Write a page with figures.")] = None,
    let: Let = None,
    real: Real = None,
    given: Given = None,
    timeout: Timeout = 10.0,
    json: Json = False,
) -> None:
    """Find a metric's properties and worst misorderings."""
    with running():
        require_outputs(html)
        result = featproof.profile(
            metric, sizes, let=let or (), real=real or (), given=given or (), timeout=timeout
        )
        page = html and result.save_html(html)
    show(result, json, wrote=[page])
