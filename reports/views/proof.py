"""Views of verdicts, derivations and certificates."""

import shlex
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from featproof.proofs.deciding.verdicts import Verdict
from featproof.proofs.telling.step import Label
from featproof.reports.document import (
    Block,
    Bullets,
    Card,
    Command,
    Fold,
    Formula,
    Item,
    Line,
    Maths,
    Text,
    Typeset,
    joined,
    listed,
    notes,
)
from featproof.reports.views import statement as statement_views
from featproof.reports.views import steps as step_views
from featproof.reports.views.printed_steps import in_authors_names
from featproof.symbolic.errors import shorten
from featproof.symbolic.language.statements import (
    NOTHING_DECLARED,
    Relation,
    chain,
    kept_apart,
    size,
    with_sides,
)
from featproof.symbolic.language.tidying import balanced, tidy
from featproof.symbolic.language.vocabulary import Vocabulary

if TYPE_CHECKING:
    from featproof.proofs.deciding.certificates import Recheck
    from featproof.proofs.deciding.deriving import Derivation

LONGEST_SIGN = 40  # parts
MAX_SIGNS = 8


def verdict(result: Verdict) -> list[Block]:
    """One statement, with all that a reader needs to follow it."""
    words = Vocabulary(result.about) if result.about else None
    blocks = [
        Typeset(stated(result), typed=[*_defined(result), *ranging(result)]),
        *reading_notes(result),
        *findings(result, essential=True),
        Typeset([Command(command(result))]),
    ]
    notation = (
        [*statement_views.notation([words]), *statement_views.definitions(words.definitions)] if words else []
    )
    return [Typeset(notation), Card("Statement", result.verdict, blocks, typed=headline(result))]


def headline(result: "Verdict | Recheck") -> str:
    return result.statement + (f", given {joined(kept_apart(result.given))}" if result.given else "")


def _defined(result: "Verdict | Recheck") -> list[Block]:
    return [Text(f"where {text}") for text in result.reading.definitions] if result.reading else []


def ranging(result: "Verdict | Recheck") -> list[Block]:
    return statement_views.ranging(result.about) if result.about else []


def reading_notes(result: "Verdict | Recheck", said: Sequence[str] = ()) -> list[Block]:
    return notes(note for note in result.reading.notes if note not in said) if result.reading else []


def definition_notes(results: Iterable["Verdict | Recheck"]) -> list[str]:
    """How the definitions of several statements were read, each once."""
    return list(dict.fromkeys(note for x in results if x.reading for note in x.reading.definition_notes))


def command(result: Verdict) -> str:
    setting = (result.about and result.about.setting) or NOTHING_DECLARED
    options = {
        "--given": result.given,
        "--let": setting.let,
        "--real": setting.real,
        "--count": setting.count,
        "--random": setting.random,
    }
    words = [word for option, values in options.items() for value in values for word in (option, value)]
    return shlex.join(
        ["featproof", "check", result.statement, *words, *["--empty-cells"] * setting.empty_cells]
    )


def stated(result: Verdict) -> list[Block]:
    return statement_views.stated(result.about) if result.about else [Text(headline(result))]


def findings(
    result: Verdict, essential: bool = False, lemmas: Mapping[Label, str] | None = None
) -> list[Block]:
    blocks = [*evidence(result), *proof(result, essential, lemmas)]
    for repair in result.repairs:
        shown = Maths(repair.written) if repair.written else Bullets([repair.statement])
        blocks += [Text(f"A proved repair ({repair.edit}):", "lead"), shown]
    shown_above = result.reading.notes if result.reading else ()
    return [*blocks, *notes(note for note in result.notes if note not in shown_above)]


def evidence(result: Verdict) -> list[Block]:
    if result.counterexample and result.about:
        return statement_views.counterexample(result.counterexample, result.about)
    return [Text("Neither proved nor refuted. Tried:"), Bullets(result.tried)] if result.tried else []


