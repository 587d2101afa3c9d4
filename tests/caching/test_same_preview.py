"""After any edit, a preview gives the bytes and the problems of a whole site made from nothing.

For a long run, name some seeds, as for test_same_bytes.py. Each then makes every edit once.
"""

import os
from random import Random

import pytest
from edited_project import EditedProject
from srdgen.build import make_website
from srdgen.previews import Previews
from srdgen.problems import ProblemError, in_order
from srdgen.project import OpenProject
from srdgen.publish.site.running import read_config, run_mkdocs

SEEDS = [int(seed) for seed in os.environ.get("SRDGEN_SEEDS", "").split()]
KINDS = os.environ.get("SRDGEN_EDITS", "").split()


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def whole_site(root, folder):
    website = make_website(OpenProject(root), pdf=False)
    problems = list(website.book.problems)
    config = read_config(website.book.settings, problems)
    config.site_url = None
    return in_order([*problems, *run_mkdocs(config, website, folder)])


def compare_previews(project, edits, monkeypatch):
    previews, scratch = Previews(project.root), project.root.parent
    site = previews.build(scratch / "preview").site
    expected = None
    for step, edit in enumerate(edits):
        print(project.make(edit))
        try:
            built = previews.build(scratch / f"preview-{step}")
            site, problems = built.site, built.problems
        except ProblemError as error:
            assert project.fault, error
            problems = error.problems
        with monkeypatch.context() as cold:
            cold.setenv("SRDGEN_CACHE", "0")
            try:
                cold_problems = whole_site(project.root, scratch / "whole")
                expected = files_in(scratch / "whole")
            except ProblemError as error:
                cold_problems = error.problems
        assert list(map(str, problems)) == list(map(str, cold_problems))
        if expected:  # after a fault, those of the last good site
            for path in project.random.sample(sorted(expected), 5):
                assert site.read(path) == expected[path], path
            if project.fault or step % 2 or SEEDS:
                site.write_all()
                assert files_in(site.folder) == expected


def test_a_few_edits(tmp_path, monkeypatch):
    project = EditedProject(tmp_path / "game", random := Random(2))
    edits = project.edits()
    kinds = ["entries", "faults", "entries", "pages", "rules", "pictures", "settings", "theme"]
    compare_previews(project, [random.choice(edits[kind]) for kind in kinds], monkeypatch)


if SEEDS:

    @pytest.mark.parametrize("seed", SEEDS)
    def test_every_edit(tmp_path, monkeypatch, seed):
        project = EditedProject(tmp_path / "game", random := Random(seed))
        edits = project.edits()
        chosen = [edit for kind in KINDS or edits for edit in edits[kind]]
        random.shuffle(chosen)
        compare_previews(project, chosen, monkeypatch)
