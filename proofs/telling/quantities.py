"""The author's own quantities, found again among the factors that the search arrives at."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from featproof.proofs.tactics.forms import Factor, Form
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import GT, REAL
from featproof.symbolic.counts import NAMES
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.terms import Term, named, substitute, subterms, variable
from featproof.symbolic.language.tidying import is_polynomial
from featproof.symbolic.language.vocabulary import Vocabulary

LONGEST_NAMED = 100  # parts of a term
MOST_NAMED = 30


@dataclass(frozen=True)
class Named:
    """`written` is the author's `name`, 1 − name or 1 − 2·name, and `form` its value."""

    name: Term
    written: Term
    form: Form


class Quantities:
    def __init__(self, words: Vocabulary) -> None:
        self.words = words
        self._names: dict[Space, dict[Factor, Named]] = {}

    def names(self, space: Space) -> dict[Factor, Named]:
        """Each factor that is a multiple of a quantity x of the author's, of 1 − x or of 1 − 2x."""
        if space not in self._names:
            self._names[space] = dict(self._named_factors(space))
        return self._names[space]

    def _named_factors(self, space: Space) -> Iterator[tuple[Factor, Named]]:
        for name, meaning in self._meanings.items():
            here = self.in_coordinates(space, meaning)
            if here.op == "add" and here.variables <= space.kind.keys() and is_polynomial(here):
                ways = [(here, name), (1 - here, 1 - name)]
                if space.signs(1 - 2 * here) == REAL:  # or the name would hide a sign that is needed
                    ways.insert(0, (1 - 2 * here, 1 - 2 * name))
                for value, written in ways:
                    form = space.form(value)
                    if len(form.variables) > 1 and list(form.powers.values()) == [1]:
                        yield next(iter(form.powers)), Named(name, written, form)

    def in_coordinates(self, space: Space, term: Term) -> Term:
        """With the rates or shares that are variables here."""
        chosen = {NAMES[x]: variable(x) for x in space.kind if x in NAMES and x not in self.words.variables}
        return substitute(term, chosen)

    def generic(self, bare: Space, call: Term) -> Term:
        """f(w) for f(λ) and f(1 − μ) alike, if the arguments lie between 0 and 1."""
        scope = self.words.scope
        parameters = scope.definitions[call.value].parameters
        arguments = [self.in_coordinates(bare, scope.written_out(x, "")) for x in call.args]
        if set(parameters) & {*scope.known(), *bare.kind}:
            return call
        if not all(
            x.variables <= bare.kind.keys() and bare.signs(x) == bare.signs(1 - x) == GT for x in arguments
        ):
            return call
        general = named(call.value, *map(variable, parameters))
        wider = Space((*bare.kinds, *((x, "share") for x in parameters)), bare.assumptions)
        value = self.in_coordinates(wider, scope.written_out(general, ""))
        return general if wider.signs(value) == wider.signs(1 - value) == GT else call

    @cached_property
    def _meanings(self) -> dict[Term, Term]:
        """The short ones that the author defined, at each argument that the statement comes to."""
        scope, found = self.words.scope, dict[Term, Term]()
        waiting, seen = list(self.words.sides), set[Term]()
        while waiting and len(seen) < MOST_NAMED:
            for call in (
                x for x in subterms(waiting.pop()) if x.op == "name" and x.value in scope.definitions
            ):
                definition = scope.definitions[call.value]
                if call not in seen and len(call.args) == len(definition.parameters):
                    seen.add(call)
                    waiting.append(
                        substitute(definition.body, dict(zip(definition.head.args, call.args, strict=True)))
                    )
                    with suppress(InputError):
                        found[call] = scope.written_out(call, "")
        return {call: meaning for call, meaning in found.items() if meaning.size <= LONGEST_NAMED}
