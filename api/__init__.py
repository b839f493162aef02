"""featproof."""
