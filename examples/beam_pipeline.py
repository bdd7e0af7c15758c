"""litsift's transforms in a pipeline of your own: the data sentences of recent articles.

python examples/beam_pipeline.py examples/articles --since 2015 --to recent.jsonl
"""

import argparse
import json

import apache_beam as beam
from apache_beam.options.pipeline_options import PipelineOptions

from litsift.transforms import ArticleFile, ReadArticles, SiftArticles


def is_recent(file: ArticleFile, since: int) -> bool:
    return any((article.metadata.year or 0) >= since for article in file.articles)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("inputs", nargs="+", help="files, folders, globs or archives")
    parser.add_argument("--since", type=int, default=0, metavar="YEAR")
    parser.add_argument("--to", required=True, metavar="FILE")
    # Beam's default runner downloads a program. This one needs no network.
    parser.add_argument("--runner", default="FnApiRunner")
    arguments, beam_options = parser.parse_known_args()

    with beam.Pipeline(arguments.runner, PipelineOptions(beam_options)) as pipeline:
        _ = (
            pipeline
            | beam.Create(arguments.inputs)
            | ReadArticles()
            | beam.Filter(is_recent, arguments.since)
            | SiftArticles()
            | beam.FlatMap(lambda rows: rows["sentences"])
            | beam.Map(json.dumps)
            | beam.io.WriteToText(arguments.to, shard_name_template="")
        )


if __name__ == "__main__":
    main()
