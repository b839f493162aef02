"""Proofs as told: how many steps they take, and whether each step is true as printed.

Run `make telling`, or this file with --help. It fails on a false or repeated step, a symbol that is not
defined, a proof of over 30 steps, or if fewer than nine in ten take at most 8. The claim counts as a step.
"""

import argparse
import sys
from collections import Counter
from itertools import islice
from pathlib import Path

import featproof
from featproof.proofs.deciding import prover
from featproof.reports.renderers.terminal import as_plain_text
from featproof.reports.views.proof import proof
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.statements import Setting

from campaigns.mutants import mutants
from support.reading_back import read_back, repeated

STORED = Path(__file__).parents[1] / "stored"
FILES = {
    "claims.toml": {},
    "seven-papers.toml": {},
    "a-new-metric.toml": {"real": ["lambda"], "given": ["0 < lambda < 1"]},
}
MOST_STEPS, USUAL_STEPS, USUAL_SHARE = 30, 8, 0.9


def of_files(names, jobs):
    for name in names:
        for claim in featproof.check(file=STORED / name, jobs=jobs, **FILES[name]).claims:
            yield f"{name}: {claim.id}", claim


def of_mutants(count, seed):
    """The soundness campaign's statements, which reach odd corners of the language."""
    for case in islice(mutants(seed), count):
        try:
            setting = Setting(case.let, case.real, case.count, case.empty_cells)
            yield (
                str(case),
                prover.decide(parse_statement(case.text, case.given, setting), quick=True, seconds=5),
            )
        except InputError:
            continue


def faults(verdicts):
    found, lengths, beyond_paper, checked, unreached = [], Counter(), [], 0, 0
    for name, verdict in ((name, x) for name, x in verdicts if x.verdict == "proved"):
        lengths[len(verdict.steps)] += 1
        if "certificate" in as_plain_text(proof(verdict, essential=True)):
            beyond_paper.append(name)
        report = read_back(verdict)
        checked, unreached = checked + report.checked, unreached + report.unreached
        found += [f"{name}: {fault}" for fault in report.faults]
        found += [f"{name} repeats {step}" for step in repeated(verdict)]
        if len(verdict.steps) > MOST_STEPS:
            found.append(f"{name} takes {len(verdict.steps)} steps")
    short = sum(count for steps, count in lengths.items() if steps <= USUAL_STEPS)
    print(f"Proofs by their number of steps: {dict(sorted(lengths.items()))}")
    print(f"{short} of {lengths.total()} take at most {USUAL_STEPS}.")
    print(f"{len(beyond_paper)} leave something to the certificate: {', '.join(beyond_paper)}")
    print(f"{checked:,} printed assertions hold. No point was found to try {unreached} more at.")
    if short < USUAL_SHARE * lengths.total():
        found.append(f"too few proofs take at most {USUAL_STEPS} steps")
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=FILES, action="append", help="a claims file; by default all")
    parser.add_argument("--mutants", type=int, help="this many generated statements instead")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    if options.mutants:
        found = faults(of_mutants(options.mutants, options.seed))
    else:
        found = faults(of_files(options.only or FILES, options.jobs))
    print(*found, f"{len(found)} faults", sep="\n")
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
