"""The book's two colours, made light or dark enough for text to be read on and in them."""

from __future__ import annotations

from colorsys import hls_to_rgb, rgb_to_hls

Rgb = tuple[float, ...]

USUAL_COLOUR, USUAL_ACCENT = "#27405c", "#b4451f"

_WHITE, _BLACK = (1.0, 1.0, 1.0), (0.0, 0.0, 0.0)
_PANELS = {"light": (0.93, 0.93, 0.93), "dark": (0.2, 0.21, 0.24)}  # the worst that text meets
_ENOUGH_CONTRAST = 4.8


def colour_styles(colour: str | None, accent: str | None) -> str:
    main, second = _rgb(colour or USUAL_COLOUR), _rgb(accent or colour or USUAL_ACCENT)
    on_main = max(_WHITE, _BLACK, key=lambda text: contrast(text, main))
    values = {"colour": main, "on-colour": on_main}
    for scheme, panel in _PANELS.items():
        values[f"accent-{scheme}"] = _readable(second, panel)
    lines = (f"  --srd-{name}: {_written(value)};\n" for name, value in values.items())
    return f":root {{\n{''.join(lines)}}}\n"


def contrast(first: Rgb, second: Rgb) -> float:
    """As the Web Content Accessibility Guidelines measure it.

    >>> round(contrast(_WHITE, _BLACK))
    21
    """
    darker, lighter = sorted(map(_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Rgb) -> float:
    r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour)
    return float(0.2126 * r + 0.7152 * g + 0.0722 * b)


def _readable(colour: Rgb, background: Rgb) -> Rgb:
    hue, lightness, saturation = rgb_to_hls(*colour)
    step = 0.01 if contrast(_WHITE, background) > contrast(_BLACK, background) else -0.01
    while contrast(colour, background) < _ENOUGH_CONTRAST:
        lightness += step
        colour = hls_to_rgb(hue, lightness, saturation)
    return colour


def _rgb(code: str) -> Rgb:
    return tuple(byte / 255 for byte in bytes.fromhex(code[1:]))


def _written(colour: Rgb) -> str:
    return "#" + bytes(round(part * 255) for part in colour).hex()
