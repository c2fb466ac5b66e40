"""Run code as someone would who has scikit-learn and pandas, but not our packages."""

import json
import subprocess
import sys

_RUNNER = """
import contextlib, io, json, sys

sys.modules.update(regression_core=None, regression_ui=None)
printed = {}
for name, code in json.load(sys.stdin).items():
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(compile(code, name, "exec"), {"__name__": "__main__"})
    printed[name] = output.getvalue()
json.dump(printed, sys.stdout)
"""


def run_outside(programs, folder):
    """What each of the named programs prints. They share one process, to save its start-up."""
    done = subprocess.run(
        [sys.executable, "-c", _RUNNER],
        input=json.dumps(programs),
        cwd=folder,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr[-3000:]
    return json.loads(done.stdout)
