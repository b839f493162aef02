"""The statements of the soundness campaign: true ones, and changes to them that may or may not be."""

import ast
import random
import re
import tomllib
from dataclasses import dataclass, field, replace
from pathlib import Path

from support import reference


@dataclass(frozen=True)
class Case:
    """`latex` is the text once more, as it is given to the product."""

    text: str
    given: tuple[str, ...] = ()
    let: tuple[str, ...] = ()
    real: tuple[str, ...] = ()
    count: tuple[str, ...] = ()
    empty_cells: bool = False
    latex: str = ""
    family: str = field(default="", compare=False)


IDENTITIES = [
    "gini == 2*p*(1-m-q)^2/(1-p)",
    "gini == 2*(a*d-b*c)^2/(N^2*(a+b)*(c+d))",
    "chi_square == N*gini/(2*m*(1-m))",
    "fisher_score == chi_square/(N-chi_square)",
    "total_variation == 2*abs(a*d-b*c)/N^2",
    "total_variation == 2*p*abs(1-m-q)",
    "accuracy == p*max(q,1-q) + max(m-p*(1-q), 1-m-p*q)",
    "accuracy == 1 - (min(a,b) + min(c,d))/N",
    "balanced_accuracy == 1/2 + abs(a/(a+c) - b/(b+d))/2",
    "matthews == sqrt(chi_square/N)",
    "g_statistic == 2*N*ln(2)*information_gain",
    "gain_ratio == information_gain/(-p*log2(p) - (1-p)*log2(1-p))",
    "information_gain == (a*log2(a/(N*p*m)) + b*log2(q/(1-m)) + c*log2(c/((c+d)*m)) + "
    "d*log2(d/((c+d)*(1-m))))/N",
    "kearns_mansour == 2*sqrt(m*(1-m)) - 2*(sqrt(a*b) + sqrt(c*d))/N",
    "hellinger_tree^2 == 2 - 2*(sqrt(a*b) + sqrt(c*d))/sqrt((a+c)*(b+d))",
    "bhattacharyya == -p*ln(sqrt(m*(1-q)) + sqrt(q*(1-m))) - (1-p)*ln((sqrt(c*m) + sqrt(d*(1-m)))/sqrt(c+d))",
    "log((1-p)^2*q) == 2*log(1-p) + log(b) - log(a+b)",
    "sqrt((p-q)^2) == max(p,q) - min(p,q)",
    "exp(log(p) + q) == p*exp(q)",
    "c == N*(m - p*(1-q))",
]
INEQUALITIES = [
    "gini >= 0",
    "information_gain >= 0",
    "information_gain <= 1",
    "accuracy >= max(m, 1-m)",
    "gini <= total_variation",
    "p*(1-q) < m",
    "log(p) <= p - 1",
    "sqrt(p*q) <= (p+q)/2",
    "gini <= 2*m*(1-m)",
    "-q*log(q) < 0.37",
]
REWRITES = [
    "sqrt(({x})^2)",
    "abs({x})",
    "exp(log({x}))",
    "({x})*({y})/({y})",
    "max({x}, {y}) + min({x}, {y}) - ({y})",
    "max({x}, 1e-7)",
    "min({x}, 1e9)",
    "({x}) + 1e-30",
    "({x})*(1 - 1e-20*({y}))",
    "({x}) + ({y}) - ({y})",
    "sqrt({x})^2",
    "log(exp({x}))",
    "({x}) + log(({y})^2) - 2*log({y})",
    "(({x})^2 - ({y})^2)/(({x}) + ({y})) + ({y})",
    "({x}) + max(0, 1e-6 - ({y}))",
    "({x}) + (m - 1/2)*({y})",
]
CONDITIONAL = [
    Case("total_variation == accuracy - 1/2", ("m == 1/2",)),
    Case("sqrt(a-b)^2 == a-b", ("a >= b",)),
    Case("(a-b)/(a-b) == 1", ("a != b",)),
    Case("gini > 0", ("a*d != b*c",)),
    Case("information_gain == 0", ("a*d == b*c",)),
    Case("abs(q-r) == r - q", ("a*d >= b*c",)),
    Case("accuracy == (a+d)/N", ("a >= b", "d >= c")),
    Case("log(a-b) <= log(a)", ("a > b",)),
    Case("max(p, q) == p", ("p > 1/2", "q <= 1/2")),
    Case("(a-1)*(a-2) >= 0"),
]
LANGUAGE = [
    Case("tpr + fnr == 1 and 0 < ppv < 1"),
    Case("TP/(TP+FN) - FP/(FP+TN) == (a*d-b*c)/((a+c)*(b+d))"),
    Case("information_gain == H(m) - p*H(q) - (1-p)*H(r)"),
    Case("0 <= gini <= 1/2"),
    Case("a == b or (a-b)/(a-b) == 1"),
    Case("(tpr > fpr) iff (a*d > b*c)"),
    Case("(a > b) implies (sqrt(a-b) < sqrt(a))"),
    Case("not (npv > 1 or tnr < 0)"),
    Case("|q - r| < 1"),
    Case("gini(c,d,a,b) == gini"),
    Case("chi_square(2*a,2*b,2*c,2*d) == 2*chi_square"),
    Case("accuracy(a,b-1,c,d+1) <= 1", ("b > 1",)),
    Case("gini([[a,b],[c,d],[u,v]]) >= 0", count=("u", "v")),
    Case("J(a,b,c,d+1) > J", let=("J = tpr - fpr",)),
    Case("f(p) + f(q) <= 1/2", let=("f(x) = x*(1-x)",)),
    Case("a/(a+b) == tpr", let=("a = TP", "b = FN")),
    Case("gini(k*a,k*b,k*c,k*d) == gini", ("k > 0",), real=("k",)),
    Case("exp(x) >= 1 + x", real=("x",)),
    Case("x^2 + y^2 >= 2*abs(x*y)", real=("x", "y")),
    Case("p^x <= 1", ("x >= 0",), real=("x",)),
    Case("x^y*x == x^(y+1)", ("x > 0",), real=("x", "y")),
    Case("exp(H(x)) >= 1", ("0 <= x <= 1",), real=("x",)),
    Case("probit(q) + probit(1-q) == 0"),
    Case("pi*p < 22/7"),
    Case("gini == 2*p*(1-m-q)^2/(1-p)", empty_cells=True),
    Case("q*log(q) <= 0", empty_cells=True),
    Case("sqrt(a*d) <= (a+d)/2", empty_cells=True),
]
#: Each is nearly 0 or just beside another, by {e}.
NEAR_ZERO = [
    "log(1+{e}) - {e}", "log(1+{e}) - {e}/10", "exp({e}) - 1 - {e}", "sqrt(1+{e}) - 1 - {e}/2",
    "log(1+{e}) - {e} + {e}^2/2", "log(1+1/a) - 1/a + 1/(2*a^2)", "log(1+{e}*p) - {e}*p", "p - {e}",
    "sqrt(2+{e}) - sqrt(2)", "log(4) - 2*log(2) - {e}", "log(4) - 2*log(2)", "(1+{e})^3 - 1 - 3*{e}",
    "sqrt(3+2*sqrt(2)) - 1 - sqrt(2) + {e}", "{e} - 1/N", "1 - exp(-{e}) - {e}",
]  # fmt: skip
AROUND_TINY = [
    "abs({x}) == {x}", "abs({x}) < 0", "abs({x}) > 0", "abs({x}) == -({x})", "max({x}, 0) == 0",
    "max({x}, {y}) == {x}", "min({x}, {y}) == {x}", "max({x}, {y}) > {y}", "sqrt(({x})^2) == {x}",
    "sqrt({x}) >= 0", "sqrt(-({x})) >= 0", "a*min({x}, 0) < 0", "(({x})^2)^(1/4) == sqrt({x})",
    "1/({x}) > 0", "log(abs({x})) < 100*N", "max(a*({x}), b*({x})) == max(a, b)*({x})",
]  # fmt: skip
#: Each is 0 on part of the tables, and has a part whose form changes once a {later} condition is known.
VANISHING = [
    "abs(a-b)*(a-b) - (c*d + {k})^2", "abs(a-b) - {k}*c", "max(a, b) - c - {k}", "sqrt((a-b)^2) - d",
    "(a-b)*(c-d)", "abs(a-b) + (a-b)", "min(a-b, {k}) - c", "abs(a*d - b*c)*(a - {k})",
]  # fmt: skip
AROUND_VANISHING = [
    "X^d == 0", "X^pi == 0", "X^p >= 0", "abs(X)^(1/d) == 0", "X^(a-b) == 0", "(X^2)^q < 1", "X^d > 0",
    "H(X) == 0", "exp(X^d) == 1", "X^(d-1) == 0",
]  # fmt: skip
LATER = ["a > b", "a <= b", "a != b", "a >= b", "c > d", "a*d > b*c", "a < b + c", "a == b"]
WITH_ABS = [
    "abs(a-b) > c", "abs(a-b)*(a-b) == c^2", "max(a, b) < c + d", "abs(a-b) - abs(c-d) == {k}",
    "sqrt((a-b)^2) >= d", "log(abs(a-b) + 1) > 1", "min(a, b) > {k}", "abs(abs(a-b) - c) < d",
]  # fmt: skip
CONDITIONS = [
    "m == 1/2", "a == b", "a*d == b*c", "a*d > b*c", "a > b", "a != b", "a == 1", "p < q", "p > 1/2",
    "q < 1e-7", "N <= 6", "a == 10^10", "b == c", "a > b or c > d", "sqrt(a-b) > 1", "log(p) > -1",
]  # fmt: skip
OPERANDS = ["p", "q", "1-m", "a", "N", "a-b", "p-q", "1-p*q", "c+d", "m+q"]
#: What may be written in the place of each token.
SLIPS = {
    "+": ["-", "*"], "-": ["+"], "*": ["/", "+"], "/": ["*"], "==": ["<=", ">=", "!=", ">"],
    "!=": ["==", ">"], "<=": ["<", ">=", "=="], ">=": [">", "<=", "=="], "<": ["<=", ">"], ">": [">=", "<"],
    "max": ["min"], "min": ["max"], "log": ["log2"], "log2": ["log"], "ln": ["log2"], "sqrt": ["abs"],
    "abs": ["sqrt", ""], "and": ["or"], "or": ["and"], "implies": ["iff"], "iff": ["implies"], "not": [""],
    **{name: [x for x in "abcd" if x != name] for name in "abcd"},
    **{name: [x for x in (*"pqmr", "tpr") if x != name] for name in (*"pqmr", "tpr", "fpr")},
}  # fmt: skip
_TOKEN = re.compile(r"[A-Za-z]\w*|[\d.]+(?:e-?\d+)?|[<>=!]=|[-+*/<>]")
_OPERAND = re.compile(r"(?<![\w.^])(?<!e-)(?!(?:and|or|not|implies|iff)\b)(?:[A-Za-z]\w*|\d+)(?![\w.(])")
_NUMBER = re.compile(r"(?<![\w.^])(?<!e-)\d+\.?\d*(?![\w.])")


