"""Pasted LaTeX as tokens: what only sets the type is dropped, and bars are paired."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from lark import Token

from featproof.symbolic.language import latex_forms
from featproof.symbolic.language.characters import described
from featproof.symbolic.language.latex_forms import CLOSERS, OPENERS
from featproof.symbolic.language.latex_names import (
    GREEK_LETTER,
    SUBSCRIPT,
    WORD,
    Names,
    name_tokens,
    require_built_in,
    single_letters,
)
from featproof.symbolic.language.latex_source import FONT, argument_at
from featproof.symbolic.language.syntax import Misplaced
from featproof.symbolic.language.unsupported import unsupported

_SPELLINGS = {
    ("RELATION", "=="): r"== = \equiv",
    ("RELATION", "!="): r"!= \ne \neq \not=",
    ("RELATION", "<="): r"<= \le \leq \leqslant \leqq",
    ("RELATION", ">="): r">= \ge \geq \geqslant \geqq",
    ("RELATION", "<"): r"< \lt",
    ("RELATION", ">"): r"> \gt",
    ("MEMBER", "in"): r"\in",
    ("MEMBER", "notin"): r"\notin \not\in",
    ("INFINITY", "infinity"): r"\infty",
    ("SIGN", "+"): "+",
    ("SIGN", "-"): "-",
    ("TIMES", "*"): r"* \cdot \times \ast",
    ("TIMES", "/"): r"/ \div",
    ("_AND", "and"): r"\land \wedge",
    ("_OR", "or"): r"\lor \vee",
    ("_NOT", "not"): r"\lnot \neg",
    ("_IMPLIES", "implies"): r"\implies \Rightarrow \Longrightarrow",
    ("_IFF", "iff"): r"\iff \Leftrightarrow \Longleftrightarrow",
    ("OPEN", "("): "(",
    ("OPEN", "["): r"[ \lbrack",
    ("OPEN", "{"): r"\{ \lbrace",
    ("CLOSE", "("): ")",
    ("CLOSE", "["): r"] \rbrack",
    ("CLOSE", "{"): r"\} \rbrace",
    ("_BEGIN", "{"): "{",
    ("_END", "}"): "}",
    ("_COMMA", ","): ",",
    ("STOP", "."): ".",
    ("STOP", ";"): ";",
    ("MID", "|"): r"\mid",
    ("DIFFERENTIAL", "∂"): r"\partial",
    ("HAT", "^"): "^",
    ("_UNDER", "_"): "_",
    ("FRACTION", "frac"): r"\frac \dfrac \tfrac \cfrac",
    ("_ROOT", "sqrt"): r"\sqrt",
    ("_LEFT_BAR", "|"): r"\lvert",
    ("_RIGHT_BAR", "|"): r"\rvert",
    ("BAR", "|"): r"| \vert",
    ("_CELL", "&"): "&",
    **{("OPERATOR", name): "\\" + name for name in ("log", "ln", "exp", "min", "max")},
}
_MEANINGS = {spelling: meaning for meaning, ways in _SPELLINGS.items() for spelling in ways.split()}
_SIZE = r"\\(?:left|right) ?\.|\\(?:left|right|middle|[bB]igg?[lrm]?)(?![A-Za-z]) ?"
_SPACE = (
    r"[ ~]|\\[,;:! ]|\\(?:q?quad|enspace|thinspace|hfill|displaystyle|textstyle|nonumber|notag)(?![A-Za-z])"
    r"|\\(?:label|tag|hspace)\*? ?\{[^{}]*\}"
    r"|\\(?:begin|end)\{(?:equation|displaymath|align|aligned|eqnarray|gather|gathered|split|multline)\*?\}"
)
_BIG = r"(?:\\(?:sum|max|min)|\\operatorname\*? ?\{(?:mean|max|min)\}) ?(?:\\(?:no)?limits ?)?(?=_)"
_KINDS = {
    "big": _BIG,
    "left_bar": r"\\(?:left|[bB]igg?l) ?(?:\||\\l?vert)",
    "right_bar": r"\\(?:right|[bB]igg?r) ?(?:\||\\r?vert)",
    "probit": r"\\Phi ?\^ ?\{ ?- ?1 ?\}",
    "matrix": r"\\(?:begin|end)\{[pb]?(?:small)?matrix\}",
    "cases": r"\\(?:begin|end)\{d?cases\}",
    "row": r"\\\\(?:\[ ?-?[0-9.]+ ?(?:pt|em|ex|mm|cm) ?\])?",
    "number": r"[0-9]+(?:\.[0-9]+)?|\.[0-9]+",
    "word": f"(?:{WORD}|{GREEK_LETTER}){SUBSCRIPT}?",
    "letters": f"[A-Za-z]+(?:[0-9]+|{SUBSCRIPT})?",
    "dropped": rf"{_SPACE}|{_SIZE}|{FONT}(?![A-Za-z])",
    "sign": r"\\not=|\\not\\in(?![A-Za-z])|[<>=!]=|\\[A-Za-z]+|\\.|.",
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()), re.ASCII)
#: A token of one of these kinds ends an operand, or begins one.
ENDS = ("NUMBER", "NAME", *CLOSERS)
BEGINS = ("NUMBER", "NAME", "FUNCTION", "OPERATOR", "OPEN", "_BEGIN", "FRACTION", "_ROOT", "BIG")

#: Patterns that could mean two things, each marking its place with its first group.
_DOUBTS = {
    rf"[0-9](?: *|{FONT}\{{)([eE])\}}?[-+]?[0-9]": r"This may be Euler's number or a power of ten. "
    r"Write \times 10^{...}.",
    r"[0-9](\{,\})[0-9]": "This comma may mark thousands or decimals. Write 1000 or 0.5.",
    r"[\w)}](!=)": r"This may be a factorial, which is not supported. For 'is not equal to', write \ne.",
}


def tokens(latex: str, names: Names) -> list[Token]:
    """`latex` is as `regular` gives it."""
    for pattern, cause in _DOUBTS.items():
        if doubt := re.search(pattern, latex):
            raise Misplaced(cause, doubt.start(1))
    _require_one_form_of_each_letter(latex)
    names = _with_indices(names, latex)
    found: list[Token] = []
    for match in _TOKEN.finditer(latex):
        after_hat = bool(found) and found[-1].type in ("HAT", "_UNDER")
        if after_hat and match.lastgroup in ("number", "letters") and len(match[0]) > 1:
            raise Misplaced("TeX would raise or lower only one character of this. Add braces.", match.start())
        for kind, value in _read(match, names):
            if kind == "OPEN" and value == "[" and found and found[-1].type == "_ROOT":
                kind = "ORDER"
            found.append(Token(kind, value, match.start(), end_pos=match.end()))
    found = latex_forms.with_partings(_with_natural_logarithms(_with_rows(found), names))
    return latex_forms.with_calls_on_arrays(_with_paired_bars(found), names.numbers)


def _with_indices(names: Names, latex: str) -> Names:
    """Any letter under the sign of a sum may be an index."""
    indices = set(names.indices)
    for sign in re.finditer(_BIG, latex):
        indices.update(filter(str.isalpha, single_letters(argument_at(latex[sign.end() + 1 :])[0])))
    return replace(names, known={*names.known, *indices}, indices=indices)


def _require_one_form_of_each_letter(latex: str) -> None:
    for variant in re.finditer(r"\\var([a-z]+)", latex):
        if re.search(rf"\\{variant[1]}(?![A-Za-z])", latex):
            cause = f"This and \\{variant[1]} would be one name. Use one of them, or another letter."
            raise Misplaced(cause, variant.start())


def _with_rows(found: list[Token]) -> list[Token]:
    """Rows and cells stay only in a matrix or a cases block, where they are more than layout."""
    kept: list[Token] = []
    blocks: list[str] = []
    for token in found:
        if blocks[-1:] == ["_BEGIN_CASES"]:
            token = _in_cases(token, kept)
        if token.type in ("_END_MATRIX", "_END_CASES") and blocks:
            blocks.pop()
            while kept[-1].type in ("_ROW", "_COMMA", "STOP"):
                kept.pop()
        elif token.type in ("_BEGIN_MATRIX", "_BEGIN_CASES"):
            blocks.append(token.type)
        if blocks or token.type not in ("_CELL", "_ROW"):
            kept.append(token)
    return kept


def _in_cases(token: Token, kept: list[Token]) -> Token:
    """A value and its condition are parted by any of a comma, & and "if". This leaves one cell's mark."""
    if token.type == "NAME" and token in ("if", "when", "for"):
        token = token.update("_CELL")
    elif token.type == "NAME" and token in ("otherwise", "else"):
        token = token.update("OTHERWISE")
    if token.type in ("_CELL", "_ROW", "OTHERWISE", "RELATION"):
        while kept[-1].type in ("_CELL", "_COMMA", "STOP"):
            kept.pop()
    return token


