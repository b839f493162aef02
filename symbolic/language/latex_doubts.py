"""LaTeX that the grammar would take in one way, though its author may have meant another."""

import re
from itertools import pairwise

from lark import Token

from featproof.symbolic.language.latex_forms import CLOSERS, OPENERS, UPRIGHT_D
from featproof.symbolic.language.latex_tokens import BEGINS, ENDS
from featproof.symbolic.language.syntax import Misplaced
from featproof.symbolic.language.unsupported import DERIVATIVES

_DIFFERENTIALS = ("d", "D", "delta", "Delta")
_DERIVATIVE = rf"This looks like a derivative. {DERIVATIVES} For a product with the count d, add \cdot."
_UNSEEN = "Braces do not show in print, so this has two readings. Use round brackets."
_SCRIPTS = ("HAT", "_UNDER")
_OPERANDS = (*BEGINS, "_LEFT_BAR")


class _Nesting:
    """Tokens, with each bracket's partner. Places are indices into `tokens`."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.closing: dict[int, int] = {}
        opened = []
        for place, token in enumerate(tokens):
            if token.type in OPENERS:
                opened.append(place)
            elif token.type in CLOSERS and opened:
                self.closing[opened.pop()] = place
        self.opening = {end: start for start, end in self.closing.items()}

    def kind(self, place: int) -> str:
        return self.tokens[place].type if 0 <= place < len(self.tokens) else ""

    def kinds(self, start: int, count: int) -> str:
        return " ".join(map(self.kind, range(start, start + count)))

    def after(self, place: int) -> int:
        return self.closing.get(place, place) + 1

    def outer(self, start: int, end: int) -> list[Token]:
        """A stretch without its scripts. A bracket stands as its opening, and {x} as x."""
        found = []
        while start < end:
            if self.kind(start) in _SCRIPTS:
                start += 1
            else:
                is_single = self.kind(start) == "_BEGIN" and self.closing.get(start) == start + 2
                found.append(self.tokens[start + 1 if is_single else start])
            start = self.after(start)
        return found

    def inside(self, place: int) -> list[Token]:
        return self.outer(place + 1, self.closing.get(place, place))

    def bare_groups(self) -> list[int]:
        """Where braces open that are no command's argument."""
        arguments = set()
        for place, token in enumerate(self.tokens):
            if token.type in (*_SCRIPTS, "FRACTION", "_ROOT"):
                arguments.add(place + 1)
            if token.type == "FRACTION" or self.kinds(place, 2) == "_ROOT ORDER":
                arguments.add(self.after(place + 1))
        return [place for place in self.closing if self.kind(place) == "_BEGIN" and place not in arguments]

    def without(self, groups: list[int]) -> list[Token]:
        braces = {*groups, *(self.closing[place] for place in groups)}
        return [token for place, token in enumerate(self.tokens) if place not in braces]


def without_idle_braces(tokens: list[Token]) -> list[Token]:
    """{(a + b)} is (a + b), and {{a + b}}, as equation editors write it, is {a + b}."""
    nest = _Nesting(tokens)

    def holds_only(group: int, kind: str) -> bool:
        return nest.kind(group + 1) == kind and nest.after(group + 1) == nest.closing.get(group)

    def is_idle(group: int) -> bool:
        is_doubled = nest.kind(group - 1) == "_BEGIN" and holds_only(group - 1, "_BEGIN")
        return is_doubled or holds_only(group, "OPEN")

    return nest.without(list(filter(is_idle, nest.bare_groups())))


def require_one_reading(tokens: list[Token], latex: str) -> None:
    nest = _Nesting(tokens)
    for place, token in enumerate(tokens):
        if _is_derivative(nest, place, latex):
            raise Misplaced(_DERIVATIVE, token.start_pos)
        if re.fullmatch("HAT _BEGIN OPEN (NUMBER|NAME) CLOSE _END", nest.kinds(place, 6)):
            cause = "This may be a power, an index or a derivative. For a power, take away the brackets."
            raise Misplaced(cause, token.start_pos)
    _require_single_implications(nest)
    for place in nest.bare_groups():
        if _hides_a_bracket(nest, place):
            raise Misplaced(_UNSEEN, tokens[place].start_pos)
    _require_numerals_apart(_Nesting(nest.without(nest.bare_groups())))


