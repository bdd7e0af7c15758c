"""litsift's two jobs as transforms for your own Beam pipeline. See docs/api.md."""

from litsift.transforms.reading import ArticleFile, ReadArticles
from litsift.transforms.sifting import SiftArticles

__all__ = ["ArticleFile", "ReadArticles", "SiftArticles"]
