"""The manual's samples run as they stand, in order, beside a file `pizza.csv`."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from regression_core.examples import load_example
from tests.shared_data import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SAMPLE = re.compile(r"^```(python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)
WITH_SAMPLES = [page for page in PAGES if SAMPLE.search(page.read_text(encoding="utf-8"))]


def run_commands(sample):
    """Lines that start with `$ ` are commands. Any others are what the last command prints."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for block in re.split(r"^\$ ", sample, flags=re.MULTILINE)[1:]:
        command, *shown = block.replace("\\\n", " ").splitlines()
        done = subprocess.run(
            command, shell=True, capture_output=True, text=True, env=os.environ | {"PATH": path}
        )
        assert done.returncode == 0, f"{command}\n{done.stderr}"
        assert not shown or "\n".join(shown).split() == done.stdout.split()


@pytest.mark.parametrize("page", WITH_SAMPLES, ids=lambda page: page.name)
def test_the_samples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    load_example("pizza").table.frame.to_csv("pizza.csv", index=False, float_format="%g")
    names = {}
    for language, sample in SAMPLE.findall(page.read_text(encoding="utf-8")):
        if language == "console":
            assert sample.startswith("$ ")
            run_commands(sample)
        else:
            exec(sample, names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
