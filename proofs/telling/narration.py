"""A proof tree as the steps that an author would print. Every word is derived from the tree."""

from collections.abc import Iterator, Mapping, Sequence

from featproof.proofs.tactics.clock import OutOfTime, limited
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import REAL, Claim, Lemma
from featproof.proofs.telling import ideas
from featproof.proofs.telling.arguments import argue
from featproof.proofs.telling.clauses import on_the_way
from featproof.proofs.telling.domains import Domain
from featproof.proofs.telling.outline import Outline
from featproof.proofs.telling.places import Node, Place
from featproof.proofs.telling.reducing import reduced
from featproof.proofs.telling.step import NewLine, Step, Supposing, Words, all_of, joined, since
from featproof.symbolic.language.domains import domain
from featproof.symbolic.language.statements import Logic, Proposition, Relation, Statement, relations
from featproof.symbolic.language.terms import subterms, variable
from featproof.symbolic.language.tidying import balanced

_TOO_LONG = "The proof is too long to tell in the time allowed"
LONGEST_UNSAID = 40  # parts of a term
_ARITHMETIC = ("number", "variable", "add", "mul", "power")


def steps(
    statement: Statement, lemmas: Sequence[Lemma], established: Mapping[Claim, Words] | None = None
) -> tuple[Step, ...]:
    """The first is the statement itself, and its reason is the idea of the whole proof.

    `established` cites those of its conditions that are shown elsewhere.
    """
    given = [Claim(x.difference, x.signs) for x in _conjuncts(*statement.assumptions)]
    outline = Outline(statement, Domain(statement.variables, given), argue)
    outline.established.update(established or {})
    nodes = [Node(x.proof, Place.of(x.kinds, x.assumptions, {})) for x in lemmas]
    outline.add(Step("", statement.goal, statement.goal), lambda: _whole(outline, statement, nodes))
    return tuple(outline.steps)


def steps_within(seconds: float, statement: Statement, lemmas: Sequence[Lemma]) -> tuple[Step, ...]:
    """Or one step that points to the certificate, so that no verdict is lost to the time that words take."""
    try:
        with limited(seconds):
            return steps(statement, lemmas)
    except OutOfTime:
        says = ("This is beyond paper, and is in the certificate.",)
        return (Step(_TOO_LONG, statement.goal, statement.goal, says=says, beyond_paper=True),)


def idea(lemmas: Sequence[Lemma]) -> str:
    """That of some proofs together, for a caller that has no steps of them."""
    goal = Logic("and", tuple(lemma.proof.claim.relation for lemma in lemmas))
    return steps(Statement("", lemmas[0].kinds if lemmas else (), goal), lemmas)[0].reason


def _conjuncts(*propositions: Proposition) -> Iterator[Relation]:
    for proposition in propositions:
        if isinstance(proposition, Relation):
            yield proposition
        elif proposition.op == "and":
            yield from _conjuncts(*proposition.parts)


def _whole(outline: Outline, statement: Statement, nodes: list[Node]) -> Words:
    """Each relation that the statement reaches must have a value, and some must have a sign."""
    words = _signs(outline, statement.goal, [node for node in nodes if node.claim.signs != REAL])
    for node in (node for node in nodes if node.claim.signs == REAL and not node.is_absurd):
        if reasons := on_the_way(outline, reduced(node)):
            says: Words = (*since(reasons, "the next part has a value, since "), ".")
            reached: list[Proposition] = [balanced(x.relation) for x in node.place.space.assumptions]
            if reached:
                words += (NewLine(), "If ", Supposing(all_of(reached), (", ", *says)))
            else:
                words += (NewLine(), *since(reasons, "The first part has a value, since "), ".")
    return words


def _signs(outline: Outline, goal: Proposition, parts: list[Node]) -> Words:
    if len(parts) == 1 and isinstance(goal, Relation):
        return argue(outline, parts[0])
    if (
        len(parts) == 1
        and isinstance(goal, Logic)
        and goal.op == "implies"
        and isinstance(goal.parts[1], Relation)
    ):
        return ("Suppose that ", Supposing(goal.parts[0], (". ", *argue(outline, parts[0]))))
    citations: dict[Words, None] = {}
    for node in parts:
        citation, domain = outline.cite(node), node.place.domain
        citations[citation] = None
        conditions = outline.formulas.conditions(domain, frozenset(outline.established))
        if not conditions and domain.ranges == outline.standing.ranges:
            outline.established[node.claim] = citation
    if not citations:
        outline.note(ideas.EVERY_SIGN)
        return ("It holds whatever the signs of its parts are.",)
    has_renamings = any(len(citation) > 1 for citation in citations)
    return ("The claim follows from ", *joined(list(citations), ", and " if has_renamings else " and "), ".")


def real_because(statement: Statement) -> tuple[Relation, ...]:
    positive = [
        variable(name) for name, kind in statement.variables if kind in ("count", "positive", "share")
    ]
    needed = (
        condition for one in relations(statement.goal) for condition in domain(one.difference, positive)
    )
    plain = Space(statement.variables)
    found = dict.fromkeys(condition for condition in needed if isinstance(condition, Relation))
    return tuple(condition for condition in found if not _goes_without_saying(plain, condition))


def _goes_without_saying(plain: Space, condition: Relation) -> bool:
    """Such as that a share is below 1."""
    term = condition.difference
    if term.size > LONGEST_UNSAID or any(part.op not in _ARITHMETIC for part in subterms(term)):
        return False
    return not next(plain.unreal(term), None) and plain.holds(Claim(term, condition.signs))
