"""Blocks as terminal text, HTML, LaTeX and figures."""
