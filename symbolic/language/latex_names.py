"""Letters in LaTeX as names: a run of them is split into known ones, and a subscript may be an entry's."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from featproof.symbolic.language.latex_source import FONT
from featproof.symbolic.language.printing import GREEK
from featproof.symbolic.language.syntax import KEYWORDS, Misplaced

_RATES = ("TPR", "FPR", "TNR", "FNR", "PPV", "NPV")
GREEK_LETTER = rf"\\(?:var)?(?:{'|'.join(GREEK)})(?![A-Za-z])"
WORD = rf"{FONT} ?\{{ ?[A-Za-z](?:\w|\\_| |\\ )*\}}"
SUBSCRIPT = (
    rf"(?: ?_ ?(?:[A-Za-z0-9]|{GREEK_LETTER}|{WORD}|\{{ ?(?:[A-Za-z0-9]+|{GREEK_LETTER}|{WORD}) ?\}}))"
)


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


def require_built_in(name: str, notation: str, names: Names, place: int | None) -> None:
    """A notation is read by way of a built-in name, so the user must not have given that another meaning."""
    if name in names.own:
        raise Misplaced(f"It is not clear whether {notation} uses your own {name}. Rename yours.", place)


def name_tokens(match: re.Match[str], names: Names) -> list[tuple[str, str]]:
    """The kind and value of each token in a word or a run of letters."""
    if entry := _entry(match, names):
        return entry
    if match.lastgroup == "letters":
        _require_whole_subscript(match, names)
    return [_name(name, names) for name in _names_in(match[0], match, names)]


def _names_in(latex: str, match: re.Match[str], names: Names) -> list[str]:
    """`latex` is all of the match, or its start."""
    name = _plain_name(latex)
    return [_spelling(name, names)] if match.lastgroup == "word" else _split(name, names, match.start())


def _entry(match: re.Match[str], names: Names) -> list[tuple[str, str]]:
    """The tokens of C_{ij} as those of C_{i,j}; none if the subscript is part of a name, as in F_1."""
    parts = re.fullmatch(rf"({WORD}|{GREEK_LETTER}|[A-Za-z]+)({SUBSCRIPT})", match[0])
    indices = single_letters(parts[2]) if parts else []
    if not parts or not indices:
        return []

    whole, stem = _names_in(match[0], match, names)[-1], _plain_name(parts[1])
    is_of_array = any(stem.endswith(array) and whole.startswith(array) for array in names.arrays)
    if whole in names.known and (whole in names.own or not is_of_array):
        if is_of_array or _plain_name(parts[2]).strip("_") in names.indices:
            raise Misplaced(f"This may be the name {whole}, or an entry of an array {stem}.", match.start())
        return []
    stems = _names_in(parts[1], match, names)
    is_delta = stems == ["delta"] and "delta" in names.functions
    if not (is_delta or stems[-1] in names.own or any(index in names.indices for index in indices)):
        return []
    if stems[-1] in names.vectors and "".join(indices).isdigit():
        indices = ["".join(indices)]
    found = [*(("NAME", stem) for stem in stems), ("_UNDER", "_"), ("_BEGIN", "{")]
    for index in indices:
        found += [("NUMBER" if index.isdigit() else "NAME", index), ("_COMMA", ",")]
    return [*found[:-1], ("_END", "}")]


def single_letters(latex: str) -> list[str]:
    """Each digit, letter and Greek letter, but none of a word or of another command."""
    signs = re.findall(rf"{WORD}|\\[A-Za-z]+|[A-Za-z0-9]", latex)
    return [_plain_name(sign) for sign in signs if len(sign) == 1 or re.fullmatch(GREEK_LETTER, sign)]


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