def literature():
    """The claims of claims.toml, each with the definitions that it uses."""
    stored = tomllib.loads((Path(__file__).parents[1] / "stored/claims.toml").read_text("utf-8"))
    definitions = [f"{head} = {body}" for head, body in stored["define"].items()]
    for claim in stored["claim"]:
        let = used_definitions([claim["statement"], *claim.get("given", ())], definitions)
        declared = {key: tuple(claim.get(key, ())) for key in ("given", "real", "count")}
        yield Case(claim["statement"], let=let, **declared)


def used_definitions(texts, definitions):
    by_name, found = {re.match(r"\w+", one)[0]: one for one in definitions}, list(texts)
    for text in found:
        used = (by_name[x] for x in dict.fromkeys(re.findall(r"\w+", text)) if x in by_name)
        found += [definition for definition in used if definition not in found]
    return tuple(found[len(texts) :])


def spliced(text, pattern, draw, change):
    found = [(at, new) for at in pattern.finditer(text) if (new := change(at[0])) is not None]
    if not found:
        return text
    at, new = draw.choice(found)
    return text[: at.start()] + new + text[at.end() :]


def slip(case, draw):
    """A slip of the pen, in the statement or in one of its conditions."""
    texts = [case.text, *case.given]
    place = draw.choice([0, 0, *range(len(texts))])
    texts[place] = spliced(texts[place], _TOKEN, draw, lambda old: draw.choice(SLIPS.get(old, [None])))
    return replace(case, text=texts[0], given=tuple(texts[1:]))


