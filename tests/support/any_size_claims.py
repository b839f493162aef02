"""The stored claims about tables of any size, by their ids."""

from pathlib import Path

from featproof.readers.claims_file import read_claims
from featproof.symbolic.language.statements import NOTHING_DECLARED

_STORED = Path(__file__).parents[1] / "stored"

CLAIMS = {
    claim.id: claim
    for name in ("any-size.toml", "more-any-size.toml")
    for claim in read_claims(_STORED / name, (), NOTHING_DECLARED)[1]
}
