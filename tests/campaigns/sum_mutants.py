"""The statements of the campaign for sums: the stored claims about any size, and changes to them."""

import random
import re
from dataclasses import replace

from campaigns.mutants import Case, spliced, strictness, used_definitions
from support.any_size_claims import CLAIMS

#: For each kind of place in a text, what may stand there instead.
_SLIPS = {
    r"\b(sum|mean|max|min)(?=\([^,]*? for )": ("sum", "mean", "max", "min"),
    r"\b(all|any)\b": ("all", "any"),
    r"(?<=[\[,(])[ijk](?=[\],)])": ("i", "j", "1", "2"),
    r"(?<=[\w)\]])(?= for \w in)": ("*i", " + delta(i,1)", "*(1 - delta(i,2))", " + 0*log(i - 1)", "/i"),
    r"\b[xy](?=\[)": ("x", "y"),
    r"\b(row|col)\b": ("row", "col"),
    r"\b(macro|micro)\b": ("macro", "micro", "weighted"),
    r"\b(f1|precision|recall|jaccard)\b": ("f1", "precision", "recall", "jaccard"),
    r"\b(mcc|cohen_kappa|scott_pi|simple_matching)(?=\()": ("mcc", "cohen_kappa", "simple_matching"),
    r"(?<=\()[CT](?=\))": ("transpose(C)", "transpose(T)"),
    r"(?<!in )\b[nJK]\b": ("n", "J", "K", "2", "5", "(n - 1)", "(K - 1)"),
    r"(?<=[\w)\] ])[-+]": ("-", "+"),
    r"\^2": ("", "^3", "^4"),
    r"\babs\b": ("",),
    r" (!=|<|>) (?=\w\))": (" != ", " < ", " <= ", " == ", " > "),
}
_FILTERS = ("{} != 1", "{} > 1", "{} > 2", "{} < 3", "{} <= 5", "{} >= 1", "{} == 2")
_CONDITIONS = (
    "{size} >= 3",
    "{size} <= 4",
    "{size} == 2",
    "all({entry} >= 2 {loops})",
    "any({entry} > 1 {loops})",
)
_LOOP = re.compile(r"for \w in \w+(?=\))")
_RELATION = re.compile(r"(?<!if \w) [<>=!]=? ")
_SIZE = re.compile(r"\b[nJK]\b")


def slip(case, draw):
    """In the statement, or in a condition or a definition."""
    texts = [case.text, *case.given, *case.let]
    place = draw.choice([0, *range(len(texts))])
    patterns = [pattern for pattern in _SLIPS if re.search(pattern, texts[place])]
    if patterns:
        pattern = draw.choice(patterns)
        texts[place] = spliced(
            texts[place], re.compile(pattern), draw, lambda _: draw.choice(_SLIPS[pattern])
        )
    text, *others = texts
    return replace(
        case, text=text, given=tuple(others[: len(case.given)]), let=tuple(others[len(case.given) :])
    )


def constant(case, draw):
    """The right side of a relation, moved a little."""
    change = draw.choice(["1.001*", "0.999*", "1.1*", "0.9*", "2*", "1e-12 + ", "-1e-12 + "])
    return replace(case, text=spliced(case.text, _RELATION, draw, lambda old: old + change))


def filtered(case, draw):
    """One loop of the statement, or each. A filter on each often keeps it true."""
    condition = draw.choice(_FILTERS)

    def longer(loop):
        return f"{loop} if {condition.format(loop.split()[1])}"

    if draw.random() < 0.5:
        return replace(case, text=spliced(case.text, _LOOP, draw, longer))
    return _throughout(case, lambda text: _LOOP.sub(lambda loop: longer(loop[0]), text))


def other_kind(case, draw):
    return (
        replace(case, real=case.count, count=case.real)
        if case.real
        else replace(case, real=case.count, count=())
    )


def fixed_size(case, draw):
    size = draw.choice("2234")
    declared = {key: tuple(_SIZE.sub(size, one) for one in getattr(case, key)) for key in ("real", "count")}
    return replace(_throughout(case, lambda text: _SIZE.sub(size, text)), **declared)


def condition(case, draw):
    """One fewer, or one more."""
    name, sizes = draw.choice([shape for shape in shapes(case).items() if shape[1]])
    if case.given or not name:
        return replace(case, given=case.given[1:])
    indices = "ijk"[: len(sizes)]
    loops = " ".join(f"for {index} in {size}" for index, size in zip(indices, sizes, strict=True))
    added = draw.choice(_CONDITIONS).format(size=sizes[0], entry=f"{name}[{','.join(indices)}]", loops=loops)
    return replace(case, given=(added,))


def _throughout(case, change):
    given, let = tuple(map(change, case.given)), tuple(map(change, case.let))
    return replace(case, text=change(case.text), given=given, let=let)


def shapes(case):
    """The sizes of each name that it declares. A size with no array is declared under the name ""."""
    return {re.match(r"\w*", one)[0]: re.findall(r"(?<=[\[,])\w+", one) for one in case.real + case.count}


def stored_case(claim):
    let = used_definitions([claim.statement, *claim.given], claim.setting.let)
    return Case(
        claim.statement, claim.given, let, claim.setting.real, claim.setting.count, family="as stored"
    )


def mutants(seed):
    """Different statements without end, in an order that the seed fixes. Most start from a true claim."""
    draw, seen = random.Random(seed), set()
    claims = list(CLAIMS.values())
    shares = [4 if claim.expect == "proved" else 1 for claim in claims]
    while True:
        case = stored_case(*draw.choices(claims, shares))
        kinds = [
            slip,
            slip,
            slip,
            filtered,
            filtered,
            constant,
            strictness,
            other_kind,
            fixed_size,
            condition,
        ]
        for change in draw.choices(kinds, k=draw.choice([1, 1, 1, 2])):
            if (changed := change(case, draw)) != case:
                case = replace(changed, family=change.__name__.replace("_", " "))
        if case not in seen:
            seen.add(case)
            yield case
