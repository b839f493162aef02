"""Views of the checks of a user's own code."""

from featproof.numeric.exhibits import Grid
from featproof.proofs.properties.conformance import Conformance
from featproof.proofs.properties.own_measure import LawReport
from featproof.reports.document import Block, Bullets, Text, cells, joined


def conformance(result: Conformance) -> list[Block]:
    found = "no fault" if result.passed else joined([kind.replace("_", " ") for kind in result.faults])
    blocks: list[Block] = [Text(f"Against {result.metric} on {result.cases:,} tables: {found}.", "lead")]
    if result.largest_error_table:
        blocks.append(
            Text(f"Largest error: {result.largest_error:.3g}, at {cells([result.largest_error_table])}.")
        )
    faults = [
        f"{kind} at {' and '.join(cells([table]) for table in fault.tables)}: {fault.detail}"
        for kind, fault in result.faults.items()
    ]
    return [*blocks, Bullets(faults)]


def laws(result: LawReport) -> list[Block]:
    rows = (
        (name, law.verdict, law.failure or f"held on {law.cases} generated cases")
        for name, law in result.laws.items()
    )
    shrunk = [f"{name}: {law.counterexample}" for name, law in result.laws.items() if law.failure]
    lead = "No law failed. That is evidence, not proof." if result.passed else "Some laws are refuted."
    return [Text(lead, "lead"), Grid.of(("Law", "Verdict", "Evidence"), rows), Bullets(shrunk)]