def _with_natural_logarithms(found: list[Token], names: Names) -> list[Token]:
    r"""\log_e is \ln, whatever the user's own log is."""
    kept: list[Token] = []
    for token in found:
        kept.append(token)
        for spelling in (["log", "_", "e"], ["log", "_", "{", "e", "}"]):
            if list(map(str, kept[-len(spelling) :])) == spelling and "e" not in names.own:
                start = kept[-len(spelling)].start_pos
                name = "ln" if "log" in names.own else "log"
                require_built_in(name, r"\log_e", names, start)
                kept[-len(spelling) :] = [Token("OPERATOR", name, start, end_pos=token.end_pos)]
    return kept


def _read(match: re.Match[str], names: Names) -> Iterator[tuple[str, str]]:
    text = match[0]
    match match.lastgroup:
        case "big":
            yield "BIG", re.findall("sum|mean|max|min", text)[0]
        case "left_bar" | "right_bar":
            yield f"_{match.lastgroup.upper()}", "|"
        case "probit":
            for name in ("Phi", "probit"):
                require_built_in(name, r"\Phi^{-1}", names, match.start())
            yield "FUNCTION", "probit"
        case "matrix" | "cases":
            yield f"_{'BEGIN' if 'begin' in text else 'END'}_{match.lastgroup.upper()}", text
        case "row":
            yield "_ROW", text
        case "number":
            yield "NUMBER", text
        case "word" | "letters":
            yield from name_tokens(match, names)
        case "sign" if text in _MEANINGS:
            yield _MEANINGS[text]
        case "sign":
            raise Misplaced(unsupported(text) or _unreadable(match), match.start())