def _is_derivative(nest: _Nesting, place: int, latex: str) -> bool:
    token = nest.tokens[place]
    if token.type == "FRACTION" and nest.kind(place + 2) != "DIFFERENTIAL":
        return _are_differentials(nest.inside(place + 1), nest.inside(nest.after(place + 1)))
    if token == "/":
        return _are_differentials(_dividend(nest, place), _divisor(nest, place))
    if (
        token == "d"
        and nest.kind(place - 1) != "DIFFERENTIAL"
        and UPRIGHT_D.match(latex, token.start_pos or 0)
    ):
        following = nest.outer(place + 1, len(nest.tokens))
        return bool(following) and following[0].type in _OPERANDS
    return False


def _dividend(nest: _Nesting, slash: int) -> list[Token]:
    """The factors that stand side by side before a slash, or what their one bracket holds."""
    start = slash
    while nest.kind(start - 1) in (*ENDS, *_SCRIPTS, "FUNCTION", "OPERATOR", "FRACTION", "_ROOT"):
        start = nest.opening.get(start - 1, start - 1)
    return nest.inside(start) if nest.closing.get(start) == slash - 1 else nest.outer(start, slash)


def _divisor(nest: _Nesting, slash: int) -> list[Token]:
    if slash + 1 in nest.closing:
        return nest.inside(slash + 1)
    return nest.outer(slash + 1, len(nest.tokens))[:2]


def _are_differentials(above: list[Token], below: list[Token]) -> bool:
    """Whether these are like dH and dq, or d and dq. In a quotient, no one would leave d in both."""
    if any(token.type == "SIGN" for token in below[1:]):
        return False
    signs = [place for place, token in enumerate(above) if place and token.type == "SIGN"]
    if signs:  # as in d q^2 + q over dq
        return signs[0] > 1 and above[0] == "d" and len(below) == 2 and _are_differentials(above[:2], below)

    def applies(letter: str, side: list[Token]) -> bool:
        return any(first == letter and second.type in _OPERANDS for first, second in pairwise(side))

    unsigned = [str(token) for token in above if token.type != "SIGN"]
    return any(applies(d, below) and (applies(d, above) or unsigned == [d]) for d in _DIFFERENTIALS)


def _require_single_implications(nest: _Nesting) -> None:
    for level in (nest.outer(0, len(nest.tokens)), *map(nest.inside, nest.closing)):
        arrows = [token for token in level if token.type in ("_IMPLIES", "_IFF", "_ROW")]
        for first, second in pairwise(arrows):
            if first.type == second.type == "_IMPLIES":
                cause = "This may be a second step, or part of what the first arrow concludes. Add brackets."
                raise Misplaced(cause, second.start_pos)


def _hides_a_bracket(nest: _Nesting, group: int) -> bool:
    """a{-b} prints as a − b, and {ab}^2 as a·b²."""
    kinds = [token.type for token in nest.inside(group)]
    if kinds[:1] == ["SIGN"] and nest.kind(group - 1) in ENDS:
        return True
    if nest.kind(nest.after(group)) != "HAT":
        return False
    factors = sum(kind in ("NUMBER", "NAME", "OPEN", "FRACTION", "_ROOT", "_LEFT_BAR") for kind in kinds)
    if "FRACTION" in kinds or "_ROOT" in kinds:  # whose arguments were counted too
        factors = 1 if len(kinds) <= (3 if kinds[0] == "FRACTION" else 2) else 2
    open_ended = "OPERATOR" in kinds and kinds[-1] != "OPEN"
    return factors > 1 or open_ended or "SIGN" in kinds or "TIMES" in kinds


def _require_numerals_apart(printed: _Nesting) -> None:
    """2{3} prints as 23, and 2{\\frac12} as a mixed number."""
    for place, token in enumerate(printed.tokens):
        if token.type == "NUMBER" and printed.kind(place - 1) not in _SCRIPTS:
            if printed.kind(place + 1) == "NUMBER":
                cause = r"This may be one number or a product. Write its digits together, or add \cdot."
                raise Misplaced(cause, printed.tokens[place + 1].start_pos)
            if printed.kinds(place + 1, 7) == "FRACTION _BEGIN NUMBER _END _BEGIN NUMBER _END":
                cause = r"This may be a sum or a product. Add + or \cdot."
                raise Misplaced(cause, printed.tokens[place + 1].start_pos)
