"""Other people's data, which lives beside the checkout and is never copied into it."""

import json
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared" / "data"


def shared(relative):
    """The path of a shared file. The calling test skips if the whole folder is absent."""
    if not SHARED.is_dir():
        pytest.skip("the public data sets and reference answers are not at ../shared/data")
    return SHARED / relative


def reference(name):
    return json.loads(shared(f"reference/{name}.json").read_text(encoding="utf-8"))
