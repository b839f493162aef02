"""Both papers' experiments on the data at hand, written as one report."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from featproof import datasets
from featproof.experiments import data_folder, reproduction
from featproof.functions.checkpoints import remember
from featproof.functions.verify import verify
from featproof.numeric.progress import track
from featproof.readers.loading import load
from featproof.reports.renderers import figures, html
from featproof.reports.views import papers as paper_views
from featproof.results.findings import Findings
from featproof.results.output import PathLike, as_json, make_folder, write
from featproof.symbolic.errors import InputError


def reproduce(
    output: PathLike = "out/reproduce", *, data: PathLike | None = None, quick: bool = False, seed: int = 0
) -> Findings:
    """Rerun both papers' figures and tables, and write `output/index.html`. An interrupted run resumes.

    >>> import featproof
    >>> featproof.reproduce("out/reproduce", quick=True).path.name  # doctest: +SKIP
    'index.html'
    """
    if data is not None and not Path(data).is_dir():
        raise InputError(f"There is no data folder {data}. `featproof datasets fetch --data DIR` makes one.")
    folder = make_folder(output)
    run = data_folder.Run(datasets.folder(data), quick, seed, load, partial(remember, folder / "checkpoints"))
    chapters = reproduction.chapters(run, *verify("misordering/table1").claims)
    every = tuple(finding for findings in chapters.values() for finding in findings)
    remarks = [
        "This is a quick run, on small samples and small data sets. Do not quote its statuses."
    ] * quick
    if missing := [
        one.file
        for one in datasets.status(data).datasets
        if not one.present and one.file in data_folder.FILES
    ]:
        remarks.append(f"Absent from the data folder, and run when supplied: {', '.join(missing)}.")
    command = "featproof reproduce --data DIR" + " --quick" * quick + f" --seed {seed}"

    files: dict[str, str | bytes] = {}
    for finding in track(every, "Drawing figures"):
        for number, panel in enumerate(finding.panels, 1):
            name = f"figures/{html.slug(finding.id)}-{number}"
            files |= {f"{name}.png": figures.png(panel), f"{name}.json": _stored("figure", panel=panel)}
    without_plots = [replace(finding, panels=()) for finding in every]
    files["results.json"] = _stored("results", seed=seed, quick=quick, findings=without_plots)
    files["index.html"] = html.page(
        "Two papers, reproduced", paper_views.reproduction(chapters, remarks, command)
    )
    for name, content in files.items():
        write(folder / name, content)
    return Findings(every, folder / "index.html")


def _stored(kind: str, **content: Any) -> str:
    return as_json({"format": f"featproof-{kind}", "version": 1, **content})
