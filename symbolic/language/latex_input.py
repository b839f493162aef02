"""LaTeX between $ signs, turned into the plain text that it means. What could mean two things is refused."""

import re
from collections.abc import Collection, Mapping

from lark import Token, UnexpectedToken

from featproof.symbolic.catalogue import CATALOGUE
from featproof.symbolic.errors import InputError, pointing_at
from featproof.symbolic.language import latex_forms, latex_grammar, latex_logic
from featproof.symbolic.language.built_in import FORMS, FUNCTIONS, OF_FORMULAS, built_in_names
from featproof.symbolic.language.characters import as_plain
from featproof.symbolic.language.declarations import Declared
from featproof.symbolic.language.latex_doubts import require_one_reading, without_idle_braces
from featproof.symbolic.language.latex_layout import with_claims_joined
from featproof.symbolic.language.latex_names import Names, require_built_in
from featproof.symbolic.language.latex_source import regular
from featproof.symbolic.language.latex_tokens import tokens
from featproof.symbolic.language.limits import require_length
from featproof.symbolic.language.printing import as_text
from featproof.symbolic.language.statements import Proposition, with_sides
from featproof.symbolic.language.syntax import Misplaced
from featproof.symbolic.language.terms import ONE, Term, named, rebuilt
from featproof.symbolic.language.unsupported import DERIVATIVES, unsupported

_CASES_ALONE = (
    "A cases block is supported only inside a comparison, and not as a definition or a metric. Write it with "
    "max, min or abs, or put it in the statement."
)
#: Maths inside text inside maths, as in \text{if $a > b$}.
_IN_TEXT = re.compile(r"(\\(?:text|textrm|mbox) ?\{ ?(?:if|when|for) ?)\$([^$]+)\$([.,; ]*)\}")
_MATHS = re.compile(r"\$\$([^$]+)\$\$|\$([^$]+)\$")


def translated(
    text: str, declared: Declared, defined: Mapping[str, tuple[str, ...]], of_formulas: Collection[str]
) -> str:
    """The arguments are those of `plain_source`."""
    text = _IN_TEXT.sub(r"\1} \2\3", require_length(text).strip())
    own = {**dict.fromkeys(declared.names, ()), **defined}
    with_parameters = (
        x for metric in CATALOGUE.values() if metric.parameters for x in (metric.name, *metric.aliases)
    )
    functions = {*FUNCTIONS, *FORMS, "I", *with_parameters} - set(own) | {name for name in own if own[name]}
    names = Names(
        known={*own, *built_in_names()},
        functions=functions,
        own=own,
        arrays=declared.arrays,
        vectors=[name for name, array in declared.arrays.items() if len(array.sizes) == 1],
        numbers={*declared.variables, *(set(built_in_names()) - set(own))},
        indices=re.findall(r"\bfor (\w+)", _MATHS.sub(" ", text)),
        of_formulas={*of_formulas, *(set(OF_FORMULAS) - set(own))},
    )
    if whole := _MATHS.fullmatch(text):
        return _read(whole[1] or whole[2], names)
    return as_plain(_MATHS.sub(lambda maths: f"({_read(maths[1] or maths[2], names)})", text))


def translated_head(text: str) -> str:
    r"""The left side of a definition, such as $F_\beta(x)$, in which each run of letters is one name."""
    latex = regular(text.replace("$", " "))
    try:
        found = tokens(latex, Names())
    except Misplaced as error:
        raise InputError(f"Cannot read {pointing_at(latex, error.place)}. {error.cause}") from None
    return " ".join(")" if token.type == "CLOSE" else token for token in found)


def _read(latex: str, names: Names) -> str:
    latex = regular(latex)
    found: list[Token] = []
    try:
        found = tokens(latex, names)
        return as_text(_parsed(found, latex, names))
    except Misplaced as error:
        place, cause = error.place, error.cause
    for token in found:  # a word such as "floor" is the likelier cause
        if token.type == "NAME" and token not in names.known and (message := unsupported(token)):
            place, cause = token.start_pos or 0, message
    raise InputError(f"Cannot read the LaTeX {pointing_at(latex, place)}. {cause}")


def _parsed(found: list[Token], latex: str, names: Names) -> Term | Proposition:
    has_euler = "e" not in names.own
    for token in found:
        if token.type == "_LEFT_BAR":
            require_built_in("abs", "a pair of bars", names, token.start_pos)
        elif token == "e" and has_euler:
            require_built_in("exp", "e", names, token.start_pos)
    found = latex_forms.with_differentials(without_idle_braces(with_claims_joined(found, latex)), latex)
    for token in found:
        if token.type == "DIFFERENTIAL":
            require_built_in("diff", "a derivative", names, token.start_pos)
    latex_forms.require_cases_outside(found, names.of_formulas)
    require_one_reading(found, latex)
    parser = latex_grammar.parser().parse_interactive()
    try:
        for token in found:
            parser.feed_token(token)
        read: Term | Proposition = parser.feed_token(Token("$END", "", len(latex)))
    except UnexpectedToken as error:
        raise Misplaced(_unexpected(error.token), error.token.start_pos) from None
    if isinstance(read, Term) and latex_logic.blocks_in(read):
        raise InputError(_CASES_ALONE)

    def finished(term: Term) -> Term:
        term = term if "delta" in names.own else rebuilt(term, _as_delta)
        return _with_euler(term) if has_euler else term

    return finished(read) if isinstance(read, Term) else with_sides(read, finished)


def _as_delta(part: Term) -> Term:
    return named("delta", *part.args[1:]) if part.op == "indexed" and part.args[0] is named("delta") else part


def _unexpected(token: Token) -> str:
    if token.type == "INFINITY":
        return "Infinity is supported only as the end of an interval."
    if token.type == "DIFFERENTIAL":
        return DERIVATIVES
    return "This cannot stand here." if token else "It ends too soon. Is a bracket or brace left open?"


def _with_euler(term: Term) -> Term:
    e = named("exp", ONE)

    def exponential(part: Term) -> Term:
        if part.op == "power" and part.args[0] is e:
            return named("exp", part.args[1])
        return e if part is named("e") else part

    return rebuilt(term, exponential)
