"""Pasted LaTeX on one line, in one spelling: without comments, and with the braces that TeX supplies."""

import re

from featproof.symbolic.language.characters import as_commands

FONT = (
    r"\\(?:mathrm|mathit|mathsf|mathtt|mathnormal|text|textrm|textit|textsf|textsc|texttt|textnormal|textup"
    r"|operatorname|mbox)"
)
FRACTION = r"\\[dtc]?frac(?![A-Za-z])"

#: A comment ends its line. After a number, or with no line to follow, % may be a percent or a remainder.
_COMMENT = re.compile(r"(^|\\\\|[^\s\\0-9])[ \t]*%.*\n", re.MULTILINE)
_BRACED_ARRAY = re.compile(r"\\left ?\\\{ ?\\begin\{array\} ?\{[lcr ]+\}(.*?)\\end\{array\} ?\\right ?\.")
_STACKED = re.compile(r"\\substack ?\{([^{}]*)\}")
_COMMAND = re.compile(r"\\[A-Za-z]+")


def regular(latex: str) -> str:
    latex = as_commands(_COMMENT.sub(r"\1\n", latex))
    latex = _BRACED_ARRAY.sub(r"\\begin{cases}\1\\end{cases}", latex)
    latex = _STACKED.sub(lambda lines: lines[1].replace("\\\\", ","), latex)
    latex = re.sub(r"\{ ?\\(?:rm|it|sf|tt)(?![A-Za-z]) ?", r"\\mathrm{", latex)
    latex = re.sub(rf"({FONT} ?\{{ ?(?:otherwise|else))[.,;] ?\}}", r"\1}", latex)
    # From the right, so that an argument is whole before the command that takes it is reached.
    for command in reversed(list(re.finditer(rf"{FRACTION}|\\sqrt(?: ?\[[^\]]*\])?|(?<!\\)[\^_]", latex))):
        latex = latex[: command.end()] + _with_arguments(command[0], latex[command.end() :])
        if command[0] == "^":
            latex = latex[: command.start()] + _subscript_first(latex[command.start() :])
    # The braces of \mathrm{TP+FP} only set the type. Beside a slash or under a power, they may be meant to
    # group, so there they stay, to be refused.
    return re.sub(rf"(?<!/)(?<!/ ){FONT}\{{([^{{}}]*[-+][^{{}}]*)\}}(?! ?[\^_/])", r" \1 ", latex)


def _with_arguments(command: str, rest: str) -> str:
    r"""What follows a command, with braces around its arguments: \frac12 is \frac{1}{2}."""
    done = ""
    for _ in range(2 if command.endswith("frac") else 1):
        argument, after = argument_at(rest)
        if command in "^_":
            is_bare = argument.startswith("\\")
        elif command.startswith(r"\sqrt") and re.match(r" ?(?:[0-9][0-9.]|[A-Za-z]{2})", rest):
            is_bare = False  # its author may have meant all of \sqrt 12, so this is left to be refused
        else:
            is_bare = argument[:1].isalnum() or argument.startswith("\\")
        done += f"{{{argument}}}" if is_bare else rest.removesuffix(after)
        rest = after
    return done + rest


def _subscript_first(raised: str) -> str:
    """u^2_1 is u_1^2. `raised` begins at the ^."""
    exponent, rest = argument_at(raised[1:])
    if not rest.lstrip().startswith("_"):
        return raised
    index, rest = argument_at(rest.lstrip()[1:])
    return f"_{index}^{exponent if exponent.startswith('{') else f'{{{exponent}}}'}{rest}"


def argument_at(text: str) -> tuple[str, str]:
    """What TeX takes as one argument at the start of the text, and the rest."""
    text = text.lstrip()
    command = _COMMAND.match(text)
    if not command:
        end = _group_end(text, 0) if text.startswith("{") else 1
        return text[:end], text[end:]
    end = command.end()
    groups = 2 if re.fullmatch(FRACTION, command[0]) else 1 if re.fullmatch(FONT, command[0]) else 0
    for _ in range(groups):
        end = _group_end(text, end)
    return text[:end], text[end:]


def _group_end(text: str, start: int) -> int:
    """The place after the braces that open here; this place, if none do."""
    if not text[start:].lstrip().startswith("{"):
        return start
    depth = 0
    for brace in re.compile(r"\\.|[{}]").finditer(text, start):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if depth == 0:
            return brace.end()
    return len(text)
