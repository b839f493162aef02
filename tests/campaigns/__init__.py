"""Long runs, each behind a make target."""
