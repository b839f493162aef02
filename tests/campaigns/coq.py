"""Coq confirms the claims from the literature, and every verdict of the report on the misordering paper.

Run `make coq`, or this file with --help. Coq is given one proof at a time, so that each can be timed.
"""

import argparse
import resource
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from unittest import mock

import featproof
from featproof.proofs.coq import compiling
from featproof.proofs.coq.exporting import as_coq
from featproof.proofs.coq.project import NotExported, project
from featproof.proofs.deciding import checking
from featproof.proofs.deciding.certificates import CoqCheck, certificate
from featproof.proofs.deciding.time_limit import within
from featproof.proofs.deciding.verdicts import Verdict

ROOT = Path(__file__).parents[2]
CLAIMS = ROOT / "tests/stored/claims.toml"
KEPT = ROOT / "out/coq-campaign"
LEAST_SHARE = 0.85
MEDIAN_SECONDS = 10
TIME_LIMIT = 120
PARTS = ("claims", "misordering")


def claims_faults(reuse, jobs):
    if not (reuse and KEPT.is_dir()):
        _make_certificates(jobs)
    with _timed() as processor_seconds:
        found = featproof.recheck(KEPT, coq=True, timeout=TIME_LIMIT, jobs=1).certificates
    checks = {id: one.coq for id, one in found.items()}
    _show(CLAIMS.name, checks, processor_seconds)
    return faults_in(checks, LEAST_SHARE)


def misordering_faults():
    verdicts = _on_the_misordering_paper()
    sources, checks = {}, {}
    for place, verdict in enumerate(verdicts, 1):
        id = f"{place} ({verdict.statement})"
        try:
            sources[id] = as_coq(verdict.about, certificate(verdict))
        except NotExported as reason:
            checks[id] = CoqCheck("skipped", str(reason))
    with _timed() as processor_seconds:
        checks |= compiling.checked_by_coq(project(sources), TIME_LIMIT, jobs=1)
    _show("the misordering paper", checks, processor_seconds)
    return faults_in(checks, least_share=1)


def faults_in(checks, least_share):
    """Coq may be too slow for a proof that the checker accepts, but should never reject one."""
    faults = [f"Coq rejects {id}" for id, one in checks.items() if one.status == "rejected"]
    seconds = [one.seconds for one in checks.values() if one.status == "accepted"]
    if not seconds or len(seconds) < least_share * len(checks):
        faults.append(f"Coq accepts {len(seconds)} of {len(checks)}, and {least_share:.0%} are due")
    elif median(seconds) >= MEDIAN_SECONDS:
        faults.append(f"the median is {median(seconds):.1f} s, and under {MEDIAN_SECONDS} s is due")
    return faults


def _make_certificates(jobs):
    """The folder gets its name last, so that one from an interrupted run is not reused."""
    draft = KEPT.with_suffix(".draft")
    shutil.rmtree(draft, ignore_errors=True)
    featproof.check(file=CLAIMS, certificates=draft, jobs=jobs)
    shutil.rmtree(KEPT, ignore_errors=True)
    draft.rename(KEPT)


def _on_the_misordering_paper():
    """Each verdict behind that chapter of the report: its claims, their corrections, and the derivations."""
    verdicts = []

    def keeping(*arguments, **keywords):
        result = within(*arguments, **keywords)
        if isinstance(result, Verdict) and result.verdict != "undecided":
            verdicts.append(result)
        return result

    with mock.patch.object(checking, "within", keeping):
        claims = featproof.verify("misordering").claims
        derivations = [featproof.derive(name) for name in sorted({x.metric for x in claims if x.metric})]
    if any(one.verdict == "undecided" for one in (*claims, *derivations)):
        sys.exit("FAULT: part of the misordering paper is undecided. Run this on an idle machine.")
    return verdicts


@contextmanager
def _timed():
    """Gives a list, which gains Coq's processor time for each proof that it accepts."""
    seconds, check_claim = [], compiling._check_claim

    def timing(*arguments):
        before = _used_by_children()
        check = check_claim(*arguments)
        if check.status == "accepted":
            seconds.append(_used_by_children() - before)
        return check

    with mock.patch.object(compiling, "_check_claim", timing):
        yield seconds


def _used_by_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _show(title, checks, processor_seconds):
    wall_seconds = [one.seconds for one in checks.values() if one.status == "accepted"]
    print(f"{title}: Coq accepts {len(wall_seconds)} of {len(checks)}")
    for kind, seconds in (("wall", wall_seconds), ("processor", processor_seconds)):
        if seconds:
            print(f"  {kind} time: median {median(seconds):.1f} s, longest {max(seconds):.1f} s")
    for id, one in checks.items():
        if one.status != "accepted":
            print(f"  {one.status}: {id}. {one.reason}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, help="default: both")
    parser.add_argument("--reuse", action="store_true", help="take the certificates of the last run, if any")
    parser.add_argument("--jobs", type=int, default=-1, help="for making the certificates")
    options, faults = parser.parse_args(), []
    compiling.require_coq()
    if options.only != "misordering":
        faults += claims_faults(options.reuse, options.jobs)
    if options.only != "claims":
        faults += misordering_faults()
    for fault in faults:
        print(f"FAULT: {fault}")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
