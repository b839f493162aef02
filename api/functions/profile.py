"""A metric's profile."""

from collections.abc import Sequence
from typing import Any

from featproof.functions.scores import read_counts
from featproof.proofs.properties import profiles
from featproof.results.profile import Profile
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.keywords import Let, Names, setting_of, texts_of
from featproof.symbolic.typed_metric import MetricLike, find_metric


def profile(
    metric: MetricLike,
    sizes: str | Sequence[int] = (50, 50),
    *,
    let: Let = (),
    real: Names = (),
    given: Any = (),
    timeout: float = profiles.PROPERTY_SECONDS,
) -> Profile:
    """A metric's properties, and its misorderings over all splits of a data set with these class sizes.

    `let` holds definitions, `real` the parameters that stay symbolic, and `given` conditions on them.

    >>> import featproof
    >>> featproof.profile("f1", (80, 20)).properties["null_invariant"].verdict  # doctest: +SKIP
    'proved'
    """
    found = read_counts(sizes)
    if len(found) != 2:
        raise InputError("--sizes takes the two class sizes, such as 80,20.")
    chosen = find_metric(metric, setting_of(let, real), texts_of(given))
    return Profile._of(profiles.profile(chosen, (found[0], found[1]), timeout))
