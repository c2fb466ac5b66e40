"""Input past each limit is refused by a process that has no memory to spare for the attempt."""

import io
import subprocess
import sys
import zipfile

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet
import pytest

from regression_core.limits import MAX_FILE_BYTES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the memory cap needs Linux")

# After the libraries have loaded and started their threads, the process may grow by 200 MB.
CAPPED = """
import re, resource, sys
import pyarrow.parquet, python_calamine
from regression_ui.cli import main
main(["inspect", "small.csv"])
held = int(re.search(r"VmData:\\s*(\\d+)", open("/proc/self/status").read())[1]) * 1024
resource.setrlimit(resource.RLIMIT_DATA, (held + 200 * 2**20,) * 2)
for line in sys.stdin:
    assert main(line.split()) == 1
"""


def swollen_workbook():
    plain, swollen = io.BytesIO(), io.BytesIO()
    pd.DataFrame({"x": [1, 2], "y": [3, 4]}).to_excel(plain, index=False)
    with (
        zipfile.ZipFile(plain) as old,
        zipfile.ZipFile(swollen, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in old.namelist():
            with new.open(name, "w") as member:
                member.write(old.read(name))
                for _ in range(501 if name.endswith("sheet1.xml") else 0):
                    member.write(b" " * 2**20)
    return swollen.getvalue()


def test_each_limit_is_refused_under_a_memory_cap(tmp_path):
    rng = np.random.default_rng(0)
    small = pd.DataFrame(rng.random((3000, 41))).add_prefix("x").assign(code=range(3000))
    small.to_csv(tmp_path / "small.csv", index=False)
    with (tmp_path / "long.csv").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    (tmp_path / "swollen.xlsx").write_bytes(swollen_workbook())
    zeros = pa.chunked_array([np.zeros(2**20)] * 32)
    pyarrow.parquet.write_table(pa.table({"x": zeros, "y": zeros}), tmp_path / "swollen.parquet")

    fit = "fit small.csv --target x0"
    cases = {
        "inspect long.csv": "500 MB",
        "inspect swollen.xlsx": "500 MB",
        "inspect swollen.parquet": "500 MB",
        "predict long.csv small.csv": "MB",
        f"{fit} --degree 20 --interactions": "the limit is 2,000",
        f"{fit} --categorical code": "the limit is 2,000",
        f"{fit} --degree 21": "limit of 20",
        f"{fit} --folds loo": "limited to 2,000",
    }
    done = subprocess.run(
        [sys.executable, "-c", CAPPED],
        input="\n".join(cases),
        text=True,
        capture_output=True,
        cwd=tmp_path,
    )
    assert done.returncode == 0, done.stderr
    for message, cause in zip(done.stderr.splitlines(), cases.values(), strict=True):
        assert cause in message
