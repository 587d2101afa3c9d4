"""A Game to a Book: tables, plots, pages and the browser's data. Nothing here writes a file."""
