"""Proofs about sums and extremes over an index, for every size at once."""
