"""Runs Searchlab, or another program, in a process of its own."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("searchlab"))


@contextmanager
def running(*command, **options):
    """Starts the command with its output piped, and stops it at the end of the `with` block."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
