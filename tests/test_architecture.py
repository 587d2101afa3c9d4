"""The additions that docs/architecture.md shows, made to a copy of the package."""

import os
import re
import shutil
import subprocess
import sys

from support import ROOT, make_project

PAGE = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
GAME = "stats: {reach: {type: distance}}\ncreatures: [{name: Giant, reach: 15 ft}]"
PROGRAM = """
from pathlib import Path
import srdgen
from srdgen.project import OpenProject
from srdgen.publish.outline import outline

game = srdgen.load(".")
print(game.ask("chance(odd_dice(pool(2d6kh1, d3)) == 2)"))
print(game.ask('creature("Giant").reach'))
book = OpenProject(Path.cwd()).book()
print(book.creatures[0].stats[0].text)
print(outline(book))
"""


def test_a_function_a_type_of_field_and_an_output(tmp_path):
    package = tmp_path / "srdgen"
    shutil.copytree(ROOT / "rules", package)
    shutil.copytree(ROOT / "templates/theme", package / "templates/theme")
    for name, code in re.findall(r'^```python title="rules/(.*?)"\n(.*?)^```', PAGE, re.M | re.S):
        with (package / name).open("a", encoding="utf-8") as file:
            file.write(f"\n\n{code}")
    printed = subprocess.run(
        [sys.executable, "-c", PROGRAM],
        cwd=make_project(tmp_path / "game", GAME),
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    ).stdout.splitlines()
    assert printed == ["5/18", "15", "15 ft", "Home", "Bestiary", "Print", "Giant"]


def test_every_file_and_folder_that_the_page_names_is_there():
    named = set(re.findall(r"`([\w/]+(?:\.py|\.js|/))`", PAGE))
    folders = [ROOT, ROOT / "rules", ROOT / "rules/publish"]
    assert [name for name in named if not any((each / name).exists() for each in folders)] == []
    parts = [each for each in (ROOT / "rules").iterdir() if not each.name.startswith("__")]
    listed = {name.rstrip("/") for name in named} | {"py.typed"}
    assert [each.name for each in parts if each.name not in listed] == []
