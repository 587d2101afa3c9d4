"""What an import gives, once it is built."""

import re

from srdgen.project import OpenProject
from srdgen.publish.content.entries import index_groups
from support import run


def built(project, page):
    told = run("build", "--no-pdf", "--project", project.root).stderr
    return (project.root / "site" / page).read_text(encoding="utf-8"), told


def test_a_value_that_is_only_words_keeps_its_place_and_is_warned_of_briefly(imported):
    rows = "".join(f"Bear {n};1d4 claw, 2d8 bite\n" for n in range(12))
    game = "stats: {damage: {type: roll}}\ncollections: {creatures: {line: 'Deals {damage}'}}"
    page, told = built(imported("a.csv", f"Name;Dmg\n{rows}", game=game), "bestiary/bear-1.html")
    assert "Deals 1d4 claw, 2d8 bite" in re.sub("<[^<>]*>", "", page)
    assert "Dmg" not in page
    assert told.count("is not known") == 3
    assert "There are 9 more like this." in told


def test_a_list_ranks_by_challenge_where_hit_dice_only_give_hit_points(imported):
    source = "Name,AC,Hit dice,DEX,CR\nApe,12 (dex),3d8,14,1/2\nBat,15 (11),1d4,15,0"
    page, told = built(imported("a.csv", source, "--accept-fields"), "bestiary/index.html")
    assert re.findall(r'data-sort="(\w+)"', page)[:3] == ["name", "cr", "ac"]
    assert 'data-sort="hd"' not in page
    assert page.index(">Ape<") < page.index(">Bat<")
    assert "warning" not in told


def test_prices_sort_by_their_worth(imported):
    source = 'Name,Cost\nAxe,1 gp\nBag,5 sp\nCart,"1,500 gp"\nDart,5 cp'
    project = imported("a.csv", source, "--into", "gear", "--accept-fields")
    page, _ = built(project, "gear/index.html")
    assert re.findall(r'data-number="([\d.]+)"', page) == ["1.0", "0.5", "1500.0", "0.05"]


def test_the_printed_index_goes_by_a_number_that_every_entry_has(imported):
    project = imported("a.csv", "Name,STR,HP\nApe,14,6\nBat,,2\nCub,8,2", "--accept-fields")
    bestiary = OpenProject(project.root).book().catalogues["creatures"]
    groups = index_groups(bestiary.entries, bestiary.columns)
    assert [group["title"] for group in groups] == ["HP 2", "HP 6"]
