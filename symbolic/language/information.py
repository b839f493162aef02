"""Entropy and mutual information of random variables: what they mean, and how they are shown."""

from collections.abc import Iterable, Sequence

from featproof.symbolic.errors import Misused
from featproof.symbolic.language.terms import ZERO, Term, add, joint_entropy, named

_FORMS = {"H": "H(X), H(X, Y) or H(X | Y)", "I": "I(X; Y), I(X, Z; Y) or I(X; Y | Z)"}


def shown_entropy(variables: Iterable[str], given: Iterable[str] = ()) -> Term:
    """H(A | B), for display only."""
    return _shown("H", [("", variables), ("|", given)])


def shown_information(first: Iterable[str], second: Iterable[str], given: Iterable[str] = ()) -> Term:
    """I(A; B | C), for display only."""
    return _shown("I", [("", first), (";", second), ("|", given)])


def _shown(function: str, groups: list[tuple[str, Iterable[str]]]) -> Term:
    parts: list[Term] = []
    signs: list[str] = []
    for sign, names in groups:
        for place, name in enumerate(names):
            parts.append(named(name))
            signs.append("," if place else sign)
    if set(signs[1:]) <= {","}:
        return named(function, *parts)
    return named(function, Term("parted", tuple(parts), tuple(signs[1:])))


def is_of_random_variables(arguments: Sequence[Term]) -> bool:
    return any(argument.op in ("random", "parted") for argument in arguments)


def in_joint_entropies(function: str, arguments: Sequence[Term]) -> Term:
    """`function` is H or I."""
    signs = [","] * (len(arguments) - 1)
    if len(arguments) == 1 and arguments[0].op == "parted":
        signs, arguments = arguments[0].value, arguments[0].args
    if not arguments or any(argument.op != "random" for argument in arguments):
        raise Misused(f"In {_FORMS[function]}, each name is a random variable. Declare them: --random X,Y,Z.")
    groups = [[arguments[0].value]]
    for sign, argument in zip(signs, arguments[1:], strict=True):
        if sign != ",":
            groups.append([])
        groups[-1].append(argument.value)
    form = function + "".join(sign for sign in signs if sign != ",")
    if form not in ("H", "H|", "I;", "I;|"):
        raise Misused(f"{function} is written {_FORMS[function]}.")
    given = groups.pop() if form.endswith("|") else []
    if function == "H":
        return _difference([groups[0] + given], [given])
    first, second = groups
    return _difference([first + given, second + given], [first + second + given, given])


def _difference(added: list[list[str]], taken: list[list[str]]) -> Term:
    less = [-entropy for entropy in map(joint_entropy, taken) if entropy is not ZERO]
    return add([*map(joint_entropy, added), *less])
