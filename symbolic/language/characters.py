"""Typed characters in the spelling of the plain grammar, or of LaTeX.

Any that are not listed stay as they are, and are then refused by name: a look-alike letter or an invisible
mark is never guessed at.
"""

import re
import unicodedata

from featproof.symbolic.errors import InputError, pointing_at
from featproof.symbolic.language.limits import require_length
from featproof.symbolic.language.printing import GREEK

#: Characters, and what each of them is in plain text and in LaTeX.
_SIGNS = {
    "−–": ("-", "-"),
    "×·⋅∗": ("*", "*"),
    "÷∕": ("/", "/"),
    "≤⩽≦": ("<=", "<="),
    "≥⩾≧": (">=", ">="),
    "≠": ("!=", r"\ne "),
    "∧": (" and ", r"\land "),
    "∨": (" or ", r"\lor "),
    "¬": (" not ", r"\neg "),
    "⇒⟹": (" implies ", r"\implies "),
    "⇔⟺": (" iff ", r"\iff "),
    "∈": ("∈", r"\in "),
    "∉": ("∉", r"\notin "),
    "∑": ("∑", r"\sum "),
    "∂": ("∂", r"\partial "),
    "∣": ("|", r"\mid "),
    "∞": ("∞", r"\infty "),
    "\N{EM SPACE}\N{EM QUAD}": (" ", r"\quad "),
    "\N{MICRO SIGN}": ("mu", r"\mu "),
    **{letter: (name, f"\\{name} ") for name, letter in GREEK.items()},
}
_PLAIN = str.maketrans({sign: plain for signs, (plain, _) in _SIGNS.items() for sign in signs})
_LATEX = str.maketrans({sign: latex for signs, (_, latex) in _SIGNS.items() for sign in signs})

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_SUPERSCRIPT = re.compile(f"[⁺⁻]?[{_RAISED}]+")
_SUBSCRIPT = re.compile(rf"(?<=[A-Za-z{''.join(GREEK.values())}])[₀-₉]+")
_VULGAR = "[¼-¾⅐-⅞]"
_ON_THE_LINE = str.maketrans(f"⁺⁻{_RAISED}₀₁₂₃₄₅₆₇₈₉", "+-" + "0123456789" * 2)

_COMMA = (
    "This comma may be part of a number. Write 1000 or 0.5, and put a space after a comma that separates."
)
_DOT = "This dot may be a decimal point or a product. Write . or *."
#: Patterns that could mean two things, each marking its place with its first group.
_DOUBTS = {
    rf"[{_RAISED}]\s*(\^|\*\*|[⁺⁻])": "It is not clear what this raises. Add brackets.",
    rf"[{_RAISED}]\s+([{_RAISED}])": "It is not clear what this raises. Add brackets.",
    rf"[0-9]\s*({_VULGAR})": "This may be a sum or a product. Add + or *.",
    rf"(?<![\w.^])[0-9]+(·)(?!10[\^⁻{_RAISED}])[0-9]+(?![0-9.])": _DOT,
    r"(?<![\w.^])[0-9]+(,)0[0-9]": _COMMA,
    r"\b(?:b|z|th)(η)\b": "Write a product with *, and a name in one alphabet.",
}
_EXTREME = re.compile(r"(?:max|min)(?:\\left|\\[bB]igg?l?|[\s\\,!}])*$")
_RELATION = re.compile("[<>=≤⩽≦≥⩾≧≠]")
_CONNECTIVE = re.compile(r"\b(?:and|or|implies|iff)\b|[∧∨⇒⟹⇔⟺]")
_BETWEEN_NUMERALS = re.compile(r"(?<![\w.^])[0-9]+(,)([0-9]+)")


def as_plain(text: str) -> str:
    """The text on one line, in the plain grammar's spelling."""
    text = _unambiguous(text).replace("log₂", "log2")
    _require_joined_lines(text)
    text = _SUPERSCRIPT.sub(lambda digits: "^" + _kept_apart(digits), text)
    text = _SUBSCRIPT.sub(lambda digits: "_" + _kept_apart(digits), text)
    text = re.sub(_VULGAR, lambda sign: "({}/{})".format(*_numerals(sign[0])), text)
    return " ".join(text.translate(_PLAIN).split())


def as_commands(latex: str) -> str:
    """LaTeX on one line, with commands for its other characters."""
    latex = _unambiguous(latex)
    latex = _SUBSCRIPT.sub(lambda digits: f"_{{{digits[0].translate(_ON_THE_LINE)}}}", latex)
    latex = _SUPERSCRIPT.sub(lambda digits: f"^{{{digits[0].translate(_ON_THE_LINE)}}}", latex)
    latex = re.sub(_VULGAR, lambda sign: r"\frac{{{}}}{{{}}}".format(*_numerals(sign[0])), latex)
    return " ".join(latex.translate(_LATEX).split())


def described(character: str) -> str:
    """As a message shows it, so that one which cannot be seen, or looks like another, is known."""
    return repr(character) if character.isascii() else unicodedata.name(character, ascii(character))


def _kept_apart(digits: re.Match[str]) -> str:
    """Raised or lowered digits, which must not run into what follows them: a²3 is not a^23."""
    following = digits.string[digits.end() : digits.end() + 1]
    return digits[0].translate(_ON_THE_LINE) + (" " if following.isalnum() or following in ("_", ".") else "")


def _numerals(fraction: str) -> list[str]:
    return unicodedata.normalize("NFKD", fraction).split("\N{FRACTION SLASH}")


def _unambiguous(text: str) -> str:
    text = unicodedata.normalize("NFC", require_length(text))
    for pattern, cause in _DOUBTS.items():
        if found := re.search(pattern, text):
            raise _refusal(text, found.start(1), cause)
    _require_separating_commas(text)
    return text


def _require_separating_commas(text: str) -> None:
    """max and min take any number of arguments, so max(a, 1,500) and max(a, 0,5) have two readings."""
    numerals = {found.start(1): found[2] for found in _BETWEEN_NUMERALS.finditer(text)}
    opened: list[tuple[int, list[int]]] = []
    for place, character in enumerate(text if numerals else ""):
        if character in "([{":
            opened.append((place, []))
        elif character == "," and opened and text[place - 1] != "\\":
            opened[-1][1].append(place)
        elif character in ")]}" and opened:
            start, commas = opened.pop()
            if len(commas) > 1 and _EXTREME.search(text, 0, start):
                others_spaced = any(text[comma + 1] in " \\" for comma in commas)
                for comma in commas:
                    if comma in numerals and (others_spaced or len(numerals[comma]) == 3):
                        raise _refusal(text, comma, _COMMA)


def _require_joined_lines(text: str) -> None:
    """A line such as -1 <= mcc, under a whole comparison, may be a second claim."""
    for sign in re.finditer(r"(?<=[\w)|])[^\S\n]*\n\s*([-−–])", text):
        before = _CONNECTIVE.split(text[: sign.start()])[-1]
        after = _CONNECTIVE.split(text[sign.end() :].partition("\n")[0])[0]
        if _RELATION.search(before) and _RELATION.search(after):
            cause = "This may begin a second claim, or go on with the first. Add 'and', or join the lines."
            raise _refusal(text, sign.start(1), cause)


def _refusal(text: str, place: int, cause: str) -> InputError:
    one_line = re.sub(r"\s", " ", text)
    return InputError(f"Cannot read {pointing_at(one_line, place)}. {cause}")
