"""A Book to a Website, and a Website to MkDocs, to a preview, or to plain Markdown."""
