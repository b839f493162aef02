"""The reader against the reference, on generated formulas with indices, entropies, shuffling and derivatives.

Each is read as plain text and as LaTeX, and again after it is printed and typeset. Every reading must have
the reference's value, or like it have none. Run `make soundness`, or this file with a count and a first seed.
"""

import random

from featproof.symbolic.errors import InputError
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.statements import Setting
from featproof.symbolic.language.terms import subterms
from featproof.symbolic.language.typesetting import pieces

from campaigns.spellings import main
from support import expanded, reference_forms
from support.form_spellings import FAMILIES
from support.reference import mp

POINTS, DIGITS = 2, 60
#: What the language does not take, though the generator may draw it.
REFUSALS = (
    "tower",
    "past the limit",
    "ties two of them",
    "only one logarithm",
    "its index follows",
    "put in before",
)


def readings(spelt, setting):
    """Each spelling, with its term."""
    statement = parse_statement(f"{spelt.plain} == 0", setting=setting)
    yield spelt.plain, statement.goal.left
    texts = [str(statement.written), f"${spelt.latex} = 0$"]
    if len(typeset := " ".join(pieces(statement.written))) < 1000:
        texts.append(f"${typeset}$")
    # In print, xlog and positive go without saying. The text then has its value at fewer or more points.
    term = statement.goal.left
    if term.size < 300 and not any(part.op in ("xlog", "positive") for part in subterms(term)):
        texts.append(str(statement.goal))
    for text in texts:
        yield text, parse_statement(text, setting=setting).goal.left


def agree(due, found):
    return due is found if None in (due, found) else mp.almosteq(due, found, 1e-15)


def is_at_a_kink(term, point):
    """Of a part, as in abs(d - d). The language gives no derivative there, even if the whole is smooth."""
    bases = (part.args[0] for part in subterms(term) if part.op in ("abs", "power"))
    return any(expanded.value(base, point) == 0 for base in bases)


def outcome(seed):
    """The family; one of read, refused, at a kink, without a value, and FAULT; and the text."""
    draw = random.Random(seed)
    kind = draw.choice(["arrays", *FAMILIES])
    family = FAMILIES[kind](draw)
    spelt, setting = family.form(draw.randint(0, 3)), Setting(**family.declared)
    try:
        terms = {term: text for text, term in readings(spelt, setting)}
    except InputError as error:
        return kind, "refused" if any(x in str(error) for x in REFUSALS) else "FAULT", f"{spelt}: {error}"
    result = "without a value"
    for point in (family.point() for _ in range(POINTS)):
        due = reference_forms.value(spelt.plain, let=setting.let, digits=DIGITS, **point)
        values = dict(zip("abcd", point.get("table", ()), strict=False)) | point.get("variables", {})
        for term, text in terms.items():
            found = expanded.value(term, values, point.get("joint"))
            if not agree(due, found):
                if kind == "derivatives" and found is None and is_at_a_kink(term, values):
                    return kind, "at a kink", text
                return kind, "FAULT", f"{text} is {due} at {point}, and was read as {found}"
        result = result if due is None else "read"
    return kind, result, spelt.plain


if __name__ == "__main__":
    main(outcome)
