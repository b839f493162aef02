"""The claims and experiments of Shin and Angulo (2015)."""
