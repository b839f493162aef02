"""One statement about arrays: its verdict and its certificate, against plain mpmath."""

import random
from fractions import Fraction
from itertools import islice

import numpy as np

from campaigns import judging, sum_forgeries
from campaigns.sum_mutants import shapes
from support import reference_forms

DIGITS, MANY_DIGITS = 120, 3000
SIZES = range(2, 13)
#: How many points are drawn at most, for each that is wanted, to find one that meets the conditions.
TRIES = 8


def an_array(shape, is_real, earlier, draw):
    """In one of a few patterns, which between them meet the usual conditions. `earlier` is of this shape."""
    top = draw.choice([1, 2, 5, 100, 10**6])
    values = np.array([Fraction(round(top ** draw.random())) for _ in np.ndindex(*shape)]).reshape(shape)
    peak = np.array([10**4 * (len(set(place)) == 1) for place in np.ndindex(*shape)]).reshape(shape)
    patterns = [values, values, np.sort(values, axis=-1)]
    if len(shape) == 1:
        one = np.arange(shape[0]) == draw.randrange(shape[0])
        patterns += [values + 10**4 * one, values**0 + 10**4 * one, *[values * one] * is_real]
    elif len(set(shape)) == 1:
        patterns += [values + values.T, values + values.T + peak]
    if is_real:
        shares = [values / values.sum(), values / values.sum(axis=-1, keepdims=True)]
        patterns += [*shares, values - 1, values - 2, -values, values - values.sum() / values.size]
    if earlier is not None:
        patterns += [earlier, 2 * earlier, earlier + values]
    return draw.choice(patterns)


def a_point(case, size, draw):
    """One of its sizes is this one, and none is larger."""
    names = sorted({name for sizes in shapes(case).values() for name in sizes if not name.isdigit()})
    lengths = [size, *(draw.choice([2, min(3, size), size]) for _ in names[1:])]
    point, arrays = dict(zip(names, draw.sample(lengths, len(lengths)), strict=False)), {}
    for name, sizes in shapes(case).items():
        shape, is_real = tuple(int(point.get(x, x)) for x in sizes), _is_real(case, name)
        if not shape:
            point[name] = draw.choice(judging.REALS if is_real else [1, 2, 3])
        elif name:
            arrays[shape, is_real] = an_array(shape, is_real, arrays.get((shape, is_real)), draw)
            point[name] = arrays[shape, is_real].tolist()
    return point


def points(case):
    """Some at each size that meet the conditions: twelve, or as few as three where they have many entries."""
    draw = random.Random(2)
    for size in SIZES:
        entries = sum(size ** len(sizes) for sizes in shapes(case).values())
        wanted = min(max(150 // entries, 3), 12)
        drawn = (a_point(case, size, draw) for _ in range(TRIES * wanted))
        yield from islice((point for point in drawn if is_met(case, point, DIGITS)), wanted)


def _is_real(case, name):
    return name in [declared.partition("[")[0] for declared in case.real]


def is_met(case, point, digits):
    return all(reference_forms.holds(text, (), point, case.let, digits=digits) for text in case.given)


def fails(case, point, digits):
    return not reference_forms.holds(case.text, (), point, case.let, digits=digits) and is_met(
        case, point, digits
    )


def fault(case, verdict):
    """What independent evaluation has against a verdict, if anything."""
    if verdict.counterexample:
        point = {name: _fractions(value) for name, value in verdict.counterexample.values.items()}
        counts = [x for name in point if not _is_real(case, name) for x in np.ravel(point[name])]
        is_inside = all(x >= 1 and x == int(x) for x in counts)
        is_right = is_inside and (fails(case, point, DIGITS) or fails(case, point, MANY_DIGITS))
        return None if is_right else f"it does not fail at {point}"
    for point in points(case):
        if fails(case, point, DIGITS) and fails(case, point, MANY_DIGITS):
            return f"it fails at {point}"
    return None


def _fractions(value):
    return list(map(_fractions, value)) if isinstance(value, list) else Fraction(value)


def _has_a_point(case):
    return any(points(case))


def judge(case, seconds):
    forge, is_wrong = sum_forgeries.forged, sum_forgeries.is_wrong
    return judging.judge_by_theories(case, seconds, _has_a_point, fault, forge, is_wrong)
