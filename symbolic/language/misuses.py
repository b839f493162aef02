"""What to say of a name that means nothing, and where in its text a faulty part of a formula stands."""

import re

from featproof.symbolic.errors import did_you_mean, shorten
from featproof.symbolic.language import terms
from featproof.symbolic.language.printing import as_text
from featproof.symbolic.language.terms import Term
from featproof.symbolic.language.unsupported import unsupported

_CURES = {
    "e": "Write exp(1) for Euler's number.",
    "n": "The number of rows is N.",
    "log10": "Write log(x)/log(10).",
    "log_10": "Write log(x)/log(10).",
}


def unknown(name: str, is_applied: bool, known: list[str]) -> str:
    if cause := unsupported(name):
        return f"{name!r} is not defined. {cause}"
    hint = f" {_CURES[name]}" if name in _CURES else did_you_mean(name, known)
    if is_applied:
        return f"{name!r} is not a function.{hint} Define it, as in --let '{name}(x) = x^2'."
    how = f"Define it with --let, or declare it with --real {name} or --count {name}"
    return f"{name!r} is not a symbol or a metric.{hint} {how} (in a file: real = ['{name}'])."


def not_a_size(name: str) -> str:
    return f"{name!r} is not a size. Declare it, as in --count 'x[{name}]' or --count '[{name}]'."


def misplaced_name(written: Term, fault: Term, known: list[str]) -> str | None:
    """A better cause than `unknown` gives, where the formula around an unknown name shows what was meant."""
    if fault.op != "name" or fault.args or fault.value in known:
        return None
    name = fault.value
    for part in terms.subterms(written):
        if part.op == "indexed" and fault is part.args[0]:
            sizes = ",".join("JKL"[: len(part.args) - 1]) if len(part.args) > 2 else "n"
            return f"{name!r} is not an array. Declare it, as in --count '{name}[{sizes}]'."
        if part.op in ("indexed", "holds") and fault in part.args:
            return f"{name!r} is not an index here. Give it a sum of its own, or a 'for {name} in n'."
        if fault in part.args and (part.op == "parted" or (part.value == "H" and name[0].isupper())):
            return f"{name!r} is not declared. For a random variable, write --random {name}."
    return _missing_products(written, fault, known)


def _missing_products(written: Term, fault: Term, known: list[str]) -> str | None:
    """The cure for ad - bc, if that is the fault."""
    folded = {name.casefold() for name in known}

    def spelt_out(part: Term) -> Term:
        if part.op != "name" or part.args or part.value.casefold() in folded:
            return part
        factors = re.findall(r"T[PN]|F[PN]|.", part.value)
        is_product = set(factors) <= set(known) and len(set(factors)) == len(factors)
        return terms.mul(map(terms.named, factors)) if is_product else part

    if spelt_out(fault) is fault or unsupported(fault.value):
        return None
    cure = shorten(as_text(terms.rebuilt(written, spelt_out)), 200)
    return f"{fault.value!r} is not a name. Write each product with *, as in {cure}."


def place_of(part: Term, written: Term, source: str) -> int:
    """Where the part stands, if it was typed as it prints; otherwise where something like it does."""
    if part.op == "name" and not part.args:  # the same letter may be an index elsewhere
        part = next((x for x in terms.subterms(written) if x.op == "indexed" and part in x.args), part)
    patterns = []
    if part.op in ("name", "diff", "over", "indexed") and part.args:
        signs = re.findall(r"\w+|\S", as_text(part))[:200]
        patterns.append(r"(?<!\w)" + " ?".join(map(re.escape, signs)))
    if part.op in ("name", "diff"):
        patterns.append(rf"\b{part.value}\b" + (r" ?\(" if part.args else r"(?! ?\()"))
    elif part.op in ("over", "loop", "holds"):
        patterns.append({"over": rf"\b{part.value} ?\(", "loop": r"\bfor\b", "holds": r"\bif\b"}[part.op])
    if any(x.op in ("over", "indexed", "list") for x in (part, *part.args)):
        patterns.append(r"\[")
    return next((found.start() for pattern in patterns if (found := re.search(pattern, source))), 0)
