"""Provers, verdicts, and the claims and experiments of the two papers. Internal."""
