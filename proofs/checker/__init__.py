"""The trusted part. It confirms small explicit steps, and keeps nothing but the facts that they prove.

It never factors, and never looks for a sign. It uses the standard library and python-flint, z3 for the one
rule that says so, and nothing else of featproof. Read it in this order:

    signs, terms, facts             what is said
    logic, reals, equations,        the rules
    fractions, calculus, balls, solver
    steps, statements, certificate  from steps to a verdict
    printing, command               what a person sees
"""

FORMAT, VERSION = "featproof-certificate", 2
MAX_BYTES = 50_000_000
