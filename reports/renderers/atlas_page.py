"""The atlas as one offline page. Its template lays out what the functions here put into words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from featproof.numeric.arrays import Array
from featproof.proofs.atlas.contours import Contour
from featproof.proofs.atlas.survey import CLASS_SIZES, Survey
from featproof.proofs.properties.metric_properties import PROPERTIES
from featproof.reports.document import Block, Line, Maths, cells, listed, percent
from featproof.reports.renderers import html
from featproof.reports.views import catalogue as catalogue_views
from featproof.reports.views import profile as profile_views
from featproof.reports.views import statement as statement_views
from featproof.symbolic.catalogue import family
from featproof.symbolic.counts import NAMES, N
from featproof.symbolic.language import statements
from featproof.symbolic.language.statements import Relation
from featproof.symbolic.language.terms import Term, mul, named, rebuilt, substitute
from featproof.symbolic.language.tidying import tidy
from featproof.symbolic.metric import Metric
from featproof.symbolic.tables import BRANCHES, Table

TITLE = "An atlas of metrics"
SIDE = 200  # of a plot, in SVG units
_LABEL_ROOM = np.array([34, 12])
_SHORTHANDS = ("p", "q", "m", "tpr", "fpr", "tnr", "fnr", "ppv", "npv")
#: From the lowest score to the highest. Each is dark enough to read as text on white.
_COLOURS = ("#440154", "#46327e", "#365c8d", "#277f8e", "#1a8a5a", "#8a7d00", "#c4560a")


@dataclass(frozen=True)
class Stroke:
    """One contour in SVG units. `label_at` is None where there is no room for its score."""

    path: str
    colour: str
    label: str
    label_at: tuple[int, int] | None


def page(survey: Survey) -> str:
    meanings = [Relation(named(x), "==", substitute(NAMES[x], {N: named("N")})) for x in _SHORTHANDS[3:]]
    notation = [statement_views.SHARES, Line(["The rates are ", *listed(meanings), "."])]
    return html.laid_out(
        "atlas.html",
        title=TITLE,
        survey=survey,
        summary=catalogue_views.atlas_summary(len(survey.entries), survey.tally),
        notation=notation,
        properties=PROPERTIES,
        class_sizes=CLASS_SIZES,
        kinds=list(dict.fromkeys(family(entry.metric) for entry in survey.entries)),
        ranks_like={name: found for found in survey.families for name in found.members},
        side=SIDE,
        family=family,
        shapes=shapes,
        heading=profile_views.title,
        cells=cells,
        percent=percent,
        cards=catalogue_views.cards,
        formula=formula,
        strokes=strokes,
    )


def formula(metric: Metric) -> list[Block]:
    if generic := metric.generic(2):
        return [Maths(tidy(rebuilt(generic, _with_weight)))]
    names = {NAMES[x]: named(x) for x in _SHORTHANDS} | {N: named("N")}
    return [Maths(tidy(substitute(metric.term, names)))]


def _with_weight(term: Term) -> Term:
    """With w[j] for a branch's part of the rows."""
    if term.op != "mul" or term.args[0].op != "entry":
        return term
    (index,) = term.args[0].args
    if term.args[:2] != Table.generic(2).weight(index).args:
        return term
    return mul([statements.Array("w", "share", (BRANCHES,)).at(index), *term.args[2:]])


def shapes(metric: Metric) -> str:
    branches, classes = (
        "two" if two else "any number of" for two in (metric.two_branches, metric.two_classes)
    )
    square = "; or any square table" if metric.any_square else ""
    return f"{branches} branches, {classes} classes{square}"


def strokes(contours: Sequence[Contour]) -> list[Stroke]:
    found, labelled = [], np.empty((0, 2))
    for place, contour in enumerate(contours):
        lines = [np.column_stack([line[:, 0], 1 - line[:, 1]]) * SIDE for line in contour.lines]
        path = "".join("M" + " ".join(f"{x:.4g},{y:.4g}" for x, y in _corners(line)) for line in lines)
        spot = _free_spot(np.vstack(lines), labelled)
        labelled = labelled if spot is None else np.vstack([labelled, spot])
        colour = _COLOURS[round(place * (len(_COLOURS) - 1) / max(len(contours) - 1, 1))]
        found.append(Stroke(path, colour, f"{contour.score:g}".replace("-", "−"), spot))
    return found


def _corners(line: Array) -> Array:
    """Enough of a line's points to draw it: every fourth, and those at which it turns."""
    line = line[np.append(True, np.hypot(*np.diff(line, axis=0).T) > 0.05)]
    steps = np.diff(line, axis=0)
    turns = np.abs(np.diff(np.unwrap(np.arctan2(steps[:, 1], steps[:, 0]))))
    keep = np.arange(len(line)) % 4 == 0
    keep[1:-1] |= turns > 0.08
    keep[-1] = True
    return line[keep].round(1)  # type: ignore[no-any-return]


def _free_spot(points: Array, labelled: Array) -> tuple[int, int] | None:
    """The point nearest the falling diagonal whose label would clear the frame and the other labels."""
    inside = (np.abs(points - SIDE / 2) < (SIDE - _LABEL_ROOM) / 2).all(axis=1)
    clear = (np.abs(points[:, None] - labelled) > _LABEL_ROOM).any(axis=2).all(axis=1)
    if not len(free := points[inside & clear]):
        return None
    x, y = free[np.argmin(np.abs(free[:, 0] - free[:, 1]) + free.sum(axis=1) / 20)]
    return round(x), round(y)
