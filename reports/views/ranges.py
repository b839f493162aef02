"""What a statement ranges over beside the four cells: numbers, sizes, arrays and random variables."""

from featproof.reports.document import Formula, listed
from featproof.symbolic.language.statements import Kind, Relation
from featproof.symbolic.language.terms import Term, named, number, subterms
from featproof.symbolic.language.vocabulary import Vocabulary

Phrase = list[str | Formula]

_NUMBERS: dict[Kind, str] = {
    "count": "positive integers",
    "count_or_zero": "non-negative integers",
    "real": "real",
    "positive": "positive",
    "non_negative": "non-negative",
    "share": "strictly between 0 and 1",
}
_AVERAGES = ("macro", "micro", "weighted")


def ranges(words: Vocabulary) -> Phrase:
    """A phrase that begins with "for", or nothing."""
    statement = words.statement
    phrases = [*_numbers(words), *_sizes(words), *_arrays(words)]
    if statement.random:
        whom = listed([named(name) for name in statement.random])
        joint = "joint distribution" if len(statement.random) > 1 else "distribution"
        phrases.append([f"every {joint} of ", *whom, " on finitely many values"])
    found: Phrase = []
    for place, phrase in enumerate(phrases, 1):
        between = ", and " if place == len(phrases) else ", "
        found += [between if found else "for ", *phrase]
    readers = _readers_of_tables(words) if statement.arrays else []
    declared = {named(array.name) for array in statement.arrays}
    if any(reader.args[-1] not in declared for reader in readers):
        found += [
            f" (a metric reads a table's rows as {_rows(readers, words)}, and its columns as true classes)"
        ]
    if statement.setting and statement.setting.empty_cells:
        found += [", also with empty cells" if found else "also with empty cells"]
    return found


def _numbers(words: Vocabulary) -> list[Phrase]:
    phrases: list[Phrase] = []
    for kind, description in _NUMBERS.items():
        names = [named(x) for x, own in words.statement.variables if own == kind and x not in words.cells]
        if names and kind == "share":
            phrases.append(["all ", *listed(names), f" {description}"])
        elif names:
            phrases.append([f"all {description} ", *listed(names)])
    return phrases


def _sizes(words: Vocabulary) -> list[Phrase]:
    sizes = [Relation(named(x), ">=", number(2)) for x, kind in words.statement.variables if kind == "size"]
    return [["all sizes " if len(sizes) > 1 else "every size ", *listed(sizes)]] if sizes else []


def _arrays(words: Vocabulary) -> list[Phrase]:
    """One phrase for the arrays that have the same entries, sizes and meaning of their rows."""
    alike: dict[tuple[Kind, tuple[Term, ...], str], list[Term]] = {}
    for array in words.statement.arrays:
        name = named(array.name)
        readers = [reader for reader in _readers_of_tables(words) if reader.args[-1] is name]
        rows = _rows(readers, words) if readers else ""
        alike.setdefault((array.kind, array.sizes, rows), []).append(name)
    return [_alike(names, kind, sizes, rows) for (kind, sizes, rows), names in alike.items()]


def _alike(names: list[Term], kind: Kind, sizes: tuple[Term, ...], rows: str) -> Phrase:
    entries = "real numbers" if kind == "real" else _NUMBERS[kind]
    every, plural = ("all ", "s") if len(names) > 1 else ("every ", "")
    if len(sizes) == 1:
        return [f"{every}list{plural} ", *listed(names), " of ", sizes[0], f" {entries}"]
    shape: Phrase = [part for size in sizes for part in ("×", size)]
    noun = "table" if len(sizes) == 2 else "array"
    phrase = [every, *shape[1:], f" {noun}{plural} ", *listed(names), f" of {entries}"]
    if rows:
        phrase.append(f", whose rows are {rows} and whose columns are true classes")
    return phrase


def _readers_of_tables(words: Vocabulary) -> list[Term]:
    """Each call of a metric or of an average whose last argument is a whole table."""
    calls = [part for part in subterms(*words.formulas) if part.op == "name"]
    metrics = [call for call in calls if call.value in words.metrics and len(call.args) == 1]
    averages = [call for call in calls if call.value in _AVERAGES and not words.scope.is_own(call.value)]
    return [*metrics, *averages]


def _rows(readers: list[Term], words: Vocabulary) -> str:
    """A metric that compares rows with columns takes them for predictions."""
    of_splits = (x.value in words.metrics and not words.metrics[x.value].two_branches for x in readers)
    return "branches" if all(of_splits) else "predictions"
