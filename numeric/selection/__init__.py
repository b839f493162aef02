"""Whether a choice of features holds on rows that had no part in it."""
