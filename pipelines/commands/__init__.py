"""One module for each command, with `add_arguments(parser)` and `main(arguments) -> int`.

A module's docstring is its help text. Heavy libraries are imported inside `main`, so that
`--help` answers at once.
"""
