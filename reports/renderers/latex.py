"""Blocks as a LaTeX document for pdflatex. Users' text is escaped, so it is printed and never run."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from featproof.numeric.exhibits import Grid
from featproof.reports.document import (
    Block,
    Bullets,
    Card,
    Chapter,
    Command,
    Fold,
    Formula,
    Item,
    Line,
    Maths,
    Text,
    Typeset,
)
from featproof.symbolic.language.printing import GREEK
from featproof.symbolic.language.typesetting import pieces

_PREAMBLE = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage{amsmath,longtable}
\usepackage[margin=2.5cm]{geometry}
\setcounter{MaxMatrixCols}{32}
\setlength{\parindent}{0pt}
\setlength{\parskip}{4pt plus 2pt}
\setlength{\lineskiplimit}{2pt}
\setlength{\lineskip}{4pt}
\raggedright
\raggedbottom
\newenvironment{setin}[2][]
  {\csname @beginparpenalty\endcsname=10000 \csname @endparpenalty\endcsname=300
   \begin{list}{#1}{\leftmargin=#2\topsep=0pt\partopsep=0pt\parsep=3pt}\item}{\end{list}}"""
_SYMBOLS = {
    "−": "-", "×": r"\times", "·": r"\cdot", "⋅": r"\cdot", "≤": r"\leq", "≥": r"\geq", "≠": r"\neq",
    "≈": r"\approx", "≡": r"\equiv", "∝": r"\propto", "∂": r"\partial", "↔": r"\leftrightarrow",
    "∞": r"\infty", "√": r"\surd", "→": r"\to", "⇒": r"\Rightarrow", "⇔": r"\Leftrightarrow", "∈": r"\in",
    "∧": r"\wedge", "∨": r"\vee", "∑": r"\Sigma", "ℓ": r"\ell", "′": "'", "▸": r"\triangleright",
    **{letter: "\\" + name for name, letter in GREEK.items()},
    **{letter: f"^{digit}" for digit, letter in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
    **{letter: f"_{digit}" for digit, letter in enumerate("₀₁₂₃₄₅₆₇₈₉")},
}  # fmt: skip
_ESCAPES = {
    **{char: "\\" + char for char in "#$%&_{}"},
    **{char: f"${symbol}$" for char, symbol in _SYMBOLS.items()},
    **{char: f"{{{char}}}" for char in "[]"},  # which could be taken for an optional argument
    "\\": r"\textbackslash{}",
    "^": r"\^{}",
    "~": r"\~{}",
    "`": r"\`{}",
    "<": "$<$",
    ">": "$>$",
}
_OPTION = re.compile(r"(?<!\S)(--[a-z][a-z-]*)")
_LONGEST_UNBROKEN = 50  # characters of LaTeX in a formula
#: What the T1 encoding can set: Latin-1, most of Latin Extended-A, and the usual punctuation.
_PRINTABLE = re.compile(r"(?![ĦħĸĿŀŉŦŧſ\xad])[ -~\xa1-\u017f‘’“”„–—…€]")


def escape(text: str) -> str:
    """A character that the fonts lack is written as its code point."""
    escaped = (
        _ESCAPES.get(char) or (char if _PRINTABLE.match(char) else f"{{[}}U+{ord(char):04X}{{]}}")
        for char in re.sub(r"\s+", " ", unicodedata.normalize("NFC", text))
    )
    return re.sub(r"([-,'])(?=\1)", r"\1{}", "".join(escaped))  # no ligatures: --let keeps both hyphens


def document(title: str, blocks: Sequence[Block]) -> str:
    body = "\n".join(_lines(blocks))
    return f"{_PREAMBLE}\n\\begin{{document}}\n\\section*{{{escape(title)}}}\n{body}\n\\end{{document}}\n"


def _lines(blocks: Sequence[Block]) -> Iterator[str]:
    """It has no figures."""
    for block in blocks:
        match block:
            case Text():
                yield _toned(_prose(block.text), block.tone)
            case Line():
                yield _toned(
                    "".join(escape(x) if isinstance(x, str) else _maths(x) for x in block.parts), block.tone
                )
            case Maths():
                formula = _maths(block.content, r"\displaystyle ") + escape(block.end)
                yield from (r"\begin{setin}{2em}", formula, r"\end{setin}")
            case Command() if block.on_paper:
                line = escape(block.line).replace("'", r"\textquotesingle{}")
                yield from (r"\begin{setin}{2em}", rf"\texttt{{{line}}}", r"\end{setin}")
            case Bullets() if block.items:
                yield from (
                    r"\begin{itemize}",
                    *(rf"\item {escape(x)}" for x in block.items),
                    r"\end{itemize}",
                )
            case Item():
                yield rf"\begin{{setin}}[{block.number}.]{{{2 + block.depth * 1.25:g}em}}"
                yield from (*_lines(block.blocks), r"\end{setin}")
            case Grid():
                yield from _table(block)
            case Card():
                heading = f"{block.title}: {block.badge}" if block.badge else block.title
                yield rf"\subsubsection*{{{escape(heading)}}}"
                yield from _lines(block.blocks)
            case Chapter():
                yield from (rf"\subsection*{{{escape(block.title)}}}", *_lines(block.blocks))
            case Fold():
                yield from (rf"\textit{{{escape(block.title)}.}}", *_lines(block.blocks))
            case Typeset():
                yield from _lines(block.blocks)


def _prose(text: str) -> str:
    """An option is set in typewriter type. In roman type, its two hyphens look like a dash."""
    parts = _OPTION.split(text)
    return "".join(rf"\texttt{{{escape(x)}}}" if _OPTION.fullmatch(x) else escape(x) for x in parts)


def _toned(latex: str, tone: str) -> str:
    style = {"lead": r"\bfseries", "note": r"\small"}.get(tone)
    return rf"{{{style} {latex}\par}}" if style else latex + r"\par"


def _maths(formula: Formula, style: str = "") -> str:
    first, *rest = parts = pieces(formula)
    if sum(map(len, parts)) <= _LONGEST_UNBROKEN:
        return f"${{{style}{' '.join(parts)}}}$"
    return "%\n\\allowbreak".join(f"${style}{piece}$" for piece in (first, *("{}" + x for x in rest)))


def _table(grid: Grid) -> Iterator[str]:
    """The widths are set here, so that one run of LaTeX is enough."""
    widest = [min(max(map(len, column)) + 3, 45) for column in zip(grid.headings, *grid.rows, strict=True)]
    columns = "".join(rf"p{{{width / max(sum(widest), 75) * 0.9:.3f}\linewidth}}" for width in widest)
    head, *rows = (
        " & ".join(rf"\raggedright {escape(cell)}" for cell in row) + r" \tabularnewline"
        for row in (grid.headings, *grid.rows)
    )
    yield rf"\begin{{longtable}}[l]{{@{{}}{columns}@{{}}}}"
    yield from (head + r" \hline \noalign{\smallskip} \endhead", *rows, r"\end{longtable}")
