"""Stored rows as people open them: spreadsheets, the HTML report and PubMed XML."""
