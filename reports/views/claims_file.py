"""Views of a claims file: a summary for a terminal, and an appendix with every proof."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib.metadata import version

from featproof.numeric.exhibits import Grid
from featproof.proofs.deciding.certificates import file_name
from featproof.proofs.deciding.user_claims import ClaimVerdict
from featproof.proofs.telling.step import Label
from featproof.reports.document import Block, Bullets, Card, Chapter, Command, Text, Typeset, joined, notes
from featproof.reports.views import proof as proof_views
from featproof.reports.views import statement as statement_views
from featproof.reports.views.lemmas import Lemmas
from featproof.symbolic.language.vocabulary import Vocabulary

_MEANING = (
    "Proved means true for all that the claim ranges over, wherever its conditions hold. The four cells of a "
    "2×2 table range over the positive integers, unless the claim lets them be 0; any other range is "
    "stated with the claim. Refuted comes with an exact counterexample. A proof works back from the claim: "
    "each step says why it holds, and which other steps that rests on. The proofs and counterexamples were "
    "found by featproof, and accepted by its checker, which shares no code with the search."
)


def summary(title: str, claims: Sequence[ClaimVerdict], interrupted: bool) -> list[Block]:
    """Each claim as it was read, with what needs attention; then all the verdicts together."""
    defined = dict.fromkeys(text for claim in claims if claim.reading for text in claim.reading.definitions)
    said = proof_views.definition_notes(claims)
    definitions: list[Block] = [Text("The definitions are:"), Bullets(list(defined)), *notes(said), Text("")]
    claims = [_without_notes(claim, said) for claim in claims]
    cards = [_brief_card(claim) if claim.verdict == claim.expect else _card(claim) for claim in claims]
    tally = f"Interrupted. So far: {_tally(claims)}" if interrupted else _tally(claims)
    return [
        Text(title, "lead"),
        *(definitions if defined else []),
        *cards,
        _table(claims),
        Text(tally, "lead"),
    ]


def appendix(claims: Sequence[ClaimVerdict], flags: str) -> list[Block]:
    used = [Vocabulary(claim.about) for claim in claims if claim.about]
    defined = {x.name: x for words in used for x in words.definitions}
    in_order = [defined[name] for name in used[0].scope.definitions if name in defined] if used else []
    notation = [*statement_views.notation(used), *statement_views.definitions(in_order)]
    # A name that one claim takes for a variable may have its built-in meaning in the next.
    of_the_file = (x.reading for x in claims if x.reading and set(x.reading.taken_over) <= defined.keys())
    readings = Counter(note for reading in of_the_file for note in reading.notes)
    shared = [note for note, count in readings.items() if count > 1]
    notation += notes(shared)
    claims = [_without_notes(claim, shared) for claim in claims]
    lemmas = Lemmas(claims)
    cards = [_card(x, len(claims) <= 12, f"claim-{n}", lemmas.names) for n, x in enumerate(claims, 1)]
    return [
        Chapter("Verdicts", [Text(_tally(claims), "lead"), Text(_MEANING), _table(claims)]),
        *([Chapter("Notation", notation)] if notation else []),
        *([Chapter("Lemmas", lemmas.cards)] if lemmas.cards else []),
        Chapter("Claims", cards),
        Chapter("Confirming the verdicts", _confirming(claims, flags)),
    ]


def _without_notes(claim: ClaimVerdict, shared: Sequence[str]) -> ClaimVerdict:
    """What several claims have to say of their reading is said once, before them."""
    if claim.reading is None:
        return claim
    reading = replace(claim.reading, notes=tuple(x for x in claim.reading.notes if x not in shared))
    return replace(claim, reading=reading, notes=tuple(x for x in claim.notes if x not in shared))


def _confirming(claims: Sequence[ClaimVerdict], flags: str) -> list[Block]:
    rows = [(claim.id, file_name(claim.id) if claim.is_decided else "none") for claim in claims]
    return [
        Text(
            f"These verdicts are from featproof {version('featproof')}. The evidence for each is a "
            "certificate, in the folder DIR that the option --certificates writes."
        ),
        Grid.of(("Claim", "Certificate"), rows),
        Text(
            "The folder holds the checker too. It needs only python-flint, and prints each goal it confirms:"
        ),
        Command("python DIR/checker.pyz DIR", on_paper=True),
        Text(
            "With featproof installed, this confirms that they are of exactly the claims of the claims file:"
        ),
        Command(f"featproof recheck DIR --file CLAIMS.toml{flags}", on_paper=True),
    ]


def _tally(claims: Sequence[ClaimVerdict]) -> str:
    counts = Counter(claim.verdict for claim in claims)
    tally = joined([f"{counts[x]:,} {x}" for x in ("proved", "refuted", "undecided", "invalid") if counts[x]])
    if unexpected := [claim.id for claim in claims if claim.is_unexpected]:
        return f"{tally}. Not as expected: {joined(unexpected)}."
    return f"{tally}, each as expected." if all(claim.is_decided for claim in claims) else f"{tally}."


def _table(claims: Sequence[ClaimVerdict]) -> Grid:
    rows = [(claim.id, claim.verdict, claim.expect, claim.source) for claim in claims]
    columns = 4 if any(claim.source for claim in claims) else 3
    return Grid.of(("Claim", "Verdict", "Expected", "Source")[:columns], (row[:columns] for row in rows))


def _brief_card(claim: ClaimVerdict) -> Card:
    """A proof is left out. A counterexample stays, with the notes on what may have caused it."""
    found = proof_views.findings(claim) if claim.counterexample else []
    return _titled(claim, [*_statement(claim), *found])


def _card(
    claim: ClaimVerdict, unfolded: bool = False, anchor: str = "", lemmas: Mapping[Label, str] | None = None
) -> Card:
    blocks = [*_statement(claim), *proof_views.findings(claim, unfolded, lemmas)]
    if claim.error:
        blocks.append(Text(claim.error))
    elif claim.is_unexpected:
        blocks.append(Text(f"The file expects this claim to be {claim.expect}.", "lead"))
    return _titled(claim, blocks, anchor)


def _statement(claim: ClaimVerdict) -> list[Block]:
    stated = [*([Text(f"Source: {claim.source}")] if claim.source else []), *proof_views.stated(claim)]
    return [Typeset(stated, typed=proof_views.ranging(claim)), *proof_views.reading_notes(claim)]


def _titled(claim: ClaimVerdict, blocks: list[Block], anchor: str = "") -> Card:
    return Card(claim.id, claim.verdict, blocks, anchor, typed=f"{claim.id}: {proof_views.headline(claim)}")
