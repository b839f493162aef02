"""Proofs about means over the shufflings of a table's labels."""
