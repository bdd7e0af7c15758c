"""Command-line arguments that several commands share."""

import argparse
import math
import re

from litsift.articles.options import ReadOptions
from litsift.store.limits import MB, Limits

INPUT_HELP = "a file, folder, glob, archive or RIS export, or @FILE that lists such paths"

_SIZE = re.compile(r"(\d+(?:\.\d+)?)\s*([kmg]?)b?", re.IGNORECASE)
_UNITS = {"": 1, "k": 1000, "m": MB, "g": 1000 * MB}
_OCR_TIMEOUT = 1800


def size(text: str) -> int:
    match = _SIZE.fullmatch(text.strip())
    if not match or float(match[1]) * _UNITS[match[2].lower()] < 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not a size such as 5000, 20MB or 2GB")
    return round(float(match[1]) * _UNITS[match[2].lower()])


def count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number")
    return int(text)


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number of 1 or more")
    return int(text)


def seconds(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"'{text}' is not a number of seconds above 0")
    return float(text)


def fraction(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not between 0 and 1")
    return float(text)


def add_reading_arguments(parser: argparse.ArgumentParser) -> None:
    options, limits = ReadOptions(), Limits()
    group = parser.add_argument_group(
        "reading", "A file past a limit gets the status too_large or timeout."
    )
    group.add_argument(
        "--ocr", action="store_true", help="read scans through Tesseract (seconds for each page)"
    )
    group.add_argument(
        "--timeout",
        type=seconds,
        metavar="SECONDS",
        help=f"for parsing one file (default: {limits.timeout:g}; {_OCR_TIMEOUT} with --ocr)",
    )
    for option, default, what in (
        ("--max-bytes", limits.max_bytes, "of a file"),
        ("--max-expanded-bytes", limits.max_expanded_bytes, "of a .gz file or member, unpacked"),
        ("--max-memory", limits.max_memory, "for each worker's parser"),
    ):
        text = f"{what} (default: {default // MB}MB)"
        group.add_argument(option, type=size, default=default, metavar="SIZE", help=text)
    for option, default, what in (
        ("--max-pages", options.max_pages, "of a PDF"),
        ("--max-depth", options.max_depth, "of nested elements in XML or HTML"),
        ("--max-archive-depth", limits.max_archive_depth, "of archives inside archives"),
    ):
        text = f"{what} (default: {default})"
        group.add_argument(option, type=positive, default=default, metavar="N", help=text)


def read_options(arguments: argparse.Namespace) -> ReadOptions:
    return ReadOptions(
        ocr=arguments.ocr, max_pages=arguments.max_pages, max_depth=arguments.max_depth
    )


def limits(arguments: argparse.Namespace) -> Limits:
    return Limits(
        max_bytes=arguments.max_bytes,
        max_expanded_bytes=arguments.max_expanded_bytes,
        max_archive_depth=arguments.max_archive_depth,
        max_memory=arguments.max_memory,
        timeout=float(arguments.timeout or (_OCR_TIMEOUT if arguments.ocr else Limits().timeout)),
    )
