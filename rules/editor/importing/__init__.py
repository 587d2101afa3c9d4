"""`srdgen import`, for files and rows that come from the browser.

`uploads` keeps the files, and `pasting` makes one of rows. `planning` runs the importer in a
worker, and gives what would happen as an `outline`, with its advice put in the view's words.
"""
