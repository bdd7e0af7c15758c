"""The reader of publishers' web pages."""
