"""Checking the two papers' claims."""

from featproof.numeric.progress import track
from featproof.proofs.papers import geometry, misordering
from featproof.proofs.papers.claims import Claim
from featproof.results.claims import Verification
from featproof.symbolic.errors import InputError, did_you_mean, shorten

CASES = 60
MAX_CASES = 1_000_000


def verify(*ids: str, cases: int = CASES, seed: int = 0) -> Verification:
    """Check the papers' claims: all of them, those of `misordering` or `geometry`, or those with these ids.

    Each law of the geometry is tried on `cases` generated cases, drawn from `seed`.

    >>> import featproof
    >>> [(claim.id, claim.verdict) for claim in featproof.verify("example9").claims]
    [('geometry/example9', 'refuted')]
    """
    if not 1 <= cases <= MAX_CASES or seed < 0:
        raise InputError(f"--cases takes from 1 to {MAX_CASES:,}, and --seed is at least 0.")
    known = {claim.id: claim for claim in (*misordering.CLAIMS, *geometry.CLAIMS)}
    chosen: dict[str, Claim] = {} if ids else known
    for wanted in ids:
        key = wanted.lower().strip("/")
        found = {id: claim for id, claim in known.items() if key in (id, claim.paper.key, claim.name)}
        if not found:
            hint = did_you_mean(wanted, known) or did_you_mean(wanted, (one.name for one in known.values()))
            raise InputError(f"There is no claim {shorten(wanted)}.{hint} `featproof verify` lists them all.")
        chosen |= found
    results = (claim.result(cases, seed) for claim in track(chosen.values(), "Checking claims"))
    return Verification(tuple(results), cases, seed)
