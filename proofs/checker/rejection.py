"""The checker's way of saying no."""


class Rejected(Exception):
    """The evidence does not establish its statement. The message says where it falls short."""


class Unsettled(Rejected):
    """z3 could not be asked or gave no answer, so the evidence is neither confirmed nor faulted."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Rejected(otherwise)
