"""From a statement to its verdict: rounds of search, time limits, the gate, and certificates."""
