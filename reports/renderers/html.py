"""Blocks as one self-contained page: styles, figures and the maths font are all inside it."""

import base64
import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

import jinja2
from latex2mathml.converter import convert
from markupsafe import Markup

from featproof.numeric.exhibits import Panel
from featproof.reports.document import Block, Formula
from featproof.reports.renderers.terminal import visible
from featproof.symbolic.language.typesetting import pieces


def page(title: str, blocks: Sequence[Block]) -> str:
    return _framed(title, _body(blocks), blocks)


def laid_out(template: str, title: str, **values: Any) -> str:
    """A page with a template of its own, in which the filter `body` renders blocks."""
    return _framed(title, Markup(_templates().get_template(template).render(**values)))


def _framed(title: str, body: Markup, blocks: Sequence[Block] = ()) -> str:
    font = _maths_font() if "<math" in body else ""
    return _templates().get_template("page.html").render(title=title, blocks=blocks, body=body, font=font)


def fragment(blocks: Sequence[Block]) -> str:
    """For a notebook, with styles that reach nothing outside it."""
    return (
        "<div "
        f'class="featproof"><style>{_templates().get_template("style.css").render()}</style>{_body(blocks)}</div>'
    )


def _body(blocks: Sequence[Block]) -> Markup:
    return Markup(_templates().get_template("blocks.html").render(blocks=blocks))


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("featproof.reports"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: visible(value) if type(value) is str else value,
    )
    environment.filters.update(
        kind=lambda block: type(block).__name__, mathml=_mathml, image=_image, slug=slug, body=_body
    )
    return environment


def slug(text: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", text.lower()).strip("-")


def _mathml(formula: Formula, displayed: bool = False) -> Markup:
    """One element for each piece, since browsers do not break lines inside MathML."""
    first, *rest = map(_spaced_operators, pieces(formula))
    opening = '<math displaystyle="true" ' if displayed else "<math "
    elements = (convert(piece).replace("<math ", opening) for piece in (first, *("{}" + x for x in rest)))
    # A browser takes <mtext> for a space, and sets an operator before it as if nothing followed.
    return Markup("<wbr>".join(elements).replace("mtext>", "mi>"))


def _spaced_operators(latex: str) -> str:
    """With TeX's spacing, where a browser's differs: around a function, and for a minus after a relation."""
    latex = re.sub(r"(?<=[\w)}|]) \\(ln|log|exp|max|min)(?![a-z])", r" \\,\\\1", latex)
    latex = re.sub(r"\\(max|min)", r"\\mathrm{\1}", latex)
    latex = re.sub(r"^([=<>]|\\(?:[lgn]eq|approx)) (-.*)", r"\1 {\2}", latex)
    return re.sub(r"(\\ln|\\log|\\log_\{2\}) ", r"\1\\,", latex)


def _image(panel: Panel) -> Any:
    from featproof.reports.renderers.figures import png

    return "data:image/png;base64," + base64.b64encode(png(panel)).decode()


def _maths_font() -> str:
    font = files("featproof.reports") / "templates" / "font" / "maths.woff"
    return base64.b64encode(font.read_bytes()).decode()
