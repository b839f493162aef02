"""The trusted part. It confirms small explicit steps, and keeps nothing but the facts that they prove.

It never factors, and never looks for a sign. It uses the standard library and python-flint, z3 for the one
rule that says so, and nothing else of featproof. Read it in this order:

    signs, terms, facts             what is said
    logic, reals, equations,        the rules
    fractions, calculus, balls, solver
    binders, sums, entropies,       the rules for tables of any size, random variables and shuffled labels
    shuffling
    steps, statements, declarations,
    writing_out, certificate        from steps to a verdict
    printing, command               what a person sees
"""

FORMAT, VERSION = "featproof-certificate", 3
#: A certificate of a scalar statement needs nothing of format 3, so older releases can still read it.
SCALAR_VERSION = 2
MAX_BYTES = 50_000_000
