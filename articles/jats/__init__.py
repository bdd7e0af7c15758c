"""The JATS and NLM XML reader."""
