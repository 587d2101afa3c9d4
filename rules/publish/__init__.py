"""A Book to a site, PDFs, text, CSV and JSON. Nothing here computes odds."""
