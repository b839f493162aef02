"""Terms as text, so that a reader can see what was checked. Terms with different values never print alike."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from featproof.proofs.checker.signs import ANY, BY_NAME, NONE, Signs
from featproof.proofs.checker.terms import OUTSIDE, Term, make, number, variable

SHORT = 8
BRIEF = 300
SIGNS = {signs: f"is {op} 0" for op, signs in BY_NAME.items()} | {ANY: "is real", NONE: "has no sign"}


class Printer:
    """A part that these terms use more than once gets a name, #1, #2, …, unless it is very short."""

    def __init__(self, terms: Iterable[Term]) -> None:
        self.named: dict[str, str] = {}
        self._done: dict[Term, str] = {}
        self._uses: Counter[Term] = Counter()
        waiting = list(terms)
        while waiting:
            term = waiting.pop()
            self._uses[term] += 1
            if self._uses[term] == 1 or _negated(term) or _inverted(term):  # those print as their part
                waiting += term.args

    def text(self, term: Term) -> str:
        if term not in self._done:
            self._done[term] = self._in_full(term)
            if self._uses[term] > 1 and len(self._done[term]) > SHORT:
                name = f"#{len(self.named) + 1}"
                self.named[name], self._done[term] = self._done[term], name
        return self._done[term]

    def _in_full(self, term: Term) -> str:
        match term:
            case Term("number" | "variable"):
                return str(term.value)
            case Term("add", (first, *rest)):
                return self.text(first) + "".join(map(self._summand, rest))
            case Term("mul", (first, *rest)):
                return self._inside(first, "add") + "".join(map(self._factor, rest))
            case Term("power", args):
                return "^".join(self._inside(x, "add", "mul", "power") for x in args)
            case Term("entry", indices):
                return f"{term.value[0]}[{', '.join(map(self.text, indices))}]"
            case Term("entropy"):
                return f"H({', '.join(term.value)})"
            case Term("holds", (left, right)):
                return f"[{self.text(left)} {term.value} {self.text(right)}]"
            case Term("sum" | "greatest" | "least", (size, weight, body)):
                return f"{term.op}({self.text(body)} {self.running(term.value, size, weight)})"
            case Term("shuffled", (*cells, body)):
                table = ", ".join(map(self.text, cells))
                return f"mean({self.text(body)} for {term.value} the TP of a shuffled table ({table}))"
        return f"{term.op}({', '.join(map(self.text, term.args))})"  # π is pi(), which no variable can be

    def running(self, index: str, size: Term, weight: Term) -> str:
        weighted = "" if weight is number(1) else f" with weight {self.text(weight)}"
        return f"for {index} in {self.text(size)}{weighted}"

    def _summand(self, term: Term) -> str:
        if term.op == "number" and term.value < 0:
            return f" - {-term.value}"
        if _negated(term):
            return f" - {self._inside(term.args[1], 'add')}"
        return f" + {self._inside(term, 'add')}"

    def _factor(self, term: Term) -> str:
        if _inverted(term):
            return f"/{self._inside(term.args[0], 'add', 'mul')}"
        return f"*{self._inside(term, 'add', 'mul')}"

    def _inside(self, term: Term, *loose: str) -> str:
        """In brackets if its operation is one of these, or if it is a number with a sign or a slash."""
        text = self.text(term)
        is_loose = term.op in loose or (term.op == "number" and not text.isdigit())
        return f"({text})" if is_loose and text not in self.named else text


def index_name(depth: int) -> str:
    """Of the binder that lies inside this many others. No variable can have such a name."""
    return f"@{depth + 1}"


def with_named_indices(term: Term, depth: int = 0) -> Term:
    """A term that lies inside `depth` binders, as a Printer takes it: each binder holds its index's name."""

    @cache
    def walk(part: Term, depth: int) -> Term:
        if part.is_scalar:
            return part
        if part.op == "bound":
            return variable(index_name(depth - 1 - part.value))
        args = [walk(x, depth + inside) for x, inside in part.scoped()]
        return make(part.op, *args, value=index_name(depth) if part.op in OUTSIDE else part.value)

    return walk(term, depth)


def _negated(term: Term) -> bool:
    return term.op == "mul" and term.args[:-1] == (number(-1),)


def _inverted(term: Term) -> bool:
    return term.op == "power" and term.args[1] is number(-1)


def briefly(term: Term) -> str:
    """For a message."""
    term = with_named_indices(term)
    printer = Printer([term])
    text = printer.text(term) + "".join(f", with {name} = {part}" for name, part in printer.named.items())
    return text if len(text) <= BRIEF else text[:BRIEF] + " ..."


def with_signs(term: Term, signs: Signs) -> str:
    return f"{briefly(term)} {SIGNS[signs]}"
