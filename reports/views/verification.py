"""Views of the two papers' claims."""

from collections import Counter
from collections.abc import Sequence

from featproof.numeric.exhibits import Grid
from featproof.proofs.deciding.deriving import Derivation
from featproof.proofs.deciding.verdicts import Verdict
from featproof.proofs.papers.claims import ClaimResult, Verification
from featproof.reports.document import Block, Bullets, Card, Command, Fold, Text, joined, notes
from featproof.reports.views.proof import derivation_steps, evidence, proof, stated

#: How claims are counted. Only the first two groups have the checker's word.
GROUPS = {
    "proved": "proved",
    "refuted": "refuted",
    "disputed": "disputed by an argument",
    "failed": "failed on a generated case",
    "sampled": "held on generated cases",
    "argument": "supported by an argument",
    "undecided": "undecided",
}


def claim(result: ClaimResult, essential: bool = False, derived: Derivation | None = None) -> Card:
    blocks: list[Block] = [Text(f"{result.source}.")]
    if result.evidence == "sampled":
        blocks.append(Text(f"{_standing(result).capitalize()}. That is evidence, not proof."))
    if result.argument:
        side = "The case against it" if result.verdict == "disputed" else "It"
        blocks.append(Text(f"{side} {_standing(result)}. {result.argument}"))
    formulas = [check for check in result.checks if _has_variables(check)]
    for check in formulas:
        blocks += [*stated(check), *evidence(check), *proof(check, essential)]
    numbers = [
        f"{one.verdict.capitalize()}: {one.statement}." for one in result.checks if one not in formulas
    ]
    if numbers:
        blocks.append(Fold("Checks", [Bullets(numbers)], essential) if len(numbers) > 3 else Bullets(numbers))
    if (fixed := result.correction) and _has_variables(fixed):
        blocks += [
            Text(f"Derived correction, {fixed.verdict}:", "lead"),
            *stated(fixed),
            *proof(fixed, essential),
        ]
    elif fixed:
        blocks.append(Text(f"Correction, {fixed.verdict}: {fixed.statement}.", "lead"))
    if result.witness:
        blocks.append(Grid(result.witness[0], result.witness[1:]))
    blocks += notes(result.notes)
    if derived:
        blocks.append(Fold("Derivation from counts", derivation_steps(derived)))
    blocks.append(Command(f"featproof verify {result.id}"))
    return Card(result.paraphrase, result.verdict, blocks, result.id)


def _has_variables(check: Verdict) -> bool:
    return bool(check.about and check.about.variables)


def _standing(result: ClaimResult) -> str:
    if result.verdict == "failed":
        return "failed on a generated case"
    if result.evidence == "sampled":
        return f"held on {result.cases:,} generated cases"
    if result.argument:
        return f"rests on {'computed terms and ' if result.witness else ''}an argument that no program checks"
    return result.verdict


def verification(result: Verification) -> list[Block]:
    if len(result.claims) <= 8:
        return [claim(one, essential=len(result.claims) == 1) for one in result.claims]
    rows = (
        (one.id, one.verdict, one.paraphrase if one.verdict != "undecided" else _standing(one))
        for one in result.claims
    )
    return [
        Text(tally(result.claims), "lead"),
        Grid.of(("Claim", "Verdict", "What"), rows),
        *(claim(one) for one in result.claims if one.verdict in ("refuted", "disputed", "failed")),
    ]


def group(result: ClaimResult) -> str:
    """Its key in GROUPS."""
    return (result.evidence or "undecided") if result.verdict == "undecided" else result.verdict


def tally(claims: Sequence[ClaimResult]) -> str:
    counts = Counter(map(group, claims))
    return joined([f"{counts[key]} {words}" for key, words in GROUPS.items() if counts[key]]) + "."
