"""The steps of a proof with their formulas in the author's names."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from featproof.proofs.telling.step import Let, Part, Step, Supposing, Words, joined, part_with_terms, since
from featproof.symbolic.language.printing import as_text
from featproof.symbolic.language.statements import Proposition, relations, with_sides
from featproof.symbolic.language.tidying import balanced
from featproof.symbolic.language.vocabulary import Vocabulary


def in_authors_names(proof: Sequence[Step], words: Vocabulary, idea: str | None = None) -> list[Step]:
    """Each step says something. One that was built with only a reason says that, and names its supports."""
    found = []
    for place, step in enumerate(proof):
        says = _says(step, proof[place + 1 :], words, is_the_idea=place == 0 and step.reason == idea)
        found.append(
            replace(
                step,
                shown=balanced(with_sides(step.shown, words.folded)),
                any_real=tuple(map(words.renamed, step.any_real)),
                says=tuple(_folded(part, words) for part in says),
                ranges=tuple(
                    with_sides(x, words.folded) for x in step.ranges if not _is_about_a_cell(x, words)
                ),
            )
        )
    return found


def _is_about_a_cell(limit: Proposition, words: Vocabulary) -> bool:
    return any(x.op == ">" and x.left.value in words.cells for x in relations(limit))


def _says(step: Step, later: Sequence[Step], words: Vocabulary, is_the_idea: bool) -> Words:
    where = [x for x in step.where if as_text(words.renamed(x.left)) != as_text(words.renamed(x.right))]
    spoken_of: list[Words] = [(Let(x.left, x.right) if x.op == "==" else Supposing(x),) for x in where]
    if step.says:
        return ("Here ", *joined(spoken_of), ". ", *step.says) if where else step.says
    below = takewhile(lambda other: other.depth > step.depth, later)
    supports: list[Words] = [(other.label,) for other in below if other.depth == step.depth + 1]
    if is_the_idea and not where:
        return ("It follows from ", *joined(supports), ".") if supports else ()
    says = (step.reason, *since(spoken_of, ": "), ".")
    return (*says, " This leaves ", *joined(supports), ".") if supports else says


def _folded(part: Part, words: Vocabulary) -> Part:
    if isinstance(part, Let) and as_text(words.folded(part.name)) == as_text(words.folded(part.value)):
        return part_with_terms(part, words.renamed)  # not tpr = tpr
    if isinstance(part, Supposing):
        condition = balanced(with_sides(part.condition, words.folded))
        return Supposing(condition, tuple(_folded(inner, words) for inner in part.says))
    return part_with_terms(part, words.folded)
