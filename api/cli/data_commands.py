"""Commands that read a data file, and `distance`."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import featproof
from featproof.cli.check_commands import Let
from featproof.cli.running import UNDECIDED, Json, app, running, show
from featproof.numeric.remedies import called_from

File = Annotated[
    str, Argument(help="CSV, TSV, ARFF, Parquet, a workbook, .mat, .npz, LIBSVM, or sklearn:NAME.")
]
Exponent = Annotated[str, Option("-p", metavar="P", help="A number from 1 up, or inf.")]
Bins = Annotated[int, Option(help="Cut numeric columns into this many bins of equal frequency.")]
Jobs = Annotated[int, Option(help="Threads; -1 for all cores.")]
Metrics = Annotated[
    list[str] | None, Option(metavar="M", help="A name or formula; repeatable. Default: the paper's five.")
]
Multiway = Annotated[bool, Option("--multiway", help="Score categorical features unsplit.")]
MinRows = Annotated[
    int | None,
    Option(
        metavar="K", help="The fewest rows in a branch. Default: 1, or more if the metric rewards tiny ones."
    ),
]
Groups = Annotated[
    str | None, Option(metavar="COLUMN", help="Keep rows with one value here, such as a subject's, together.")
]
Positive = Annotated[
    str | None,
    Option(metavar="LABEL", help="The positive class, against all others. Default: the later of two."),
]
Page = Annotated[Path | None, Option(metavar="FILE", help="Write a page with figures.")]

_TEXT_OPTIONS = {
    "target": ("COLUMN", "The class. Default: the last column, or Y in a .mat file."),
    "names": ("A,B", "A name for each column, in place of the file's own."),
    "features": ("A,B", "Use only these columns."),
    "ignore": ("A,B", "Leave these columns out."),
    "categorical": ("all|A,B", "Treat these columns as categories."),
    "weights": ("COLUMN", "Sample weights (audit and rank)."),
    "missing": ("split|drop", "Give missing values splits of their own (default), or drop their rows."),
    "na": ("A,B", "More words that mean a missing value."),
    "case": ("fold|keep", "Merge values that differ only in case, or keep them apart."),
    "delimiter": ("CHAR", "The separator, or tab, or space. Default: detected."),
    "decimal": (".|,", "The decimal mark. Default: detected."),
    "date_format": ("FORMAT", "How dates are written, such as %d/%m/%Y."),
    "encoding": ("NAME", "The text encoding. Default: UTF-8, UTF-16 or Windows-1252."),
    "sheet": ("NAME", "The sheet of a workbook."),
}


def reads_data(command: Callable[..., None]) -> Callable[..., None]:
    """Registers a command with the options for reading a file, which it receives as `**options`."""

    def text_option(metavar: str, text: str) -> Any:
        kind = list[str] if "A,B" in metavar else str
        return Annotated[kind | None, Option(metavar=metavar, help=text)]

    types = {name: text_option(*described) for name, described in _TEXT_OPTIONS.items()}
    types["header"] = Annotated[
        bool | None, Option(help="Whether the first row has names; if not they are 1, 2, ...")
    ]
    types["default_na"] = Annotated[
        bool | None, Option(help="Whether NA, ?, null and the like mean a missing value (default).")
    ]

    @functools.wraps(command)
    @called_from(command_line=True)
    def wrapped(**arguments: Any) -> None:
        given = {
            name: value for name, value in arguments.items() if name not in types or value not in (None, [])
        }
        # One entry is passed as text, since "all" is a keyword and commas separate names.
        command(
            **{
                name: value[0] if name in types and isinstance(value, list) and len(value) == 1 else value
                for name, value in given.items()
            }
        )

    own = [x for x in inspect.signature(command).parameters.values() if x.kind != x.VAR_KEYWORD]
    shared = [
        inspect.Parameter(name, own[0].kind, default=None, annotation=kind) for name, kind in types.items()
    ]
    wrapped.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
    wrapped.__annotations__ = {x.name: x.annotation for x in (*own, *shared)}
    return app.command()(wrapped)


def _writer(save: Callable[[Path], Path], path: Path | None, file: str) -> Path | None:
    if path and path.exists() and Path(file).exists() and path.samefile(file):
        raise featproof.InputError(f"{path} is the data file itself. Write to another file.")
    return path and save(path)


@reads_data
def audit(
    file: File,
    metric: Metrics = None,
    let: Let = None,
    decimals: Annotated[
        int | None, Option("--round", metavar="D", help="Round scores to D decimals first.")
    ] = None,
    top: Annotated[int, Option(help="How many top features to compare.")] = 10,
    sample: Annotated[
        int | None, Option(metavar="K", help="Estimate the rates from K unique splits.")
    ] = None,
    seed: Annotated[int, Option(help="Seed for --sample.")] = 0,
    html: Page = None,
    jobs: Jobs = -1,
    json: Json = False,
    **options: Any,
) -> None:
    """Count how often metrics misorder a data set's splits."""
    with running():
        result = featproof.audit(
            file,
            metrics=metric or (),
            let=let or (),
            decimals=decimals,
            top=top,
            sample=sample,
            seed=seed,
            n_jobs=jobs,
            **options,
        )
        page = _writer(result.save_html, html, file)
    show(
        result,
        json,
        status=UNDECIDED if any(one.undecided for one in result.metrics.values()) else 0,
        wrote=[page],
    )


