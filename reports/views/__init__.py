"""Each result as blocks: what is said of it, in no particular format."""
