"""Prints the tables of docs/performance.md. Name some groups to run only those.

A row that falls short of its target is named on the error stream.
"""

import argparse
import sys

import advice
import auditing
import claims
import information
import joint
import ranking
import reading
import start_up
import subsets

#: Each yields the rows of one table. Its docstring is the table's heading.
GROUPS = {
    "start-up": start_up.start_up,
    "claims": claims.claims,
    "information": information.information,
    "reading": reading.reading,
    "gain": ranking.gain,
    "metrics": ranking.metrics,
    "multiway": ranking.multiway,
    "ties": ranking.ties,
    "growth": ranking.growth,
    "memory": ranking.peak_memory,
    "audit": auditing.audit,
    "permutations": advice.permutations,
    "distance": subsets.distance,
    "joint": joint.speed,
    "joint-accuracy": joint.accuracy,
    "joint-other-sets": joint.other_accuracy,
    "selection": subsets.selection,
    "smallest": advice.parity,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    chosen = parser.parse_args().groups or list(GROUPS)
    if unknown := [name for name in chosen if name not in GROUPS]:
        parser.error(f"there is no group {unknown[0]}. Choose from {', '.join(GROUPS)}.")
    for name in chosen:
        print(f"### {GROUPS[name].__doc__}\n\n| Work | Ours | Peer | Result |\n|---|---|---|---|")
        for row in GROUPS[name]():
            print(f"| {row.work} | {row.ours} | {row.peer} | {row.result} |", flush=True)
            if not row.met:
                print(f"Short of its target of {row.target}: {row.work}", file=sys.stderr)
        print()
