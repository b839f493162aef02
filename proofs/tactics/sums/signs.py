"""The signs of an atom: of an entry by its kind and the hypotheses, of a sum or an extreme by its terms."""

from contextlib import suppress

from featproof.proofs.tactics.facts import Fact, atoms, minus
from featproof.proofs.tactics.sums import hypotheses, rules
from featproof.proofs.tactics.sums.context import Context, replaced
from featproof.proofs.tactics.trees import EQ, GE, GT, LE, LT, NE, REAL, Claim, Signs, Stuck
from featproof.symbolic.language.terms import ONE, Term


def about(known: Context, atom: Term) -> Fact:
    match atom.op:
        case "entry":
            indices = tuple(known.about(index) for index in atom.args if index.op == "best")
            found = Fact("entry", Claim(atom, GT if atom.value[1] == "count" else REAL), indices, (atom,))
        case "holds":
            real = known.prove(Claim(minus(*atom.args), REAL)).fact
            return Fact("holds", Claim(atom, GE), (real,), (atom,))
        case "best":
            return rules.attained(known, atom.args[0], Claim(atom, REAL))
        case "sum":
            found = _by_its_terms(known, atom)
        case _:
            found = _where_attained(known, atom)
    known.known[atom] = found
    return _by_hypotheses(known, found)


def evident_signs(known: Context, term: Term) -> Signs:
    normal = known.normal(term)
    domain = known.domain(normal)
    return domain.space().signs(domain.scalar(normal))


def _by_its_terms(known: Context, total: Term) -> Fact:
    pairs, i = [(ONE, total)], known.index(total.args[0], total)
    each = rules.general_term(pairs, i)
    signs = evident_signs(known, each)
    general = known.prove(Claim(each, REAL if signs >= NE else signs)).fact
    return rules.restated(known, Claim(total, general.signs), rules.over_all(known, pairs, i, general))


def _where_attained(known: Context, extreme: Term) -> Fact:
    equation = rules.at_its_best(known, extreme)
    there = known.prove(Claim(equation.value, evident_signs(known, equation.value))).fact
    return replaced(there, extreme, [equation])


def _by_hypotheses(known: Context, found: Fact) -> Fact:
    """Narrower signs, from the hypotheses that speak of no other atom."""
    atom = found.term
    if found.signs in (GT, LT, EQ):
        return found
    consequences = hypotheses.consequences(known, atom)
    stated = [x.fact if atom.op == "entry" else x.before.normalised(x.fact) for x in consequences]
    using = [fact for fact in stated if [x for x in atoms(fact.term) if x.op != "variable"] == [atom]]
    for signs in (EQ, GT, LT, GE, LE) if using else ():
        if signs < found.signs:
            with suppress(Stuck):
                return known.scalars.prove(Claim(atom, signs), using, fuel=0)
    return found
