"""One step of a proof, as a reader is given it."""

from dataclasses import dataclass, field

from featproof.symbolic.language.statements import Proposition, Relation

_NOT_IN_JSON = {"json": False}


@dataclass(frozen=True)
class Step:
    """One node of a proof, for a reader. A step comes before those that support it, which lie deeper.

    `statement` is true as it stands, in the variables and under the conditions of the statement proved.
    `shown` is the same in the variables that the proof has chosen, and `where` gives what the reason speaks
    of: the meaning of new variables, the case at hand, or the point that a slope starts from.
    """

    reason: str
    statement: Proposition
    shown: Proposition = field(metadata=_NOT_IN_JSON)
    where: tuple[Relation, ...] = field(default=(), metadata=_NOT_IN_JSON)
    depth: int = 0
