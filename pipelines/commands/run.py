"""Read articles, and store their data-bearing sentences and comment-on lists in DIR.

The same command resumes after a stop, and later does only new and changed files. By default it
uses all cores of this machine. Options that litsift does not know go to Beam, such as --runner.

Exit codes: 0 finished, and every input has a status; 1 the run failed; 2 wrong usage;
3 more documents failed than --max-failures allows.

examples:
  litsift run papers/ dump.tar.gz --output out
  litsift run /shared/dump --output /shared/out --runner DaskRunner --dask_client_address HOST:8786
  litsift run gs://BUCKET/dump --output gs://BUCKET/out --runner DataflowRunner \\
    --project PROJECT --region REGION --temp_location gs://BUCKET/tmp
"""

import argparse

from litsift.articles.errors import UsageError
from litsift.pipelines import arguments as shared
from litsift.pipelines.terminal import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(beam_options=[])
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help=shared.INPUT_HELP)
    parser.add_argument("--output", required=True, metavar="DIR", help="a folder or gs:// prefix")
    _add_model_arguments(parser.add_argument_group("models"))
    group = parser.add_argument_group("running")
    group.add_argument(
        "--workers",
        type=shared.positive,
        metavar="N",
        help="default: one for each core; on Dask, the cores to expect; on Dataflow, most machines",
    )
    group.add_argument(
        "--detach", action="store_true", help="end once Dataflow has the job; see 'litsift status'"
    )
    group.add_argument(
        "--dry-run", action="store_true", help="print what a run would do, and write nothing"
    )
    group.add_argument(
        "--retry-failed", action="store_true", help="read again the files that failed before"
    )
    group.add_argument(
        "--max-failures",
        type=shared.count,
        metavar="N",
        help="finish, but exit with 3, if more than N documents fail in this run",
    )
    shared.add_reading_arguments(parser)


def _add_model_arguments(group: argparse._ArgumentGroup) -> None:
    group.add_argument(
        "--model",
        action="append",
        default=[],
        metavar="FILE",
        help="a sentence model, in place of the shipped one; repeat it for several topics",
    )
    group.add_argument(
        "--keywords",
        action="append",
        default=[],
        metavar="FILE",
        help="first train a sentence model on INPUT, and keep it in DIR for later runs",
    )
    group.add_argument(
        "--retrain",
        action="store_true",
        help="train again for --keywords, with the decisions that DIR holds as labels",
    )
    group.add_argument(
        "--comment-model", metavar="FILE", help="a comment-on model, in place of the shipped one"
    )
    group.add_argument(
        "--threshold",
        type=shared.fraction,
        metavar="SCORE",
        help="least score of a hit, from 0 to 1: lower finds more, higher errs less (default: 0.5)",
    )
    group.add_argument(
        "--all-sentences", action="store_true", help="write every sentence with its class and score"
    )


def main(arguments: argparse.Namespace) -> int:
    from litsift.pipelines import sifting, summary
    from litsift.pipelines.local_runner import usable_cores
    from litsift.pipelines.run_models import ModelChoice
    from litsift.pipelines.runners import choose_runner
    from litsift.store.job import Settings

    if arguments.retrain and not arguments.keywords:
        raise UsageError("--retrain needs --keywords, to say which model to train again.")
    if not arguments.output.strip():
        raise UsageError("--output is empty. Give a folder for the results.")
    if arguments.detach and arguments.max_failures is not None:
        raise UsageError("--max-failures needs the run's end, so it cannot go with --detach.")
    request = sifting.Request(
        inputs=arguments.inputs,
        output=arguments.output,
        runner=choose_runner(arguments.beam_options, arguments.workers),
        models=ModelChoice(
            sentence_models=arguments.model,
            keywords=arguments.keywords,
            retrain=arguments.retrain,
            comment_model=arguments.comment_model,
        ),
        settings=Settings(
            threshold=arguments.threshold,
            all_sentences=arguments.all_sentences,
            options=shared.read_options(arguments),
            limits=shared.limits(arguments),
        ),
        workers=arguments.workers and min(arguments.workers, usable_cores()),
        detach=arguments.detach,
        retry_failed=arguments.retry_failed,
    )
    if arguments.dry_run:
        print(summary.of_plan(sifting.dry_run(request)))
        return 0
    record = sifting.run(request)
    if record.state == "running":
        say(summary.how_to_follow(arguments.output))
        return 0
    say(summary.of_run(record))
    say(summary.next_steps(arguments.output, record))
    if arguments.max_failures is not None and record.failed > arguments.max_failures:
        say(f"litsift: {record.failed:,} failed, and --max-failures is {arguments.max_failures:,}.")
        return 3
    return 0
