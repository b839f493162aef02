"""Drawing one panel. Figures are made without pyplot, so no global state or display is touched."""

import io
import warnings
from functools import lru_cache

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from featproof.numeric.exhibits import Panel, Series

# Okabe and Ito's palette, which colour-blind readers can tell apart.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333")
_STYLE = {
    "font.size": 9, "axes.titlesize": 10, "legend.fontsize": 8, "legend.frameon": False,
    "axes.spines.top": False, "axes.spines.right": False, "text.parse_math": False, "text.usetex": False,
}  # fmt: skip
_FLAT = "#c9ced6"
#: Each style of bar, with its colour if that is fixed.
_BARS = {"bars": None, "plain bars": _COLOURS[0], "faint bars": _FLAT}


@lru_cache(maxsize=128)
def png(panel: Panel) -> bytes:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph")
        figure = Figure(figsize=(4.0, 3.3), layout="constrained")
        axes = figure.subplots()
        if panel.image is not None:
            _map(figure, axes, panel)
        draw(panel, axes)
        if sum(bool(series.label) for series in panel.series if series.style not in _BARS) > 1:
            figure.legend(loc="outside lower center", ncols=2, markerscale=1.3)
        figure.savefig(written := io.BytesIO(), format="png", dpi=130, metadata={"Software": None})
    return written.getvalue()


def draw(panel: Panel, axes: Axes) -> None:
    """The panel's labels and series."""
    axes.set(title=_cut(panel.title), xlabel=_cut(panel.x_label), ylabel=_cut(panel.y_label))
    index, infinity = -1, _beyond_all_bars(panel)
    for before, series in zip((None, *panel.series), panel.series, strict=False):
        # A dashed line after marks is their fit, and shares their colour.
        index += not (series.style == "dashed" and before is not None and before.style == "marks")
        _draw(axes, series, index, infinity)
    if panel.series and not any(len(series.y) for series in panel.series):
        axes.set(xticks=[], yticks=[])
        axes.text(0.5, 0.5, "none found", ha="center", transform=axes.transAxes)
    elif panel.series and not any(any(one.y) or one.style in _BARS for one in panel.series):
        axes.set_ylim(-0.002, 0.1)
    if panel.log_x:
        axes.set_xscale("log")
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.xaxis.set_minor_formatter("")


def _cut(text: str) -> str:
    return text if len(text) <= 48 else text[:47] + "…"


def _beyond_all_bars(panel: Panel) -> float:
    """The length of an infinite bar."""
    lengths = (abs(x) for series in panel.series if series.style in _BARS for x in series.x)
    return 1.2 * max(filter(np.isfinite, lengths), default=0) or 1.0


def _draw(axes: Axes, series: Series, index: int, infinity: float) -> None:
    colour, label = _COLOURS[index % len(_COLOURS)], _cut(series.label) or None
    x, y = np.asarray(series.x, dtype=float), np.asarray(series.y, dtype=float)
    match series.style:
        case style if style in _BARS:
            lengths, hatch = x.clip(-infinity, infinity), "//" if np.isinf(x).any() else None
            bars = axes.barh(y, lengths, xerr=series.error, color=_BARS[style] or colour, hatch=hatch)
            axes.bar_label(bars, [f"{value:.3g}".replace("inf", "∞") for value in x], padding=2)
            axes.set_yticks(
                [*axes.get_yticks()[:index], *y],
                [*(tick.get_text() for tick in axes.get_yticklabels()[:index]), series.label[:24]],
                parse_math=False,
            )
            axes.yaxis.set_inverted(True)
            axes.margins(x=0.15)
        case "points":
            axes.scatter(x, y, s=5, color=colour, alpha=0.4, linewidths=0, label=label)
        case "marks":
            # The first series is drawn as rings, so that it shows under a second at the same places.
            size, face = (4, colour) if index else (7, "none")
            axes.errorbar(
                x, y, series.error, fmt="o", ms=size, mfc=face, color=colour, elinewidth=0.8, label=label
            )
        case _:
            axes.plot(
                x, y, "--" if series.style == "dashed" else "-", color=colour, linewidth=1.4, label=label
            )
            if series.error is not None:
                axes.fill_between(x, y - series.error, y + series.error, color=colour, alpha=0.2, linewidth=0)


def _map(figure: Figure, axes: Axes, panel: Panel) -> None:
    values = np.asarray(panel.image, dtype=float)
    flat = np.where(values < 0, 1.0, np.nan)
    square = {"origin": "lower", "extent": (0, 1, 0, 1), "aspect": "auto", "interpolation": "nearest"}
    axes.imshow(flat, cmap=matplotlib.colors.ListedColormap([_FLAT]), **square)  # type: ignore[arg-type]
    drawn = axes.imshow(np.where(values < 0, np.nan, values), norm=PowerNorm(0.5, 0, 1), **square)  # type: ignore[arg-type]
    figure.colorbar(drawn, label="1 − cos θ", extend="max")
    keys = [
        Patch(facecolor="white", edgecolor="#555", label="infeasible"),
        Patch(color=_FLAT, label="accuracy is flat"),
    ]
    figure.legend(handles=keys, loc="outside lower center", ncols=2)
