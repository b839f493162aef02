"""What the catalogue holds."""

from featproof.symbolic.catalogue import CATALOGUE


def metrics() -> dict[str, str]:
    """The name and meaning of each metric in the catalogue.

    >>> import featproof
    >>> "gini" in featproof.metrics()
    True
    """
    return {name: metric.summary for name, metric in CATALOGUE.items()}
