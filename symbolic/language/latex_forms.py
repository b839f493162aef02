"""Tokens whose meaning their neighbours settle: the signs in I(X; Y | Z), differentials and calls."""

import re
from collections.abc import Collection

from lark import Token

from featproof.symbolic.language.syntax import Misplaced
from featproof.symbolic.language.unsupported import unsupported

#: A token of one of these kinds opens a bracket of some sort, or closes one.
OPENERS = ("OPEN", "ORDER", "_BEGIN", "_LEFT_BAR", "_BEGIN_MATRIX", "_BEGIN_CASES")
CLOSERS = ("CLOSE", "_END", "_RIGHT_BAR", "_END_MATRIX", "_END_CASES")
UPRIGHT_D = re.compile(r"\\(?:mathrm|text|textrm|textnormal|textup|operatorname|mbox) ?\{ ?d ?\}")


def _directly_inside(found: list[Token]) -> dict[int, list[int]]:
    """For the place of each opening bracket, the places inside it that are in no further bracket."""
    inside: dict[int, list[int]] = {-1: []}
    opened = [-1]
    for place, token in enumerate(found):
        if token.type in CLOSERS and len(opened) > 1:
            opened.pop()
            continue
        inside[opened[-1]].append(place)
        if token.type in OPENERS:
            inside[place] = []
            opened.append(place)
    return inside


def with_partings(found: list[Token]) -> list[Token]:
    """In the brackets of H or I, a semicolon parts two arguments, and so does a bar that has no partner."""
    found = list(found)
    for opening, places in _directly_inside(found).items():
        if opening < 1 or found[opening].type != "OPEN" or found[opening - 1] not in ("H", "I"):
            continue
        bars = [place for place in places if found[place].type == "BAR"]
        for place in places:
            if found[place] == ";" or found[place].type == "MID" or bars == [place]:
                found[place] = found[place].update("PARTING")
    for token in found:
        if token.type == "MID":
            raise Misplaced(unsupported(r"\mid") or "", token.start_pos)
    return found


def with_differentials(found: list[Token], latex: str) -> list[Token]:
    """An upright d is a differential where it begins both parts of a fraction, before a name below."""
    found, inside = list(found), _directly_inside(found)

    def first_d(group: int) -> Token | None:
        first = found[group + 1] if found[group].type == "_BEGIN" and inside[group] else None
        return first if first == "d" and UPRIGHT_D.match(latex, first.start_pos or 0) else None

    for places in inside.values():
        for fraction, above, below in zip(places, places[1:], places[2:], strict=False):
            if found[fraction].type != "FRACTION" or not (first_d(above) and first_d(below)):
                continue
            if len(inside[below]) > 1 and found[below + 2].type == "NAME":
                for place in (above + 1, below + 1):
                    found[place] = found[place].update("DIFFERENTIAL", "∂")
    return found


def with_calls_on_arrays(found: list[Token], numbers: Collection[str]) -> list[Token]:
    """mcc(C) is a call, since no product has an array as a factor. `numbers` are names of no array."""
    found = list(found)
    for place, token in enumerate(found[:-3]):
        opening, argument, closing = found[place + 1 : place + 4]
        is_bracketed_name = (opening.type, argument.type, closing.type) == ("OPEN", "NAME", "CLOSE")
        is_transposed = opening.type == "OPEN" and argument == "transpose"
        may_be_array = is_transposed or (is_bracketed_name and argument not in numbers)
        is_script = place > 0 and found[place - 1].type in ("HAT", "_UNDER")
        if token.type == "NAME" and may_be_array and not is_script:
            found[place] = token.update("FUNCTION")
    return found


def require_cases_outside(found: list[Token], functions: Collection[str]) -> None:
    """A cases block is read by taking its conditions out. Out of shuffled( ), they would mean other cells."""
    around: list[str] = []
    for place, token in enumerate(found):
        if token.type == "_BEGIN_CASES" and (inside := [name for name in around if name in functions]):
            raise Misplaced(f"A cases block inside {inside[0]} is not supported.", token.start_pos)
        if token.type in OPENERS:
            around.append(_function_before(found, place))
        elif token.type in CLOSERS and around:
            around.pop()


def _function_before(found: list[Token], place: int) -> str:
    """The name of the nearest function before a bracket, if no operator stands between."""
    for token in reversed(found[:place]):
        if token.type == "FUNCTION":
            return str(token)
        if token.type not in ("HAT", "NUMBER", "_BEGIN", "_END"):
            break
    return ""
