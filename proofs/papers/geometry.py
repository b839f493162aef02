"""The geometry paper's claims. Its display formulas, lost in the extracted text, are reconstructed."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import combinations

from featproof.numeric.geometry.categorical import CategoricalData
from featproof.numeric.geometry.distance import distance
from featproof.numeric.geometry.joint import Joint
from featproof.numeric.geometry.measures import bayes_risk, measure_power
from featproof.proofs.papers import written_out
from featproof.proofs.papers.claims import Claim, Evidence, Paper, comparison, from_checks, typed
from featproof.proofs.properties.laws import LAWS, plain_distance
from featproof.symbolic.language.terms import add

PAPER = Paper(
    "geometry",
    "Shin and Angulo 2015",
    "Shin and Angulo, A Geometric Theory of Feature Selection and Distance-Based Measures, "
    "IJCAI 2015, p. 3812",
)

EXAMPLE_4 = CategoricalData(
    ("B", "R", "G"),
    (("A", "M", "M"), ("A", "M", "M"), ("B", "N", "M"), ("O", "C", "F"), ("AB", "A", "M")),
    ("p", "n", "p", "n", "n"),
)
_VECTORS = ("x[n]", "y[n]")
_NONE_NEGATIVE = "all(x[i] >= 0 and y[i] >= 0 for i in n)"


def _argued(argument: str) -> Callable[[], Evidence]:
    return partial(Evidence, "undecided", "argument", argument=argument)


def _with_terms(
    found: Evidence, headings: tuple[str, ...], terms: Mapping[int, tuple[object, ...]], as_argued: bool
) -> Evidence:
    """An argument about a sequence counts only if the terms that are computed are what it says they are."""
    witness = (("n", *headings), *((str(n), *map(str, values)) for n, values in terms.items()))
    return replace(found if as_argued else Evidence("undecided", None), witness=witness)


def _shifted_zero() -> Evidence:
    """(½, ¼, …) against itself with a zero put in at place n + 1."""
    halves = [[Fraction(1, 2**i)] for i in range(1, 41)]
    terms = {
        n: (plain_distance(halves, [*halves[:n], [Fraction(0)], *halves[n:]], 1),) for n in (1, 2, 4, 8, 16)
    }
    found = Evidence(
        "disputed",
        "argument",
        notes=("Repair: ignore empty rows and classes, as featproof does.",),
        argument="The column (½, ¼, …) has no empty row and (0, ½, ¼, …) has one, so no bijection relates "
        "them. Moving the zero to place n + 1 leaves an ℓ1 distance of 2⁻ⁿ, which tends to 0. The terms "
        "below are computed on the first 40 rows.",
    )
    as_argued = all(gap == Fraction(1, 2**n) for n, (gap,) in terms.items())
    return _with_terms(found, ("ℓ1 distance",), terms, as_argued)


def _discontinuous() -> Evidence:
    """U_n, with n rows [1, 1], tends to the zero table in d_2 while μ_1 stays put."""
    terms = {}
    for n in (1, 2, 8, 32, 128):
        even, pure = Joint.of([[1, 1]] * n), Joint.of([[1, 0]] * 2 * n)
        to_zero = plain_distance(even.probabilities, [], 2)
        terms[n] = to_zero, distance(even, pure, 2).power, measure_power(even, 1), measure_power(pure, 1)
    found = Evidence(
        "disputed",
        "argument",
        notes=(
            "Among tables of mass 1 there is no zero table, but Vₙ shows that continuity is not uniform.",
        ),
        argument="Uₙ has n rows [1, 1] and Vₙ has 2n rows [1, 0]. The squared d₂ from Uₙ to the zero table "
        "is 1/(2n), which tends to 0, while μ₁ stays ½.",
    )
    as_argued = all(row[0] == Fraction(1, 2 * n) and row[2] == Fraction(1, 2) for n, row in terms.items())
    return _with_terms(found, ("d₂(Uₙ, 0)²", "d₂(Uₙ, Vₙ)²", "μ₁(Uₙ)", "μ₁(Vₙ)"), terms, as_argued)


def _not_compact() -> Evidence:
    columns = {2**k: Joint.of([[1]] * 2**k) for k in range(7)}
    gaps = {
        n: min(distance(x, y, 1).distance for k, y in columns.items() if k != n) for n, x in columns.items()
    }
    found = Evidence(
        "undecided",
        "argument",
        argument="Uniform columns of n and n′ ≥ 2n rows are 2(1 − n/n′) ≥ 1 apart, so those of 1, 2, 4, … "
        "rows have no convergent subsequence.",
    )
    terms = {n: (gap,) for n, gap in gaps.items()}
    return _with_terms(found, ("d₁ to the nearest other",), terms, min(gaps.values()) >= 1)


def _triangle_inequality() -> Evidence:
    def norm(entry: str) -> str:
        return f"sum({entry}^p for i in n)^(1/p)"

    finite = f"{norm('(x[i] + y[i])')} <= {norm('x[i]')} + {norm('y[i]')}"
    return from_checks(
        typed("abs(u + v) <= abs(u) + abs(v)", real=("u", "v")),
        typed(finite, "p >= 1", _NONE_NEGATIVE, real=(*_VECTORS, "p")),
        typed("max(x[i] + y[i] for i in n) <= max(x[i] for i in n) + max(y[i] for i in n)", real=_VECTORS),
    )


def _monotonicity_inequality() -> Evidence:
    def cost(cell: str) -> str:
        return f"sum({cell}^p for i in n) - max({cell}^p for i in n)"

    def second(cell: str) -> str:
        return f"min(max({cell} for i in n if i != k) for k in n)"

    finite = f"{cost('(x[i] + y[i])')} >= {cost('x[i]')} + {cost('y[i]')}"
    return from_checks(
        typed(finite, "p >= 1", _NONE_NEGATIVE, real=(*_VECTORS, "p")),
        typed(f"{second('x[i] + y[i]')} >= {second('x[i]')}", _NONE_NEGATIVE, real=_VECTORS),
    )


def _spreading_cost() -> Evidence:
    return from_checks(
        typed("K*(beta/K)^p == beta^p/K^(p-1)", "beta > 0", real=("beta", "p"), count=("K",)),
        typed("x^p + y^p >= 2*((x+y)/2)^p", "x > 0", "y > 0", "p >= 1", real=("x", "y", "p")),
    )


def _example3() -> Evidence:
    xor = CategoricalData(("x", "y"), ((0, 0), (0, 1), (1, 0), (1, 1)), (0, 1, 1, 0))
    total = add(written_out.conditional_entropy(xor.project([name])) for name in xor.features)
    return from_checks(
        comparison("XOR's two features have Bayesian risk 0", written_out.bayes_risk(xor.project()), "==", 0),
        comparison("the sum of their conditional entropies is above 0", total, ">", 0),
    )


def _example5() -> Evidence:
    printed = (
        ("all features", EXAMPLE_4.project(), Fraction(1, 5)),
        ("{G}", EXAMPLE_4.project(["G"]), Fraction(2, 5)),
        ("{G} after localising to {R, G}", EXAMPLE_4.localise(["R", "G"]).project(["G"]), Fraction(2, 5)),
        ("{B, R∧G}", EXAMPLE_4.aggregate(["R", "G"], "R∧G").project(), Fraction(1, 5)),
    )
    checks = (
        comparison(f"the risk of {name} is {due}", written_out.bayes_risk(table), "==", due)
        for name, table, due in printed
    )
    every = (subset for size in range(4) for subset in combinations(EXAMPLE_4.features, size))
    risks = (("{" + ", ".join(subset) + "}", str(bayes_risk(EXAMPLE_4.project(subset)))) for subset in every)
    return replace(from_checks(*checks), witness=(("Subset", "Bayesian risk"), *risks))


def _example9() -> Evidence:
    projection = EXAMPLE_4.project(["R", "G"])
    rows, checks = [("Last cell", "Classes", "d₁ to the projection")], []
    for row, column in ((7, 4), (7, 2)):
        cells, last = {(1, 1), (1, 2), (3, 1), (6, 2), (row, column)}, f"p({row},{column})"
        table = Joint.of([[int((i, j) in cells) for j in range(1, 5)] for i in range(1, 8)])
        rows.append((last, str(len({j for _, j in cells})), str(distance(table, projection, 1).power)))
        claim = f"with {last}, the table is at distance 0 from the projection"
        checks.append(comparison(claim, written_out.l1_distance(table, projection), "==", 0))
    printed, corrected = checks
    return replace(from_checks(printed), correction=corrected, witness=tuple(rows))


CLAIMS = (
    *(Claim(PAPER, law.name, law.source, law.paraphrase, law) for law in LAWS.values()),
    Claim(
        PAPER,
        "triangle-inequality",
        "theorem 5",
        "The step behind the triangle inequality: Minkowski's, for every size, every real p ≥ 1 and p = ∞.",
        _triangle_inequality,
        "Pad three finite tables A, B, C with zeros to one shape, put A and C each in its best order against "
        "B, and let x and y be the absolute differences of the cells of A and B, and of B and C. Those of A "
        "and C are at most x + y by the first inequality, so the others give "
        "d_p(A, C) ≤ d_p(A, B) + d_p(B, C).",
    ),
    Claim(
        PAPER,
        "monotonicity-inequality",
        "section 7",
        "The step behind monotonicity: splitting a row never raises μ_p, for any number of classes, every "
        "real p ≥ 1 and p = ∞.",
        _monotonicity_inequality,
        "Adding a feature splits rows, one x + y into x and y at a time, and μ_pᵖ adds up each row's p-th "
        "powers without the largest. For p = ∞, μ_p is the greatest of the rows' second largest cells, and "
        "the second inequality holds for y as it does for x.",
    ),
    Claim(
        PAPER,
        "spreading-cost",
        "theorem 6",
        "The step behind theorem 6: mass β spread evenly over K cells costs βᵖ/Kᵖ⁻¹.",
        _spreading_cost,
        "The inequality shows that evening out two cells x and y never raises the cost.",
    ),
    Claim(
        PAPER,
        "example3",
        "example 3",
        "A sum of single-feature measures is not determinant.",
        _example3,
    ),
    Claim(
        PAPER,
        "example5",
        "examples 4 and 5",
        "The Bayesian risks of the five-row example.",
        _example5,
    ),
    Claim(
        PAPER,
        "example9",
        "example 9",
        "The five-row example projects to a table whose last cell is p(7,4).",
        _example9,
        "This is a misprint in the text extracted from the paper.",
    ),
    Claim(
        PAPER,
        "theorem5",
        "theorem 5",
        "d_p is a metric on all tables, infinite ones included.",
        _shifted_zero,
    ),
    Claim(
        PAPER,
        "continuity-all",
        "section 7 (continuity)",
        "μ_p is continuous under d_q for all p and q, on tables of mass at most 1.",
        _discontinuous,
    ),
    Claim(
        PAPER,
        "not-compact",
        "section 7",
        "Tables of mass 1 are not compact under d_1.",
        _not_compact,
    ),
    Claim(
        PAPER,
        "completeness",
        "section 7",
        "The quotient space is complete: for mass 1 under d_1, and for mass at most 1 under d_p with p > 1.",
        _argued(
            "By lemma 1, a fast Cauchy subsequence lifts to one in ℓp, which is complete; its limit "
            "projects back.",
        ),
    ),
    Claim(
        PAPER,
        "density",
        "section 7",
        "Finite rational tables of mass 1 are dense.",
        _argued(
            "Cut off a small tail and round. For p > 1, any missing mass can be spread thinly at almost "
            "no cost."
        ),
    ),
    Claim(
        PAPER,
        "compactness",
        "section 7",
        "With finitely many classes, tables of mass at most 1 are compact under d_p for p > 1.",
        _argued(
            "With rows sorted by mass, row i holds at most 1/i, so the tails are uniformly small in ℓp.",
        ),
    ),
)
