"""What lines, columns and wide spaces mean in LaTeX: one formula that goes on, or several claims."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from lark import Token

from featproof.symbolic.language.latex_forms import CLOSERS, OPENERS
from featproof.symbolic.language.latex_tokens import BEGINS, ENDS
from featproof.symbolic.language.syntax import Misplaced

_RELATIONS = ("RELATION", "MEMBER")
_CONNECTIVES = ("_AND", "_OR", "_IMPLIES", "_IFF")
_PUNCTUATION = ("_COMMA", "STOP")
_STARTS_A_CLAIM = (*BEGINS, "_NOT", "_LEFT_BAR", "_BEGIN_CASES")

_JOIN = r"Join two claims with \land, or two factors with \cdot."
_CONDITION = (
    r"What follows may be a second claim or a condition. Join claims with \land, and state a condition with "
    "--given."
)


@dataclass(frozen=True)
class _Gap:
    """What stands between two tokens and only places them. `indented` is for the start of a line."""

    new_line: bool
    indented: bool
    wide: bool
    spaced: bool

    @classmethod
    def of(cls, latex: str) -> "_Gap":
        marks = re.findall(r"\\[A-Za-z]+|\\.|[&~]", latex)
        breaks = [place for place, mark in enumerate(marks) if mark in ("\\\\", r"\end")]
        wide = [mark in ("&", r"\quad", r"\qquad", r"\hspace", r"\hfill", r"\tag") for mark in marks]
        spaced = marks.count(r"\,") > 1 or bool({r"\;", r"\:", "\\ ", "~", r"\enspace"} & set(marks))
        last_line = wide[breaks[-1] :] if breaks else wide
        return cls(bool(breaks), any(last_line), bool(breaks) or any(wide), spaced)


def with_claims_joined(found: list[Token], latex: str) -> list[Token]:
    """The tokens with 'and' between separate claims, and without the punctuation that ends one."""
    while found and found[-1].type in _PUNCTUATION:
        found = found[:-1]
    starts = [0, *(token.end_pos for token in found)]
    gaps = [_Gap.of(latex[start : token.start_pos]) for start, token in zip(starts, found, strict=False)]
    claims: list[list[Token]] = [[]]
    depth = 0
    for place, token in enumerate(found):
        if depth == 0 and token.type in _PUNCTUATION:
            if found[place + 1].type not in _CONNECTIVES:
                if not gaps[place + 1].new_line:
                    raise Misplaced(_CONDITION, token.start_pos)
                claims.append([])
            continue
        if place and found[place - 1].type in ENDS and _starts_a_claim(found, gaps, place):
            goes_on = gaps[place].new_line and gaps[place].indented and not gaps[0].indented
            if depth or goes_on or "{multline" in latex:
                raise Misplaced(f"This may go on from what is before it, or not. {_JOIN}", token.start_pos)
            claims.append([])
        claims[-1].append(token)
        depth += (token.type in OPENERS) - (token.type in CLOSERS)
    return _joined(claims)


def _starts_a_claim(found: list[Token], gaps: list[_Gap], place: int) -> bool:
    """Of a token that follows an operand. One that may or may not start a claim is refused."""
    token, gap = found[place], gaps[place]
    if token.type in _STARTS_A_CLAIM:
        if gap.wide:
            return True
        if gap.spaced and [x.type for x in found[place : place + 3]] == ["OPEN", "NUMBER", "CLOSE"]:
            raise Misplaced("This may be a factor or the number of the equation.", token.start_pos)
        is_doubtful = gap.spaced or found[place - 1] == "0"
    elif token == "+":
        is_doubtful = gap.new_line and not gap.indented
    elif token == "-" and place + 1 < len(found):
        spaced_alike = gaps[place + 1].wide or gaps[place + 1].spaced
        is_doubtful = gap.new_line or ((gap.wide or gap.spaced) and not spaced_alike)
    else:
        return False
    if is_doubtful and _is_between_relations(found, gaps, place):
        raise Misplaced(
            r"This may begin a second claim, or go on with the first. Join two claims with \land, or take "
            "away the space or break.",
            token.start_pos,
        )
    return False


def _is_between_relations(found: list[Token], gaps: list[_Gap], place: int) -> bool:
    line_end = next((x for x in range(place + 1, len(found)) if gaps[x].new_line), len(found))
    return _compares(found[place - 1 :: -1], OPENERS) and _compares(found[place:line_end], CLOSERS)


def _compares(tokens: list[Token], leaving: tuple[str, ...]) -> bool:
    """Whether a relation comes before any connective, or the bracket that these tokens are in."""
    for token in _outermost(tokens, leaving):
        if token.type in (*_RELATIONS, *_CONNECTIVES, "_ROW", "_CELL"):
            return token.type in _RELATIONS
    return False


def _outermost(tokens: list[Token], leaving: tuple[str, ...] = CLOSERS) -> Iterator[Token]:
    """Those in no further bracket. `leaving` are the kinds that end a bracket, in the direction of travel."""
    depth = 0
    for token in tokens:
        if token.type in (*OPENERS, *CLOSERS):
            depth += -1 if token.type in leaving else 1
            if depth < 0:
                return
        elif depth == 0:
            yield token


def _joined(claims: list[list[Token]]) -> list[Token]:
    if len(claims) == 1:
        return claims[0]
    joined: list[Token] = []
    for claim in filter(None, claims):
        kinds = {token.type for token in _outermost(claim)}
        if not kinds & set(_RELATIONS):
            cause = f"This stands apart, but compares nothing. {_JOIN} State a condition with --given."
            raise Misplaced(cause, claim[0].start_pos)
        if kinds & {"_OR", "_IMPLIES", "_IFF"}:
            cause = (
                r"It is not clear how far this logic reaches. Bracket each claim, and join them with \land."
            )
            raise Misplaced(cause, claim[0].start_pos)
        joined += [Token("_AND", "and", claim[0].start_pos), *claim]
    return joined[1:]
