"""Reads the options that `litsift run` passes on to Beam."""

import argparse
import logging
from collections.abc import Sequence

from litsift.articles.errors import UsageError


def silence_logs() -> None:
    """Beam logs noise, even on import. Its errors reach us as exceptions."""
    logging.disable(logging.CRITICAL)


def parsed(options: Sequence[str]) -> argparse.Namespace:
    """Beam drops what it does not know, and a mistyped option must not pass in silence."""
    known, unknown = known_and_unknown(options)
    if unknown:
        raise UsageError(
            f"Neither litsift nor Beam knows '{' '.join(unknown)}'. See 'litsift run --help'."
        )
    return known


def known_and_unknown(options: Sequence[str]) -> tuple[argparse.Namespace, list[str]]:
    silence_logs()
    from apache_beam.options.pipeline_options import PipelineOptions

    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    for group in {group.__name__: group for group in PipelineOptions.__subclasses__()}.values():
        group._add_argparse_args(parser)
    try:
        return parser.parse_known_args(options)
    except argparse.ArgumentError as error:
        raise UsageError(f"{error}. See Beam's pipeline options.") from error
