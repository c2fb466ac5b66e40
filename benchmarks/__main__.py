"""Prints a Markdown table. Arguments narrow it: `core`, or `core.paths`, and so on."""

import importlib
import os
import platform
import sys

from benchmarks.measuring import HEADER
from tests.shared_data import SHARED

INTERFACES = ("core", "command_line", "browser", "classroom")

if not SHARED.is_dir():
    sys.exit("The benchmarks need the public data sets at ../shared/data.")
print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
for wanted in sys.argv[1:] or INTERFACES:
    interface, _, only = wanted.partition(".")
    print(f"\n## {wanted}\n\n{HEADER}")
    for benchmark in importlib.import_module(f"benchmarks.{interface}").BENCHMARKS:
        if only in ("", benchmark.__name__):
            for result in benchmark():
                print(result.row(), flush=True)
