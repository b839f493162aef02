"""Random formulas and claims as trees, their values in plain floats, and the many ways to type them.

Nothing here uses the product. A tree is a name, the digits of a number, or an operation and its arguments.
A speller is *careful* unless it is made *loose*. Then it also writes what people do write for the tree,
though it could be taken for something else, such as a/bc for a/(b·c).
"""

import math
import operator
import re
from itertools import pairwise
from typing import ClassVar

LET = ("h(x) = x*(1 - x)",)
REAL, COUNT = ("beta",), ("u_1",)
NAMES = ("a", "b", "c", "d", "N", "q", "TP", "FN", "tpr", "beta", "u_1", "pi")
NUMBERS = ("1", "2", "2", "3", "12", "0.5", "1.25", "1000")
EXPONENTS = ("2", "2", "3", "12", ("neg", "1"), ("neg", "2"), ("/", "1", "2"), "beta", ("+", "b", "1"))

_OPERATIONS = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "^": math.pow,
    "neg": operator.neg, "abs": abs, "sqrt": math.sqrt, "log": math.log, "log2": math.log2, "exp": math.exp,
    "max": max, "min": min, "h": lambda x: x * (1 - x),
}  # fmt: skip
_RELATIONS = {
    "==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt,
    ">=": operator.ge,
}  # fmt: skip
_LOGIC = {
    "and": operator.and_, "or": operator.or_, "not": operator.not_, "implies": operator.le,
    "iff": operator.eq,
}  # fmt: skip


def random_point(draw):
    return {name: draw.randint(1, 9) for name in (*"abcd", "u_1")} | {"beta": draw.uniform(0.2, 2)}


def random_formula(draw, depth):
    if depth == 0 or draw.random() < 0.15:
        return draw.choice(NAMES if draw.random() < 0.7 else NUMBERS)
    op = draw.choice(["+", "-", "*", "*", "/", "^"] * 3 + list(_OPERATIONS))
    if op == "^":
        return op, random_formula(draw, depth - 1), draw.choice(EXPONENTS)
    count = 2 if op in "+-*/" else draw.randint(2, 3) if op in ("max", "min") else 1
    return op, *(random_formula(draw, depth - 1) for _ in range(count))


def random_claim(draw, depth):
    if depth and draw.random() < 0.7:
        op = draw.choice(["and", *_LOGIC])
        return op, *(random_claim(draw, depth - 1) for _ in range(1 if op == "not" else 2))
    x, y, z = (random_formula(draw, draw.randint(0, 2)) for _ in range(3))
    first, second = draw.choices(list(_RELATIONS), k=2)
    return draw.choice(
        [
            ("chain", x, first, y),
            ("chain", x, first, y),
            ("chain", x, first, y, second, z),
            ("in", x, draw.choice("[("), y, z, draw.choice("])")),
            ("cases", x, first, y, ("chain", "a", second, "b"), z),
        ]
    )


def value(tree, point):
    """Raises ValueError or ArithmeticError where there is none."""
    if not isinstance(tree, str):
        return _OPERATIONS[tree[0]](*(value(part, point) for part in tree[1:]))
    a, b, c, d = (point[cell] for cell in "abcd")
    named = {"N": a + b + c + d, "q": b / (a + b), "TP": d, "FN": b, "tpr": d / (b + d), "pi": math.pi}
    return float((point | named).get(tree, tree))


def compare(left, relation, right):
    """Floats that differ only by rounding are equal."""
    return _RELATIONS[relation](0 if math.isclose(left, right, abs_tol=1e-300) else left - right, 0)


def truth(claim, point):
    match claim:
        case ("chain", *parts):
            sides = [value(side, point) for side in parts[::2]]
            return all(compare(x, op, y) for (x, y), op in zip(pairwise(sides), parts[1::2], strict=True))
        case ("cases", x, relation, first, condition, other):
            return truth(("chain", x, relation, first if truth(condition, point) else other), point)
        case ("in", *_):
            return truth(_in_plain_words(claim), point)
    return _LOGIC[claim[0]](*(truth(part, point) for part in claim[1:]))


def _in_plain_words(claim):
    match claim:
        case ("in", x, opening, low, high, closing):
            return "chain", low, "<=" if opening == "[" else "<", x, "<=" if closing == "]" else "<", high
        case ("cases", x, relation, first, condition, other):
            rows = (condition, first), (("not", condition), other)
            return "or", *(("and", where, ("chain", x, relation, y)) for where, y in rows)
    return claim


#: How tightly a piece of text holds together.
IFF, IMPLIES, OR, AND, NOT, COMPARISON, SUM, PRODUCT, POWER, ATOM = range(10)
_LEVELS = {"iff": IFF, "implies": IMPLIES, "or": OR, "and": AND}


