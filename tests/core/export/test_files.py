"""Model files: what they hold, and what opening a bad one does."""

import copy
import json
import pickle
import random
from pathlib import Path

import numpy as np
import pytest

from regression_core import InputError, ReadOptions
from regression_core.export import open_model, predict_file, to_json, to_pickle
from regression_core.export.files import MAX_MODEL_BYTES
from tests.core.export.cases import exports
from tests.shared_data import ROOT

FORMAT_1 = ROOT / "tests" / "fixtures" / "model-format-1.json"
NEW_ROWS = b"size,day,kind,code\n2,03.04.2021,b,2\n?,01.01.2020,None,10\n"


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    return exports(tmp_path_factory.mktemp("files"))["least squares"]


def refusal(data):
    with pytest.raises(InputError) as caught:
        open_model(data)
    return caught.value.code


def test_format_1_opens_for_ever():
    """Never regenerate the file. The values come from a statsmodels fit to the rows behind it."""
    found = predict_file(open_model(FORMAT_1.read_bytes()), NEW_ROWS, ReadOptions()).results
    expected = {
        "prediction": [13.8664387766, 11.4229606231],
        "lower": [12.0062065698, 8.7217451628],
        "upper": [15.9468947748, 14.8972473651],
    }
    for name, values in expected.items():
        assert found[name] == pytest.approx(values, rel=1e-8)


def test_a_pickle_is_the_same_every_time_and_reopens_as_its_document(export):
    document = export.document()
    assert to_pickle(document) == to_pickle(export.document())
    assert open_model(to_pickle(document)).document == document
    assert b"regression_core" not in to_pickle(document)


def test_unused_columns_leave_no_trace(export):
    saved = to_pickle(export.document())
    assert not [word for word in (b"secret", b"private", b"twice", b"awkward") if word in saved]


def test_no_pickle_is_ever_run(export, tmp_path):
    class MakesAFile:
        def __reduce__(self):
            return Path.touch, (tmp_path / "ran",)

    assert refusal(pickle.dumps(MakesAFile())) == "foreign_pickle"
    assert refusal(pickle.dumps(MakesAFile(), protocol=0)) == "not_a_model"
    assert open_model(pickle.dumps(MakesAFile()) + to_pickle(export.document())).model.target == "y"
    assert not (tmp_path / "ran").exists()


def test_each_kind_of_bad_file_gets_its_own_refusal(export):
    text, pickled = to_json(export.document()), to_pickle(export.document())
    assert refusal(b'{"format": "regression-explorer-model", "version": 2}') == "newer_model"
    assert refusal(text[:-40]) == refusal(pickled[:-40]) == "damaged_model"
    assert refusal(text.replace(b'"y"', b'"\xff"')) == "damaged_model"
    assert refusal(pickled[:500]) == "foreign_pickle"
    assert refusal(b"") == refusal(b"x,y\n1,2\n") == refusal(b'{"a": 1}') == "not_a_model"
    assert refusal(bytes(MAX_MODEL_BYTES + 1)) == "too_large"


def places(value):
    """Every (container, key) in a JSON value."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def test_damage_gives_a_refusal_or_a_working_model_and_nothing_else():
    chance, original = random.Random(0), json.loads(FORMAT_1.read_bytes())
    junk = [None, True, -1, 0, 3, 10**30, 1e308, 5e-324, "", "%Q", "size", "text", [], [[]], {}]
    outcomes = []
    for _ in range(600):
        document = copy.deepcopy(original)
        container, key = chance.choice(list(places(document)))
        if chance.random() < 0.2:
            del container[key]
        else:
            container[key] = chance.choice(junk)
        try:
            found = predict_file(open_model(json.dumps(document).encode()), NEW_ROWS, ReadOptions())
        except InputError:
            outcomes.append("refused")
        else:
            assert not np.isinf(found.results["prediction"]).any()
            outcomes.append("opened")
    assert outcomes.count("refused") > outcomes.count("opened") > 0
