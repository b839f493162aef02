"""LaTeX for what typesetting.py sets around a formula: the limits of a sum, subscripts and quantifiers."""

import re
from collections.abc import Callable, Sequence

from featproof.symbolic.language.index_names import as_condition
from featproof.symbolic.language.terms import ONE, Term

RELATIONS = {"==": "=", "!=": r"\neq", "<=": r"\leq", ">=": r"\geq", "<": "<", ">": ">", "≈": r"\approx"}

#: Gives the LaTeX of a term.
_Latex = Callable[[Term], str]
_PARTINGS = {",": ", ", ";": r";\, ", "|": r" \mid "}
_OPERATORS = {"max": r"\max", "min": r"\min", "shuffled": r"\operatorname{E}"}


def operator(over: Term, latex: _Latex) -> str:
    """The sign of a sum, mean or extreme, once for each of its loops where that means the same."""
    loops = over.args[1:]
    if over.value == "sum":
        return " ".join(_sum_sign(loop, latex) for loop in loops)
    sign = _OPERATORS.get(over.value, rf"\operatorname{{{over.value}}}")
    return f"{sign}_{{{ranges(loops, latex)}}}"


def _sum_sign(loop: Term, latex: _Latex) -> str:
    size = loop.args[1:]
    lower = [_index(loop, latex) + ("=1" if size else ""), *_filters([loop], latex)]
    return rf"\sum_{{{_listed(lower)}}}" + (f"^{{{latex(size[0])}}}" if size else "")


def ranges(loops: Sequence[Term], latex: _Latex) -> str:
    """1 ≤ i ≤ K, 1 ≤ j ≤ K, i ≠ j"""
    found = []
    for loop in loops:
        index, size = _index(loop, latex), loop.args[1:]
        if size and size[0].op == "list":  # the table whose labels are shuffled
            cells = (latex(cell) for row in size[0].args for cell in row.args)
            found.append(rf"{index} \mid {_listed(list(cells))}")
        else:
            found.append(rf"1 \leq {index} \leq {latex(size[0])}" if size else index)
    return _listed([*found, *_filters(loops, latex)])


def entry(array: Term, indices: Sequence[Term], latex: _Latex) -> str:
    if (
        array.op == "name"
        and (numbered := re.fullmatch(r"([A-Za-z])_([0-9]+)", array.value))
        and not array.args
    ):
        return f"{numbered[1]}_{{{','.join([numbered[2], *map(latex, indices)])}}}"
    shown = latex(array)
    return (rf"\left({shown}\right)" if array.args or "_" in shown else shown) + subscript(indices, latex)


def subscript(indices: Sequence[Term], latex: _Latex) -> str:
    """ij, or with commas if an index is more than one letter or digit."""
    parts = list(map(latex, indices))
    between = "" if all(len(part) == 1 for part in parts) else ","
    return f"_{{{between.join(parts)}}}"


def comparison(holds: Term, latex: _Latex) -> str:
    return f"{latex(holds.args[0])} {RELATIONS[holds.value]} {latex(holds.args[1])}"


def parted(term: Term, latex: _Latex) -> str:
    """X, Z; Y | W"""
    signs = ["", *(_PARTINGS[sign] for sign in term.value)]
    return "".join(sign + latex(part) for sign, part in zip(signs, term.args, strict=True))


def _index(loop: Term, latex: _Latex) -> str:
    return latex(Term("index", value=loop.value))


def _filters(loops: Sequence[Term], latex: _Latex) -> list[str]:
    weights = (loop.args[0] for loop in loops if loop.args[0] is not ONE)
    return [as_condition(x, lambda holds: comparison(holds, latex), r"\text{{{}}}".format) for x in weights]


def _listed(parts: list[str]) -> str:
    return r",\, ".join(parts)
