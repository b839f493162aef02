"""The results that users get: computed records, with views for a terminal, a notebook and JSON."""