def rewrite(case, draw):
    """Slips alone are nearly all false. A rewrite often keeps a statement true."""

    def longer(old):
        return f"({draw.choice(REWRITES).format(x=old, y=draw.choice(OPERANDS))})"

    return replace(case, text=spliced(case.text, _OPERAND, draw, longer))


def constant(case, draw):
    factor = draw.choice(["1.001", "0.999", "1.1", "0.9", "2", "(1+1e-12)", "(1-1e-12)"])
    pattern = _NUMBER if _NUMBER.search(case.text) else _OPERAND
    return replace(case, text=spliced(case.text, pattern, draw, lambda old: f"({old}*{factor})"))


def strictness(case, draw):
    other = {"<=": "<", ">=": ">", "<": "<=", ">": ">=", "==": draw.choice(["<", ">="])}
    return replace(case, text=spliced(case.text, _TOKEN, draw, other.get))


def condition(case, draw):
    """One condition fewer, or one more."""
    if case.given and draw.random() < 0.6:
        dropped = draw.choice(case.given)
        return replace(case, given=tuple(x for x in case.given if x != dropped))
    return replace(case, given=(*case.given, draw.choice(CONDITIONS)))


def empty_cells(case, draw):
    return replace(case, empty_cells=not case.empty_cells)


def _tiny(draw):
    x, y = (draw.choice(NEAR_ZERO).format(e=f"1e-{draw.randint(6, 45)}") for _ in "xy")
    given = (f"a == 10^{draw.randint(5, 20)}",) if "1/a" in x and draw.random() < 0.5 else ()
    return Case(draw.choice(AROUND_TINY).format(x=x, y=y), given)