def _unreadable(sign: re.Match[str]) -> str:
    block = re.match(r"\\(?:begin|end)\{\w+\*?\}", sign.string[sign.start() :])
    shown = block[0] if block else sign[0] if sign[0].startswith("\\") else described(sign[0][-1])
    return f"{shown} is not among the LaTeX that can be read."


@dataclass
class _Bars:
    """The bare bars inside one pair of brackets."""

    open: int = 0
    closed_before_operand: bool = False


def _with_paired_bars(found: list[Token]) -> list[Token]:
    """A bare bar closes if it follows an operand and one is open. |2|x|y| can be paired in two ways."""
    levels = [_Bars()]
    for i, token in enumerate(found):
        if token.type in OPENERS:
            levels.append(_Bars())
        elif token.type in CLOSERS and len(levels) > 1:
            levels.pop()
        elif token.type == "BAR":
            bars, after_operand = levels[-1], i > 0 and found[i - 1].type in ENDS
            closes = after_operand and bars.open > 0
            if after_operand and not closes and bars.closed_before_operand:
                raise Misplaced(
                    r"These bars pair in two ways. Write \left| and \right|.", token.start_pos or 0
                )
            following = found[i + 1].type if i + 1 < len(found) else ""
            bars.closed_before_operand |= closes and following in BEGINS
            bars.open += -1 if closes else 1
            found[i] = token.update("_RIGHT_BAR" if closes else "_LEFT_BAR")
    return found
