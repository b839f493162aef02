"""The exception that means "the input is at fault", and the wording that its messages share."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Input that cannot be used. The message says why, and what to do about it."""


class Misused(Exception):
    """What is wrong with one part of a formula. Its reader adds the place, and raises an InputError."""


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence, with a space before it, naming the closest choice; empty if none is close."""
    by_case = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(word.casefold(), by_case, n=1)
    return f" Did you mean {by_case[close[0]]!r}?" if close else ""


def shorten(text: str, width: int = 60) -> str:
    """Users' text, quoted and cut to fit in a message."""
    return repr(text if len(text) <= width else text[: width - 1] + "…")


def pointing_at(text: str, place: int, reach: int = 30) -> str:
    """The part of users' text around a place, quoted, with a mark before that place."""
    before, after = text[:place], text[place:]
    before = before if len(before) <= reach else "…" + before[-reach:]
    after = after if len(after) <= reach else after[:reach] + "…"
    return f"'{before}▸{after}'"
