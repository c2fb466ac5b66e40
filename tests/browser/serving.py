"""Serve a Streamlit script on loopback, for browser tests and benchmarks."""

import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager

HOST = "127.0.0.1"
START_SECONDS = 60


@contextmanager
def serve(script, *options):
    """Yield the address of a fresh server. `options` are further flags for `streamlit run`."""
    command = [sys.executable, "-m", "streamlit", "run", str(script)]
    # A script outside the checkout would not find the project's config.toml.
    command += [f"--server.address={HOST}", "--server.headless=true"]
    command += ["--browser.gatherUsageStats=false", "--server.fileWatcherType=none"]
    with serving(lambda port: [*command, f"--server.port={port}", *options]) as (_, port):
        yield f"http://{HOST}:{port}"


@contextmanager
def serving(command_for, **process):
    """Run `command_for(a free port)`, and yield its process and the port once it listens."""
    port = _free_port()
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(
            command_for(port), stdout=log, stderr=subprocess.STDOUT, **process
        ) as server,
    ):
        try:
            _wait_until_listening(server, port, log)
            yield server, port
        finally:
            server.kill()


def _free_port():
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


def _wait_until_listening(server, port, log):
    deadline = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex((HOST, port)) == 0:
                return
        time.sleep(0.02)
    log.seek(0)
    raise RuntimeError(f"The server did not start:\n{log.read()}")
