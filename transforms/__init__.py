"""Beam transforms, usable in other pipelines."""
