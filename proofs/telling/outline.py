"""The steps of one proof as they are being told. A claim that has been told is cited, and not told again."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import chain, count

from featproof.proofs.tactics.goals import put
from featproof.proofs.tactics.trees import Claim, Stuck
from featproof.proofs.telling import ideas
from featproof.proofs.telling.domains import Domain
from featproof.proofs.telling.formulas import Formulas, relation
from featproof.proofs.telling.ideas import Move
from featproof.proofs.telling.places import Node, Place
from featproof.proofs.telling.repeats import Citation, earlier_step
from featproof.proofs.telling.step import Label, Step, Words, all_of, since
from featproof.symbolic.counts import NAMES
from featproof.symbolic.language.statements import Logic, Proposition, Relation, Statement, size, with_sides
from featproof.symbolic.language.terms import Term, variable

MAX_SIZE = 20_000  # parts of a step's statement


@dataclass
class Draft:
    """A step whose argument is being written."""

    mentioned: set[Claim | Term] = field(default_factory=set)
    cited: set[Words] = field(default_factory=set)
    moves: list[Move] = field(default_factory=list)
    symbols: set[str] = field(default_factory=set)
    beyond_paper: bool = False


class Outline:
    """`argue` gives the sentences that prove a node's claim, and asks for further steps as it goes."""

    def __init__(
        self, statement: Statement, standing: Domain, argue: Callable[["Outline", Node], Words]
    ) -> None:
        self.formulas, self.standing, self._argue = Formulas(statement), standing, argue
        #: Parts of the statement that are proved with no hypothesis, and that later parts take for granted.
        self.established: dict[Claim, Words] = {}
        self.steps: list[Step] = []
        self.moves: list[Move] = []
        self._told: dict[Label, Node] = {}
        #: The step that bounds each of the author's quantities, and what it shows.
        self.ranges_of_names: dict[Term, tuple[Label, Proposition]] = {}
        self._drafts: list[Draft] = []

    @property
    def draft(self) -> Draft:
        return self._drafts[-1]

    def argue(self, node: Node) -> Words:
        return self._argue(self, node)

    def note(self, move: Move) -> None:
        self.draft.moves.append(move)
        self.moves.append(move)

    def leave_to_certificate(self, move: Move) -> None:
        self.note(move)
        self.draft.beyond_paper = True

    def symbol(self, *wanted: str) -> str:
        """A name that neither the author nor this step has a use for."""
        taken = {*self.formulas.words.scope.known(), *self.formulas.words.variables, *self.draft.symbols}
        name = next(x for x in chain(wanted, (f"{wanted[0]}{k}" for k in count(1))) if x not in taken)
        self.draft.symbols.add(name)
        return name

    def add(self, step: Step, write: Callable[[], Words]) -> Label:
        """The step goes before those that its words ask for."""
        place, depth = len(self.steps), len(self._drafts)
        self.steps.append(step)
        self._drafts.append(Draft())
        try:
            says = write()
        except Stuck:  # a term that the search never had to multiply out, and that is too large for it
            self._forget_steps_after(place)
            says = ("This is beyond paper, and is in the certificate.",)
            self.leave_to_certificate(Move("the calculation is in the certificate"))
        draft = self._drafts.pop()
        reason = ideas.summed_up(draft.moves if depth else self.moves)
        self.steps[place] = replace(
            step, reason=reason, depth=depth, says=says, beyond_paper=draft.beyond_paper
        )
        return step.label

    def _forget_steps_after(self, place: int) -> None:
        del self.steps[place + 1 :]
        kept = {step.label for step in self.steps}
        self._told = {label: node for label, node in self._told.items() if label in kept}
        self.ranges_of_names = {name: x for name, x in self.ranges_of_names.items() if x[0] in kept}

    def _step_for(self, node: Node) -> Citation:
        """An earlier step that gives the node's claim, or else a new one."""
        if found := earlier_step(node, self._told):
            return found
        try:
            written = self.formulas.neat(node.place.space, node.claim.term)
        except Stuck:
            written = node.claim.term
        step = self._stated(node.place, relation(written, node.claim), node.claim.relation)
        self._told[self.add(step, lambda: self.argue(node))] = node
        return Citation(step.label, {})

    def _stated(self, place: Place, shown: Proposition, claim: Relation) -> Step:
        conditions = self.formulas.conditions(place.domain, frozenset(self.established))
        used = claim.left.variables.union(*(x.term.variables for x in place.domain.conditions))
        ranges = {name: one for name, one in place.domain.ranges.items() if name in used}
        if claim.left in self.formulas.originals:  # its rates and shares are those of a table
            usual = Domain(place.space.kinds, ()).ranges
            ranges = {name: one for name, one in ranges.items() if name not in NAMES or one != usual[name]}
        standing = [name for name, one in ranges.items() if self.standing.ranges.get(name) == one]
        limits = [x for name, one in ranges.items() if name not in standing for x in one.stated(name)]
        if limits or conditions:
            shown = Logic("implies", (all_of([*limits, *conditions]), shown))
        assumed: list[Proposition] = [x.relation for x in place.space.assumptions]
        statement = Logic("implies", (all_of(assumed), claim)) if assumed else claim
        in_own_variables = with_sides(statement, lambda side: put(side, place.meanings))
        left_out = tuple(x for name in standing for x in ranges[name].stated(name))
        if size(in_own_variables) <= MAX_SIZE:
            statement = in_own_variables
        own = (name for name in ranges if name not in self.standing.ranges)
        any_real = tuple(variable(name) for name in own if not ranges[name].stated(name))
        return Step("", statement, shown, ranges=left_out, any_real=any_real)

    def cite(self, node: Node) -> Words:
        """The step that gives a claim, as in "step 3 with a and b exchanged"."""
        return self.cite_lemma(node) if node.is_application else _cited(self._step_for(node))

    def cite_lemma(self, instance: Node) -> Words:
        found = self._step_for(instance.lemma)
        renamed = {name: put(x, instance.values) for name, x in found.renaming.items()}
        return _cited(Citation(found.label, instance.values | renamed))


def _cited(citation: Citation) -> Words:
    phrases: list[Words] = []
    for name, value in citation.renaming.items():
        x = variable(name)
        is_exchange = value.op == "variable" and citation.renaming.get(value.value) is x
        if not is_exchange:
            phrases.append((value, " for ", x))
        elif name < value.value:
            phrases.append((x, " and ", value, " exchanged"))
    return (citation.label, *since(phrases, " with "))
