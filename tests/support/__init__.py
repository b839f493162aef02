"""What the tests share: independent references, generators, and certificates written by hand."""
