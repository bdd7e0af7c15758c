"""Measurements as numbers with a unit: numerals, their roles, then their grouping into values."""
