"""The sentences of a step that takes cases, or that ends in a contradiction."""

from featproof.proofs.tactics.trees import Claim
from featproof.proofs.telling import ideas
from featproof.proofs.telling.clauses import by_machine, clause, is_worth_factoring
from featproof.proofs.telling.domains import Domain
from featproof.proofs.telling.opening import Opening
from featproof.proofs.telling.outline import Outline
from featproof.proofs.telling.places import Node, Place
from featproof.proofs.telling.reducing import reduced
from featproof.proofs.telling.step import NewLine, Supposing, Words, all_of
from featproof.symbolic.language.statements import Logic, Proposition
from featproof.symbolic.language.terms import ONE

#: The hypotheses of one case, and what is to be shown under them.
Case = tuple[list[Claim], Node]


def by_cases(opening: Opening) -> Words:
    outline, end = opening.outline, opening.end
    words = opening.restated()
    possible: list[Case] = []
    for hypotheses, node in _cases(end):
        way = reduced(node, with_changes=True)
        if way.end.is_absurd:
            because = (", then ", *Opening(outline, node).solved(), *contradiction(outline, way.end))
            words += ("If ", Supposing(_hypothesis(outline, end.place, hypotheses), because), ". ")
        else:
            possible.append((hypotheses, node))
    if len(possible) == 1:
        ((hypotheses, node),) = possible
        rest = () if node.claim in hypotheses else outline.argue(node)
        return (*words, "So ", _hypothesis(outline, end.place, hypotheses), ". ", *rest)
    outline.note(ideas.CASES)
    alike: dict[Words, list[Proposition]] = {}
    draft = outline.draft
    mentioned, cited, in_any_case = draft.mentioned, draft.cited, set(draft.mentioned)
    for hypotheses, node in possible:
        # A case has just stated its hypotheses, and cannot lean on the reasons that another case gave.
        said = {x for x in hypotheses if not is_worth_factoring(outline, end.place, x)}
        draft.mentioned, draft.cited = mentioned | said, set(cited)
        alike.setdefault(_in_one_case(outline, node), []).append(_hypothesis(outline, end.place, hypotheses))
        in_any_case |= draft.mentioned
    draft.mentioned = in_any_case
    for says, conditions in alike.items():
        condition = conditions[0] if len(conditions) == 1 else Logic("or", tuple(conditions))
        words += (NewLine(), "If ", Supposing(condition, says), ". ")
    return words


def _in_one_case(outline: Outline, node: Node) -> Words:
    way = reduced(node)
    if way.end.is_plain:
        outline.note(ideas.FACTORS)
        return (", then ", *clause(outline, node))
    if way.weight is ONE and not way.aside and (source := by_machine(outline, way.end)):
        return (f", it holds {source}",)
    return (", this is ", *outline.cite(node))


def _cases(node: Node) -> list[Case]:
    """Cases within cases make one list."""
    found: list[Case] = []
    for hypothesis, case in node.cases:
        if not case.is_absurd and case.proof.rule == "cases" and not case.proof.summary and not case.is_plain:
            found += [([hypothesis, *more], inner) for more, inner in _cases(case)]
        else:
            found.append(([hypothesis], case))
    return found


def _hypothesis(outline: Outline, place: Place, claims: list[Claim]) -> Proposition:
    before = place.domain
    after = Domain(before.kinds, (*before.bare.assumptions, *claims))
    narrowed = [
        x for name, one in after.ranges.items() if one != before.ranges[name] for x in one.stated(name)
    ]
    stated = [*narrowed, *(outline.formulas.hypothesis(before, claim) for claim in after.conditions)]
    return all_of(stated or [outline.formulas.hypothesis(before, claim) for claim in claims])


def contradiction(outline: Outline, node: Node) -> Words:
    """The sign that a term must have, and the hypothesis that gives it another."""
    outline.note(ideas.CONTRADICTION)
    space = node.place.space
    term = node.proof.terms[0] if node.proof.rule == "absurd" else space.contradiction
    assert term is not None
    denied = next((claim for claim in reversed(space.assumptions) if claim.term is term), None)
    if denied is None:
        return (term, " can have no sign")
    if node.proof.rule == "absurd" and node.proof.premises:
        shown = Node(node.proof.premises[-1], _without(node.place, denied))
    else:
        shown = _without(node.place, denied).support(term)
    if shown.claim.signs & denied.signs:
        return ("the hypotheses leave no sign for ", outline.formulas.neat(node.place.domain.bare, term))
    against = outline.formulas.hypothesis(shown.place.domain, denied)
    return (*clause(outline, shown), ", which contradicts ", Supposing(against))


def _without(place: Place, claim: Claim) -> Place:
    others = tuple(other for other in place.space.assumptions if other != claim)
    return Place.of(place.space.kinds, others, place.meanings)
