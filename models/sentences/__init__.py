"""Data-bearing sentences, learnt from a keyword list (Basu et al.)."""
