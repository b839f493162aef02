"""The soundness campaign for tables of any size: verdicts against plain mpmath, and forged evidence.

Run `make soundness`, or this file with --help.
"""

from campaigns import soundness
from campaigns.sum_judging import judge
from campaigns.sum_mutants import mutants

EFFORT = 3.0


def campaign(count, seed=0):
    return soundness.campaign(count, seed, seconds=EFFORT, mutants=mutants, judge=judge)


if __name__ == "__main__":
    soundness.main(__doc__, mutants, judge, EFFORT)
