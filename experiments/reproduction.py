"""Both papers' studies on the data at hand, chapter by chapter."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from featproof.experiments.data_folder import BOOSTING_FILES, CATEGORICAL_FILES, RATE_FILES, SUBSTITUTE, Run
from featproof.experiments.geometry import correlation
from featproof.experiments.misordering import (
    boosting,
    held_out,
    landscape_findings,
    landscape_statements,
    methods,
    rates,
    recovery,
    selectors,
)
from featproof.numeric.dataset import Dataset
from featproof.numeric.exhibits import Finding, Grid, absent
from featproof.numeric.geometry.coded import Coded
from featproof.numeric.selection import splitting
from featproof.proofs.papers.claims import ClaimResult
from featproof.symbolic.catalogue import information_gain
from featproof.symbolic.errors import InputError

_REMARKS = {
    "Hepatitis": "Rows with a missing value are dropped, which the printed accuracies suggest.",
    "Volcanoes": (
        "The file is sorted by class. The printed 0.841 is 1500/1784, as if its first fifth was the test "
        "part."
    ),
}


def chapters(run: Run, lions: ClaimResult) -> dict[str, list[Finding]]:
    """`lions` is the verdict on the misordering paper's Table 1."""
    measured_rates = run.measured("Misordering rates", RATE_FILES, rates.measure)
    return {
        "Misordering: analysis": [
            _table1(lions),
            *landscape_statements.section3(40_000 if run.quick else 1_000_000, run.seed),
        ],
        "Misordering: real data": rates.findings(measured_rates),
        "Misordering: other methods": list(_methods(run, measured_rates)),
        "Misordering: boosting": list(_boosting(run)),
        "Misordering: known features": list(_recovery(run, measured_rates)),
        "Misordering: held-out rows": list(_held_out(run)),
        "Geometry: section 8": list(_geometry(run)),
    }


def _table1(claim: ClaimResult) -> Finding:
    table = Grid(claim.witness[0], claim.witness[1:])
    return Finding(
        claim.id,
        "Table 1: the lions",
        "reproduced" if claim.verdict == "proved" else "differs",
        claim.paraphrase,
        (table,),
    )


def _methods(run: Run, measured_rates: rates.Measured) -> Iterator[Finding]:
    size = (60, 12, 2) if run.quick else (methods.MAX_ROWS, methods.MAX_COLUMNS, methods.FOLDS)
    files = RATE_FILES | BOOSTING_FILES
    # The installed methods are among the settings, so that installing the extra measures again.
    accuracy = run.measured(
        "Selection methods", files, lambda data, *settings: methods.measure(data, *settings[:2]),
        run.seed, size, list(selectors.available()),
    )  # fmt: skip
    return methods.findings(accuracy, measured_rates, size)


def _boosting(run: Run) -> Iterator[Finding]:
    files = dict(BOOSTING_FILES)
    if (run.data / files["Spam"]).is_file():
        del files[SUBSTITUTE]
    measured = run.measured(
        "AdaBoost",
        files,
        lambda data, *settings: boosting.measure(data, information_gain, *settings),
        2 if run.quick else 20,
        run.seed,
    )
    for name, file in files.items():
        if name in measured:
            yield boosting.finding(name, measured[name], _REMARKS.get(name, ""))
        elif name != SUBSTITUTE and not (run.data / file).is_file():
            yield absent(f"misordering/table5-{name.lower()}", f"Table 5: AdaBoost on {name}", file)
    if measured:
        yield from boosting.statements(measured)


def _recovery(run: Run, measured_rates: rates.Measured) -> Iterator[Finding]:
    def hits(data: Dataset, relevant: list[int], columns: list[int] | None) -> dict[str, Any]:
        """A whole set's rates are among those of Table 3, so only a part of one has them measured here."""
        data = data.only(columns) if columns else data
        found = {"hits": recovery.measure(data, relevant, landscape_findings.METRICS)}
        return found | {"rates": rates.measure(data)} if columns else found

    found: dict[str, Any] = {}
    remark, folder = "", run.data / "misordering"
    if (listing := folder / "madelon_relevant.txt").is_file():
        found |= run.measured(
            "Known features", {"Madelon": RATE_FILES["Madelon"]}, hits, _numbers(listing), None
        )
    if (listing := folder / "gisette_feat.labels").is_file():
        real = np.array(_numbers(listing)) > 0
        relevant = np.sort(np.random.default_rng(run.seed).permutation(np.flatnonzero(real))[:500]).tolist()
        whole = (folder / "gisette.mat").is_file()
        file = "misordering/gisette.mat" if whole else "misordering/gisette_valid.mat"
        found |= run.measured(
            "Known features",
            {"Gisette-small": file},
            hits,
            relevant,
            [*relevant, *np.flatnonzero(~real).tolist()],
        )
        remark = (
            "Gisette-small has all the probes and 500 real features, which we draw by seed: the paper's "
            "are unknown."
        )
        remark += "" if whole else " Its rows are a substitute: the 1,000 validation rows, not all 7,000."
    for number, name in ((10, "Madelon"), (11, "Gisette-small")):
        id, title = f"misordering/figure{number}", f"Figure {number}: precision and recall on {name}"
        if name in found:
            yield recovery.finding(id, title, found[name]["hits"], remark * (number == 11))
        elif not run.quick:
            yield absent(id, title, f"{name} and the list of its relevant features")
    if found:
        measured = {name: measured_rates.get(name) or one["rates"] for name, one in found.items()}
        yield recovery.table6(measured, remark * ("Gisette-small" in found))
        yield from recovery.statements({name: one["hits"] for name, one in found.items()}, measured)


def _held_out(run: Run) -> Iterator[Finding]:
    files = RATE_FILES | BOOSTING_FILES
    if not run.quick:
        files |= {name: file for name, file in CATEGORICAL_FILES.items() if name != "vote"}  # that is Voting
    repeats = 1 if run.quick else splitting.REPEATS
    return held_out.findings(run.measured("Held-out AUC", files, held_out.measure, run.seed, repeats))


def _numbers(path: Path) -> list[int]:
    try:
        return [int(word) for word in path.read_text("utf-8-sig").replace(",", " ").split()]
    except ValueError:
        raise InputError(f"{path.name} should hold whole numbers and nothing else.") from None


def _geometry(run: Run) -> Iterator[Finding]:
    measured = run.measured(
        "Subsets and AUC",
        CATEGORICAL_FILES,
        lambda data, *settings: correlation.measure(Coded.of(data, 5), *settings),
        6 if run.quick else 60,
        run.seed,
    )
    yield Finding(
        "geometry/table1",
        "Table 1: the twelve data sets",
        "not reproducible",
        "This table was lost when the paper's text was extracted.",
    )
    if measured:
        remark = "These classic UCI sets stand in for the paper's twelve, which we do not know."
        yield from correlation.findings(
            measured, run.seed, 50 if run.quick else correlation.RESAMPLES, remark
        )
    else:
        yield absent("geometry/figures", "Figures 1 to 6, and the correlations", "the sets in categorical/")
