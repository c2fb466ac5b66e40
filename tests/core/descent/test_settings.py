import json
import math
from dataclasses import asdict

import pytest

from regression_core.descent import DescentSettings
from regression_core.notes import InputError


def test_settings_survive_json_and_stay_hashable():
    settings = DescentSettings("adam", rate=0.1, start=(1, 2))
    assert {DescentSettings(**json.loads(json.dumps(asdict(settings))))} == {settings}


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("method", "newton", "methods"),
        ("schedule", "cosine", "schedules"),
        ("rate", 0, "rate"),
        ("rate", math.nan, "rate"),
        ("epochs", 0, "epochs"),
        ("epochs", 10**12, "epochs"),
        ("batch_size", 2.5, "batch"),
        ("l2", -1, "L2"),
        ("tolerance", -1, "tolerance"),
        ("validation_share", 1, "validation"),
        ("start", (0, math.inf), "starting"),
        ("seed", -1, "seed"),
    ],
)
def test_bad_settings_name_their_cause(field, value, cause):
    with pytest.raises(InputError, match=cause):
        DescentSettings(**{field: value})