class Plain:
    """Each method that takes a tree's parts gives its text, and how tightly that holds together."""

    ways: ClassVar = {
        "*": ["*", " * "],
        "+": ["+", " + "],
        "-": ["-", " - "],
        "^": ["^", "**"],
        "log": ["log", "ln"],
    }

    def __init__(self, draw, loose=False):
        self.draw, self.loose = draw, loose

    def text(self, tree):
        return self.held(tree, IFF)

    def way(self, word):
        return self.draw.choice(self.ways.get(word, [word]))

    def sometimes(self):
        return self.draw.random() < 0.5

    def loosely(self):
        return self.loose and self.draw.random() < 0.3

    def bracketed(self, text):
        return f"({text})"

    def held(self, tree, least):
        text, level = self.spelled(tree)
        return text if level >= least else self.bracketed(text)

    def spelled(self, tree):
        match tree:
            case str():
                return self.leaf(tree), ATOM
            case ("+" | "-" as sign, x, y):
                return self.held(x, SUM) + self.way(sign) + self.held(y, PRODUCT), SUM
            case ("neg", x):
                return self.way("-") + self.held(x, PRODUCT), SUM
            case ("*", x, y):
                return self.product(x, y)
            case ("/", x, y):
                return self.quotient(x, y)
            case ("^", x, y):
                return self.power(x, y)
            case ("chain", *parts):
                words = (f" {self.way(x)} " if i % 2 else self.held(x, SUM) for i, x in enumerate(parts))
                return "".join(words), COMPARISON
            case ("in" | "cases", *_):
                return self.special(tree)
            case ("not", x):
                return f"{self.way('not')} {self.held(x, NOT)}", NOT
            case (op, x, y) if op in _LEVELS:
                left, right = (self.held(part, _LEVELS[op] + 1) for part in (x, y))
                return f"{left} {self.way(op)} {right}", _LEVELS[op]
        return self.call(tree[0], tree[1:])

    def leaf(self, word):
        if self.loosely():
            return {"1000": "1,000", "0.5": "0,5", "1.25": "1·25"}.get(word, word)
        return self.way(word)

    def special(self, claim):
        return self.spelled(_in_plain_words(claim))

    def product(self, x, y):
        sign = "" if self.loosely() and isinstance(y, str) and y in "abcd" else self.way("*")
        return self.held(x, PRODUCT) + sign + self.held(y, POWER), PRODUCT

    def quotient(self, x, y):
        return self.held(x, PRODUCT) + self.way("/") + self.held(y, POWER), PRODUCT

    def power(self, x, y):
        return self.held(x, ATOM) + self.way("^") + self.held(y, ATOM), POWER

    def call(self, name, arguments):
        if name == "abs" and self.sometimes():
            return f"|{self.held(arguments[0], SUM)}|", ATOM
        return f"{self.way(name)}({self.listed(arguments)})", ATOM

    def listed(self, arguments):
        return ", ".join(self.held(x, SUM) for x in arguments)


class Unicode(Plain):
    ways: ClassVar = {
        "*": ["×", " · ", "⋅", "∗"], "-": ["−", " – "], "/": ["/", " ÷ ", "∕"], "<=": ["≤", "⩽"],
        ">=": ["≥", "⩾"], "!=": ["≠"], "and": ["∧"], "or": ["∨"], "not": ["¬"], "implies": ["⇒", "⟹"],
        "iff": ["⇔"], "+": ["+", "\N{NO-BREAK SPACE}+\N{THIN SPACE}"], "beta": ["β"], "pi": ["π"],
        "u_1": ["u₁"], "log2": ["log₂"], "0.5": ["½", "0.5"],
    }  # fmt: skip
    raised = str.maketrans("-123", "⁻¹²³")

    def power(self, x, y):
        digits = f"-{y[1]}" if y[0] == "neg" else y
        if digits in ("2", "3", "12", "-1", "-2"):
            return self.held(x, ATOM) + digits.translate(self.raised), POWER
        return super().power(x, y)


