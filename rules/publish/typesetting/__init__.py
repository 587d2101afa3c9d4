"""Running Typst: for the PDFs, and to draw the e-book's SVG pictures."""
