"""A little more search once a claim is proved, for a proof that is shorter to tell.

The search starts from the four counts. An author would start from rates or shares, and would take a
parameter between 0 and 1 for one more share.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from featproof.proofs.tactics import coordinates
from featproof.proofs.tactics.clock import OutOfTime, limited
from featproof.proofs.tactics.evidence import confirms
from featproof.proofs.tactics.goals import Goal, Tactic
from featproof.proofs.tactics.schedule import Schedule
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import EQ, NE, REAL, Kinds, Lemma, Proof, Stuck
from featproof.proofs.telling import narration
from featproof.proofs.telling.domains import Domain
from featproof.proofs.telling.places import Node, Place
from featproof.proofs.telling.reducing import reduced
from featproof.proofs.telling.step import part_with_terms
from featproof.symbolic.language.statements import Statement
from featproof.symbolic.language.terms import Term
from featproof.symbolic.language.vocabulary import Vocabulary

#: Lengths are in parts of printed formulas. A step costs some more, and so does a look at the certificate.
STEP, BEYOND_PAPER = 20, 2000
FEWEST_NODES = 12  # of a proof that is worth another search
FUEL = 2


def shortened(statement: Statement, lemmas: Sequence[Lemma], seconds: float) -> list[Lemma]:
    """The same lemmas, each with the shortest proof that is found in this much processor time."""
    found = list(lemmas)
    with suppress(OutOfTime), limited(seconds):
        for place, lemma in enumerate(lemmas):
            shortest = None
            for other in _other_proofs(lemma, lemmas[:place]):
                shortest = shortest or _length(statement, lemma)
                if (length := _length(statement, other)) < 0.9 * shortest and confirms(other):
                    found[place], shortest = other, length
    return found


def _other_proofs(lemma: Lemma, earlier: Sequence[Lemma]) -> Iterator[Lemma]:
    """Over the reals, with each range as a kind where it can be, and without the parts proved earlier."""
    if lemma.proof.claim.signs in (EQ, NE, REAL) or not (lemma.proof.premises or lemma.proof.lemma):
        return
    reals: Kinds = tuple((name, "positive" if kind == "count" else kind) for name, kind in lemma.kinds)
    proved = {x.proof.claim for x in earlier if set(x.assumptions) <= set(lemma.assumptions)}
    domain = Domain(reals, [claim for claim in lemma.assumptions if claim not in proved])
    plain = Space(domain.kinds)
    assumptions = [*(x for x in domain.bare.assumptions if not plain.holds(x)), *domain.conditions]
    search = Schedule(frozenset(dict(lemma.kinds)))
    goal = Goal(search, Space(lemma.kinds, lemma.assumptions), lemma.proof.claim, FUEL)
    tactics: list[Tactic] = [coordinates.by_coordinates]
    if "share" in dict(domain.kinds).values() and domain.kinds != reals:
        tactics.append(Goal.prove)
    elif _nodes(lemma.proof) < FEWEST_NODES:
        return
    elif reduced(Node(lemma.proof, Place.of(lemma.kinds, lemma.assumptions, {})), with_changes=True).changes:
        return  # it starts from other variables already
    for tactic in tactics:
        with suppress(Stuck):
            yield Lemma(lemma.kinds, lemma.assumptions, goal.restated(domain.kinds, assumptions, tactic))


def _nodes(proof: Proof) -> int:
    below = [*proof.premises, *([proof.lemma.proof] if proof.lemma else [])]
    return 1 + sum(map(_nodes, below))


def _length(statement: Statement, lemma: Lemma) -> int:
    words, printed = Vocabulary(statement), []

    def measured(term: Term) -> Term:
        printed.append(words.folded(term).size ** 2 // 20)
        return term

    steps = narration.steps(statement, [lemma])
    for step in steps:
        for part in (step.shown, *step.says):
            part_with_terms(part, measured)
    return sum(printed) + sum(STEP + BEYOND_PAPER * step.beyond_paper for step in steps)
