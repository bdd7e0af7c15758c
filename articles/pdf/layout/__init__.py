"""From lines on pages to the parts of an article. `reader.py` lists the stages in order."""
