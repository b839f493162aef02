"""The claims and experiments of Epstein, Nallapareddy and Ray (2023)."""
