from flint import fmpz

from featproof.proofs.elaboration.primes import small_factors


def test_a_long_number_loses_its_small_primes_and_is_not_factored_further():
    prime = fmpz(2) ** 127 - 1
    assert small_factors(12 * prime**2) == [(2, 2), (3, 1), (prime, 2)]
    assert small_factors(fmpz(10) ** 400 * prime**900) == [(2, 400), (5, 400), (prime**900, 1)]
