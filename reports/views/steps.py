"""The steps of a proof as a numbered list, from the claim down to what is plain."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from featproof.proofs.telling.step import Step
from featproof.reports.document import Block, Formula, Item, Line, Maths, Text, joined, listed
from featproof.symbolic.language.printing import as_text
from featproof.symbolic.language.statements import Logic, Proposition, Relation, relations, size, with_sides
from featproof.symbolic.language.tidying import Abbreviations, balanced
from featproof.symbolic.language.vocabulary import Vocabulary

MAX_SHOWN = 400  # parts of a sum; --json and certificates hold every step whole
MAX_STEPS = 60
MAX_INDENT = 5


@dataclass(eq=False)
class _Told:
    """A step in the author's names. `case` is what it and its supports assume."""

    case: Proposition | None
    claim: Proposition
    reason: str
    where: tuple[Proposition, ...]
    supports: list["_Told"] = field(default_factory=list)

    @property
    def content(self) -> tuple[object, ...]:
        return self.claim, self.reason, self.where, *((x.case, x.content) for x in self.supports)


def steps(proof: Sequence[Step], words: Vocabulary, idea: str | None) -> list[Block]:
    """The claim's own reason, then the steps. One that has one support stands on a level with it."""
    claim, numbers, seen = _tree(proof, words), dict[_Told, int](), dict[tuple[object, ...], _Told]()
    rows = [row for support in claim.supports for row in _numbered(support, 0, numbers, seen)]
    chosen = (x.variables for step in proof for one in relations(step.shown) for x in (one.left, one.right))
    names = Abbreviations(frozenset(words.scope.known()).union(*chosen))
    said_already = claim.reason == idea and not claim.where
    blocks: list[Block] = [] if said_already else [_reason(claim, numbers)]
    for step, indent, earlier in rows[:MAX_STEPS]:
        case: list[Block] = [Line(["In the case ", step.case, ":"])] if step.case else []
        reason = Text(f"As in step {numbers[earlier]}.") if earlier else _reason(step, numbers)
        blocks.append(
            Item(numbers[step], [*case, *_shown(step.claim, names), reason], min(indent, MAX_INDENT))
        )
    if len(rows) > MAX_STEPS:
        blocks.append(Text(f"The steps after {MAX_STEPS} are in --json and in the certificate."))
    return blocks


def _reason(step: _Told, numbers: dict[_Told, int]) -> Line:
    parts: list[str | Formula] = [step.reason, *([": ", *listed(step.where)] if step.where else []), "."]
    if supports := [str(numbers[support]) for support in step.supports]:
        parts.append(f" This leaves step{'s' * (len(supports) > 1)} {joined(supports)}.")
    return Line(parts)


def _tree(proof: Sequence[Step], words: Vocabulary) -> _Told:
    """The claim, with the other steps under it. A comparison of two fractions is left out."""
    path = [_told(proof[0], words)]
    for step in proof[1:]:
        told = _told(step, words)
        path[step.depth :] = [told]
        if told.case or not all(x.left.op == x.right.op == "number" for x in relations(told.claim)):
            path[-2].supports.append(told)
    return path[0]


def _told(step: Step, words: Vocabulary) -> _Told:
    case, claim = None, balanced(with_sides(step.shown, words.folded))
    if isinstance(claim, Logic) and claim.op == "implies":
        case, claim = claim.parts
    where = (Relation(words.renamed(x.left), x.op, words.renamed(x.right)) for x in step.where)
    return _Told(case, claim, step.reason, tuple(x for x in where if as_text(x.left) != as_text(x.right)))


def _numbered(
    step: _Told, indent: int, numbers: dict[_Told, int], seen: dict[tuple[object, ...], _Told]
) -> Iterator[tuple[_Told, int, _Told | None]]:
    """Each step with its indent, and the earlier step that it repeats."""
    numbers[step] = len(numbers) + 1
    earlier = seen.setdefault(step.content, step)
    is_repeat = earlier is not step and bool(step.supports)
    yield step, indent, earlier if is_repeat else None
    for support in [] if is_repeat else step.supports:
        yield from _numbered(support, indent + (len(step.supports) > 1), numbers, seen)


def _shown(proposition: Proposition, names: Abbreviations) -> list[Block]:
    """The proposition, then the long sums that it is the first to name."""
    if size(proposition) > 10 * MAX_SHOWN:
        return [Text("A relation that is too long to print; the certificate has it.")]
    short, meanings = names.shortened(proposition)
    blocks: list[Block] = [Maths(short)]
    for place, meaning in enumerate(meanings):
        word, end = "and " if place else "where ", "," if place + 1 < len(meanings) else "."
        if meaning.right.size > MAX_SHOWN:
            terms = len(meaning.right.args)
            blocks.append(
                Line([word, meaning.left, f" is a sum of {terms:,} terms (in the certificate){end}"])
            )
        else:
            blocks.append(Line([word, meaning, end]))
    return blocks
