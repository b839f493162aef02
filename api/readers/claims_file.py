"""Reading a claims file. A fault in one claim stays with that claim."""

import re
import tomllib
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any

from featproof.proofs.deciding.user_claims import UserClaim
from featproof.results.output import PathLike
from featproof.symbolic.errors import InputError, did_you_mean, shorten
from featproof.symbolic.language.definitions import read_definitions
from featproof.symbolic.language.keywords import setting_of
from featproof.symbolic.language.statements import Setting

MAX_BYTES = 5_000_000
MAX_CLAIMS = 5000
MAX_ID = 60
_FILE_KEYS = ("title", "define", "claim")
_CLAIM_KEYS = ("id", "statement", "given", "real", "count", "empty_cells", "source", "expect")
_QUOTES = "Put LaTeX between single quotes: between double quotes, TOML reads a backslash as an escape."


def read_claims(path: PathLike, given: tuple[str, ...], shared: Setting) -> tuple[str, list[UserClaim]]:
    """The title and the claims, each with the conditions and declarations that all share."""
    stored = _stored(Path(path))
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
    return title, list(claims.values())


def _stored(path: Path) -> dict[str, Any]:
    from charset_normalizer import from_bytes

    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot open {path}: {error.strerror}.") from None
    if len(raw) > MAX_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_BYTES:,} bytes for a claims file.")
    decoded = from_bytes(raw, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10).best()
    if decoded is None:
        raise InputError(f"{path} is not text. Save it as UTF-8.")
    text = str(decoded).removeprefix("\ufeff").replace("\xa0", " ")
    try:
        return tomllib.loads(re.sub(r"\r\n?", "\n", text), parse_float=str)
    except (ValueError, RecursionError) as error:
        cure = (
            _QUOTES if "\\" in str(error) else "Text goes between quotes, and so does a key such as 'h(x)'."
        )
        raise InputError(f"{path} is not TOML: {error}. {cure}") from None


def _definitions(table: Any) -> list[str]:
    if not isinstance(table, dict):
        raise InputError("The definitions go under one line [define], each as name = 'formula'.")
    return [f"{name} = {_formula(_text(table, name))}" for name in table]


def _claim(entry: dict[str, Any], number: int, given: tuple[str, ...], shared: Setting) -> UserClaim:
    claim = UserClaim(f"claim-{number}")
    try:
        id = _text(entry, "id").strip() or claim.id
        if len(id) > MAX_ID:
            raise InputError(f"The id {shorten(id)} is longer than {MAX_ID} characters.")
        claim = replace(claim, id=id)
        claim = replace(claim, statement=_text(entry, "statement"), source=_text(entry, "source"))
        _require_keys(entry, _CLAIM_KEYS)
        if not _formula(claim.statement):
            raise InputError("It has no statement.")
        expect, empty_cells = _text(entry, "expect").lower() or "proved", entry.get("empty_cells", False)
        if expect not in ("proved", "refuted"):
            raise InputError(f"expect is 'proved' or 'refuted', not {shorten(expect)}.")
        if not isinstance(empty_cells, bool):
            raise InputError("empty_cells is true or false, without quotes.")
        real, count = (*shared.real, *_texts(entry, "real")), (*shared.count, *_texts(entry, "count"))
        return replace(
            claim,
            given=(*given, *map(_formula, _texts(entry, "given"))),
            setting=setting_of(shared.let, real, count, shared.empty_cells or empty_cells),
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
    return str(value)


def _texts(table: dict[str, Any], key: str) -> list[str]:
    value = table.get(key, [])
    values = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in values):
        raise InputError(f"{key} takes a list of texts, such as {key} = ['...', '...'].")
    return values


def _formula(text: str) -> str:
    if "$" in text and re.search(r"[\b\f]|\t(?:imes|ext|frac)|\r(?:ight|ho)|\n(?:eq?|eg)\b", text):
        raise InputError(_QUOTES)
    return text
