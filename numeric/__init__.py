"""Kernels, certified comparison, split scans, pair counts and the ℓp geometry. Internal."""
