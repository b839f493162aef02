"""Random formulas with arrays, random variables, shuffled labels or derivatives, in plain text and in LaTeX.

Nothing here uses the product. The plain text is what the reference reads.
"""

import itertools
import re
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

_WORDS = re.compile(r"[A-Za-z]\w+")
_RELATIONS = {"==": "=", "!=": r"\ne", "<": "<", "<=": r"\le", ">": ">", ">=": r"\geq"}


@dataclass(frozen=True)
class Spelt:
    """Both spellings hold together as tightly as a name does."""

    plain: str
    latex: str


def _both(plain, latex, *parts):
    """The patterns have a % for each part."""
    return Spelt(
        plain.replace("%", "%s") % tuple(x.plain for x in parts),
        latex.replace("%", "%s") % tuple(x.latex for x in parts),
    )


def _word(name):
    return Spelt(name, name if len(name) == 1 or name.isdigit() else rf"\mathrm{{{name}}}")


class Family:
    """Formulas in the four cells. `declared` are the keywords of `check`."""

    declared: ClassVar = {"let": ("h(x) = x*(1 - x)",)}
    names = ("a", "b", "c", "d", "N", "q", "TP", "gini", "mcc", "f1", "information_gain", "1", "2", "3")
    operations = (
        ("(% + %)", "(% + %)"), ("(% - %)", r"\left(% - %\right)"), ("(%*%)", r"(% \cdot %)"),
        ("(%/%)", r"\frac{%}{%}"), ("(%^2)", "((%)^2)"), ("abs(%)", r"\left|%\right|"),
        ("sqrt(%)", r"\sqrt{%}"), ("log(%)", r"(\ln(%))"), ("max(%, %)", r"\max(%, %)"), ("h(%)", "h(%)"),
    )  # fmt: skip

    def __init__(self, draw):
        self.draw = draw

    def formula(self, depth):
        if depth == 0 or self.draw.random() < 0.15:
            return self.leaf()
        return self.form(depth - 1) if self.draw.random() < 0.45 else self.operation(depth - 1)

    def operation(self, depth):
        plain, latex = self.draw.choice(self.operations)
        return _both(plain, latex, *(self.formula(depth) for _ in range(plain.count("%"))))

    def leaf(self):
        return _word(self.draw.choice(self.names))

    def point(self):
        """The reference's keywords."""
        return {"table": [self.draw.randint(1, 5) for _ in range(4)]}


class Shuffled(Family):
    declared: ClassVar = {"let": (*Family.declared["let"], "mean_of(f) = shuffled(f)", "S = shuffled(d^2/N)")}

    def form(self, depth):
        name = self.draw.choice(["shuffled", "shuffled", "mean_of"])
        return _both(f"{name}(%)", rf"\mathrm{{{name}}}(%)", self.formula(min(depth, 2)))

    def leaf(self):
        others = [
            Spelt("(d*log(d))", r"(d \ln d)"),
            Spelt("(b*log(q)*a)", r"(b \cdot \ln(q) \cdot a)"),
            _word("S"),
        ]
        return self.draw.choice(others) if self.draw.random() < 0.2 else super().leaf()


class Derivatives(Family):
    declared: ClassVar = {
        "let": (*Family.declared["let"], "slope(u) = diff(u^3 + s*u, u)"),
        "real": ("x", "s"),
    }
    names = ("a", "d", "N", "q", "x", "x", "s", "gini", "mcc", "information_gain", "2")
    operations = (
        *Family.operations, ("exp(%/9)", r"(\exp(%/9))"), ("H(%)", "H(%)"), ("probit(%)", r"\Phi^{-1}(%)"),
        ("(%^x)", "((%)^x)"), ("(%^(3/2))", "((%)^{3/2})"), ("min(%, %, %)", r"\min(%, %, %)"),
        ("gini(a, %, c, d + 1)", r"\mathrm{gini}(a, %, c, d + 1)"), ("slope(%)", r"\mathrm{slope}(%)"),
    )  # fmt: skip
    is_inside = False

    def form(self, depth):
        if self.is_inside:  # each difference inside another takes several times the digits
            return self.operation(depth)
        by, order = self.draw.choice(["x", "x", "s", "d", "FN"]), self.draw.choice([1, 1, 2, 3])
        sign, raised = self.draw.choice([r"\partial", r"\mathrm{d}"]), f"^{order}" * (order > 1)
        ways = [r"\frac{D % }{B}", r"\left(\frac{D}{B}(%)\right)"]
        latex = self.draw.choice(ways).replace("D", sign + raised).replace("B", f"{sign} {by}{raised}")
        self.is_inside = True
        inside = self.operation(depth)
        self.is_inside = False
        return _both(f"diff(%, {by}, {order})", latex, inside)

    def point(self):
        """With no small denominators, so that a kink is all but never met."""
        reals = {name: Fraction(self.draw.randint(-300, 1500), 1009) for name in ("x", "s")}
        return {"table": self.draw.sample([17, 29, 43, 71, 113], 4), "variables": reals}


class Information(Family):
    declared: ClassVar = {
        "let": (*Family.declared["let"], "D(U, V) = H(U|V) + H(V|U)"),
        "random": tuple("XYZW"),
    }

    def form(self, depth):
        return self.leaf()

    def leaf(self):
        a, b, c = (",".join(self.draw.choices("XYZW", k=self.draw.randint(1, 2))) for _ in range(3))
        text = self.draw.choice([f"H({a})", f"H({a}|{b})", f"I({a};{b})", f"I({a}; {b} | {c})", "D(X, Z)"])
        return Spelt(text, text.replace("|", self.draw.choice(["|", r"\mid ", r"\,\vert\,"])))

    def point(self):
        outcomes = itertools.product(range(2), range(3), range(2), range(2))
        return {"joint": ("XYZW", {outcome: self.draw.choice([0, 1, 2, 7]) for outcome in outcomes})}


