"""The two files that a printer asks for: the `interior`, and the wrap-around `cover`.

Each is typeset as any other PDF is. `resolution` then warns of blurred pictures, and `finishing`
adds what a press needs. All lengths are in points.

The *trim* is the size of a page once it is cut. The *bleed* is the margin round it that is cut
off, and the *gutter* is extra room beside the spine.
"""
