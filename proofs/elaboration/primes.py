"""The small primes of a whole number, found quickly however long it is."""

from flint import fmpz

SMALL_BITS = 15
SMALL_PRIMES = 3512  # how many have at most that many bits
MAX_FACTORED_BITS = 1000  # about 300 digits


def small_factors(whole: fmpz) -> list[tuple[fmpz, int]]:
    """Factors with their exponents. One that is not small may be composite.

    A long number is only divided by the small primes, since testing what is left could take minutes.
    """
    if whole.bit_length() > MAX_FACTORED_BITS:
        return whole.factor(trial_limit=SMALL_PRIMES)
    return whole.factor_smooth(SMALL_BITS, 0)
