import pytest
from srdgen.read.project import read_game

BASE = """\
constants: {sides: 12}
stats:
  hd: {label: HD, type: hit dice}
  strength: hit_dice(hd, 6)
  speed: hit_dice(hd, 6)
  weapon: {default: d4, rolled: each use}
creatures:
  - {name: Human, hd: 3}
"""


@pytest.fixture
def root(tmp_path):
    """A small project with four stats, one creature and one picture."""
    root = tmp_path / "game"
    (root / "data").mkdir(parents=True)
    (root / "templates/pages").mkdir(parents=True)
    (root / "mkdocs.yml").write_text("site_name: Test\n", encoding="utf-8")
    (root / "data/base.yaml").write_text(BASE, encoding="utf-8")
    (root / "templates/pages/dog.png").write_bytes(b"")
    return root


@pytest.fixture
def read(root):
    """Reads the project, with this text or these bytes as one more data file."""

    def read(content):
        content = content.encode() if isinstance(content, str) else content
        (root / "data/town.yaml").write_bytes(content)
        return read_game(root)

    return read
