"""The mean of a formula in the four cells, over all shufflings of the labels."""

from collections.abc import Collection

from featproof.symbolic.counts import COUNTS
from featproof.symbolic.errors import InputError, Misused
from featproof.symbolic.language import binders
from featproof.symbolic.language.index_names import shuffled_cells
from featproof.symbolic.language.terms import Term, substitute, subterms
from featproof.symbolic.language.zero_logs import with_zero_logs

_CELLS = {cell.value for cell in COUNTS}


def shuffled_mean(formula: Term, counts: Collection[Term]) -> Term:
    """A shuffled table may have empty cells, where the formula has the value that --empty-cells gives it.

    `counts` are the further variables that are known to be positive.
    """
    means = [part for part in subterms(formula) if part.op == "shuffled"]
    if any(mean.args[:4] != COUNTS for mean in means):
        raise Misused("Inside shuffled, another shuffled mean cannot be taken at other cells.")
    # Shuffling keeps the margins, on which alone a mean inside depends. So that mean is a constant here.
    constants = {mean: binders.fresh_index() for mean in means}
    formula = substitute(formula, constants)
    if any(part.op == "positive" and part.variables & _CELLS for part in subterms(formula)):
        raise Misused("Inside shuffled, the cells of another table must be sums and products of counts.")
    try:
        formula = with_zero_logs(formula, counts)
    except InputError:
        raise Misused(
            "Shuffling can empty a cell, so a product may hold only one logarithm that can be log 0 while no "
            "factor is 0."
        ) from None
    overlap = binders.fresh_index()
    body = substitute(formula, dict(zip(COUNTS, shuffled_cells(*COUNTS, overlap), strict=True)))
    body = substitute(body, {constant: mean for mean, constant in constants.items()})
    return binders.shuffled(COUNTS, overlap, body)
