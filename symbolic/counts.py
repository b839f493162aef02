"""The four counts of a split, and the names that are built from them.

Branch 0 holds a negatives and b positives; branch 1 holds c and d. Read as a classifier, branch 1 predicts
positive, so a, b, c, d are TN, FN, FP, TP.
"""

from featproof.symbolic.language.terms import variable

a, b, c, d = COUNTS = variable("a"), variable("b"), variable("c"), variable("d")
N = a + b + c + d
p, q, m, r = (a + b) / N, b / (a + b), (a + c) / N, d / (c + d)
tpr, fpr, tnr, fnr, ppv, npv = d / (b + d), c / (a + c), a / (a + c), b / (b + d), r, a / (a + b)

#: Each built-in name of a quantity, in counts.
NAMES = {
    "a": a, "b": b, "c": c, "d": d, "N": N, "p": p, "q": q, "m": m, "r": r,
    "TN": a, "FN": b, "FP": c, "TP": d,
    "tpr": tpr, "fpr": fpr, "tnr": tnr, "fnr": fnr, "ppv": ppv, "npv": npv,
}  # fmt: skip

#: The variables N, p, q, m, which stand for themselves in a closed form, and each count in them.
SHARES = _N, _p, _q, _m = variable("N"), variable("p"), variable("q"), variable("m")
IN_SHARES = {a: _N * _p * (1 - _q), b: _N * _p * _q, c: _N * (_m - _p * (1 - _q)), d: _N * (1 - _m - _p * _q)}

BRANCHES_SWAPPED = {a: c, b: d, c: a, d: b}
