"""The soundness campaign: hold many verdicts against plain mpmath, and forge their evidence.

Run `make soundness`, or this file with --help. A run that was cut short goes on with --offset.
"""

import argparse
import sys
import time
import traceback
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice

from featproof.proofs.deciding.time_limit import TimeLimit, within

from campaigns.judging import judge
from campaigns.mutants import mutants

#: Seconds for all the work on one statement. The prover sizes its searches by --effort, and stops sooner.
TIME_LIMIT = 30


def _judged(case, judge, seconds):
    try:
        return within(TIME_LIMIT, judge, case, seconds)
    except TimeLimit as stopped:
        print(f"Past the time limit, at {stopped.announced[-1:]}: {case}", flush=True)
        return [(case.family, "stopped")], [], []
    except Exception:
        return [(case.family, "crashed")], [traceback.format_exc()], []


def campaign(count, seed=0, offset=0, seconds=1.0, run=map, mutants=mutants, judge=judge):
    """Counts of (kind, outcome), and what was wrong."""
    cases = list(islice(mutants(seed), offset, offset + count))
    tally, wrong = Counter(), []
    results = run(partial(_judged, judge=judge, seconds=seconds), cases)
    for number, (counted, problems, rejected) in enumerate(results):
        tally.update(counted)
        for reason in rejected:
            tally["proof that the search found", "rejected"] += 1
            print(f"Rejected, for statement {offset + number}: {cases[number]}: {reason}", flush=True)
        for problem in problems:
            wrong.append(f"statement {offset + number}: {cases[number]}: {problem}")
            print(wrong[-1], flush=True)
        if (number + 1) % 250 == 0:
            print(f"Done up to --offset {offset + number + 1}; {len(wrong)} wrong.", flush=True)
    return tally, wrong


def main(description=__doc__, mutants=mutants, judge=judge, effort=1.0):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("count", type=int, help="how many statements")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--offset", type=int, default=0, help="how many of the seed's statements to skip")
    parser.add_argument("--effort", type=float, default=effort, help="processor seconds for each proof")
    parser.add_argument("--jobs", type=int, default=2)
    options, started = parser.parse_args(), time.monotonic()
    with ThreadPoolExecutor(options.jobs) as pool:
        tally, wrong = campaign(
            options.count, options.seed, options.offset, options.effort, pool.map, mutants, judge
        )
    for kind in sorted({kind for kind, _ in tally}):
        print(
            f"{kind}: "
            + ", ".join(f"{n:,} {outcome}" for (x, outcome), n in sorted(tally.items()) if x == kind)
        )
    print(f"{len(wrong)} wrong of {options.count:,}; {time.monotonic() - started:.0f} s")
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