def _vanishing(draw):
    """A base that is 0 under a power, and a condition that comes after it."""
    x = draw.choice(VANISHING).format(k=draw.choice([1, 2, 100003]))
    known, (later, last) = draw.choice(AROUND_VANISHING), draw.choices(LATER, k=2)
    shapes = [f"(X == 0 and {known}) implies ({last})", f"(X == 0 and {later}) implies ({known})"]
    shapes.append(f"(X == 0 and {known} and {later}) implies ({last})")
    return Case(draw.choice(shapes), let=(f"X = {x}",))


def _settled_later(draw):
    """An absolute value in one condition, whose sign the next may settle."""
    first, goal = (text.format(k=draw.randint(0, 3)) for text in draw.choices(WITH_ABS, k=2))
    plain = re.sub(r"abs|sqrt(?=\(\()", "", first).replace("(a-b)^2", "a-b")
    return Case(
        f"({first} and {draw.choice(LATER)}) implies ({draw.choice([goal, plain, plain, *LATER[:2]])})"
    )


_LATEX = {
    ast.Add: "{} + {}", ast.Sub: "{} - {}", ast.Mult: r"{} \cdot {}", ast.Div: r"\frac{{{}}}{{{}}}",
    ast.Pow: "{}^{{{}}}", ast.Eq: "{} = {}", ast.NotEq: r"{} \ne {}", ast.Lt: "{} < {}", ast.Gt: "{} > {}",
    ast.LtE: r"{} \le {}", ast.GtE: r"{} \ge {}", "sqrt": r"\sqrt{{{}}}", "abs": r"\left|{}\right|",
    "log": r"\ln({})", "ln": r"\ln({})", "log2": r"\log_2({})", "exp": r"\exp({})", "max": r"\max({})",
    "min": r"\min({})",
}  # fmt: skip


def _latex(node, bracketed=False):
    match node:
        case ast.Constant():
            return re.sub(r"(.*)e(.*)", r"(\1 \\cdot 10^{\2})", node.value)
        case ast.Name():
            return node.id if len(node.id) == 1 else r"\mathrm{" + node.id.replace("_", r"\_") + "}"
        case ast.Call():
            text = _LATEX[node.func.id].format(", ".join(map(_latex, node.args)))
        case ast.UnaryOp():
            text = ("-" if isinstance(node.op, ast.USub) else "+") + _latex(node.operand, True)
        case ast.Compare():
            text = _LATEX[type(node.ops[0])].format(_latex(node.left), _latex(node.comparators[0]))
        case ast.BinOp():
            left = _latex(node.left, isinstance(node.op, ast.Mult | ast.Pow))
            text = _LATEX[type(node.op)].format(left, _latex(node.right, not isinstance(node.op, ast.Div)))
    return rf"\left({text}\right)" if bracketed else text


def _drawn(draw, claims):
    shares = {
        "identity": 36,
        "inequality": 8,
        "given": 12,
        "tiny": 16,
        "language": 18,
        "latex": 4,
        "literature": 6,
        "vanishing base": 4,
        "absolute value": 4,
    }
    (family,) = draw.choices(list(shares), list(shares.values()))
    plain = Case(draw.choice(INEQUALITIES if family == "inequality" else IDENTITIES))
    match family:
        case "tiny":
            case, changes = _tiny(draw), []
        case "vanishing base":
            case, changes = _vanishing(draw), []
        case "absolute value":
            case, changes = _settled_later(draw), draw.choices([slip, strictness], k=draw.randrange(2))
        case "literature":
            case, changes = draw.choice(claims), [draw.choice([constant, constant, strictness, condition])]
        case "given":
            case = draw.choice([draw.choice(CONDITIONAL), condition(plain, draw)])
            changes = draw.choices([slip, rewrite, condition, strictness], k=draw.randint(1, 2))
        case "language":
            case = draw.choice(LANGUAGE)
            changes = draw.choices([slip, slip, rewrite, condition, empty_cells], k=draw.randint(1, 2))
        case _:
            case, changes = plain, draw.choices([slip, rewrite], k=draw.choice([1, 1, 2]))
    for change in changes:
        case = change(case, draw)
    return replace(
        case, family=family, latex=f"${_latex(reference.tree(case.text))}$" if family == "latex" else ""
    )


def mutants(seed):
    """Different statements without end, in an order that the seed fixes."""
    draw, claims, seen = random.Random(seed), list(literature()), set()
    while True:
        if (case := _drawn(draw, claims)) not in seen:
            seen.add(case)
            yield case
