"""Pictures that cannot be printed are named at their line, by `check` as by `build`."""

import base64
import io
import struct
import zlib
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image
from pypdf import PdfReader
from srdgen.cli import srdgen
from srdgen.publish.content import pictures

HUGE = 60_000


def picture(kind, **options):
    Image.effect_noise((40, 40), 50).convert("RGB").save(content := io.BytesIO(), kind, **options)
    return content.getvalue()


def patched(content, at, new):
    return content[:at] + new + content[at + len(new) :]


def huge_png():
    header = b"IHDR" + struct.pack(">II", HUGE, HUGE) + picture("PNG")[24:29]
    return patched(picture("PNG"), 12, header + struct.pack(">I", zlib.crc32(header)))


def huge_jpeg():
    content = picture("JPEG")
    return patched(content, content.index(b"\xff\xc0") + 5, struct.pack(">HH", HUGE, HUGE))


def svg_holding(png):
    address = f"data:image/png;base64,{base64.b64encode(png).decode()}"
    image = f'<image width="9" height="9" href="{address}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{image}</svg>'.encode()


def halved(content):
    return content[: len(content) // 2]


TOO_LARGE = {
    "huge.png": huge_png(),
    "huge.jpg": huge_jpeg(),
    "huge.gif": patched(picture("GIF"), 6, struct.pack("<HH", HUGE, HUGE)),
    "frame.gif": picture("GIF").replace(b",\0\0\0\0(\0(\0", b",\0\0\0\0" + b"\x60\xea" * 2),
    "huge.webp": patched(picture("WEBP"), 26, struct.pack("<HH", 16_000, 16_000)),
    "huge.svg": svg_holding(huge_png()),
}
DAMAGED = {
    "half.png": halved(picture("PNG")),
    "half.gif": halved(picture("GIF")),
    "half.webp": halved(picture("WEBP")),
    "half.svg": halved(svg_holding(picture("PNG"))),
    "start.jpg": picture("JPEG")[:40],
    "empty.png": b"",
    "bitmap.png": picture("BMP"),
}


def run(*arguments):
    return CliRunner().invoke(srdgen, arguments)


def show(game, files):
    for name, content in files.items():
        game(f"templates/pages/{name}", content)
    game("templates/pages/index.md", "".join(f"![]({name})\n\n" for name in files))


@pytest.mark.parametrize("command", ["check", "build"])
def test_each_bad_picture_is_named_at_its_line(game, command):
    bad = TOO_LARGE | DAMAGED
    show(game, bad | {"good.png": picture("PNG"), "good.svg": svg_holding(picture("PNG"))})
    result = run(command)
    told = [line for line in result.stderr.splitlines() if line.startswith("templates/")]
    assert result.exit_code == 1
    for at, (name, line) in enumerate(zip(bad, told, strict=True)):
        start = f'templates/pages/index.md:{2 * at + 1}:5: The picture "templates/pages/{name}"'
        reason = (
            "is too large to print" if name in TOO_LARGE else "cannot be printed: it is damaged"
        )
        assert line.startswith(f"{start} {reason}")


@pytest.mark.parametrize("command", [["check"], ["pdf", "cards"]])
def test_a_creature_s_picture_is_told_at_the_creature(game, command):
    game("art/imp.png", DAMAGED["half.png"])
    game("data/more.yaml", "creatures:\n  - {name: Imp, hd: 1, image: art/imp.png}\n")
    assert run(*command).stderr.startswith("data/more.yaml:2:")


def test_a_jpeg_that_is_cut_short_prints_with_a_warning(game):
    with_thumbnail = picture("JPEG", exif=b"Exif\0\0" + picture("JPEG"))
    show(game, {"cut.jpg": with_thumbnail[:-100], "whole.jpg": with_thumbnail + b"\xff\xda more"})
    for result in (run("check"), run("pdf", "rulebook")):
        assert result.exit_code == 0
        assert 'cut.jpg" is cut short' in result.stderr
        assert "whole.jpg" not in result.stderr


@pytest.mark.parametrize("command", [["check"], ["build"], ["pdf", "rulebook"]])
def test_the_budget_raises_the_limit(game, monkeypatch, command):
    monkeypatch.setattr(pictures, "MOST_PIXELS", 1000)
    show(game, {"map.png": picture("PNG")})
    assert "it has 1,600 pixels, and the limit is 1,000" in (told := run(*command).stderr)
    assert "--budget 2" in told
    assert run(*command, "--budget", "2").exit_code == 0


def test_the_manual_states_the_limit():
    manual = (Path(__file__).parents[2] / "docs/printing.md").read_text(encoding="utf-8")
    assert f"{pictures.MOST_PIXELS // 10**6} million pixels" in manual


def test_a_picture_pasted_into_a_page_is_printed(game, pdf):
    pasted = base64.b64encode(picture("PNG")).decode()
    game("templates/pages/index.md", f"![Map][map]\n\n[map]: <data:image/png;base64,{pasted}>\n")
    assert pdf("rulebook").exit_code == 0
    assert [each.image.size for each in PdfReader("rulebook.pdf").pages[2].images] == [(40, 40)]
