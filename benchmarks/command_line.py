"""Whole processes, imports included, beside the scripts that they replace."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import tables
from benchmarks.measuring import Result, race

COMMAND = [Path(sys.executable).with_name("regression-explorer")]
PEERS = Path(__file__).with_name("peers")
# A child inherits the peak of the process that forks it, so a small one in between does the asking.
PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, "
    "check=True); print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def output(*command):
    return subprocess.run(command, check=True, capture_output=True).stdout


def peak_megabytes(command):
    return int(output(sys.executable, "-c", PEAK, *command)) / 1024


def fitting():
    def agree(ours, theirs):
        if abs(json.loads(ours)["test"]["r2"] - float(theirs)) > 0.01:
            raise AssertionError("The test scores differ.")

    def lasso(label, file, target, separator, wanted=None):
        ours = [*COMMAND, "fit", file, "--target", target, "--model", "lasso", "--json"]
        peer = [sys.executable, PEERS / "lasso_script.py", file, target, separator]
        work, name = f"`fit --model lasso`, {label}", "a `LassoCV` script"
        yield race(work, lambda: output(*ours), name, lambda: output(*peer), wanted, agree)
        peaks = map(peak_megabytes, (ours, peer))
        yield Result("The same, peak memory", name, *peaks, wanted and 1, "MB")

    with tempfile.TemporaryDirectory() as folder:
        big = Path(folder, "big.csv")
        big.write_bytes(tables.as_csv(tables.clean(1_000_000, 19)))
        yield from lasso("1M x 20 CSV", big, "y", ",", 2)
    yield from lasso("red wine", tables.WINE, "quality", ";")


def inspecting_and_predicting():
    with tempfile.TemporaryDirectory() as folder:
        file, model = Path(folder, "messy.csv"), Path(folder, "model.pkl")
        file.write_bytes(tables.as_csv(tables.messy(300_000, 17)))
        output(*COMMAND, "fit", file, "--target", "y", "--out", model)
        describe = "import pandas, sys; print(pandas.read_csv(sys.argv[1]).describe(include='all'))"
        yield race(
            "`inspect`, messy 300k x 21",
            lambda: output(*COMMAND, "inspect", file),
            "`read_csv` and `describe`",
            lambda: output(sys.executable, "-c", describe, file),
        )
        yield race(
            "`predict` with intervals, messy 300k x 21",
            lambda: output(*COMMAND, "predict", model, file),
            "the .pkl and `to_csv`",
            lambda: output(sys.executable, PEERS / "predict_script.py", model, file),
        )


BENCHMARKS = (fitting, inspecting_and_predicting)
