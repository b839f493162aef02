"""Is a formula new?"""

from collections.abc import Callable
from typing import Any

from featproof.proofs.deciding.time_limit import require_time_limit
from featproof.proofs.properties import likeness, own_score
from featproof.results.catalogue import Identification
from featproof.symbolic.language.keywords import Let, Names, setting_of, texts_of
from featproof.symbolic.typed_metric import MetricLike, find_metric


def identify(
    formula: "MetricLike | Callable[[Any], Any]",
    *,
    let: Let = (),
    real: Names = (),
    given: Any = (),
    timeout: float = likeness.SECONDS,
) -> Identification:
    """The catalogue's metrics that equal a formula, and those that order tables as it does, each proved.

    `let` holds definitions, `real` the parameters that stay symbolic, and `given` conditions on them.
    A function of the int64 array [[a, b], [c, d]] is run on sampled tables instead, as evidence only.

    >>> import featproof
    >>> featproof.identify("tpr - fpr").equals
    ('youden_j',)
    """
    require_time_limit(timeout)
    # Some SymPy expressions can be called too.
    if callable(formula) and not hasattr(formula, "free_symbols"):
        return Identification._of(own_score.identify_code(formula))
    chosen = find_metric(formula, setting_of(let, real), texts_of(given))
    return Identification._of(likeness.identify(chosen, timeout))
