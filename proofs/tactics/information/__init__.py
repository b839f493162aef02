"""Proofs about random variables, from Shannon's inequalities. `proving.py` is the place to start."""
