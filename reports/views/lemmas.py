"""The steps that several proofs of a claims file share. They are told once, as lemmas."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from featproof.proofs.deciding.verdicts import Verdict
from featproof.proofs.telling.step import Label, Step, all_of
from featproof.reports.document import Block, Card, Fold
from featproof.reports.views import steps as step_views
from featproof.reports.views.printed_steps import in_authors_names
from featproof.symbolic.language.statements import Logic, Proposition
from featproof.symbolic.language.vocabulary import Vocabulary


@dataclass(frozen=True)
class _Claim:
    """A step as it is printed, and the definitions by which it is read."""

    shown: Proposition
    ranges: frozenset[Proposition]
    definitions: tuple[str, ...]


class Lemmas:
    """`names` has the lemma that each shared step is. `cards` tell them, each after those that it uses."""

    def __init__(self, verdicts: Sequence[Verdict]) -> None:
        self.names: dict[Label, str] = {}
        self.cards: list[Block] = []
        self._told: dict[_Claim, str] = {}
        vocabularies = [(x.steps, Vocabulary(x.about)) for x in verdicts if x.steps and x.about]
        proofs = [(in_authors_names(steps, words), words) for steps, words in vocabularies]
        # Only these are sure to have all their hypotheses with them.
        self._whole = {x.label for steps, _ in vocabularies for x in steps[1:] if x.says and not x.where}
        uses: Counter[_Claim] = Counter()
        for proof, words in proofs:
            uses.update({_claim(step, words) for step in proof if step.label in self._whole})
        self._shared = {claim for claim, count in uses.items() if count > 1}
        for proof, words in proofs:
            self._gather(proof[0], proof, words)

    def _gather(self, step: Step, proof: list[Step], words: Vocabulary) -> None:
        claim = _claim(step, words)
        is_shared = step.label in self._whole and claim in self._shared
        if not (is_shared and claim in self._told):
            for support in (other for other in proof if other.label in step.cited):
                self._gather(support, proof, words)
        if is_shared:
            if claim not in self._told:
                self._told[claim] = f"Lemma {len(self._told) + 1}"
                self.cards.append(self._card(self._told[claim], step, proof, words))
            self.names[step.label] = self._told[claim]

    def _card(self, title: str, step: Step, proof: list[Step], words: Vocabulary) -> Card:
        told = step_views.steps(step_views.needed(step, proof, self.names), words, self.names)
        return Card(title, "", [*step_views.stated(_with_ranges(step)), Fold("Proof", told, essential=True)])


def _claim(step: Step, words: Vocabulary) -> _Claim:
    setting = words.statement.setting
    return _Claim(step.shown, frozenset(step.ranges), setting.let if setting else ())


def _with_ranges(step: Step) -> Step:
    """Away from its claim, it must say what that said of its variables."""
    if not step.ranges:
        return step
    hypotheses, conclusion = list(step.ranges), step.shown
    if isinstance(conclusion, Logic) and conclusion.op == "implies":
        hypothesis, conclusion = conclusion.parts
        hypotheses += step_views.conjuncts(hypothesis)
    return replace(step, shown=Logic("implies", (all_of(hypotheses), conclusion)))
