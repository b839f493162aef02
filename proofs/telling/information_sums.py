"""One identity between informations in words, with the conditions that it uses."""

from featproof.proofs.tactics.information.arguments import ByIdentity
from featproof.proofs.tactics.information.identities import Factor, Premise, Product
from featproof.proofs.tactics.information.shannon import Information, as_information
from featproof.proofs.tactics.trees import LE, LT, REAL, Claim, Signs
from featproof.proofs.telling.step import Words, joined
from featproof.symbolic.language.information import shown_entropy, shown_information
from featproof.symbolic.language.printing import as_text, signed
from featproof.symbolic.language.statements import Relation, Statement, relations
from featproof.symbolic.language.terms import ZERO, Term, add, mul
from featproof.symbolic.language.tidying import tidy
from featproof.symbolic.language.vocabulary import Vocabulary


class InformationSums:
    def __init__(self, statement: Statement) -> None:
        self.conditions = {relation.difference for relation in relations(*statement.assumptions)}
        self.named = list(Vocabulary(statement).meanings.values())
        #: So that an information which the author wrote keeps its spelling.
        self.spellings = {as_information(term): term for term in reversed(self.named)}

    def relation(self, term: Term, signs: Signs) -> Relation:
        left, right = self._sides(term)
        return Relation(left, Claim(term, signs).relation.op, right)

    def _sides(self, term: Term) -> tuple[Term, Term]:
        """Those that it is the difference of."""
        if term.op == "add" and len(term.args) == 2 and term not in self.named:
            is_taken_away, right = signed(term.args[1])
            if is_taken_away:
                return term.args[0], right
        return term, ZERO

    def _upright(self, term: Term, signs: Signs) -> Term:
        """The term or its opposite, whichever is not negative."""
        if _side(signs) > 0:
            return term
        left, right = self._sides(term)
        return -left if right is ZERO else add([right, -left])

    def identity(self, argument: ByIdentity) -> Words:
        if not argument.products:
            return ("Written in joint entropies, the two sides are the same.",)
        term, signs = argument.fact.term, argument.fact.signs
        factors = list(dict.fromkeys(factor for one in argument.products for factor in one.factors))
        total = add(self._product(one, _side(signs)) for one in argument.products)
        equation = Relation(
            self._upright(term, signs), "==", mul([total, *(x**-1 for x in argument.divisors)])
        )
        reasons = self._signs_of(factors)
        if as_text(tidy(equation.left)) == as_text(tidy(equation.right)):
            return reasons or ("That is plain.",)
        return "Written in joint entropies, ", equation, ". " if reasons else ".", *reasons

    def _product(self, one: Product, side: int) -> Term:
        weight = one.weight * side
        for factor in one.factors:
            weight *= _side(factor.signs)
        terms = [self._factor(factor) for factor in one.factors]
        return mul(terms if weight == 1 else [weight, *terms])

    def _factor(self, factor: Factor) -> Term:
        if isinstance(factor, Premise):
            return self._upright(factor.term, factor.signs)
        if factor in self.spellings:
            return self.spellings[factor]
        first, second, given = map(sorted, (factor.first, factor.second, factor.given))
        return shown_information(first, second, given) if second else shown_entropy(first, given)

    def _signs_of(self, factors: list[Factor]) -> Words:
        """A sentence for each kind of factor."""
        known: dict[str, list[Words]] = {}
        for premise in factors:
            if isinstance(premise, Premise) and premise.signs != REAL:
                fact = premise.facts[0]
                known.setdefault(self._source(premise), []).append((self.relation(fact.term, fact.signs),))
        sentences: list[Words] = [(source, *joined(found), ".") for source, found in known.items()]
        if any(isinstance(factor, Information) for factor in factors):
            sentences.insert(0, ("No information is negative.",))
        return tuple(part for sentence in sentences for part in (" ", *sentence))[1:]

    def _source(self, premise: Premise) -> str:
        if not premise.is_assumed:
            return "By definition, "
        return "By the conditions, " if premise.facts[0].term in self.conditions else "Here "


def _side(signs: Signs) -> int:
    return -1 if signs in (LE, LT) else 1
