"""A user's definitions: reading each, and the order in which they use each other."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter

from featproof.symbolic.errors import InputError, shorten
from featproof.symbolic.language import syntax
from featproof.symbolic.language.characters import as_plain
from featproof.symbolic.language.declarations import Declared, declared
from featproof.symbolic.language.limits import MAX_DEFINITION_DEPTH, MAX_DEFINITIONS, require_length
from featproof.symbolic.language.statements import Setting
from featproof.symbolic.language.terms import Term, named, subterms

CELLS = ("a", "b", "c", "d")
_HEAD = re.compile(rf"({syntax.NAME}) ?(?:\(( ?{syntax.NAME} ?(?:, ?{syntax.NAME} ?)*)\))?")


@dataclass(frozen=True)
class Definition:
    """`body` is in the user's names, and `source` is the text that it was read from."""

    name: str
    parameters: tuple[str, ...]
    body: Term
    source: str
    from_latex: bool

    @property
    def head(self) -> Term:
        return named(self.name, *map(named, self.parameters))

    @property
    def uses(self) -> list[str]:
        return [name for name in names_in(self.body) if name not in self.parameters]


def names_in(*written: Term) -> list[str]:
    return list(dict.fromkeys(part.value for part in subterms(*written) if part.op == "name"))


def has_latex(text: str) -> bool:
    return "$" in text


def plain_source(
    text: str,
    declarations: Declared,
    defined: Mapping[str, tuple[str, ...]],
    of_formulas: Collection[str] = (),
) -> str:
    """The text with its LaTeX turned into plain text.

    `defined` has the user's other names, with their parameters. `of_formulas` are the functions among them
    that may hand an argument to shuffled, diff or an average.
    """
    if not has_latex(text):
        return as_plain(text)
    from featproof.symbolic.language.latex_input import translated

    return translated(text, declarations, defined, of_formulas)


@lru_cache(maxsize=16)
def read_definitions(setting: Setting) -> dict[str, Definition]:
    """By name, in the order given. Their other names are looked up only when a definition is used."""
    if len(setting.let) > MAX_DEFINITIONS:
        raise InputError(f"There are {len(setting.let):,} definitions; the limit is {MAX_DEFINITIONS:,}.")
    parts = [_split(text) for text in setting.let]
    for name, times in Counter(name for name, _, _ in parts).items():
        if times > 1:
            raise InputError(f"{name} is defined more than once.")
    own, declarations = {name: parameters for name, parameters, _ in parts}, declared(setting)
    definitions = {name: _read(name, parameters, body, own, declarations) for name, parameters, body in parts}
    _require_order(definitions)
    return definitions


def _split(text: str) -> tuple[str, tuple[str, ...], str]:
    """A definition's name, its parameters, and the text of its body."""
    left, *right = re.split(r":=|(?<![<>!])==?|\\(?:coloneqq|triangleq)\b", require_length(text), maxsplit=1)
    if right and has_latex(left):
        from featproof.symbolic.language.latex_input import translated_head

        if re.fullmatch(r"\s*\$+[^$]+", left) and "$" in right[0]:  # the sign is inside the LaTeX
            right = ["$" + right[0].rstrip().rstrip("$") + "$"]
        left = translated_head(left)
    head = _HEAD.fullmatch(as_plain(left))
    if not right or not head or head[1] in syntax.RESERVED:
        raise InputError(f"{shorten(text)} is not a definition. Write J = tpr - fpr, or h(x) = x*(1 - x).")
    return head[1], tuple(re.findall(syntax.NAME, head[2] or "")), right[0]


def _read(
    name: str,
    parameters: tuple[str, ...],
    text: str,
    own: Mapping[str, tuple[str, ...]],
    declarations: Declared,
) -> Definition:
    try:
        if len(set(parameters)) < len(parameters):
            raise InputError("Two of its parameters have the same name.")
        source = plain_source(text, declarations, {**own, **dict.fromkeys(parameters, ())})
        body = syntax.read(source)
        if not isinstance(body, Term):
            raise InputError("It is a comparison, and a formula is wanted.")
    except InputError as error:
        raise InputError(f"In the definition of {name}: {error}") from None
    body = syntax.with_derivatives(body, [*own, *parameters, *declarations.names])
    return Definition(name, parameters, body, source, has_latex(text))


def _require_order(definitions: dict[str, Definition]) -> None:
    uses = {name: [x for x in one.uses if x in definitions] for name, one in definitions.items()}
    depth: dict[str, int] = {}
    try:
        for name in TopologicalSorter(uses).static_order():
            depth[name] = 1 + max((depth[x] for x in uses[name]), default=0)
    except CycleError as error:
        first, *rest = reversed(error.args[1])
        cure = " To rename the cells, define each by TN, FN, FP or TP." if first in CELLS else ""
        circle = ", which uses ".join(rest if len(rest) < 8 else [*rest[:5], "…", first])
        raise InputError(f"The definitions are circular: {first} uses {circle}.{cure}") from None
    if max(depth.values(), default=0) > MAX_DEFINITION_DEPTH:
        raise InputError(f"The definitions are nested more than {MAX_DEFINITION_DEPTH} deep.")
