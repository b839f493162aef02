"""The idea of a proof in one sentence, from the moves that its steps make."""

from collections.abc import Sequence
from dataclasses import dataclass

MOST_NAMED = 3  # further moves


@dataclass(frozen=True)
class Move:
    """`sentence` says what is done, and `noun` names it among others.

    One that only `prepares` has a phrase for its sentence, which goes before that of the next move.
    """

    sentence: str
    noun: str = ""
    prepares: bool = False


CASES = Move("case by case", "cases", prepares=True)
FACTORS = Move("factor it: each factor has a known sign")
POSITIVE_FACTORS = Move("the difference is a product of positive factors")
SQUARE = Move("the difference is a square times positive factors")
IDENTITY = Move("written out and brought to one denominator, the two sides are the same")
ADDING = Move("add up the hypotheses")
EVERY_SIGN = Move("it is true by its logic alone")
NUMBERS = Move("it comes to a comparison of numbers")
CONTRADICTION = Move("the opposite contradicts the hypothesis", "a contradiction")
BOXES = Move("it holds with room to spare, as interval arithmetic shows", "interval arithmetic")
SOLVER = Move("the solver z3 finds no point that breaks it", "the solver z3")


def increasing(function: str) -> Move:
    return Move(f"{function} is increasing", "the growth of a function")


def comparing(powers: str) -> Move:
    return Move(f"compare the {powers} of two sides that are not negative", f"a comparison of {powers}")


def in_a_tactics_words(sentence: str, noun: str) -> Move:
    return Move(sentence[:1].lower() + sentence[1:], noun)


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def summed_up(moves: Sequence[Move]) -> str:
    """The first move that does real work, with what prepares it, and then the kinds of work that are left."""
    working = [move for move in moves if not move.prepares]
    main = next((move for move in working if move.noun), working[0] if working else None)
    place = moves.index(main) if main else len(moves)
    if main and not main.noun and len(set(working)) > 1:
        main = FACTORS  # products of several kinds
    opening = list(dict.fromkeys(move.sentence for move in moves[:place] if move.prepares))
    sentence = ", ".join([*opening[:2], main.sentence if main else "it follows from the other steps"])
    said = {move.noun for move in moves[: place + 1]}
    if rest := [x for x in dict.fromkeys(move.noun for move in moves[place:]) if x and x not in said]:
        rest.sort(key=lambda noun: noun in (BOXES.noun, SOLVER.noun))  # these are never left out
        rest = rest if len(rest) <= MOST_NAMED else [*rest[: MOST_NAMED - 1], rest[-1]]
        sentence += f"; what is left needs {listed(rest)}"
    return sentence[0].upper() + sentence[1:]