def proof(result: Verdict, essential: bool = False, lemmas: Mapping[Label, str] | None = None) -> list[Block]:
    """The idea, why each part is real, the steps from the statement down, and what the checker relied on."""
    if not (result.steps and result.about):
        return []
    words = Vocabulary(result.about)
    blocks: list[Block] = [Text(_sentence(result.idea))] if result.idea else []
    blocks += _real_because(result.real_because, words)
    told = in_authors_names(result.steps, words, result.idea)
    blocks += step_views.steps(step_views.needed(told[0], told, lemmas) if lemmas else told, words, lemmas)
    relied = (
        f"It relied on {joined(result.trusts)} for a polynomial step"
        if result.trusts
        else "It relied on no solver"
    )
    return [Fold("Proof", [*blocks, Text(f"The checker accepted this proof. {relied}.")], essential)]


def _real_because(signs: Sequence[Relation], words: Vocabulary) -> list[Block]:
    distinct = list(dict.fromkeys(balanced(with_sides(sign, words.folded)) for sign in signs))
    shown = [sign for sign in distinct if size(sign) < LONGEST_SIGN][:MAX_SIGNS]
    if not shown:
        return (
            [Text("Each part is a real number, as the factors of its divisors and arguments show.")]
            if signs
            else []
        )
    rest = ", and the like for the other parts." if len(shown) < len(distinct) else "."
    is_all_read = bool(chain(words.statement.goal))
    opening = "Each part is a real number" + (
        ", since " if is_all_read else " where it is read, since there "
    )
    return [Line([opening, *listed(shown), rest])]


def _sentence(text: str) -> str:
    return text[0].upper() + text[1:].removesuffix(".") + "."


def derivation(result: "Derivation") -> list[Block]:
    given: list[Block] = [Text(f"Given {joined(kept_apart(result.given))}.")] if result.given else []
    blocks = [Text(result.summary), *given, *derivation_steps(result)]
    return [Card(f"Derivation of {result.metric}", result.verdict, blocks)]


def derivation_steps(result: "Derivation") -> list[Block]:
    blocks: list[Block] = []
    for number, step in enumerate(result.steps, 1):
        reason: list[str | Formula] = [step.reason]
        reason += [", with ", *listed([with_sides(x, tidy) for x in step.where])] if step.where else []
        before = "the step before" if number > 1 else "the metric"
        doubt = "" if step.verdict == "proved" else f" (that this equals {before} is {step.verdict})"
        blocks.append(Item(number, [Line([*reason, f"{doubt}:"]), Maths(tidy(step.term))]))
    if result.verdict == "proved" and len(result.steps) > 1:
        blocks.append(Text("Each step is proved equal to the one before."))
    return blocks


def recheck(result: "Recheck") -> list[Block]:
    """Only a valid certificate has a verdict. Its statement is then shown with all that gives it meaning."""
    if result.certificates is not None:
        said = definition_notes(result.certificates.values())
        return [
            *notes(said),
            *(_in_folder(id, one, said) for id, one in result.certificates.items()),
            Text(result.reason, "lead"),
        ]
    if not result.valid:
        claim = Text(f"The file says {shorten(result.claimed)}. {result.reason}")
        return [Card(headline(result), "undecided" if result.valid is None else "invalid", [claim])]
    return [Card(f"{headline(result)}: {result.verdict}", "valid", _confirmed(result))]


def _confirmed(result: "Recheck", said: Sequence[str] = ()) -> list[Block]:
    blocks = [*_defined(result), *ranging(result), *reading_notes(result, said)]
    if result.counterexample and result.about:
        blocks += statement_views.counterexample(result.counterexample, result.about)
    return [*blocks, Text(result.reason)]


def _in_folder(id: str, result: "Recheck", said: Sequence[str]) -> Card:
    id = repr(id) if len(id.split()) > 1 else id  # or a file's name could pass for a statement
    if not result.valid:
        return Card(id, "undecided" if result.valid is None else "invalid", [Text(result.reason)])
    return Card(f"{id}: {headline(result)}: {result.verdict}", "valid", _confirmed(result, said))
