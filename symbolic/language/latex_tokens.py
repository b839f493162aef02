"""Pasted LaTeX as tokens: what only sets the type is dropped, and runs of letters are split into names."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from lark import Token

from featproof.symbolic.language import latex_forms
from featproof.symbolic.language.characters import described
from featproof.symbolic.language.latex_forms import CLOSERS, OPENERS
from featproof.symbolic.language.latex_source import FONT, argument_at
from featproof.symbolic.language.printing import GREEK
from featproof.symbolic.language.syntax import KEYWORDS, Misplaced
from featproof.symbolic.language.unsupported import unsupported


@dataclass(frozen=True)
class Names:
    """`functions` are the known names that take arguments: h(1 - x) is a call, where p(1 - x) is a product.

    `own` are the user's, which hide the built-in ones. `arrays` are the declared ones, of which `vectors`
    have one index. `numbers` are known to be no arrays, and `indices` may be those of loops. `of_formulas`
    are the functions that may take a formula as a whole, as shuffled does.
    """

    known: Collection[str] = ()
    functions: Collection[str] = ()
    own: Collection[str] = ()
    arrays: Collection[str] = ()
    vectors: Collection[str] = ()
    numbers: Collection[str] = ()
    indices: Collection[str] = ()
    of_formulas: Collection[str] = ()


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
_RATES = ("TPR", "FPR", "TNR", "FNR", "PPV", "NPV")
_GREEK = rf"\\(?:var)?(?:{'|'.join(GREEK)})(?![A-Za-z])"
_WORD = rf"{FONT} ?\{{ ?[A-Za-z](?:\w|\\_| |\\ )*\}}"
_INDEX = rf"(?: ?_ ?(?:[A-Za-z0-9]|{_GREEK}|{_WORD}|\{{ ?(?:[A-Za-z0-9]+|{_GREEK}|{_WORD}) ?\}}))"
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
    "word": f"(?:{_WORD}|{_GREEK}){_INDEX}?",
    "letters": f"[A-Za-z]+(?:[0-9]+|{_INDEX})?",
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
        indices.update(filter(str.isalpha, _letters(argument_at(latex[sign.end() + 1 :])[0])))
    return replace(names, known={*names.known, *indices}, indices=indices)


def _letters(latex: str) -> list[str]:
    """Each digit, letter and Greek letter, but none of a word or of another command."""
    signs = re.findall(rf"{_WORD}|\\[A-Za-z]+|[A-Za-z0-9]", latex)
    return [_plain_name(sign) for sign in signs if len(sign) == 1 or re.fullmatch(_GREEK, sign)]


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


def require_built_in(name: str, notation: str, names: Names, place: int | None) -> None:
    """A notation is read by way of a built-in name, so the user must not have given that another meaning."""
    if name in names.own:
        raise Misplaced(f"It is not clear whether {notation} uses your own {name}. Rename yours.", place)


def _read(match: re.Match[str], names: Names) -> Iterator[tuple[str, str]]:
    text = match[0]
    if match.lastgroup in ("word", "letters") and (entry := _entry(match, names)):
        yield from entry
        return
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
        case "word":
            yield _name(_spelling(_plain_name(text), names), names)
        case "letters":
            _require_whole_subscript(match, names)
            yield from (_name(name, names) for name in _split(_plain_name(text), names, match.start()))
        case "sign" if text in _MEANINGS:
            yield _MEANINGS[text]
        case "sign":
            raise Misplaced(unsupported(text) or _unreadable(match), match.start())


def _entry(match: re.Match[str], names: Names) -> list[tuple[str, str]]:
    """The tokens of C_{ij} as those of C_{i,j}; none if the subscript is part of a name, as in F_1."""
    parts = re.fullmatch(rf"({_WORD}|{_GREEK}|[A-Za-z]+)({_INDEX})", match[0])
    indices = _letters(parts[2]) if parts else []
    if not parts or not indices:
        return []

    def names_in(latex: str) -> list[str]:
        name = _plain_name(latex)
        return [_spelling(name, names)] if match.lastgroup == "word" else _split(name, names, match.start())

    whole = names_in(match[0])[-1]
    if whole in names.known:
        stem, _, lowered = whole.rpartition("_")
        if stem in names.arrays or lowered in names.indices:
            raise Misplaced(f"This may be your {whole}, or {stem} at an index. Rename it.", match.start())
        return []
    stems = names_in(parts[1])
    is_delta = stems == ["delta"] and "delta" in names.functions
    if not (is_delta or stems[-1] in names.own or any(index in names.indices for index in indices)):
        return []
    if stems[-1] in names.vectors and "".join(indices).isdigit():
        indices = ["".join(indices)]
    found = [*(("NAME", stem) for stem in stems), ("_UNDER", "_"), ("_BEGIN", "{")]
    for index in indices:
        found += [("NUMBER" if index.isdigit() else "NAME", index), ("_COMMA", ",")]
    return [*found[:-1], ("_END", "}")]


def _unreadable(sign: re.Match[str]) -> str:
    block = re.match(r"\\(?:begin|end)\{\w+\*?\}", sign.string[sign.start() :])
    shown = block[0] if block else sign[0] if sign[0].startswith("\\") else described(sign[0][-1])
    return f"{shown} is not among the LaTeX that can be read."


def _require_whole_subscript(letters: re.Match[str], names: Names) -> None:
    """TeX reads f_beta as f_b times e, t and a."""
    word = re.compile(r"\w+").match(letters.string, letters.start())
    if word and word.end() > letters.end() and word[0] in names.known:
        cause = r"TeX would lower only one letter of this name. Put it in \mathrm{ }."
        raise Misplaced(cause, letters.start())


def _plain_name(latex: str) -> str:
    r"""F_beta for F_{\beta}, and information_gain for \text{information gain}."""
    bare = re.sub(rf"{FONT}|\\var(?!pi)|[\\{{}}]", "", latex)
    return re.sub(r"[ _]+", "_", bare.strip())


def _spelling(name: str, names: Names) -> str:
    """The known name that this is: a_2 may be a2, and TPR is tpr."""
    others = name.replace("_", ""), re.sub(r"(?<=[A-Za-z])(?=\d+$)", "_", name)
    spellings = (name, *(others if name[-1].isdigit() else ()), name.lower() if name in _RATES else name)
    return next((spelling for spelling in spellings if spelling in names.known), name)


def _name(name: str, names: Names) -> tuple[str, str]:
    if name in KEYWORDS:
        return f"_{name.upper()}", name
    if name in ("log", "ln", "exp") and name in names.functions:
        return "OPERATOR", name
    return "FUNCTION" if name in names.functions else "NAME", name


def _split(letters: str, names: Names, place: int) -> list[str]:
    """The one way to read the letters as known names. With none, they are one unknown name.

    No one writes a square by repeating its letter, so acc is not a product.
    """
    factors = set(names.known) - set(names.functions)
    readings: list[list[list[str]]] = [[[]]]
    for end in range(1, len(letters) + 1):
        starts = range(max(end - 40, 0), end)
        last = ((start, _spelling(letters[start:end], names)) for start in starts if readings[start])
        fits = names.known if end == len(letters) else factors
        ways = [[*way, name] for start, name in last if name in fits for way in readings[start]]
        readings.append([way for way in ways if len(set(way)) == len(way)][:2])
    if letters in KEYWORDS:
        readings[-1] = [[letters], *readings[-1]][:2]
    if len(readings[-1]) > 1:
        first, second = ("*".join(reading) for reading in readings[-1])
        cure = r"Put a name in \mathrm{ }, or \cdot between factors."
        raise Misplaced(f"{letters} may mean {first} or {second}. {cure}", place)
    return readings[-1][0] if readings[-1] else [letters]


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
