"""The checker's steps as data for the Coq library, which tests each one. Nothing here is trusted."""

from collections.abc import Iterable, Sequence
from typing import Any

from flint import fmpq, fmpq_mpoly

from featproof.proofs.checker import statements
from featproof.proofs.checker.certificate import read_goal
from featproof.proofs.checker.facts import Assumption, Claim, Equal, Fact, Sign, Whole, as_equation
from featproof.proofs.checker.signs import ANY, BY_NAME, NONE, Signs
from featproof.proofs.checker.statements import Proposition, Relation, Statement
from featproof.proofs.checker.steps import confirm_steps
from featproof.proofs.checker.terms import Term, read_table
from featproof.proofs.coq import cancelling
from featproof.proofs.coq.project import NotExported
from featproof.proofs.elaboration.certificates import elaborate

#: The module of the library that has each rule.
_MODULES = {
    **dict.fromkeys(("assume", "cases", "instance", "replace"), "Logic"),
    **dict.fromkeys(("real", "part", "arithmetic", "increasing"), "Shapes"),
    **dict.fromkeys(("powers", "unfold"), "Laws"),
    **dict.fromkeys(("taylor", "chord"), "Calculus"),
    **dict.fromkeys(("digits", "boxes"), "Bounds"),
    "identity": "Fractions",
}
_SIGN_NAMES = {"<": "lt0", "<=": "le0", "==": "eq0", "!=": "ne0", ">=": "ge0", ">": "gt0"}
_SIGNS = {BY_NAME[op]: name for op, name in _SIGN_NAMES.items()} | {ANY: "any", NONE: "never"}
_KINDS = {"count": "Count", "count_or_zero": "CountOrZero", "real": "AnyReal"}
_STEPS_IN_A_LIST = 100  # Coq is slow to read a long one


def evidence(stored: Any, variables: Sequence[str]) -> tuple[list[str], str]:
    """For a valid certificate: the modules that its proof needs, and the proof of `conclusion`.

    `variables` has the order in which the theorem takes them.
    """
    table = read_table(stored["terms"])
    statement = read_goal(stored["goal"], table)
    point = {name: table[place] for name, place in stored["point"].items()}
    is_proved = stored["verdict"] == "proved"
    data = elaborate(stored)
    facts, _ = confirm_steps(data)

    known = _Consulted(facts)
    if is_proved:
        statements.require_proved(statement, known)
    else:
        statements.require_inside(statement, point, known)
        statements.require_refuted(statement, point, known)
    needed = _needed(known.used, data["steps"])
    rules = {data["steps"][place]["rule"] for place in needed}
    if "z3" in rules:
        raise NotExported("A step of its proof relies on z3, which leaves nothing that Coq could check.")

    writer = _Writer(variables, read_table(data["terms"]), facts)
    writer.define_steps([writer.step(place, data["steps"][place]) for place in needed])
    writer.define("stated", writer.statement(statement, variables))
    results = f"(results steps {_numbers(sorted(known.used))})"
    ending = _proof(results, len(variables)) if is_proved else _refutation(results, map(point.get, variables))
    modules = ["Statements", *sorted({_MODULES[rule] for rule in rules})]
    imports = " ".join(f"Featproof.{module}" for module in modules)
    return modules, "\n".join([f"Import {imports}.", *writer.definitions, ending])


class _Consulted(statements.Known):
    """Notes the steps that a verdict rests on."""

    def __init__(self, facts: list[Fact]) -> None:
        super().__init__(facts)
        self.used: set[int] = set()
        self._places = {fact: place for place, fact in reversed(list(enumerate(facts)))}

    def signs(self, term: Term, *assumed: Assumption) -> Signs:
        for needed, signs in self.about[term]:
            if needed <= set(assumed):
                self.used.add(self._places[Fact(needed, Sign(term, signs))])
        return super().signs(term, *assumed)


def _needed(used: set[int], rows: list[Any]) -> list[int]:
    needed = set(used)
    for place in reversed(range(len(rows))):
        if place in needed:
            needed.update(rows[place]["premises"])
    return sorted(needed)


def _proof(results: str, count: int) -> str:
    values = [f"x{place}" for place in range(count)]
    introduced = "".join(f"fun {value} => " for value in values)
    return (
        f"Lemma passes : proves {results} stated = true.\n"
        "Proof. vm_cast_no_check (eq_refl true). Qed.\n"
        "Lemma conclusion : Claim.\n"
        f"Proof. exact ({introduced}proof_sound _ _ _ passes {_list(values)}). Qed."
    )


def _refutation(results: str, point: Iterable[Any]) -> str:
    values = [_rational(x.value) for x in point]
    reals = " ".join(f"(written_number {value})" for value in values)
    return (
        f"Lemma passes : refutes {results} stated {_list(values)} = true.\n"
        "Proof. vm_cast_no_check (eq_refl true). Qed.\n"
        "Lemma conclusion : ~ Claim.\n"
        f"Proof. exact (fun everywhere => refutation_sound _ _ _ _ passes (everywhere {reals})). Qed."
    )


