"""Views of where a formula stands in the catalogue."""

from collections.abc import Iterable, Mapping, Sequence

from featproof.numeric.scoring.kernels import Rows
from featproof.proofs.deciding.verdicts import Verdict
from featproof.proofs.properties.likeness import Identification
from featproof.proofs.properties.parameters import Values
from featproof.reports.document import Block, Bullets, Card, Fold, Text, cells, joined, notes
from featproof.reports.views import proof as proof_views
from featproof.symbolic.catalogue import CATALOGUE

_LINKED = (
    "Each is proved equal to it, or to rank like the simplest of them, on all tables of positive counts. "
    "Ranks are within one data set."
)


def identification(result: Identification) -> list[Block]:
    if not (result.ranks_like or result.ranks_unlike):
        return [*_appearance(result), *notes(result.notes)]
    alike = [name for name in result.ranks_like if name not in result.equals]
    if result.new and result.unlike_at:
        names = joined(list(next(iter(result.unlike_at.values()))))
        lead = f"is new to this catalogue, in that no one metric ranks like it for every {names}"
    elif result.new:
        lead = "is new to this catalogue"
    elif result.equals:
        lead = f"equals {joined(result.equals)}"
    else:
        lead = f"ranks tables like {joined(alike)}" if alike else "is neither identified nor proved new"
    facts = []
    if result.equals and alike:
        facts.append(f"It also ranks tables like {joined(alike)}.")
    if result.ranks_like:
        facts.append(_LINKED)
    facts += unlike(result.ranks_unlike, result.unlike_at, result.undecided)
    proofs = [Fold("Proofs", cards(result.checks))] if result.checks else []
    return [Text(f"{result.formula} {lead}.", "lead"), Bullets(facts), *proofs, *notes(result.notes)]


def unlike(
    pairs: Mapping[str, tuple[Rows, Rows]], at: Mapping[str, Values], undecided: Sequence[str]
) -> list[str]:
    facts = []
    if undecided:
        facts.append(f"It seems to rank like {joined(undecided)}, but that is neither proved nor refuted.")
    if pairs:
        nearest, (first, second) = next(iter(pairs.items()))
        which = "all" if pairs.keys() >= CATALOGUE.keys() else "the other"
        values = [f"{name} = {value}" for name, value in at.get(nearest, {}).items()]
        usual = " with its usual parameter" if values and _has_parameter(nearest) else ""
        facts.append(
            f"Counterexamples rule out {which} {len(pairs)} metrics (--json has each). The nearest, "
            f"{nearest}{usual}, orders {cells(first)} and {cells(second)} differently"
            + (f" where {joined(values)}." if values else ".")
        )
    return facts


def _has_parameter(name: str) -> bool:
    return name in CATALOGUE and bool(CATALOGUE[name].parameters)


def _appearance(result: Identification) -> list[Block]:
    alike = [name for name in result.appears_to_rank_like if name not in result.appears_to_equal]
    found = [f"appears to compute {joined(result.appears_to_equal)}"] if result.appears_to_equal else []
    found += [f"appears to rank tables like {joined(alike)}"] if alike else []
    said = ", and ".join(found) or "appears to rank tables like no metric of the catalogue"
    return [Text(f"On {result.cases} tables, {result.formula} {said}.", "lead")]


def cards(checks: Iterable[Verdict]) -> list[Block]:
    """Statements with their evidence. One that is refuted settles the matter, so it comes first."""
    return [
        Card("", check.verdict, [*proof_views.stated(check), *proof_views.findings(check, essential=True)])
        for check in sorted(checks, key=lambda check: check.verdict != "refuted")
    ]


def atlas_summary(metrics: int, tally: Mapping[str, int]) -> str:
    total = sum(tally.values())
    return (
        f"{metrics} metric{'s' * (metrics > 1)}, {total} cells: {tally['proved']} proved, "
        f"{tally['refuted']} refuted and {tally['undecided']} undecided."
    )
