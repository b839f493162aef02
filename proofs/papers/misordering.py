"""What the misordering paper prints, as statements for the prover."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from featproof.numeric.scoring.kernels import kernel
from featproof.proofs.papers.claims import Claim, Evidence, Paper, comparison, from_checks, typed
from featproof.symbolic.algebra.derivation import derivation, shortest_form
from featproof.symbolic.catalogue import CATALOGUE
from featproof.symbolic.language.printing import as_text

PAPER = Paper(
    "misordering",
    "Epstein et al. 2023",
    "Epstein, Nallapareddy and Ray, On the Relationship between Feature Selection Metrics and Accuracy, "
    "Entropy 25(12), 1646, 2023, doi:10.3390/e25121646",
)

#: Table 1, one digit for each of its nine animals.
LIONS = {"Has fur": "010110111", "Lazy": "101100100", "Loud": "000000001"}
IS_LION = "100100111"
PRINTED_LION_SCORES = {"Has fur": ("0.07", "0.67"), "Lazy": ("0.09", "0.67"), "Loud": ("0.10", "0.56")}


def closed_form(metric: str, printed: str) -> Evidence:
    """A test of a printed closed form. If it is refuted, the derived form goes through the prover too."""
    found = from_checks(typed(f"{metric} == {printed}"))
    if found.verdict != "refuted":
        return found
    derived = shortest_form(derivation(CATALOGUE[metric]))
    zero = typed(f"{printed} == 0").verdict == "proved"
    notes = ["The printed form is proved to be 0 on every table."] if zero else []
    if "r" in derived.variables:
        notes.append("Here r = d/(c+d), which is (1 − m − pq)/(1 − p).")
    return replace(found, correction=typed(f"{metric} == {as_text(derived)}"), notes=tuple(notes))


def _formula(name: str, place: str, paraphrase: str, metric: str, printed: str, note: str = "") -> Claim:
    return Claim(PAPER, name, place, paraphrase, partial(closed_form, metric, printed), note, metric)


def _change_of_variables() -> Evidence:
    counts = "a == N*p*(1-q)", "b == N*p*q", "c == N*m - N*p*(1-q)", "d == N*(1-m) - N*p*q"
    return from_checks(*map(typed, (*counts, "p*(1-q) <= m", "p*q <= 1-m")))


def _accuracy() -> Evidence:
    return from_checks(
        typed("accuracy == p*(1-q) + max(m - p*(1-q), (1-m) - p*q)", "q < 0.5"),
        typed("accuracy == p*q + max(m - p*(1-q), (1-m) - p*q)", "q >= 0.5"),
    )


def _lions() -> Evidence:
    gain, accuracy = CATALOGUE["information_gain"], CATALOGUE["accuracy"]
    checks, rows, tables = [], [("Feature", "Table", "Gain", "Printed", "Accuracy", "Printed")], {}
    for name, column in LIONS.items():
        cells = list(zip(column, IS_LION, strict=True))
        table = tables[name] = [[cells.count((value, label)) for label in "01"] for value in "01"]
        printed = PRINTED_LION_SCORES[name]
        split = tuple(map(tuple, table))
        ours = kernel(gain).decimal(split, 3), str(kernel(accuracy).exact(split))
        rows.append((name, str(table), ours[0], printed[0], ours[1], printed[1]))
        for what, metric, text in (("gain", gain, printed[0]), ("accuracy", accuracy, printed[1])):
            error = abs(metric.of(table) - Fraction(text))
            checks.append(comparison(f"the {what} of {name} rounds to {text}", error, "<", Fraction(1, 200)))
    for name in ("Has fur", "Lazy"):
        loud, other = tables["Loud"], tables[name]
        checks += [
            comparison(f"Loud has more gain than {name}", gain.of(loud), ">", gain.of(other)),
            comparison(f"Loud is less accurate than {name}", accuracy.of(loud), "<", accuracy.of(other)),
        ]
    return replace(from_checks(*checks), witness=tuple(rows))


CLAIMS = (
    Claim(
        PAPER,
        "eq2",
        "equation 2",
        "The four counts follow from N, p, q and m, which obey p(1−q) ≤ m and pq ≤ 1−m.",
        _change_of_variables,
    ),
    Claim(
        PAPER,
        "eq3",
        "equation 3",
        "Accuracy in terms of p, q and m, in two cases.",
        _accuracy,
        metric="accuracy",
    ),
    _formula(
        "eq4",
        "equation 4",
        "Information gain in terms of p, q and m.",
        "information_gain",
        "(1-m)*log2(1/(1-m)) + m*log2(1/m) - (p*(1-q)*log2(1/(1-q)) + p*q*log2(1/q)"
        " + (m - p*(1-q))*log2((1-p)/(m - p*(1-q))) + ((1-m) - p*q)*log2((1-p)/((1-m) - p*q)))",
    ),
    _formula(
        "eq5",
        "equation 5",
        "Gini gain in terms of p, q and m.",
        "gini",
        "2*p*(1 - m - q^2)/(1-p)",
    ),
    _formula(
        "eq6",
        "equation 6",
        "Hellinger distance in terms of p, q and m.",
        "hellinger",
        "p*(1-m-q)/(1-p) - p*((1-m-q) + p*(1-m-q)/(1-p))",
    ),
    _formula(
        "eq7",
        "equation 7",
        "Bhattacharyya distance in terms of p, q and m.",
        "bhattacharyya",
        "p*ln(m^2 - m + q^2 - q)"
        " - (1-p)*ln((m-1)*(m*(p^2 - 2*p + 2))/(1-p)^2 + (p*q*(p - 2*m + 1) - p^2*q^2)/(1-p)^2)",
        "In the text extracted from the paper, a parenthesis is never closed. We close it at the end of its "
        "numerator; the first logarithm fails wherever it is closed.",
    ),
    _formula(
        "bhattacharyya-definition",
        "section 2.1.4",
        "Bhattacharyya distance is −ln Σ x·y over the classes, averaged over the branches.",
        "bhattacharyya",
        "-p*ln((1-q)*m + q*(1-m)) - (1-p)*ln((c*m + d*(1-m))/(c+d))",
        "In the text extracted from the paper, the products x·y lack their square roots. The paper's Table 3 "
        "agrees with the roots.",
    ),
    Claim(
        PAPER,
        "table1",
        "table 1",
        "Among nine animals, gain prefers Loud, though Has fur and Lazy are each more accurate.",
        _lions,
    ),
)
