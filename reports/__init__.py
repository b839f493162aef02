"""Pages, terminal views and figures of results that are computed elsewhere. Internal."""
