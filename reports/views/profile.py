"""Views of a metric's profile."""

from collections.abc import Mapping

from featproof.numeric.exhibits import Grid
from featproof.proofs.deciding.verdicts import Counterexample
from featproof.proofs.properties.metric_properties import Property
from featproof.proofs.properties.profiles import Profile, Witness
from featproof.reports.document import Block, Bullets, Command, Fold, Text, cells, joined, notes, percent
from featproof.reports.views import catalogue as catalogue_views
from featproof.reports.views.proof import headline


def profile(result: Profile) -> list[Block]:
    rows = ((title(name), found.verdict, _why(found)) for name, found in result.properties.items())
    proofs = [Fold(title(name), catalogue_views.cards(x.checks)) for name, x in result.properties.items()]
    facts = [f"It ranks splits like {joined(result.ranks_like)} (proved)."] if result.ranks_like else []
    if result.ranks_unlike and not (result.ranks_like or result.ranks_undecided):
        facts.append("No catalogue metric ranks splits as it does.")
    facts += catalogue_views.unlike(result.ranks_unlike, result.unlike_at, result.ranks_undecided)
    facts += _misorderings(result)
    return [
        Text(f"Profile of {result.metric}", "lead"),
        Grid.of(("Property", "Verdict", "Evidence"), rows),
        Fold("Proofs and counterexamples", proofs),
        Bullets(facts),
        *notes(result.notes),
    ]


def _misorderings(result: Profile) -> list[str]:
    if result.rate is None or result.worst_regret is None:
        return []
    facts = [
        f"With class sizes {result.sizes[0]} and {result.sizes[1]}, it misorders {result.misordered:,} of "
        f"{result.pairs:,} pairs of splits ({percent(result.rate)}), with {result.undecided:,} undecided.",
        f"Its worst regret there is {result.worst_regret_in_examples} examples "
        f"({percent(result.worst_regret)})"
        + (f": {_witness(result.worst_pair)}." if result.worst_pair else "."),
    ]
    if result.smallest_pair:
        facts.append(
            f"Its smallest misordering has {result.smallest_pair.examples} examples: "
            f"{_witness(result.smallest_pair)}."
        )
    return facts


def property_table(by_metric: Mapping[str, Mapping[str, Property]]) -> list[Block]:
    names = list(next(iter(by_metric.values())))
    rows = ((metric, *(found[name].verdict for name in names)) for metric, found in by_metric.items())
    reasons = [
        f"{metric}, {title(name).lower()}: {_why(found)}"
        for metric, properties in by_metric.items()
        for name, found in properties.items()
        if found.verdict != "proved"
    ]
    return [
        Grid.of(("Metric", *map(title, names)), rows),
        Bullets(reasons),
        Command("featproof profile METRIC"),
    ]


def title(name: str) -> str:
    return name.replace("non_", "non-").replace("_", " ").capitalize()


def _why(found: Property) -> str:
    for check in found.checks:
        if check.counterexample:
            return f"Against {headline(check)}. {_at(check.counterexample)}"
    if found.verdict == "undecided":
        return "Tried " + "; ".join(text for check in found.checks for text in check.tried) + "."
    return "; ".join(f"{headline(check)} (by {check.evidence})" for check in found.checks)


def _at(found: Counterexample) -> str:
    others = "".join(f" and {name} = {x}" for name, x in found.values.items() if name not in tuple("abcd"))
    where = f"At (a, b, c, d) = {found.table}{others}"
    if found.not_real:
        return f"{where} the formula is not a real number: {found.not_real}."
    return f"{where} the left side is {found.left} and the right side is {found.right}."


def _witness(pair: Witness) -> str:
    return (
        f"{cells(pair.preferred)} scores {pair.scores[0]} and gets {pair.correct[0]} right, while "
        f"{cells(pair.more_accurate)} scores {pair.scores[1]} and gets {pair.correct[1]} right"
    )