@reads_data
def choose(
    file: File,
    metric: Metrics = None,
    let: Let = None,
    rival: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Also try joint, f_classif, chi2 or mutual_info_classif; repeatable."),
    ] = None,
    top: Annotated[
        int | None, Option(help="How many features to keep. Default: 10, or a quarter of them if fewer.")
    ] = None,
    folds: Annotated[int, Option(help="Folds of the cross-validation.")] = 5,
    repeats: Annotated[int, Option(help="How many times the folds are drawn.")] = 2,
    multiway: Multiway = False,
    min_rows: MinRows = None,
    groups: Groups = None,
    positive: Positive = None,
    seed: Annotated[int, Option(help="Seed for the folds and the random features.")] = 0,
    html: Page = None,
    jobs: Jobs = 1,
    json: Json = False,
    **options: Any,
) -> None:
    """Find which metric selects features that predict held-out rows."""
    with running():
        result = featproof.choose(
            file,
            metrics=metric or (),
            let=let or (),
            rivals=rival or (),
            top=top,
            folds=folds,
            repeats=repeats,
            multiway=multiway,
            min_rows=min_rows,
            groups=groups,
            positive=positive,
            seed=seed,
            n_jobs=jobs,
            **options,
        )
        page = _writer(result.save_html, html, file)
    show(result, json, wrote=[page])


@reads_data
def rank(
    file: File,
    metric: Annotated[str, Option(metavar="M", help="A name or formula.")] = "information_gain",
    let: Let = None,
    multiway: Multiway = False,
    min_rows: MinRows = None,
    groups: Groups = None,
    positive: Positive = None,
    permutations: Annotated[
        int, Option(metavar="B", help="Give p-values, from B shuffles of the labels.")
    ] = 0,
    resamples: Annotated[
        int, Option(metavar="B", help="Give each feature's stability, from B halves of the rows.")
    ] = 0,
    top: Annotated[
        int | None,
        Option(help="How many features to print (default 30), and to count as the top (default up to 10)."),
    ] = None,
    seed: Annotated[int, Option(help="Seed for --permutations and --resamples.")] = 0,
    html: Page = None,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Write the whole ranking as CSV.")] = None,
    jobs: Jobs = -1,
    json: Json = False,
    **options: Any,
) -> None:
    """Rank features by their best split, and tell which beat chance."""
    with running():
        result = featproof.rank(
            file,
            metric=metric,
            let=let or (),
            multiway=multiway,
            min_rows=min_rows,
            groups=groups,
            positive=positive,
            permutations=permutations,
            resamples=resamples,
            top=top,
            seed=seed,
            n_jobs=jobs,
            **options,
        )
        written = [_writer(result.save_csv, csv, file), _writer(result.save_html, html, file)]
    show(
        result,
        json,
        top,
        status=UNDECIDED if any(one.undecided for one in result.ranking) else 0,
        wrote=written,
    )


@reads_data
def measure(file: File, p: Exponent = "1", bins: Bins = 5, json: Json = False, **options: Any) -> None:
    """Measure how far a feature set is from consistent."""
    with running():
        result = featproof.measure(file, p=p, bins=bins, **options)
    show(result, json)


@reads_data
def select(
    file: File,
    top: Annotated[
        int | None,
        Option(metavar="K", help="How many features to keep. Default: as many as help on held-out rows."),
    ] = None,
    groups: Groups = None,
    p: Annotated[
        str | None,
        Option("-p", metavar="P", help="Search for consistency by μ_p: a number from 1 up, or inf."),
    ] = None,
    threshold: Annotated[
        float | None,
        Option(metavar="T", help="Search for consistency, to within T. Default: what all features reach."),
    ] = None,
    smallest: Annotated[bool, Option("--smallest", help="Search for a smallest consistent subset.")] = False,
    budget: Annotated[
        int | None, Option(help="How many subsets --smallest may measure. Default: a few seconds' worth.")
    ] = None,
    bins: Annotated[
        int, Option(help="For μ_p, cut numeric columns into this many bins of equal frequency.")
    ] = 5,
    folds: Annotated[int, Option(help="Folds for the held-out risk; 0 skips it.")] = 5,
    seed: Annotated[int, Option(help="Seed for the folds and the forest.")] = 0,
    html: Page = None,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Write the kept features as CSV.")] = None,
    json: Json = False,
    **options: Any,
) -> None:
    """Find which features to keep, judged together and on held-out rows."""
    with running():
        result = featproof.select(
            file,
            top=top,
            groups=groups,
            p=p,
            threshold=threshold,
            bins=bins,
            smallest=smallest,
            budget=budget,
            folds=folds,
            seed=seed,
            **options,
        )
        written = [_writer(result.save_csv, csv, file), _writer(result.save_html, html, file)]
    show(result, json, status=UNDECIDED if result.smallest is False else 0, wrote=written)


Table = Annotated[
    str, Argument(metavar="TABLE", help="JSON rows of counts, such as [[3,3],[5,0]], or a data file.")
]
Subset = Annotated[
    str | None, Option(metavar="A,B", help="The features to use, if that table is a data file.")
]
Target = Annotated[str | None, Option(metavar="COLUMN", help="The class, if that table is a data file.")]


@reads_data
def distance(
    first: Table,
    second: Table,
    p: Exponent = "1",
    second_features: Subset = None,
    second_target: Target = None,
    bins: Bins = 5,
    budget: Annotated[
        int, Option(help="Work allowed, in assignments of 100 rows, before bounds are given.")
    ] = 5000,
    json: Json = False,
    **options: Any,
) -> None:
    """Find the distance between two tables or feature sets.

    The options for reading apply to both files, unless --second-features or --second-target says otherwise.
    """
    changes = {
        name: value for name, value in (("features", second_features), ("target", second_target)) if value
    }
    with running():
        tables = [
            table
            if table.lstrip().startswith("[")
            else featproof.geometry.project(table, bins=bins, **settings)
            for table, settings in ((first, options), (second, options | changes))
        ]
        result = featproof.distance(tables[0], tables[1], p, budget=budget)
    show(result, json, status=0 if result.complete else UNDECIDED)
