"""Other kinds of markup, to Markdown: HTML, LaTeX, and the tags of virtual tabletops."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping

from .tags import from_rollers, from_tags, innermost_first

_HTML = re.compile(
    r"</(?:p|div|span|b|i|u|em|strong|a|h[1-6]|[uo]l|li|table|td|section|blockquote|su[bp])>"
    r"|<(?:br|hr|p|img\s[^<>]*) ?/?>",
    re.I,
)
_HTML_BLOCK = re.compile(r"<(?:p|div|[uo]l|table|h[1-6])[\s>]", re.I)

_LAYOUT_SIGN = re.compile(r"(?m)^(?:\*\*[^*\n]+\*\* +:: |\\page$|\\column$|\{\{monster\b)")
_LAYOUT_LINE = re.compile(r"(?m)^(?:\{\{[\w,:-]+|\}\}|:+|\\page|\\column)[ \t]*$")

_LATEX = re.compile(r"\\([a-zA-Z]{2,})\*? ?\{([^{}]*)\}")
_LATEX_STYLES = {
    **dict.fromkeys(("textbf", "paragraph", "subparagraph", "subsection", "subsubsection"), "**"),
    **dict.fromkeys(("emph", "textit", "textsl"), "*"),
    **dict.fromkeys(("mbox", "text", "textsc", "textrm", "texttt", "textnormal", "underline"), ""),
}
_LATEX_SIGNS = {"~": " ", "\\%": "%", "\\&": "&", "\\,": " ", "``": "“"}


def is_latex(text: str) -> bool:
    """Whether `text` has a command such as \\textbf. Markdown may have LaTeX's mathematics too."""
    return any(found[1] in _LATEX_STYLES and found[1] != "text" for found in _LATEX.finditer(text))


def conversions(text: str, *, is_latex: bool) -> Iterator[tuple[str, str]]:
    """Convert each kind of markup in turn. Yields the kind, and the text after that step."""
    kinds: dict[str, Callable[[str], str]] = {"tags for a program": from_tags, "HTML": _from_html}
    if is_latex:
        kinds["LaTeX"] = _from_latex
    return _steps(text, kinds)


def note_conversions(text: str) -> Iterator[tuple[str, str]]:
    """The same for a note, which is Markdown already except for the marks of plug-ins."""
    return _steps(text, {"rolls for a plug-in": from_rollers, "page layout": _from_layout})


def _steps(text: str, kinds: Mapping[str, Callable[[str], str]]) -> Iterator[tuple[str, str]]:
    for kind, convert in kinds.items():
        if (converted := convert(text)) != text:
            text = converted
            yield kind, text


def _from_layout(text: str) -> str:
    r"""Homebrewery's frames, breaks and spacers.

    >>> _from_layout("**Speed** :: 30 ft.\n:\nIt runs.\n}}\n\\page")
    '**Speed** 30 ft.\n\nIt runs.'
    """
    if not _LAYOUT_SIGN.search(text) or "```" in text:
        return text
    plain = _LAYOUT_LINE.sub("", re.sub(r"(?<=\*\*) *:: *", " ", text))
    return re.sub(r"\n{3,}", "\n\n", plain).strip()


def _from_html(text: str) -> str:
    """
    >>> _from_html("<p>She <b>bites</b>.</p>")
    'She **bites**.'
    """
    if not _HTML.search(text):
        return text
    from markdownify import markdownify  # slow to import

    # With no blocks, it is Markdown or plain text with a few tags, so its own marks are meant.
    is_all_html = bool(_HTML_BLOCK.search(text))
    try:
        markdown: str = markdownify(
            text if is_all_html else text.replace("\n", "\ue000"),
            heading_style="atx",
            bullets="-",
            escape_asterisks=is_all_html,
            escape_underscores=is_all_html,
            table_infer_header=True,
            sup_symbol="<sup>",
            sub_symbol="<sub>",
        )
    except RecursionError:
        return text
    return re.sub(r"\n\s*\n", "\n\n", markdown.replace("\ue000", "\n")).strip()


def _from_latex(text: str) -> str:
    r"""A command of the author's own is read as words.

    >>> _from_latex(r"\subparagraph{Charge:} pass a \save{DEX} or take d8~Damage.")
    '**Charge:** pass a DEX save or take d8 Damage.'
    """

    def command(found: re.Match[str]) -> str:
        style = _LATEX_STYLES.get(found[1])
        return f"{found[2]} {found[1]}" if style is None else f"{style}{found[2]}{style}"

    text = innermost_first(_LATEX, command, text)
    text = re.sub(r"\{\\(?:em|it) ([^{}]*)\}", r"*\1*", text)
    text = re.sub(r"\{\\bf ([^{}]*)\}", r"**\1**", text)
    for sign, meaning in _LATEX_SIGNS.items():
        text = text.replace(sign, meaning)
    return re.sub(r"(?<=\w)( ?)(---?)(?= ?\w)", lambda at: at[1] + "–—"[len(at[2]) - 2], text)
