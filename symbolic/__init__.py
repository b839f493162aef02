"""Counts and shares, the metric catalogue, typed formulas and their normal forms. Internal."""
