"""Whole jobs, runner options and the command line."""
