"""A statement as a theorem over Coq's real numbers. This printer is trusted, so it is small and stands alone.

Coq's division, root and logarithm have a value everywhere. So the theorem also says that each is used where a
mathematician would call it defined. library/Statements.v lists those conditions in the same order.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, reduce

from featproof.symbolic.language.statements import ALLOWED_SIGNS, Logic, Proposition, Relation, Statement
from featproof.symbolic.language.terms import ZERO, Term, number, substitute, variable

_FILE = """\
(* {about} *)

From Coq Require Import Reals.
From Featproof Require Import Vocabulary.
Open Scope R_scope.

Definition Claim : Prop :=
{claim}.

(* Coq checks all that follows. Only the theorem at the end needs reading. *)

From Featproof Require {modules}.

Module Evidence.
{evidence}
End Evidence.

Theorem {theorem}.
Proof. exact Evidence.conclusion. Qed.

Print Assumptions {verdict}.
"""
_THEOREMS = {"proved": "proved : Claim", "refuted": "refuted : ~ Claim"}
_KINDS = {"count": "whole {0} /\\ {0} >= 1", "count_or_zero": "whole {0} /\\ {0} >= 0"}
_RELATIONS = {"==": "=", "!=": "<>"}
_CONNECTIVES = {"and": "/\\", "or": "\\/", "implies": "->", "iff": "<->"}
_FUNCTIONS = {"abs": "Rabs", "exp": "exp", "log": "ln", "max": "Rmax", "min": "Rmin"}
#: Coq's keywords, and each word that a claim is written with. No name of the user's may hide one.
_RESERVED = """
    as at by cofix else end exists exists2 fix for forall fun if IF in let match mod return then using where
    with Axiom CoFixpoint Definition Eval Fixpoint Hypothesis Inline Parameter Prop Set SProp Theorem Type
    Variable R PI Rabs Rmax Rmin exp ln sqrt whole power power_defined
