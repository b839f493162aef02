"""The soundness campaign for shuffled labels and derivatives: verdicts against plain sums and differences.

Run `make soundness`, or this file with --help. The stored claims come first, and then changes to them.
"""

from campaigns import soundness
from campaigns.shuffling_judging import judge
from campaigns.shuffling_mutants import mutants

EFFORT = 6.0


def campaign(count, seed=0):
    return soundness.campaign(count, seed, seconds=EFFORT, mutants=mutants, judge=judge)


if __name__ == "__main__":
    soundness.main(__doc__, mutants, judge, EFFORT)
