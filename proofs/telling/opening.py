"""How a step begins: the new variables, and one equation from its claim to what is left to show."""

from dataclasses import replace

from featproof.proofs.tactics.forms import Form
from featproof.proofs.tactics.goals import put
from featproof.proofs.tactics.trees import EQ, LE, LT, flipped
from featproof.proofs.telling.clauses import (
    asides,
    by_hypothesis,
    is_worth_factoring,
    on_the_way,
    signs_of_factors,
    weighted,
)
from featproof.proofs.telling.ideas import Move, listed
from featproof.proofs.telling.outline import Outline
from featproof.proofs.telling.places import Node, Place, are_coordinates
from featproof.proofs.telling.reducing import Change, reduced
from featproof.proofs.telling.step import Let, NewLine, Supposing, Value, Words, all_of, joined, since
from featproof.symbolic.counts import NAMES, fnr, npv, tnr
from featproof.symbolic.language.statements import Proposition, Relation
from featproof.symbolic.language.terms import ONE, ZERO, Term, add, named, substitute, subterms, variable
from featproof.symbolic.language.tidying import balanced

LONGEST_REPEATED = 30  # parts of a claim that is written again, and not only pointed to


class Opening:
    """The `subject` is the side of the claim that is to be the larger, less the other."""

    def __init__(self, outline: Outline, node: Node) -> None:
        self.outline, self.node, self.formulas = outline, node, outline.formulas
        self.way = reduced(node, with_changes=True)
        self.end = self.way.end
        self._keep_the_authors_words()
        is_turned = node.claim.signs in (LE, LT)
        self.signs = flipped(node.claim.signs) if is_turned else node.claim.signs
        self._signed_way = replace(self.way, weight=-self.way.weight) if is_turned else self.way
        #: New variables that the claim needs at only one value, such as the length of a step.
        self.fixed = {x: value for c in self.way.changes for x, value in c.new.items() if not value.variables}
        self.free = list(self.fixed)
        # Written as two sides, a claim may have been turned round once more, whatever its relation.
        stated = balanced(Relation(self.formulas.neat(node.place.space, node.claim.term), ">"))
        left, right = stated.left, stated.right
        self.sides = None if right is ZERO else (left, right)
        if (stated.op == "<") != is_turned:
            self.subject = add([right, -left])
            self._pointer = "the right side less the left" if self.sides else "minus the left side"
        else:
            self.subject = stated.difference
            self._pointer = "the left side less the right" if self.sides else "the left side"

    def _keep_the_authors_words(self) -> None:
        """In rates or shares, and with nothing else done to it, the claim can stay as it was written."""
        original = self.formulas.originals.get(self.node.claim.term, self.node.claim.term)
        changes = self.way.changes
        if len(changes) == 1 and are_coordinates(changes[0].new) and original in self.formulas.authors:
            self.formulas.originals[put(self.node.claim.term, changes[0].old)] = original

    @property
    def is_direct(self) -> bool:
        """Whether the move is made on the claim as it was stated."""
        return not self.way.changes and self.way.weight is ONE and self.end.claim == self.node.claim

    @property
    def is_identity(self) -> bool:
        """Whether its sides are the same once they are written out."""
        end = self.end
        if not (self.sides and self.signs == EQ and self.way.weight is ONE and end.is_plain):
            return False
        has_equation = any(claim.signs == EQ for claim in end.place.space.assumptions)
        return not (has_equation or end.proof.premises) or not end.place.space.form(end.claim.term)

    def weighted(self, value: Term, form: Form | None = None) -> Term:
        """The subject, given a way to write the term that is left."""
        return put(weighted(self.formulas, self._signed_way, value, form), self.fixed)

    def equation(self, value: Term) -> Words:
        if self.formulas.length(self.subject) <= LONGEST_REPEATED:
            return ("We have ", Relation(self.subject, "==", value))
        return (f"{self._pointer.capitalize()} is ", Value(value, (self.subject,)))

    def sentence(self, value: Term, lets: list[Words]) -> Words:
        """The definitions and the equation, unless it would only repeat the claim."""
        if not lets and self.formulas.look_alike(value, self.subject):
            return ()
        defined = ("Let ", *joined(lets), ". ") if lets else ()
        return (*defined, *self.equation(value), ". ")

    def restated(self) -> Words:
        """Sentences after which "it" is the claim that is left."""
        if self.is_direct:
            return ()
        if self.end.claim.term in self.formulas.originals:
            space = self.end.place.space
            return self.changes(space.term(space.form(self.end.claim.term)))
        words, name = self.as_function([])
        return (*words, "It remains to show ", Supposing(Relation(name, self.end.claim.relation.op)), ". ")

    def as_function(self, parameters: list[str], term: Term | None = None) -> tuple[Words, Term]:
        """Sentences that give the term that is left a name, and that name."""
        space = self.end.place.space
        body = term or self.formulas.neat(space, self.end.claim.term)
        letter = self.outline.symbol("f", "phi") if parameters else self.outline.symbol("D", "R", "Q")
        name = named(letter, *map(variable, parameters))
        if self.is_direct and self.signs == self.end.claim.signs:
            return ("Write ", Let(name, body, spelled_out=False), f" for {self._pointer}. "), name
        value = self.weighted(name)
        return (*self.changes(value, body), *self.sentence(value, [(Let(name, body),)])), name

    def for_all(self, names: list[str], says: Words, place: Place | None = None) -> Words:
        """The words, after the range over which these variables move."""
        domain = (place or self.end.place).domain
        limits = [x for name in names for x in domain.ranges[name].stated(name)]
        moving = [x for x in domain.conditions if x.term.variables & set(names)]
        others = frozenset(domain.conditions) - frozenset(moving)
        limits += self.formulas.conditions(domain, others | frozenset(self.outline.established))
        return ("for ", Supposing(all_of(limits), (", ", *says))) if limits else says

    def what_else_is_used(self) -> Words:
        """The premises that no sentence has had a place for."""
        is_told = self.end.is_plain or self.end.is_absurd or self.end.proof.summary
        reasons = asides(self.outline, () if is_told else self.end.premises) + on_the_way(
            self.outline, self.way
        )
        return (NewLine(), *since(reasons, "This uses "), ".") if reasons else ()

    def solved(self) -> Words:
        """The changes, as the first half of a sentence."""
        equations = [x for change in self.way.changes for x in self._equations(change)]
        return (*joined(equations), ", and so ") if equations else ()

    def _equations(self, change: Change) -> list[Words]:
        space = change.before.space
        lets: list[Words] = [(Let(variable(x), value),) for x, value in change.new.items()]
        return lets or [
            (Relation(variable(x), "==", self.formulas.neat(space, value)),)
            for x, value in change.old.items()
        ]

    def changes(self, *written: Term) -> Words:
        """Each substitution. A quantity that needs no definition gets one only if `written` has it."""
        words = self._factored_hypotheses()
        for change in self.way.changes:
            if not change.new:
                self.outline.note(Move("with the equation solved for one variable", prepares=True))
                words += ("The hypotheses give ", *joined(self._equations(change)), ". ")
            elif are_coordinates(change.new):
                words += self._in_coordinates(change, written)
            elif change.new.keys() <= self.fixed.keys():
                words += self._brought_in(change)
            else:
                words += self._substituted(change)
        return (*words, *self._new_hypotheses())

    def _brought_in(self, change: Change) -> Words:
        """A variable that has one value in the claim, and that the proof lets vary."""
        end, proof = self.end, self.end.proof
        if end.is_plain or end.is_absurd:
            return ()
        if proof.summary or (proof.rule in ("taylor", "chord") and proof.variable not in change.new):
            return ("Put ", *joined(self._equations(change)), ", and keep it as a letter. ")
        names = joined([(variable(name),) for name in change.new])
        values = joined([(value,) for value in change.new.values()])
        if values == (ONE,) and any(map(_is_a_step, subterms(self.node.claim.term))):
            self.outline.note(Move("for a step of any length", prepares=True))
            return ("Allow a step of any length ", *names, ", in place of 1. ")
        self.outline.note(Move("with one more variable", prepares=True))
        return ("Bring in a variable ", *names, ", which is ", *values, " in the claim. ")

    def _factored_hypotheses(self) -> Words:
        """Those of the statement that the proof goes on to use by their factors."""
        place, later = self.node.place, self.end.place
        is_solved = any(not change.new for change in self.way.changes)
        if not (later.domain.conditions or is_solved):
            return ()
        kept = [*(x.term for x in later.space.assumptions), *(x.term for x in self.outline.established)]
        restated = {
            claim.term: claim
            for claim in place.domain.conditions
            if is_worth_factoring(self.outline, place, claim)
            and not any(self.formulas.look_alike(claim.term, term) for term in kept)
        }
        found = [by_hypothesis(self.outline, place, claim) for claim in restated.values()]
        return (*since(found, "First, "), ". ") if found else ()

    def _in_coordinates(self, change: Change, written: tuple[Term, ...]) -> Words:
        shares = [*change.new.values(), tnr, fnr, npv]
        has_cells = bool(substitute(self.subject, dict.fromkeys(shares, ONE)).variables & change.old.keys())
        used = frozenset().union(*(term.variables for term in written))
        is_last = change is self.way.changes[-1]
        shown = [name for name in change.new if name != "N"]
        names = [name for name in shown if name in used or has_cells or not is_last] or shown
        main = [name for name in names if name in used] or names
        self.outline.note(Move(f"in terms of {listed(main)}", prepares=True))
        lets: list[Words] = [(Let(variable(name), change.new[name]),) for name in names]
        words: Words = ("Write it in terms of ", *joined(lets))
        if all(self.way.kinds[name] == "share" for name in names):
            words += (f" ({'each ' if len(names) > 1 else ''}strictly between 0 and 1)",)
        return (*words, *(self._so_that(change) if has_cells else ()), ". ")

    def _substituted(self, change: Change) -> Words:
        self.outline.note(Move("after a substitution", "a substitution", prepares=True))
        return ("Put ", *joined(self._equations(change)), *self._so_that(change), ". ")

    def _so_that(self, change: Change) -> Words:
        equations: list[Words] = [(Relation(variable(x), "==", value),) for x, value in change.old.items()]
        return (", so that ", *joined(equations)) if equations else ()

    def _new_hypotheses(self) -> Words:
        """What is known of the new variables. The range of a share or a total is not said again."""
        domain, known = self.end.place.domain, self.node.place.domain
        if not self.way.changes or self.fixed or self.end.is_absurd:
            return ()
        new = [
            name
            for name in domain.ranges
            if name not in known.ranges and name in self.end.claim.term.variables
        ]
        usual = Place.of(self.end.place.space.kinds, (), {}).domain.ranges
        stated: list[Proposition] = [
            x
            for name in new
            if name not in NAMES or domain.ranges[name] != usual[name]
            for x in domain.ranges[name].stated(name)
        ]
        before = self.formulas.conditions(known)
        stated += [
            x
            for x in self.formulas.conditions(domain, frozenset(self.outline.established))
            if x not in before
        ]
        return ("Then ", all_of(stated), *since(self._why_in_range(new)), ". ") if stated else ()

    def _why_in_range(self, names: list[str]) -> list[Words]:
        """The hypotheses that give these new variables their signs."""
        reasons: list[Words] = []
        for change in self.way.changes:
            place = change.before
            if place.domain.conditions and not are_coordinates(change.new):
                forms = [place.space.form(value) for name, value in change.new.items() if name in names]
                reasons += signs_of_factors(self.outline, place, *forms)
        return reasons


def _is_a_step(term: Term) -> bool:
    """Such as d + 1."""
    return term.op == "add" and sorted(part.op for part in term.args) == ["number", "variable"]
