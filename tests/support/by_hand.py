"""Certificates and the checker's steps, written from plain text without the parser or the search.

A term is Python's syntax for the checker's operations. `_0` is the index of the nearest binder and `_1` of
the next, so Σᵢ xᵢ is `sum(n, 1, x[_0])`. An array's entries are counts if its name is a capital, and real if
not. There are also `holds(i < j)`, `entropy(X, Y)`, and the conditions `all(n, weight, part)` and `any(…)`.
"""

import ast
from fractions import Fraction

_RELATIONS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_SIGNS = {"==": "0", "!=": "-+", "<": "-", "<=": "-0", ">": "+", ">=": "0+"}


def by(rule, claim, *premises, terms=(), **witness):
    """A node of a proof. Its claim is a relation, or `real(term)`."""
    return {"rule": rule, "claim": claim, "premises": premises, "terms": terms, "witness": witness}


def evident(claim):
    return by("evident", claim)


def lemma(variables, proof, given=()):
    return {"variables": variables, "proof": proof, "given": given}


def lemmas(*stated):
    """What `try_lemmas` takes."""
    writer = _Writer()
    return {"lemmas": [writer.lemma(**one) for one in stated], "terms": writer.rows}


def certificate(variables, goal, point, *proofs, given=(), lemmas=(), verdict="proved", arrays=(), random=()):
    """`arrays` are declared as in "C[K, 2]"."""
    writer = _Writer()
    declared = {"arrays": [writer.array(_tree(text)) for text in arrays], "random": list(random)}
    return {
        "format": "featproof-certificate",
        "version": 3 if arrays or random else 2,
        "verdict": verdict,
        "goal": {
            **(declared if arrays or random else {}),
            "variables": variables,
            "assumptions": [writer.proposition(_tree(text)) for text in given],
            "claim": writer.proposition(_tree(goal)),
        },
        "point": {name: writer.term(_tree(str(value))) for name, value in point.items()},
        "lemmas": [writer.lemma(**one) for one in lemmas],
        "proofs": [writer.node(proof) for proof in proofs],
        "terms": writer.rows,
    }


def step(rule, claim, *premises, terms=(), **witness):
    """One of the checker's steps. A premise that is text is assumed.

    A claim is a relation, `real(term)`, `impossible(term)`, `equal(left, right)` or `whole(term)`.
    """
    premises = [step("assume", premise) if isinstance(premise, str) else premise for premise in premises]
    return by(rule, claim, *premises, terms=terms, **witness)


def real(term, *premises):
    return step("real", f"real({term})", *premises)


def shape(claim, *known):
    """The signs of a term that has no conditions. The claim compares it with 0."""
    return step("arithmetic", claim, real(claim.rsplit(" ", 2)[0]), *known)


def digits(claim):
    return step("digits", claim, real(claim.rsplit(" ", 2)[0]), number=64)


def steps(*conclusions):
    """What an elaborator hands to the checker."""
    writer, rows = _Writer(), []

    def place(one):
        premises = [place(premise) for premise in one["premises"]]
        terms = [writer.term(_tree(text)) for text in one["terms"]]
        claim = writer.step_claim(one["claim"])
        rows.append(
            {"rule": one["rule"], "claim": claim, "premises": premises, "terms": terms} | one["witness"]
        )
        return len(rows) - 1

    for conclusion in conclusions:
        place(conclusion)
    return {"terms": writer.rows, "steps": rows}


def _tree(text):
    return ast.parse(text.replace("^", "**"), mode="eval").body


def _fraction(node):
    """The value of a number, with a sign or over another number; None for anything else."""
    try:
        return Fraction(ast.unparse(node).replace(" ", ""))
    except (ValueError, ZeroDivisionError):
        return None


class _Writer:
    def __init__(self):
        self.rows = []

    def row(self, *row):
        if list(row) not in self.rows:
            self.rows.append(list(row))
        return self.rows.index(list(row))

    def minus(self, x, y):
        if self.rows[y][0] == "number":
            return self.row("add", x, self.row("number", str(-Fraction(self.rows[y][1]))))
        return self.row("add", x, self.row("mul", self.row("number", "-1"), y))

    def term(self, node):
        if (value := _fraction(node)) is not None:
            return self.row("number", str(value))
        match node:
            case ast.Name() if node.id.startswith("_"):
                return self.row("bound", int(node.id[1:]))
            case ast.Subscript():
                name, kind, *indices = self.array(node)
                return self.row("entry", [name, kind], *indices)
            case ast.Call(func=ast.Name(id="holds"), args=[relation]):
                return self.row("holds", *self.proposition(relation))
            case ast.Call(func=ast.Name(id="entropy")):
                return self.row("entropy", [name.id for name in node.args])
            case ast.Name():
                return self.row("pi") if node.id == "pi" else self.row("variable", node.id)
            case ast.UnaryOp():
                return self.row("mul", self.row("number", "-1"), self.term(node.operand))
            case ast.Call():
                return self.row(node.func.id, *map(self.term, node.args))  # add(x, y, z) is one sum
        left, right = self.term(node.left), self.term(node.right)
        match node.op:
            case ast.Sub():
                return self.minus(left, right)
            case ast.Div():
                return self.row("mul", left, self.row("power", right, self.row("number", "-1")))
        return self.row({ast.Add: "add", ast.Mult: "mul", ast.Pow: "power"}[type(node.op)], left, right)

    def array(self, node):
        name = node.value.id
        inside = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        return [name, "count" if name.isupper() else "real", *map(self.term, inside)]

    def proposition(self, node):
        match node:
            case ast.Call(func=ast.Name(id="all" | "any" as op), args=[size, weight, part]):
                return [op, self.term(size), self.term(weight), self.proposition(part)]
            case ast.Compare():
                return [_RELATIONS[type(node.ops[0])], self.term(node.left), self.term(node.comparators[0])]
            case ast.BoolOp():
                return [type(node.op).__name__.lower(), *map(self.proposition, node.values)]
            case ast.UnaryOp():
                return ["not", self.proposition(node.operand)]
        return [node.func.id, *map(self.proposition, node.args)]  # implies(…, …) or iff(…, …)

    def claim(self, text):
        node = _tree(text)
        if isinstance(node, ast.Call):
            return [self.term(node.args[0]), "-0+"]
        op, left, right = self.proposition(node)
        return [left if self.rows[right] == ["number", "0"] else self.minus(left, right), _SIGNS[op]]

    def step_claim(self, text):
        match _tree(text):
            case ast.Call(func=ast.Name(id="equal" | "whole" as kind), args=args):
                return [kind, *map(self.term, args)]
            case ast.Call(func=ast.Name(id="impossible"), args=[term]):
                return ["sign", self.term(term), ""]
        return ["sign", *self.claim(text)]

    def node(self, node):
        return {
            "rule": node["rule"],
            "claim": self.claim(node["claim"]),
            "premises": [self.node(premise) for premise in node["premises"]],
            "witness": {"terms": [self.term(_tree(text)) for text in node["terms"]], **node["witness"]},
        }

    def lemma(self, variables, proof, given):
        return {
            "variables": variables,
            "assumptions": list(map(self.claim, given)),
            "proof": self.node(proof),
        }
