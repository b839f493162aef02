"""What was rightly decided stays decided: the stored claims files, and the atlas.

Run `make decided`, or this file with --help. It fails on a wrong verdict or a lower count, and lists the
evidence that the checker rejected on the way.
"""

import argparse
import json
import sys
from pathlib import Path
from unittest import mock

import featproof
from featproof.proofs.atlas.survey import range_statement
from featproof.proofs.deciding import checking
from featproof.proofs.deciding.attempts import REJECTED
from featproof.proofs.deciding.side_by_side import side_by_side
from featproof.proofs.deciding.time_limit import Stopped, within
from featproof.proofs.deciding.verdicts import Verdict
from featproof.proofs.properties.likeness import families
from featproof.proofs.properties.metric_properties import decide_property
from featproof.proofs.properties.profiles import PROPERTY_SECONDS
from featproof.symbolic.catalogue import CATALOGUE

STORED = Path(__file__).parents[1] / "stored"
LEAST_DECIDED = {
    "claims.toml": 107,
    "seven-papers.toml": 59,
    "any-size.toml": 39,
    "fresh-any-size.toml": 14,
    "information.toml": 21,
    "chance-and-slopes.toml": 17,
}
PARTS = (*LEAST_DECIDED, "atlas")
#: The range of goodman_kruskal_lambda needs more than the atlas gives it, as it does in version 0.1.0.
RANGE_SECONDS = 90


def claims_faults(path, least, jobs):
    claims = featproof.check(file=path, jobs=jobs).claims
    left = [claim.id for claim in claims if not claim.is_decided]
    decided = len(claims) - len(left)
    print(f"{path.name}: {decided} of {len(claims)} decided, {least} due. Left: {', '.join(left) or 'none'}")
    faults = [f"{x.id} is {x.verdict}, not {x.expect}" for x in claims if x.is_unexpected or x.error]
    if decided < least:
        faults.append(f"{path.name} has {decided} claims decided, not {least}")
    return faults


def atlas_faults(due, names, jobs):
    """`due` has the properties that were proved and refuted of each metric, and the families."""
    cells = [
        (name, key, verdict) for name in names for verdict, keys in due["cells"][name].items() for key in keys
    ]
    found = side_by_side(
        lambda cell: decide_property(CATALOGUE[cell[0]], cell[1], PROPERTY_SECONDS).verdict, cells, "", jobs
    )
    faults = []
    for (name, key, verdict), now in zip(cells, found, strict=True):
        if now == "undecided" and key == "greatest_at_perfect_split" and name in due["rested_on_a_series"]:
            print(f"{name}/{key} is undecided. It rested on a series.")
        elif now != verdict:
            faults.append(f"{name}/{key} is {now}, not {verdict}")
    print(f"atlas: {len(cells) - found.count('undecided')} of {len(cells)} cells decided")
    return faults + _range_faults(names, jobs) + _family_faults(due["families"], names, jobs)


def _range_faults(names, jobs):
    ranges = list(filter(None, (range_statement(CATALOGUE[name]) for name in names)))
    found = side_by_side(lambda statement: checking.decide(statement, RANGE_SECONDS), ranges, "", jobs)
    return [f"{x.statement} is {x.verdict}, not proved" for x in found if x.verdict != "proved"]


def _family_faults(due, names, jobs):
    metrics = [CATALOGUE[name] for name in names]
    found = sorted(sorted(x.members) for x in families(metrics, PROPERTY_SECONDS, jobs) if len(x.members) > 1)
    among_these = (sorted(set(members) & set(names)) for members in due)
    expected = sorted(members for members in among_these if len(members) > 1)
    print(f"atlas: {len(found)} families proved, {len(expected)} due")
    return [] if found == expected else [f"the families are {found}, not {expected}"]


def listing_rejections(seconds, function, *arguments, **keywords):
    """As `within`. It sees every decision, also one whose verdict is replaced by a later attempt's."""
    attempts = ()
    try:
        result = within(seconds, function, *arguments, **keywords)
        if isinstance(result, Verdict):
            attempts = (*result.tried, *result.tried_first)
        return result
    except Stopped as stopped:
        attempts = stopped.announced
        raise
    finally:
        for attempt in attempts:
            if REJECTED in attempt:
                print(f"REJECTED on the way to {arguments[0].text}: {attempt}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="repeatable; default: all")
    parser.add_argument("--metric", action="append", help="only this row of the atlas; repeatable")
    parser.add_argument("--jobs", type=int, default=-1)
    options, faults = parser.parse_args(), []
    with mock.patch.object(checking, "within", listing_rejections):
        for part in options.only or PARTS:
            if part == "atlas":
                due = json.loads((STORED / "atlas-0.1.0.json").read_text("utf-8"))
                faults += atlas_faults(due, options.metric or list(due["cells"]), options.jobs)
            else:
                faults += claims_faults(STORED / part, LEAST_DECIDED[part], options.jobs)
    for fault in faults:
        print(f"FAULT: {fault}")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
