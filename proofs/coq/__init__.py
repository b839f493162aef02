"""From the checker's steps to a proof that Coq confirms.

theorems                the claim in Coq's own words. This and library/Vocabulary.v are what is trusted
naming                  which parts of a claim have the user's names
evidence, cancelling    the steps, as data for the library
library/                each rule as a test on a step, with a proof that whatever passes it is true
exporting, project      a certificate as one file, and the folder that holds such files
compiling               running Coq, and reading which axioms it used
"""
