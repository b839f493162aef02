"""The public functions, by subject. They are imported from `featproof` itself."""
