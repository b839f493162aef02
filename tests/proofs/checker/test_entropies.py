"""Shannon's rule and the entropies of a distribution, by hand. Each rejected case breaks one condition."""

import pytest

from featproof.proofs.checker import entropies
from featproof.proofs.checker.certificate import confirm
from featproof.proofs.checker.rejection import Rejected
from featproof.proofs.checker.steps import confirm_steps
from featproof.proofs.elaboration.certificates import elaborate

from support.by_hand import certificate, step, steps

X, Y, Z = "entropy(X)", "entropy(Y)", "entropy(Z)"
GIVEN_Z = f"(entropy(X, Z) + entropy(Y, Z)) - (entropy(X, Y, Z) + {Z})"
PARITY = [[0, 0, 0, 1], [0, 1, 1, 1], [1, 0, 1, 1], [1, 1, 0, 1]]


def shannon(claim, *sets):
    return confirm_steps(steps(step("shannon", claim, terms=sets)))


def refuting(goal, joint, given=()):
    stored = certificate({}, goal, {}, given=given, verdict="refuted", random="XYZ")
    return confirm(stored | {"joint": joint}, elaborate)


@pytest.mark.parametrize(
    ("claim", "sets"),
    [
        (f"{X} >= 0", (X, "0", "0")),
        (f"real({X})", (X, Y, Z)),
        (f"{GIVEN_Z} >= 0", (X, Y, Z)),
        (f"({X} + {Y}) - (entropy(X, Y) + 0) >= 0", (X, Y, "0")),
        (f"(entropy(X, Z) + entropy(Z, X)) - (entropy(X, Z) + {Z}) >= 0", (X, X, Z)),
    ],
)
def test_an_information_is_not_negative_and_rests_on_nothing(claim, sets):
    (fact,), _ = shannon(claim, *sets)
    assert not fact.assumptions


@pytest.mark.parametrize(
    ("claim", "sets"),
    [
        (f"{X} > 0", (X, "0", "0")),
        (f"{GIVEN_Z} > 0", (X, Y, Z)),
        (f"{GIVEN_Z} <= 0", (X, Y, Z)),
        (f"{GIVEN_Z} >= 0", (X, Z, Y)),
        (f"({X} + {Y}) - (entropy(X, Y) + {Z}) >= 0", (X, Y, Z)),
        (f"whole({X})", (X, "0", "0")),
    ],
)
def test_nothing_else_follows(claim, sets):
    with pytest.raises(Rejected, match="not among what the rule gives"):
        shannon(claim, *sets)


@pytest.mark.parametrize("witness", ["1", "x", f"{Y} + {Z}"])
def test_a_witness_is_an_entropy(witness):
    with pytest.raises(Rejected, match="no entropy"):
        shannon(f"{X} >= 0", X, witness, "0")


@pytest.mark.parametrize(
    ("goal", "joint"),
    [
        (f"{GIVEN_Z} != 1", PARITY),
        (f"{X} != 1", [[0, 0, 0, 1], [0, 0, 0, 2], [-7, 0, 0, 3]]),  # an outcome may be listed twice
        (f"{X}*log(2) != log(3) - 2*log(2)/3", [[0, 0, 0, 1], [1, 0, 0, 2]]),
        (f"{Z} != 0", [[0, 0, 5, 3], [1, 0, 5, 4]]),
    ],
)
def test_entropies_are_exact(goal, joint):
    assert refuting(goal, joint).verdict == "refuted"


@pytest.mark.parametrize(
    "odds", [(1, 2, 3, 4), (6, 35, 10, 21), (999_983, 17, 1_000_003, 2 * 3 * 5 * 7 * 11)]
)
def test_independence_is_an_exact_tie_whatever_the_counts(odds):
    joint = [[x, y, 0, odds[x] * odds[2 + y]] for x in (0, 1) for y in (0, 1)]
    independent = f"{X} + {Y} == entropy(X, Y)"
    assert refuting(f"{X} == 0", joint, [independent]).verdict == "refuted"
    joint[0][3] += 1
    with pytest.raises(Rejected, match="does not meet the assumptions"):
        refuting(f"{X} == 0", joint, [independent])


@pytest.mark.parametrize(
    ("joint", "reason"),
    [
        ([[0, 0, 1], [1, 1, 1]], "wrong number of values"),
        ([[0, 0, 0, 0, 1], [1, 1, 1, 1, 1]], "wrong number of values"),
        ([[0, 0, 0, 1], ["0", 0, 0, 1]], "not given in whole numbers"),
        ([[0, 0, 0, True]], "not given in whole numbers"),
        ([[0, 0, 0, 2], [0, 1, 0, -1]], "count is not positive"),
        ([[0, 0, 0, 2], [0, 1, 0, 0]], "count is not positive"),
        ([], "gives no distribution"),
    ],
)
def test_a_distribution_has_a_positive_count_for_each_outcome(joint, reason):
    with pytest.raises(Rejected, match=reason):
        refuting(f"{X} > 5", joint)


def test_a_distribution_has_a_limited_size(monkeypatch):
    monkeypatch.setattr(entropies, "MAX_OUTCOMES", 3)
    with pytest.raises(Rejected, match="more than 3 outcomes"):
        refuting(f"{X} > 5", PARITY)


def test_what_holds_at_one_distribution_is_no_proof():
    stored = certificate({}, f"{X} == 1", {}, random="XYZ") | {"joint": PARITY}
    for proof in (stored, stored | {"facts": []}):
        with pytest.raises(Rejected):
            confirm(proof, elaborate)
