"""Shin and Angulo's ℓp geometry: joint tables, the distance between them, measures, and selection."""