class _Writer:
    """Each term is defined once, before its first use."""

    def __init__(self, variables: Sequence[str], table: list[Term], facts: list[Fact]) -> None:
        self.definitions: list[str] = []
        self._table, self._facts = table, facts
        self._variables = {name: place for place, name in enumerate(variables)}
        self._names: dict[str, str] = {}
        self._terms: dict[Term, str] = {}

    def define(self, name: str, text: str) -> str:
        self.definitions.append(f"Definition {name} := {text}.")
        return name

    def define_steps(self, steps: list[str]) -> None:
        lists = [
            self.define(f"steps{first}", _list(steps[first : first + _STEPS_IN_A_LIST], ";\n  "))
            for first in range(0, len(steps), _STEPS_IN_A_LIST)
        ]
        self.define("steps", f"@concat step {_list(lists)}")

    def statement(self, statement: Statement, variables: Sequence[str]) -> str:
        kinds = (f"({self._variable(name)}, {_KINDS[statement.kinds[name]]})" for name in variables)
        givens = map(self._proposition, statement.assumptions)
        return f"Statement {_list(kinds)} {_list(givens)} {self._proposition(statement.goal)}"

    def _proposition(self, proposition: Proposition) -> str:
        if isinstance(proposition, Relation):
            left, right = self._term(proposition.left), self._term(proposition.right)
            return f"(Relation {left} {_SIGN_NAMES[proposition.op]} {right})"
        assert isinstance(proposition, statements.Logic)
        *others, text = map(self._proposition, proposition.parts)
        for other in reversed(others):
            text = f"(Logic {proposition.op.capitalize()} {other} {text})"
        return f"(Not {text})" if proposition.op == "not" else text

    def step(self, place: int, row: dict[str, Any]) -> str:
        claim = self._facts[place].claim
        return f"Step {place + 1} {self._rule(claim, row)} ({self._claim(claim)}) {_numbers(row['premises'])}"

    def _claim(self, claim: Claim) -> str:
        match claim:
            case Sign(term, signs):
                return f"Sign {self._term(term)} {_SIGNS[signs]}"
            case Equal(left, right):
                return f"Equal {self._term(left)} {self._term(right)}"
            case Whole(term):
                return f"Whole {self._term(term)}"

    def _rule(self, claim: Claim, row: dict[str, Any]) -> str:
        """With its witnesses."""
        witnesses = [self._table[place] for place in row["terms"]]
        variables = list(map(self._variable, row["variables"]))
        match row["rule"]:
            case "identity":
                premises = [self._facts[place].claim for place in row["premises"]]
                arguments = self._identity(cancelling.identity(as_equation(claim), premises))
            case "instance":
                values = zip(variables, map(self._term, witnesses), strict=True)
                arguments = [_list(f"({x}, {value})" for x, value in values)]
            case "boxes":
                ends = [_rational(end.value) for end in witnesses]
                sides = zip(variables, ends[::2], ends[1::2], strict=True)
                arguments = [_list(f"({x}, {low}, {high})" for x, low, high in sides)]
            case "taylor" | "digits":
                arguments = [*variables, *map(self._term, witnesses), str(row["number"])]
            case _:
                arguments = [*variables, *map(self._term, witnesses)]
        return f"(by_{row['rule']} {' '.join(arguments)})" if arguments else f"by_{row['rule']}"

    def _identity(self, identity: cancelling.Identity) -> list[str]:
        return [
            _list(map(self._term, identity.unknowns)),
            _list(map(self._hint, identity.hints)),
            str(identity.scale),
            _list(f"({self._polynomial(x)}, {self._term(zero)})" for x, zero in identity.multiples),
        ]

    def _hint(self, hint: cancelling.Hint) -> str:
        match hint:
            case cancelling.Use(left, right):
                return f"Use {self._term(left)} {self._term(right)}"
            case cancelling.Keep(term):
                return f"Keep {self._term(term)}"
            case cancelling.Reduce(term, above, below):
                top, bottom = _list(map(self._polynomial, above)), _list(map(self._polynomial, below))
                return self._shared("h", f"Reduce {self._term(term)} {top} {bottom}")

    def _polynomial(self, polynomial: fmpq_mpoly) -> str:
        monomials = []
        for exponents, coefficient in polynomial.terms():
            powers = (
                self._shared("u", f"Power (Var {n}) (integer {k})") for n, k in enumerate(exponents) if k
            )
            monomials.append(f"Several Mul {_list([f'integer ({coefficient})', *powers])}")
        return self._shared("p", f"Several Add {_list(monomials)}")

    def _variable(self, name: str) -> str:
        return f"{self._variables.setdefault(name, len(self._variables))}%nat"

    def _term(self, term: Term) -> str:
        if term not in self._terms:
            self._terms[term] = self._shared("t", self._in_full(term))
        return self._terms[term]

    def _shared(self, letter: str, text: str) -> str:
        if text not in self._names:
            self._names[text] = self.define(f"{letter}{len(self._names)}", text)
        return self._names[text]

    def _in_full(self, term: Term) -> str:
        parts, op = list(map(self._term, term.args)), term.op.capitalize()
        match term.op:
            case "number":
                return f"Number {_rational(term.value)}"
            case "variable":
                return f"Var {self._variable(term.value)}"
            case "add" | "mul" | "max" | "min":
                return f"Several {op} {_list(parts)}"
            case "abs" | "exp" | "log" | "positive":
                return f"Unary {op} {parts[0]}"
            case "pi" | "power" | "xlog":
                return " ".join([op, *parts])
        raise NotExported(f"It uses {term.op}, which Coq's library of real numbers does not have.")


def _list(items: Iterable[str], between: str = "; ") -> str:
    return f"[{between.join(items)}]"


def _numbers(places: Iterable[int]) -> str:
    """Coq counts steps from 1."""
    return _list(str(place + 1) for place in places) + "%positive"


def _rational(value: fmpq) -> str:
    return f"({value.p} # {value.q})"