class Arrays(Family):
    declared: ClassVar = {
        "let": (
            *Family.declared["let"],
            "row(i) = sum(C[i,j] for j in K)",
            "hit = [[C[i,j] + delta(i,1)*delta(j,2) for j in K] for i in K]",
            "outer = [[x[i]*y[j] for j in n] for i in n]",
            "trace(M) = sum(M[j,j] for j in K)",
        ),
        "count": ("C[K,K]", "x[n]", "T[n,K]", "w[3]"),
        "real": ("y[n]",),
    }
    shapes: ClassVar = {"C": "KK", "hit": "KK", "x": "n", "y": "n", "T": "nK", "w": "3", "outer": "nn"}

    def __init__(self, draw):
        super().__init__(draw)
        self.open = {}

    def form(self, depth):
        outer, loops = self.open, []
        for index in self.draw.sample("ijkp", self.draw.choice([1, 1, 2])):
            self.open = self.open | {index: self.draw.choice("KKnn3")}
            loops.append((index, self.open[index], None))
        if self.draw.random() < 0.5:
            loops[-1] = *loops[-1][:2], self.filter(self.draw.choice(loops)[0])
        body, name = self.formula(depth), self.draw.choice(["sum", "sum", "mean", "max", "min"])
        self.open = outer
        plain = " ".join(f"for {i} in {n}" + (f" if {kept.plain}" if kept else "") for i, n, kept in loops)
        text = f"{name}({body.plain} {plain})"
        sign = r"\operatorname{mean}" if name == "mean" else "\\" + name
        if name == "sum" or len(loops) == 1:
            signs = " ".join(sign + self.limits(*loop) for loop in loops)
        else:
            ranges = [rf"1 \le {index} \le {size}" for index, size, _ in loops]
            signs = f"{sign}_{{{', '.join([*ranges, *(kept.latex for _, _, kept in loops if kept)])}}}"
        return Spelt(text, rf"\left({signs} {body.latex}\right)")

    def limits(self, index, size, kept):
        more = f", {kept.latex}" if kept else ""
        ways = [f"_{{{index}=1{more}}}^{size}", rf"_{{1 \le {index} \le {size}{more}}}"]
        return self.draw.choice([*ways, rf"\limits^{{{size}}}_{{{index}=1{more}}}"])

    def filter(self, index):
        def comparison():
            relation, other = (
                self.draw.choice(list(_RELATIONS)),
                self.draw.choice([*self.open, "1", "2", "K"]),
            )
            return Spelt(f"{index} {relation} {other}", f"{index} {_RELATIONS[relation]} {other}")

        ways = [("%", "%")] * 4 + [("% or %", r"% \lor %"), ("% and not %", r"% \land \neg %")]
        plain, latex = self.draw.choice(ways)
        return _both(plain, latex, *(comparison() for _ in range(plain.count("%"))))

    def index(self, size):
        fitting = [index for index, own in self.open.items() if own == size]
        return self.draw.choice([*fitting * 5, "1", "2", size])

    def leaf(self):
        kind, array = self.draw.random(), self.draw.choice(list(self.shapes))
        if kind < 0.55:
            indices = list(map(self.index, self.shapes[array]))
            lowered = self.draw.choice([",", ""]).join(indices)
            return Spelt(f"{array}[{','.join(indices)}]", f"{_word(array).latex}_{{{lowered}}}")
        if kind < 0.7:
            i, j = self.index("K"), self.index("n")
            others = [
                Spelt(f"row({i})", rf"\mathrm{{row}}({i})"),
                Spelt(f"delta({i}, {j})", rf"\delta_{{{i}{j}}}"),
            ]
            return self.draw.choice(others)
        return _word(self.draw.choice([*self.open, "K", "n", "2"])) if kind < 0.85 else self.metric()

    def metric(self):
        square = self.draw.choice(["C", "hit", "outer", "transpose(hit)"])
        formula = self.draw.choice(["f1", "mcc", "precision", "tpr - fpr", "TP", "gini"])
        text = self.draw.choice(
            [
                f"{self.draw.choice(['macro', 'micro', 'weighted'])}({formula}, {square})",
                f"{self.draw.choice(['mcc', 'cohen_kappa', 'scott_pi', 'simple_matching'])}({square})",
                f"{self.draw.choice(['gini', 'information_gain', 'accuracy'])}(transpose(T))",
                "trace(hit)",
            ]
        )
        return Spelt(text, _WORDS.sub(r"\\mathrm{\g<0>}", text))

    def point(self):
        sizes = {"K": self.draw.randint(2, 4), "n": self.draw.randint(2, 3), "3": 3}

        def array(shape, least):
            return (
                [array(shape[1:], least) for _ in range(sizes[shape[0]])]
                if shape
                else self.draw.randint(least, 9)
            )

        arrays = {name: array(self.shapes[name], -1 if name == "y" else 1) for name in "CxyTw"}
        return {"variables": {"K": sizes["K"], "n": sizes["n"], **arrays}}


FAMILIES = {"arrays": Arrays, "information": Information, "shuffled": Shuffled, "derivatives": Derivatives}