"""
_MINUS_ONE = number(-1)

#: How tightly each kind of text holds together.
_SUM, _PRODUCT, _SIGNED, _POWER, _APPLICATION, _ATOM = range(6)
_Text = tuple[str, int]


@dataclass(frozen=True)
class Definition:
    """Its parameters are variables that no statement has."""

    name: str
    parameters: tuple[Term, ...]
    body: Term


@dataclass(frozen=True)
class Names:
    """Wishes: a name for each variable, and for some terms a definition and its arguments.

    They cannot change what the theorem means, since each definition is printed, and each use is tested.
    """

    variables: Mapping[Term, str]
    uses: Mapping[Term, tuple[Definition, tuple[Term, ...]]]


def theorem(statement: Statement, verdict: str, names: Names, modules: list[str], evidence: str) -> str:
    """A whole file. The evidence, which needs these modules of the library, must prove its `conclusion`."""
    about = "\n   given ".join(map(_as_comment, (statement.text, *statement.given)))
    return _FILE.format(
        about=about,
        claim=claim(statement, names),
        modules=" ".join(modules),
        evidence=evidence,
        theorem=_THEOREMS[verdict],
        verdict=verdict,
    )


def _as_comment(text: str) -> str:
    """Comments nest in Coq, and a double quote begins a string even there."""
    printable = re.sub(r"[^ -~]", lambda found: ascii(found[0])[1:-1], " ".join(text.split()))
    return printable.replace('"', "'").replace("(*", "( *").replace("*)", "* )")


def claim(statement: Statement, names: Names) -> str:
    """Wherever the variables are of their kinds, and the conditions are defined and true, so is the goal."""
    printer = _Printer(names)
    kinds = {printer.term(variable(name))[0]: kind for name, kind in statement.variables}
    hypotheses = [_KINDS[kind].format(name) for name, kind in kinds.items() if kind != "real"]
    for given in map(_in_pairs, statement.assumptions):
        hypotheses += map(printer.proposition, [*_needs(given), given])
    goal = _in_pairs(statement.goal)
    conclusions = [printer.proposition(part) for part in [*_needs(goal), goal]]
    lines = [f"forall {' '.join(kinds)} : R,"] if kinds else []
    lines += [*printer.definitions, *(f"{text} ->" for text in hypotheses)]
    lines += [*(f"{text} /\\" for text in conclusions[:-1]), conclusions[-1]]
    return "\n".join(f"  {line}" for line in lines)


def _in_pairs(proposition: Proposition) -> Proposition:
    """With "A and B and C" as "A and (B and C)"."""
    if isinstance(proposition, Relation):
        return proposition
    first, *rest = map(_in_pairs, proposition.parts)
    if proposition.op == "not":
        return Logic("not", (first,))
    return Logic(proposition.op, (first, _in_pairs(Logic(proposition.op, tuple(rest))))) if rest else first


def _needs(proposition: Proposition) -> list[Proposition]:
    """The conditions for it to be defined. It is read from the left, and only as far as is needed."""

    @cache
    def of_term(term: Term) -> list[Proposition]:
        if term.op == "xlog" and term.args[0] is not term.args[1]:
            x, y = term.args
            return _and_if(Relation(x, "!="), of_term(x), _and(of_term(y), _has_sign(y, ">")))
        return reduce(_and, [*map(of_term, term.args), _own_needs(term)])

    if isinstance(proposition, Relation):
        return _and(of_term(proposition.left), of_term(proposition.right))
    first, second = proposition.parts[0], proposition.parts[-1]
    if proposition.op == "not":
        return _needs(first)
    if proposition.op == "iff":
        return _and(_needs(first), _needs(second))
    reached = Logic("not", (first,)) if proposition.op == "or" else first
    return _and_if(reached, _needs(first), _needs(second))


def _own_needs(term: Term) -> list[Proposition]:
    if term.op in ("log", "positive"):
        return _has_sign(term.args[0], ">")
    if term.op == "xlog":  # x·ln x, which is 0 at 0
        return _has_sign(term.args[0], ">=")
    if term.op != "power":
        return []
    base, exponent = term.args
    if exponent.op != "number":
        return [Relation(base, "power_defined", exponent)]
    if exponent.value.denominator > 1:
        return _has_sign(base, ">" if exponent.value < 0 else ">=")
    return _has_sign(base, "!=") if exponent.value < 0 else []


def _has_sign(term: Term, op: str) -> list[Proposition]:
    """What is plainly true of a number, such as 2 ≠ 0, goes without saying."""
    is_plain = term.op == "number" and (term.value > 0) - (term.value < 0) in ALLOWED_SIGNS[op]
    return [] if is_plain else [Relation(term, op, ZERO)]


def _and(listed: list[Proposition], more: Iterable[Proposition]) -> list[Proposition]:
    return listed + [one for one in more if one not in listed]


def _and_if(condition: Proposition, listed: list[Proposition], more: list[Proposition]) -> list[Proposition]:
    return _and(listed, (Logic("implies", (condition, one)) for one in more if one not in listed))


class _Printer:
    def __init__(self, names: Names) -> None:
        self.definitions: list[str] = []
        self._names = names
        self._identifiers: dict[Term | Definition, str] = {}

    def proposition(self, proposition: Proposition) -> str:
        if isinstance(proposition, Logic):
            parts = [self.proposition(part) for part in proposition.parts]
            if proposition.op == "not":
                return f"(~ {parts[0]})"
            return f"({parts[0]} {_CONNECTIVES[proposition.op]} {parts[1]})"
        left, right = self.term(proposition.left), self.term(proposition.right)
        if proposition.op == "power_defined":
            return _applied("power_defined", left, right)[0]
        return f"{left[0]} {_RELATIONS.get(proposition.op, proposition.op)} {right[0]}"

    def term(self, term: Term) -> _Text:
        if term not in self._names.uses:
            return self._in_full(term)
        definition, arguments = self._names.uses[term]
        if substitute(definition.body, dict(zip(definition.parameters, arguments, strict=True))) is not term:
            raise ValueError(f"{definition.name} does not stand for this term")
        if definition not in self._identifiers:
            head = [self._identifier(definition, definition.name)]
            head += [f"({self._in_full(parameter)[0]} : R)" for parameter in definition.parameters]
            body, _ = self._in_full(definition.body)
            self.definitions.append(f"let {' '.join(head)} := {body} in")
        return _applied(self._identifiers[definition], *map(self.term, arguments))

    def _identifier(self, thing: Term | Definition, wish: str) -> str:
        """Only letters, digits, _ and primes, and never the same for two things."""
        if thing not in self._identifiers:
            name = re.sub(r"^(?![A-Za-z])", "v", re.sub(r"\W", "_", wish, flags=re.ASCII))
            while name in _RESERVED.split() or name in self._identifiers.values():
                name += "'"
            self._identifiers[thing] = name
        return self._identifiers[thing]

    def _in_full(self, term: Term) -> _Text:
        match term.op, term.args:
            case "number", ():
                return _number(term.value)
            case "variable", ():
                return self._identifier(term, self._names.variables.get(term, term.value)), _ATOM
            case "pi", ():
                return "PI", _ATOM
            case "add", (first, *rest):
                return self._held(first, _SUM) + "".join(map(self._summand, rest)), _SUM
            case "mul", (first, second, *rest) if first is _MINUS_ONE:
                return "- " + self._held(second, _POWER) + "".join(map(self._factor, rest)), _PRODUCT
            case "mul", (first, *rest):
                return self._held(first, _PRODUCT) + "".join(map(self._factor, rest)), _PRODUCT
            case "power", (base, exponent):
                return self._power(base, exponent)
            case "xlog", (x, y):
                return f"{self._held(x, _PRODUCT)} * ln {self._held(y, _ATOM)}", _PRODUCT
            case "positive", (x,):
                return self.term(x)
            case "max" | "min", parts:
                return reduce(lambda x, y: _applied(_FUNCTIONS[term.op], x, y), map(self.term, parts))
        return _applied(_FUNCTIONS[term.op], *map(self.term, term.args))

    def _summand(self, term: Term) -> str:
        if term.op == "number" and term.value < 0:
            return f" - {self._held(number(-term.value), _PRODUCT)}"
        if term.op == "mul" and term.args[:-1] == (_MINUS_ONE,) and term not in self._names.uses:
            return f" - {self._held(term.args[1], _PRODUCT)}"
        return f" + {self._held(term, _PRODUCT)}"

    def _factor(self, term: Term) -> str:
        if term.op == "power" and term.args[1] is _MINUS_ONE:
            return f" / {self._held(term.args[0], _POWER)}"
        return f" * {self._held(term, _POWER)}"

    def _power(self, base: Term, exponent: Term) -> _Text:
        if exponent is number(Fraction(1, 2)):
            return _applied("sqrt", self.term(base))
        if exponent.op != "number" or exponent.value.denominator > 1:
            return _applied("power", self.term(base), self.term(exponent))
        if exponent is _MINUS_ONE:
            return f"/ {self._held(base, _APPLICATION)}", _SIGNED
        raised = f"{self._held(base, _ATOM)} ^ {abs(exponent.value)}"
        return (f"/ {raised}", _SIGNED) if exponent.value < 0 else (raised, _POWER)

    def _held(self, term: Term, least: int) -> str:
        return _bracketed(self.term(term), least)


def _bracketed(text: _Text, least: int) -> str:
    return text[0] if text[1] >= least else f"({text[0]})"


def _applied(function: str, *arguments: _Text) -> _Text:
    words = [function, *(_bracketed(argument, _ATOM) for argument in arguments)]
    return " ".join(words), _APPLICATION if arguments else _ATOM


def _number(value: Fraction) -> _Text:
    if value < 0:
        return f"- {_bracketed(_number(-value), _ATOM)}", _SIGNED
    return (str(value), _ATOM) if value.denominator == 1 else (str(value).replace("/", " / "), _PRODUCT)
