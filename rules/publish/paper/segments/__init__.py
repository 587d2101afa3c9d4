"""A long rulebook is set in segments, since Typst takes up to 5 MB of memory for each page.

- `cutting.py` has where it may be cut, and each segment's data.
- `setting.py` sets the segments in turn, until their page numbers agree.
- `joining.py` copies their pages, links, bookmarks and tags into one PDF.
- `pdf_objects.py` reads a segment's PDF, and `joined_pdf.py` writes the joined one.
"""
