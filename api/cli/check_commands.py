"""Commands that check statements, claims files and certificates."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import featproof
from featproof.cli.running import (
    BAD_INPUT,
    DASHES,
    INTERRUPTED,
    REFUTED,
    UNDECIDED,
    Json,
    Timeout,
    app,
    running,
    show,
)

STATUS = {"proved": 0, "refuted": REFUTED, "undecided": UNDECIDED}

Let = Annotated[
    list[str] | None,
    Option(metavar="DEFINITION", help="Such as 'J = tpr - fpr', 'h(x) = x*(1-x)' or 'beta = 2'. Repeatable."),
]
Real = Annotated[list[str] | None, Option(metavar="NAMES", help="Real variables, such as beta or k,l.")]
Given = Annotated[
    list[str] | None, Option(metavar="COND", help='A condition such as "m == 1/2". Repeatable.')
]
Count = Annotated[
    list[str] | None, Option(metavar="NAMES", help="More positive integers, such as u,v or 'C[K,K]'.")
]
Random = Annotated[list[str] | None, Option(metavar="NAMES", help="Random variables, such as X,Y,Z.")]
EmptyCells = Annotated[bool, Option("--empty-cells", help="Take in counts of 0, with every margin positive.")]
Latex = Annotated[bool, Option("--latex", help="Print a LaTeX document.")]
Html = Annotated[Path | None, Option(metavar="FILE", help="Write a page, with the formulas typeset.")]
Certificates = Annotated[Path, Argument(help="A certificate, or a folder of them.")]
Jobs = Annotated[int, Option(help="The certificates checked at a time; -1 for every core.")]


@app.command(context_settings=DASHES)
def check(
    statement: Annotated[
        str | None,
        Argument(help="""Such as "gini == 2*p*(1-m-q)^2/(1-p)", "0 <= gini <= 1/2" or '$LaTeX$'."""),
    ] = None,
    file: Annotated[Path | None, Option(metavar="CLAIMS.toml", help="Check each claim of a file.")] = None,
    given: Given = None,
    let: Let = None,
    real: Real = None,
    count: Count = None,
    random: Random = None,
    empty_cells: EmptyCells = False,
    certificate: Annotated[Path | None, Option(metavar="FILE", help="Save the evidence as JSON.")] = None,
    certificates: Annotated[
        Path | None, Option(metavar="DIR", help="With --file, save the evidence as ID.json, and the checker.")
    ] = None,
    html: Html = None,
    latex: Latex = False,
    jobs: Annotated[int, Option(help="With --file, the claims checked at a time; -1 for every core.")] = -1,
    timeout: Timeout = 30.0,
    json: Json = False,
) -> None:
    """Prove or refute a statement, or each claim of a file."""
    options: dict[str, Any] = {
        "given": given or (),
        "let": let or (),
        "real": real or (),
        "count": count or (),
        "random": random or (),
    }
    options |= {"empty_cells": empty_cells, "timeout": timeout}
    wrote: list[Path | None] = []
    with running():
        _require_one_subject(statement, file, certificate, certificates)
        require_outputs(certificate, html, beside=(file, certificates))
        if file:
            claims = _check_file(file=file, jobs=jobs, certificates=certificates, **options)
            result: Any = claims
            status = _status(claims)
            wrote += [certificates] if any(claim.is_decided for claim in claims.claims) else []
        else:
            result = featproof.check(statement or "", **options)
            status = STATUS[result.verdict]
            if certificate and status == UNDECIDED:
                typer.echo("No certificate was written: an undecided statement has no evidence.", err=True)
            elif certificate:
                wrote.append(result.save_certificate(certificate))
        try:
            if html and status != INTERRUPTED:
                wrote.append(result.save_html(html))
        except KeyboardInterrupt:  # a long page takes a while, and the verdicts are still worth showing
            status = INTERRUPTED
    show_or_typeset(result, json, latex, status, wrote)


def _check_file(*, file: Path, **options: Any) -> "featproof.ClaimsFile":
    from featproof.results.claims_file import Interrupted

    try:
        return featproof.check(file=file, **options)
    except Interrupted as interrupted:
        return interrupted.so_far


def require_outputs(*outputs: Path | None, beside: tuple[Path | None, ...] = ()) -> None:
    """Each of these files can be written, and none is another's path or one of those `beside` them."""
    from featproof.results.output import require_writable

    named = [path.resolve() for path in (*outputs, *beside) if path]
    for path in filter(None, outputs):
        if named.count(path.resolve()) > 1:
            raise featproof.InputError(f"{path} is named twice. Give each output a path of its own.")
    require_writable(*outputs)


def _require_one_subject(
    statement: str | None, file: Path | None, certificate: Path | None, certificates: Path | None
) -> None:
    if (statement is None) == (file is None):
        raise featproof.InputError(
            'Give either a statement, such as "gini >= 0", or a claims file with --file.'
        )
    if statement and statement.lower().endswith(".toml"):
        raise featproof.InputError(f"To check a claims file, write --file {statement}.")
    if certificate if file else certificates:
        raise featproof.InputError("A statement takes --certificate FILE, and a file --certificates DIR.")


def _status(result: "featproof.ClaimsFile") -> int:
    if result.interrupted:
        return INTERRUPTED
    if any(claim.is_unexpected for claim in result.claims):
        return REFUTED
    verdicts = {claim.verdict for claim in result.claims}
    return BAD_INPUT if "invalid" in verdicts else UNDECIDED if "undecided" in verdicts else 0


def show_or_typeset(result: Any, json: bool, latex: bool, status: int, wrote: list[Path | None]) -> None:
    """LaTeX takes the place of the text, or is one more key of the JSON."""
    from featproof.reports.renderers.terminal import visible

    if not latex:
        show(result, json, status=status, wrote=wrote)
    if json:
        show(result.to_dict() | {"latex": result.to_latex()}, json, status=status, wrote=wrote)
    typer.echo(result.to_latex().encode(), nl=False)
    for path in filter(None, wrote):
        typer.echo(f"Wrote {visible(str(path))}", err=True)
    raise typer.Exit(status)


@app.command()
def recheck(
    path: Certificates,
    file: Annotated[
        Path | None, Option(metavar="CLAIMS.toml", help="Each of its claims must have a certificate.")
    ] = None,
    given: Given = None,
    let: Let = None,
    real: Real = None,
    count: Count = None,
    random: Random = None,
    empty_cells: EmptyCells = False,
    coq: Annotated[bool, Option("--coq", help="Have Coq confirm each certificate too.")] = False,
    jobs: Jobs = -1,
    timeout: Timeout = 120.0,
    json: Json = False,
) -> None:
    """Confirm a certificate against its statement, or a folder of them against a claims file."""
    with running():
        result = featproof.recheck(
            path,
            file=file,
            given=given or (),
            let=let or (),
            real=real or (),
            count=count or (),
            random=random or (),
            empty_cells=empty_cells,
            coq=coq,
            timeout=timeout,
            jobs=jobs,
        )
    show(result, json, status={True: 0, False: REFUTED, None: UNDECIDED}[result.valid])


@app.command()
def export(
    path: Certificates,
    output: Annotated[Path, Option("-o", "--output", metavar="DIR", help="Where the files go.")] = Path(
        "out/coq"
    ),
    jobs: Jobs = -1,
    timeout: Timeout = 120.0,
    json: Json = False,
) -> None:
    """Write certificates as theorems with their proofs, for Coq."""
    with running():
        result = featproof.export(path, output, timeout=timeout, jobs=jobs)
    show(result, json, status=REFUTED if result.invalid else 0 if result.exported else UNDECIDED)
