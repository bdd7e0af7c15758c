"""The Flex Template's program: turns the parameters of metadata.json into `litsift run`.

Dataflow passes each parameter as --NAME=VALUE, among options of its own. One of those is
--template_location, so the command ends as soon as it has written the job.
"""

import argparse
import shlex
import sys

from litsift.pipelines import cli
from litsift.pipelines.beam_options import known_and_unknown


def main(words: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--inputs", required=True, type=shlex.split)
    parser.add_argument("--output", required=True)
    parser.add_argument("--litsift_options", default=[], type=shlex.split)
    given, others = parser.parse_known_args(words)
    # The service may be newer than this Beam, and `litsift run` refuses unknown options.
    unknown = known_and_unknown(others)[1]
    options = [*given.litsift_options, *(word for word in others if word not in unknown)]
    return cli.main(["run", *given.inputs, "--output", given.output, *options])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