class Latex(Plain):
    ways: ClassVar = {
        "*": [r" \cdot ", r"\times ", " × "], "/": ["/", r" \div "], "-": ["-", " - ", r"\;-\;", " − "],
        "+": ["+", " + ", r"\!+\!"], "==": ["=", "&="], "!=": [r"\ne", r"\neq"], "<": ["<", r"\lt"],
        "<=": [r"\le", r"\leq", r"&\leqslant", "≤"], ">=": [r"\ge", r"\geq"], "not": [r"\neg", r"\lnot"],
        "and": [r"\land", r"\wedge", r"\quad\text{and}\quad"], "or": [r"\lor", r"\text{ or }"],
        "implies": [r"\implies", r"\Rightarrow"], "iff": [r"\iff", r"\Leftrightarrow"],
        "beta": [r"\beta ", "β"], "pi": [r"\pi "], "u_1": ["u_1", "u_{1}", "u₁"],
        "TP": ["TP", r"\mathrm{TP}", r"\text{TP}", r"{\rm TP}"], "FN": [r"\mathrm{FN}", r"\mathit{FN}"],
        "tpr": [r"\mathrm{tpr}", r"\operatorname{TPR}"], "log": [r"\ln ", r"\log ", r"\log_e ", r"\log_{e}"],
        "log2": [r"\log_2 ", r"\log_{2}"], "exp": [r"\exp "], "max": [r"\max ", r"\operatorname{max}"],
        "min": [r"\min "], "frac": [r"\frac", r"\dfrac", r"\tfrac"],
    }  # fmt: skip
    brackets = ("({})", r"\left({}\right)", r"\bigl({}\bigr)", "[{}]", r"\left\{{{}\right\}}")

    def text(self, tree):
        if tree[0] == "and" and {tree[1][0], tree[2][0]} <= {"chain", "in"}:
            apart = [r" \\ ", r",\\[2pt]", r" \qquad "] + [r" \; ", ", ", r"\ ", r" \quad "] * self.loose
            first, second = (self.held(part, IFF) for part in tree[1:])
            # A line that begins with a sign may go on from the one before.
            if self.loose or not re.match(r"(\\;| )*[-−]", second):
                return f"${first}{self.draw.choice(apart)}{second}$"
        return f"${self.held(tree, IFF)}$"

    def bracketed(self, text):
        return self.draw.choice(self.brackets).format(text)

    def leaf(self, word):
        if word == "1000" and self.loosely():
            return self.draw.choice(["1,000", "1{,}000", r"1\,000", "1e3"])
        return self.way(word)

    def argument(self, tree):
        """Of a command, which needs no braces around one character, one command or one word."""
        text = self.held(tree, SUM).strip()
        if re.fullmatch(r"\w|\\beta|\\mathrm\{\w+\}", text, re.ASCII) and self.sometimes():
            return f" {text} "
        if re.fullmatch(r"[a-d1-9] ?[-+] ?[a-d1-9]", text) and self.sometimes():
            return rf" \mathrm{{{text}}}"
        return self.draw.choice(["{%s}", "{%s}", "{{%s}}"]) % text

    def special(self, claim):
        if claim[0] == "in":
            _, x, opening, low, high, closing = claim
            return rf"{self.held(x, SUM)} \in {opening}{self.listed([low, high])}{closing}", COMPARISON
        _, x, relation, first, condition, other = claim
        where = self.draw.choice([" & ", ", & ", r" & \text{if } "]) + self.held(condition, IFF)
        rows = rf"{self.held(first, SUM)}{where} \\ {self.held(other, SUM)} & \text{{otherwise}}"
        return rf"{self.held(x, SUM)} {self.way(relation)} \begin{{cases}} {rows} \end{{cases}}", COMPARISON

    def product(self, x, y):
        left, right = self.held(x, PRODUCT), self.held(y, POWER)
        # After a name, a bracket may hold an argument; and d before an operand may be a differential.
        is_clear = re.fullmatch(r"[1-9a-cN]|\\beta ", left) and re.fullmatch(r"[a-cq]|\\sqrt.*", right)
        if (is_clear and self.sometimes()) or self.loosely():
            return left + self.draw.choice([" ", r"\,"]) + right, PRODUCT
        return left + self.way("*") + right, PRODUCT

    def quotient(self, x, y):
        if self.loosely() and y[0] == "*" and all(isinstance(part, str) for part in y):
            return f"{self.held(x, PRODUCT)}/{self.leaf(y[1])} {self.leaf(y[2])}", PRODUCT
        if self.loosely():
            return f"{self.held(x, PRODUCT)}/{{{self.held(y, SUM)}}}", PRODUCT
        if self.sometimes():
            return super().quotient(x, y)
        return self.way("frac") + self.argument(x) + self.argument(y), POWER

    def power(self, x, y):
        if x == "u_1" and self.sometimes():
            return f"u^{self.argument(y)}_1", POWER
        if isinstance(y, str) and self.loosely():
            return f"{self.held(x, ATOM)}^{self.leaf(y)}", POWER
        if self.loosely():
            return f"{{{self.held(x, SUM)}}}^{self.argument(y)}", POWER
        return f"{self.held(x, ATOM)}^{self.argument(y)}", POWER

    def call(self, name, arguments):
        x = arguments[0]
        if name == "sqrt":
            return rf"\sqrt{self.argument(x)}", ATOM
        if name == "abs":
            bars = [r"\left|{}\right|", r"\lvert {}\rvert "] + ["|{}|"] * 2 * self.loose
            return self.draw.choice(bars).format(self.held(x, SUM)), ATOM
        if name == "exp" and self.sometimes():
            return self.draw.choice(["e^", r"\mathrm{e}^"]) + self.argument(x), POWER
        if name in ("log", "log2", "exp") and self.loosely():
            return self.way(name) + self.held(x, POWER), PRODUCT
        return self.way(name) + self.bracketed(self.listed(arguments)), ATOM if name == "h" else POWER


SPELLERS = {"plain": Plain, "unicode": Unicode, "latex": Latex}
