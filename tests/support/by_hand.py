"""Certificates of format 2, written from plain text with no help from the parser or the search."""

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
    """What `confirm_lemmas` takes."""
    writer = _Writer()
    return {"lemmas": [writer.lemma(**one) for one in stated], "terms": writer.rows}


def certificate(variables, goal, point, *proofs, given=(), lemmas=(), verdict="proved"):
    writer = _Writer()
    return {
        "format": "featproof-certificate",
        "version": 2,
        "verdict": verdict,
        "goal": {
            "variables": variables,
            "assumptions": [writer.proposition(_tree(text)) for text in given],
            "claim": writer.proposition(_tree(goal)),
        },
        "point": {name: writer.term(_tree(str(value))) for name, value in point.items()},
        "lemmas": [writer.lemma(**one) for one in lemmas],
        "proofs": [writer.node(proof) for proof in proofs],
        "terms": writer.rows,
    }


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
            case ast.Name():
                return self.row("pi") if node.id == "pi" else self.row("variable", node.id)
            case ast.UnaryOp():
                return self.row("mul", self.row("number", "-1"), self.term(node.operand))
            case ast.Call():
                return self.row(node.func.id, *map(self.term, node.args))
        left, right = self.term(node.left), self.term(node.right)
        match node.op:
            case ast.Sub():
                return self.minus(left, right)
            case ast.Div():
                return self.row("mul", left, self.row("power", right, self.row("number", "-1")))
        return self.row({ast.Add: "add", ast.Mult: "mul", ast.Pow: "power"}[type(node.op)], left, right)

    def proposition(self, node):
        match node:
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
