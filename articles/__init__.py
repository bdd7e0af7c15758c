"""Bytes to `Article`: a reader for each format, sentences, references and citations."""

from litsift.articles.errors import DocumentError, LitsiftError
from litsift.articles.options import ReadOptions
from litsift.articles.read import read_articles
from litsift.articles.records import Article, Metadata, Reference, Sentence

__all__ = [
    "Article",
    "DocumentError",
    "LitsiftError",
    "Metadata",
    "ReadOptions",
    "Reference",
    "Sentence",
    "read_articles",
]
