"""Find data-bearing sentences and comment-on links in collections of journal articles."""

import argparse
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from litsift.articles.errors import LitsiftError, UsageError
from litsift.pipelines.terminal import say

# A command's module is named after it, with underscores, and loaded only when it is chosen.
COMMANDS = {
    "run": "read articles and store their data sentences and comment-on lists",
    "status": "show what an output folder holds, during or after a run",
    "export": "write the current results as JSON Lines, a spreadsheet, Parquet or PubMed XML",
    "report": "make an HTML report for checking the results",
    "import-decisions": "keep a reviewer's decisions from a sheet or the report",
    "inspect": "show an article as litsift reads it",
    "train": "learn a sentence model from articles and a keyword list",
    "train-comments": "learn a comment-on model from articles with known links",
    "evaluate": "score the methods on labelled articles",
    "index-pubmed": "index PubMed XML files, so that exports can give PMIDs",
    "compact": "remove superseded rows from an output folder",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}. See '{self.prog} --help'.")


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit code."""
    signal.signal(signal.SIGTERM, _terminate)
    try:
        code = _dispatch(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except LitsiftError as error:
        say(f"litsift: {error}")
        return 2 if isinstance(error, UsageError) else 1
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Keep the flush at exit from failing too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        say(f"litsift: {error}. Check the path, its permissions and the free space.")
        return 1
    except KeyboardInterrupt as stop:
        say("litsift: stopped.")
        return 128 + (signal.SIGTERM if isinstance(stop, _Terminated) else signal.SIGINT)
    return code


class _Terminated(KeyboardInterrupt):
    """SIGTERM unwinds as Ctrl-C does, so that children are stopped and the run is recorded."""


def _terminate(*_: object) -> NoReturn:
    raise _Terminated


def _dispatch(words: list[str]) -> int:
    name = _overview().parse_args(words[:1]).command
    command = import_module(f"litsift.pipelines.commands.{name.replace('-', '_')}")
    parser = _Parser(
        prog=f"litsift {name}",
        description=command.__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    command.add_arguments(parser)
    arguments, others = parser.parse_known_args(words[1:])
    if "beam_options" in arguments:
        arguments.beam_options = others
    elif others:
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    return int(command.main(arguments))


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> NoReturn:
        from importlib.metadata import version

        print(f"litsift {version('litsift')}")
        parser.exit()


def _overview() -> argparse.ArgumentParser:
    parser = _Parser(prog="litsift", description=__doc__)
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, purpose in COMMANDS.items():
        commands.add_parser(name, help=purpose)
    return parser


if __name__ == "__main__":
    sys.exit(main())
