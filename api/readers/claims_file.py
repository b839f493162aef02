"""Reading a claims file. A fault in one claim stays with that claim."""

import re
import tomllib
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any

from featproof.proofs.deciding.user_claims import UserClaim
from featproof.readers.decoding import as_utf8
from featproof.results.output import PathLike
from featproof.symbolic.errors import InputError, did_you_mean, shorten
from featproof.symbolic.language.definitions import read_definitions
from featproof.symbolic.language.keywords import setting_of
from featproof.symbolic.language.statements import Setting

MAX_BYTES = 5_000_000
MAX_CLAIMS = 5000
MAX_ID = 60
_FILE_KEYS = ("title", "define", "claim")
_CLAIM_KEYS = ("id", "statement", "given", "real", "count", "random", "empty_cells", "source", "expect")
_QUOTES = "Put LaTeX between single quotes: between double quotes, TOML reads a backslash as an escape."
_CURLY = "It has curly quotes, as word processors write them. Use straight ones: ' or \"."
#: TOML's comments and its four kinds of string.
_STRING = re.compile(
    "|".join(
        [r"#.*", r"(?s:'''.*?'{3,5})", r"'.*?'", r'(?s:"""(?:\\.|[^\\])*?"{3,5})', r'"(?:\\.|[^\\\n])*?"']
    )
)
#: An escape that begins a command, as in \tau, or that leaves one backslash of the line break \\.
_SWALLOWED = re.compile(r"(?<!\\)(?:(?:\\\\)*\\[befnrt][A-Za-z]|\\\\\s)")


def read_claims(
    path: PathLike, given: tuple[str, ...], shared: Setting
) -> tuple[str, list[UserClaim], tuple[str, ...]]:
    """The title; the claims, each with the conditions and declarations that all share; and any notes."""
    text, notes = as_utf8(_content(Path(path)), Path(path).name, None, " Save it as UTF-8.")
    stored = _stored(text.decode(), path)
    try:
        _require_keys(stored, _FILE_KEYS)
        title, entries = _text(stored, "title") or Path(path).stem, stored.get("claim")
        if not (isinstance(entries, list) and entries and all(isinstance(x, dict) for x in entries)):
            raise InputError("It has no claims. Begin each with a line [[claim]].")
        if len(entries) > MAX_CLAIMS:
            raise InputError(f"It has {len(entries):,} claims; the limit is {MAX_CLAIMS:,}.")
        shared = replace(shared, let=(*_definitions(stored.get("define", {})), *shared.let))
        read_definitions(shared)
    except InputError as error:
        raise InputError(f"In {path}: {error}") from None
    claims: dict[str, UserClaim] = {}
    for number, entry in enumerate(entries, 1):
        claim = _claim(entry, number, given, shared)
        # Some file systems would give the certificates of Fano and fano one name.
        while claim.id.casefold() in claims:
            fault = f"An earlier claim has the id {claims[claim.id.casefold()].id!r}."
            claim = replace(claim, id=f"{claim.id} (claim {number})", error=fault)
        claims[claim.id.casefold()] = claim
    return title, list(claims.values()), tuple(notes)


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot open {path}: {error.strerror}.") from None
    if len(raw) > MAX_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_BYTES:,} bytes for a claims file.")
    return raw


def _stored(text: str, path: PathLike) -> dict[str, Any]:
    text = re.sub(r"\r\n?", "\n", text).replace("\xa0", " ")
    try:
        tomllib.loads(text)  # as it is written, so that a message gives the right column
        return tomllib.loads(_STRING.sub(_marked, text), parse_float=str)
    except (ValueError, RecursionError) as error:
        number = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(number[1]) - 1] if number else text.rstrip().rpartition("\n")[2]
        raise InputError(f"{path} is not TOML: {error}. {_cure(line)}") from None


def _marked(string: re.Match[str]) -> str:
    """A zero character goes into LaTeX that an escape has damaged, for `_intact` to refuse with its claim."""
    damaged = string[0].startswith('"') and "$" in string[0] and _SWALLOWED.search(string[0])
    return string[0].replace("$", r"$\u0000") if damaged else string[0]


def _cure(line: str) -> str:
    if re.search("[‘’“”„]", _STRING.sub("", line)):
        return _CURLY
    if re.search(r'".*\\|^[^=]*\\', line):
        return _QUOTES
    return "Text goes between quotes, and so does a key such as 'h(x)'."


def _definitions(table: Any) -> list[str]:
    if not isinstance(table, dict):
        raise InputError("The definitions go under one line [define], each as name = 'formula'.")
    return [f"{_intact(name)} = {_text(table, name)}" for name in table]


def _claim(entry: dict[str, Any], number: int, given: tuple[str, ...], shared: Setting) -> UserClaim:
    claim = UserClaim(f"claim-{number}")
    try:
        id = _text(entry, "id").strip() or claim.id
        if len(id) > MAX_ID:
            raise InputError(f"The id {shorten(id)} is longer than {MAX_ID} characters.")
        claim = replace(claim, id=id)
        claim = replace(claim, statement=_text(entry, "statement"), source=_text(entry, "source"))
        _require_keys(entry, _CLAIM_KEYS)
        if not claim.statement:
            raise InputError("It has no statement.")
        expect, empty_cells = _text(entry, "expect").lower() or "proved", entry.get("empty_cells", False)
        if expect not in ("proved", "refuted"):
            raise InputError(f"expect is 'proved' or 'refuted', not {shorten(expect)}.")
        if not isinstance(empty_cells, bool):
            raise InputError("empty_cells is true or false, without quotes.")
        real, count = (*shared.real, *_texts(entry, "real")), (*shared.count, *_texts(entry, "count"))
        random = (*shared.random, *_texts(entry, "random"))
        return replace(
            claim,
            given=(*given, *_texts(entry, "given")),
            setting=setting_of(shared.let, real, count, shared.empty_cells or empty_cells, random),
            expect="refuted" if expect == "refuted" else "proved",
        )
    except InputError as error:
        return replace(claim, error=str(error))


def _require_keys(table: dict[str, Any], known: Collection[str]) -> None:
    for key in table:
        if key not in known:
            raise InputError(
                f"There is no key {shorten(key)}.{did_you_mean(key, known)} Known: {', '.join(known)}."
            )


def _text(table: dict[str, Any], key: str) -> str:
    value = table.get(key, "")
    if type(value) not in (str, int):
        raise InputError(f"{shorten(key)} takes one piece of text, between quotes.")
    return _intact(str(value))


def _texts(table: dict[str, Any], key: str) -> list[str]:
    value = table.get(key, [])
    values = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in values):
        raise InputError(f"{key} takes a list of texts, such as {key} = ['...', '...'].")
    return list(map(_intact, values))


def _intact(text: str) -> str:
    if "\0" in text:
        raise InputError(_QUOTES)
    return text
