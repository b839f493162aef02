"""The two long pages: the main report, and the reproduction of both papers."""

from collections import Counter
from collections.abc import Mapping, Sequence

from featproof.numeric.exhibits import Finding, Grid, Panel
from featproof.numeric.scans.auditing import Audit
from featproof.proofs.deciding.deriving import Derivation
from featproof.proofs.papers.claims import ClaimResult
from featproof.proofs.papers.geometry import PAPER as GEOMETRY
from featproof.proofs.papers.misordering import PAPER as MISORDERING
from featproof.proofs.properties.metric_properties import Property
from featproof.reports.document import (
    Block,
    Bullets,
    Card,
    Chapter,
    Command,
    Figure,
    Fold,
    Maths,
    Text,
    joined,
    percent,
)
from featproof.reports.views import audit as data_views
from featproof.reports.views import profile as profile_views
from featproof.reports.views import proof as proof_views
from featproof.reports.views import statement as statement_views
from featproof.reports.views import verification as verification_views
from featproof.symbolic.language.statements import Relation
from featproof.symbolic.language.terms import named
from featproof.symbolic.language.tidying import tidy

NOTATION = (
    "A split puts a negatives and b positives in one branch, and c and d in the other. N = a+b+c+d, p = "
    "(a+b)/N, q = b/(a+b) and m = (a+c)/N. A pair of splits is misordered when a metric prefers one and "
    "accuracy the other."
)
VERDICTS = (
    "Proved means true on every table of positive integers, or for all values of the variables that a claim "
    "names. Refuted comes with an exact counterexample. A small checker, apart from the search, accepted "
    "each proof and counterexample. Disputed means that an argument, which no program checks, speaks against "
    "a claim. Anything else is undecided, however many cases it held on."
)


def finding(result: Finding) -> Card:
    blocks: list[Block] = [Text(result.summary), *result.tables]
    blocks += [Figure(result.panels)] if result.panels else []
    return Card(result.title, result.status, blocks, result.id)


def findings(results: Sequence[Finding]) -> list[Block]:
    """Figures and tables as cards, then the statements that they bear on as one table."""
    said = [(one.status, one.title, one.summary) for one in results if one.is_statement]
    cards: list[Block] = [finding(one) for one in results if not one.is_statement]
    return cards + ([Grid.of(("Status", "The paper says", "We compute"), said, "Statements")] if said else [])


def report(
    claims: Sequence[ClaimResult],
    derivations: Mapping[str, Derivation],
    properties: Mapping[str, Mapping[str, Property]],
    audit: Audit,
    landscape: Sequence[Finding],
    geometry_panels: Sequence[Panel],
) -> list[Block]:
    misordering, geometry = _by_paper(claims)
    rows = ((claim.place.capitalize(), claim.verdict, claim.paraphrase) for claim in misordering)
    closed_forms: list[Block] = []
    for name, one in derivations.items():
        steps = Fold(
            f"Derivation ({one.verdict})",
            [*proof_views.derivation_steps(one), Command(f"featproof derive {name}")],
        )
        closed_forms += [Maths(Relation(named(name), "==", tidy(one.closed_term))), steps]
    return [
        Chapter(
            "Findings",
            [
                *summary(claims, audit),
                Grid.of(("Epstein et al.", "Verdict", "Claim"), rows),
                Text(f"{NOTATION} {VERDICTS}", "note"),
            ],
        ),
        Chapter(
            "The misordering paper",
            [
                Text(f"{MISORDERING.citation}."),
                *(
                    verification_views.claim(claim, derived=derivations.get(claim.metric or ""))
                    for claim in misordering
                ),
            ],
        ),
        Chapter(
            "Audit of breast_cancer",
            [
                Text(
                    "The Wisconsin diagnostic breast cancer data (Wolberg, Street and Mangasarian), "
                    "from scikit-learn."
                ),
                *data_views.audit(audit),
                Command("featproof audit sklearn:breast_cancer"),
            ],
        ),
        Chapter(
            "Where metrics misorder",
            [*findings(landscape), Command("featproof profile METRIC --html profile.html")],
        ),
        Chapter(
            "Metrics and their properties",
            [
                *profile_views.property_table(properties),
                Text("Closed forms", "lead"),
                statement_views.SHARES,
                statement_views.FUNCTIONS["H"],
                *closed_forms,
            ],
        ),
        Chapter("The ℓp geometry", _geometry(geometry, geometry_panels)),
    ]


def _by_paper(claims: Sequence[ClaimResult]) -> list[list[ClaimResult]]:
    return [[claim for claim in claims if claim.paper == paper] for paper in (MISORDERING, GEOMETRY)]


