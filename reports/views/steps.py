"""The steps of a proof as a numbered list, from the claim down to what is plain."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from featproof.proofs.telling.step import Label, Let, NewLine, Part, Step, Supposing, Value, flattened
from featproof.reports.document import Block, Formula, Item, Line, Maths, listed
from featproof.symbolic.language.printing import as_text, signed
from featproof.symbolic.language.statements import Logic, Proposition, Relation, chain, relations
from featproof.symbolic.language.terms import Term, subterms
from featproof.symbolic.language.tidying import Abbreviations, is_polynomial
from featproof.symbolic.language.typesetting import width
from featproof.symbolic.language.vocabulary import Vocabulary

MAX_SHOWN = 400  # parts of a sum; --json and certificates hold every step whole
WIDEST_IN_LINE = 34  # characters, as `width` counts them
MAX_INDENT = 4
MOST_BY_HAND = 45  # parts of the polynomials that one identity gives names to
_BEYOND_PAPER = "which is beyond paper and is in the certificate"
_BY_MACHINE = "Multiplying this out is work for computer algebra, and the certificate has it."


def steps(proof: Sequence[Step], words: Vocabulary, lemmas: Mapping[Label, str] | None = None) -> list[Block]:
    """The argument for the first step, then the others with theirs. They are in the author's names.

    `lemmas` names the steps that are told elsewhere.
    """
    first, *others = proof
    names = {step.label: f"step {number}" for number, step in enumerate(others, 1)} | dict(lemmas or {})
    sums = Abbreviations({*words.scope.known(), *_symbols(proof)})
    blocks = _Prose(names, sums).written(first.says)
    for number, step in enumerate(others, 1):
        told = _Prose(names, sums).written([*claim(step), NewLine(), *step.says])
        blocks.append(Item(number, told, min(max(step.depth - first.depth - 1, 0), MAX_INDENT)))
    return blocks


def needed(first: Step, proof: Sequence[Step], lemmas: Mapping[Label, str]) -> list[Step]:
    """A step, and then those that it rests on, short of the lemmas."""
    reached, waiting = set[Label](), first.cited
    if first is proof[0]:
        cited = {label for step in proof for label in step.cited}
        waiting += [step.label for step in proof[1:] if step.label not in cited]
    by_label = {step.label: step for step in proof}
    while waiting:
        label = waiting.pop()
        if label not in reached and label not in lemmas:
            reached.add(label)
            waiting += by_label[label].cited
    return [first, *(step for step in proof if step.label in reached)]


def stated(step: Step) -> list[Block]:
    """Its claim alone, with every sum written out."""
    return _Prose({}, None).written(claim(step))


def conjuncts(proposition: Proposition) -> list[Proposition]:
    is_list = isinstance(proposition, Logic) and proposition.op == "and" and not chain(proposition)
    return list(proposition.parts) if isinstance(proposition, Logic) and is_list else [proposition]


def _symbols(proof: Sequence[Step]) -> set[str]:
    sides = (x.difference for step in proof for x in relations(step.shown))
    return {part.value for part in subterms(*sides) if part.op in ("variable", "name")}


def claim(step: Step) -> list[Part]:
    introduced: list[Part] = ["Let ", *listed(step.any_real), " be real. "] if step.any_real else []
    if isinstance(step.shown, Logic) and step.shown.op == "implies":
        hypothesis, conclusion = step.shown.parts
        return [*introduced, "If ", hypothesis, ", then ", conclusion, "."]
    return [*introduced, "Claim: ", step.shown, "."]


class _Prose:
    """Sentences as lines. A wide formula stands on a line of its own, with the stop or comma after it."""

    def __init__(self, names: Mapping[Label, str], sums: Abbreviations | None) -> None:
        self.names, self.sums = names, sums
        self.blocks: list[Block] = []
        self.line: list[str | Formula] = []

    def written(self, parts: Sequence[Part]) -> list[Block]:
        sentence: list[str | Formula] = []
        meanings: list[Relation] = []
        is_long_identity = False
        for part in flattened(tuple(parts)):
            if isinstance(part, NewLine):
                self._end_line()
            elif isinstance(part, str | Label):
                sentence.append(part if isinstance(part, str) else self.names[part])
            else:
                short, new = self.sums.shortened(printed(part)) if self.sums else (printed(part), [])
                sentence.append(short)
                meanings += new
                is_long_identity |= _is_identity(part) and _size_of_polynomials(new) > MOST_BY_HAND
            if isinstance(part, str) and part.rstrip().endswith("."):
                self._define(meanings)
                self._write(sentence)
                sentence, meanings = [], []
        if is_long_identity:
            self._text(_BY_MACHINE)
        self._end_line()
        return self.blocks

    def _write(self, parts: Sequence[str | Formula]) -> None:
        for part in parts:
            if isinstance(part, str):
                self._text(part)
            else:
                self._formula(part)

    def _text(self, text: str) -> None:
        last = self.blocks[-1] if self.blocks and not self.line else None
        if isinstance(last, Maths) and text.startswith((".", ",")):
            self.blocks[-1] = replace(last, end=text[0])
            text = text[1:]
        if (
            self.line
            and isinstance(before := self.line[-1], str)
            and before.endswith(".")
            and text[:1].isupper()
        ):
            text = f" {text}"
        if text := text if self.line else text.lstrip():
            self.line.append(text)

    def _formula(self, formula: Formula) -> None:
        if _width(formula) > WIDEST_IN_LINE:
            self._end_line()
            self.blocks.append(Maths(formula, typed=as_text(formula).replace("==", "=")))
        else:
            self.line += [formula] if isinstance(formula, Term) else listed(conjuncts(formula))

    def _define(self, meanings: list[Relation]) -> None:
        """The long sums that the next sentence is the first to name."""
        for place, meaning in enumerate(meanings):
            if meaning.right.size > MAX_SHOWN:
                kind = (
                    "terms" if any(signed(x)[0] for x in meaning.right.args) else "terms with no minus sign"
                )
                terms = f"a sum of {len(meaning.right.args):,} {kind}"
                told: list[str | Formula] = [meaning.left, f" be {terms}, {_BEYOND_PAPER}"]
            else:
                told = [meaning]
            is_last = place + 1 == len(meanings)
            opening = "Let " if place == 0 else "and " if is_last else ""
            self._write([opening, *told, ". " if is_last else ", "])

    def _end_line(self) -> None:
        if self.line and isinstance(self.line[-1], str):
            self.line[-1] = self.line[-1].rstrip()
        if self.line:
            self.blocks.append(Line(self.line))
        self.line = []


def _size_of_polynomials(meanings: Sequence[Relation]) -> int:
    return sum(meaning.right.size for meaning in meanings if is_polynomial(meaning.right))


def _is_identity(part: Part) -> bool:
    return isinstance(part, Value) or (isinstance(part, Relation) and part.op == "==")


def printed(part: Formula | Let | Value | Supposing) -> Formula:
    match part:
        case Let():
            return Relation(part.name, "==", part.value) if part.spelled_out else part.name
        case Value():
            return part.term
        case Supposing():
            return part.condition
    return part


def _width(formula: Formula) -> int:
    if isinstance(formula, Term):
        return width(formula)
    if links := chain(formula):
        return width(links[0].left) + sum(width(link.right) for link in links)
    return max(width(x.left) + width(x.right) for x in relations(formula))
