"""The shape of content, and of all else that Typst is given."""

from typing import Any

Data = dict[str, Any]
"""JSON for the theme's Typst files. They define its keys, so Python cannot check its types."""