def summary(claims: Sequence[ClaimResult], audit: Audit) -> list[Block]:
    misordering, geometry = _by_paper(claims)

    def where(claims: Sequence[ClaimResult], verdict: str) -> str:
        return joined([claim.place for claim in claims if claim.verdict == verdict]) or "nothing"

    rates = sorted((one.rate, name) for name, one in audit.metrics.items())
    gaps = [float(one.closest[0].gap) for one in audit.metrics.values() if one.closest]
    undecided = sum(one.undecided for one in audit.metrics.values())
    corrected = sum(bool(claim.correction and claim.correction.verdict == "proved") for claim in misordering)
    lines = [
        f"In Epstein, Nallapareddy and Ray (2023), {where(misordering, 'proved')} are proved. As they stand "
        f"in the text extracted from the paper, {where(misordering, 'refuted')} are refuted; {corrected} "
        "corrections are derived and proved.",
        f"On the breast cancer data, metrics misorder from {percent(rates[0][0])} ({rates[0][1]}) to "
        f"{percent(rates[-1][0])} ({rates[-1][1]}) of {audit.pairs:,} pairs of splits. That is not rounding: "
        f"the smallest gap, {min(gaps):.2g}, is certified to 50 digits, and {undecided} pairs are undecided.",
        data_views.conclusion(audit)[1],
        f"Of the claims in Shin and Angulo (2015), we find {verification_views.tally(geometry)} Refuted as "
        f"stated: {where(geometry, 'refuted')}. Disputed on infinite tables, by computed terms and an "
        f"argument that no program checks: {where(geometry, 'disputed')}.",
    ]
    return [Bullets(lines)]


def _geometry(claims: Sequence[ClaimResult], panels: Sequence[Panel]) -> list[Block]:
    sampled = [(c.id, c.paraphrase, c.cases) for c in claims if verification_views.group(c) == "sampled"]

    def cards(title: str, group: str) -> list[Block]:
        found = [verification_views.claim(x) for x in claims if verification_views.group(x) == group]
        return [Text(title, "lead"), *found] if found else []

    return [
        Text(
            f"{GEOMETRY.citation}. A feature set is a joint table of value combinations against classes. d_p "
            "is the least ℓp distance between two tables over all orders of rows and classes, and μ_p is "
            "the ℓp norm of all cells but each row's largest. The text extracted from the paper has lost "
            "its displayed formulas, so these are reconstructed."
        ),
        Figure(
            panels,
            "Left to right: fragmentation, an infimum that is not attained, and continuity that is "
            "not uniform.",
        ),
        *cards("Refuted", group="refuted"),
        *cards("Disputed by an argument", group="disputed"),
        *cards("Failed on a generated case", group="failed"),
        *cards("Proved", group="proved"),
        Text(
            "Held on generated cases, in exact arithmetic for p = 1, 2, 3, 5 and ∞. This is evidence, "
            "not proof.",
            "lead",
        ),
        Grid.of(("Claim", "What", "Cases"), sampled),
        Command("featproof verify geometry"),
        *cards("Arguments that no computation checks", group="argument"),
        *cards("Not decided", group="undecided"),
    ]


def tally(results: Sequence[Finding]) -> str:
    counts = Counter(one.status for one in results)
    return ", ".join(
        f"{status}: {counts[status]}"
        for status in ("reproduced", "differs", "recomputed", "not reproducible")
    )


def reproduction(
    chapters: Mapping[str, Sequence[Finding]], remarks: Sequence[str], command: str
) -> list[Block]:
    every = [one for results in chapters.values() for one in results]
    exhibits = (
        (one.status, title, one.title)
        for title, results in chapters.items()
        for one in results
        if not one.is_statement
    )
    differing = [(one.title, one.summary) for one in every if one.is_statement and one.status == "differs"]
    overview: list[Block] = [
        Text(f"{len(every)} figures, tables and statements. {tally(every).capitalize()}.", "lead"),
        Text(f"The papers are {MISORDERING.citation}; and {GEOMETRY.citation}."),
        Text(
            "Reproduced: our numbers agree with the printed ones, or bear a statement out. Differs: they "
            "do not. Recomputed: we have no printed values to compare. Not reproducible: something is "
            "missing. Each figure's numbers are saved beside it in the folder figures."
        ),
        *(Text(remark, "note") for remark in remarks),
        Grid.of(("Status", "Chapter", "Figure or table"), exhibits),
        Grid.of(("The paper says", "We compute"), differing, "Statements that our numbers do not bear out"),
        Command(command),
    ]
    return [
        Chapter("Overview", overview),
        *(Chapter(title, findings(results)) for title, results in chapters.items()),
    ]
