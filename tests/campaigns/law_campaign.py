"""The geometry's laws on many generated cases, for `make soundness`."""

import sys
from concurrent.futures import ProcessPoolExecutor

import featproof
from featproof.proofs.properties.laws import LAWS

CASES = 5000


def run(name):
    return featproof.verify(f"geometry/{name}", cases=CASES).claims[0]


if __name__ == "__main__":
    failed = False
    with ProcessPoolExecutor(2) as pool:
        for law in pool.map(run, LAWS):
            failed |= law.evidence != "sampled"
            print(f"{law.id}:", *(law.notes or [f"held on {law.cases:,} cases"]), flush=True)
    sys.exit(failed)
