"""From a proof to its words."""
