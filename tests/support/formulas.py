"""Generated formulas in every form of the language, and a plain evaluator of terms."""

import math
from statistics import NormalDist

from hypothesis import strategies as st

from featproof.symbolic.language.statements import Relation, Setting

SETTING = Setting(
    let=("J = tpr - fpr", "h(x) = x*(1 - x)", "F_1 = 2*TP/(2*TP + FN + FP)"), real=("beta",), count=("u2",)
)
POINT = {"a": 7, "b": 2, "c": 3, "d": 5, "beta": 0.7, "u2": 4}
_OPERATIONS = {
    "pi": lambda: math.pi, "add": lambda *x: sum(x), "mul": lambda *x: math.prod(x), "power": math.pow,
    "max": max, "min": min, "abs": abs, "exp": math.exp, "log": math.log, "probit": NormalDist().inv_cdf,
    "positive": lambda x: x, "xlog": lambda x, y: x * math.log(y),
}  # fmt: skip


def value(term, point=POINT):
    if term.op in ("number", "variable"):
        return float(point[term.value] if term.op == "variable" else term.value)
    if term.op == "xlog" and value(term.args[0], point) == 0:
        return 0.0
    return _OPERATIONS[term.op](*(value(part, point) for part in term.args))


def outline(proposition):
    """The logic and the relations of a proposition, with the value of each side."""
    if isinstance(proposition, Relation):
        return [value(proposition.left), proposition.op, value(proposition.right)]
    return [proposition.op, *(x for part in proposition.parts for x in outline(part)), "end"]


def _of(pattern, *parts):
    return st.builds(pattern.format, *parts)


def _one_of(words):
    return st.sampled_from(words.split())


FORMULAS = st.recursive(
    _one_of("a b q r N TP FN tpr ppv pi J F_1 beta u2 0 1 2 0.5 1e-3 999 gini information_gain"),
    lambda part: st.one_of(
        _of("({}{}{})", part, _one_of("+ - * / ^"), part),
        _of("{}{}{}", part, _one_of("+ - * / *-"), part),
        _of("({})^{}", part, _one_of("2 -1 -2 (1/2) (-1/3) beta")),
        _of("{}({})", _one_of("log ln log2 sqrt exp abs H h probit -"), part),
        _of("|{}|", part),
        _of("{}({},{})", _one_of("max min"), part, part),
        _of("{}(a,{},c,{})", _one_of("gini J tpr"), part, part),
        _of("gini([[a,b],[c,d],[u2,{}]])", part),
    ),
    max_leaves=7,
)
_RELATION = _one_of("== != < <= > >=")
STATEMENTS = st.recursive(
    _of("{} {} {}", FORMULAS, _RELATION, FORMULAS) | _of("0 <= {} {} 1", FORMULAS, _RELATION),
    lambda part: _of("({}) {} ({})", part, _one_of("and or implies iff"), part) | _of("not {}", part),
    max_leaves=3,
)
