"""A real PostgreSQL of the tests' own, on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from glob import glob
from itertools import count

import psycopg

_SEARCHED = os.pathsep.join([os.environ["PATH"], *sorted(glob("/usr/lib/postgresql/*/bin"), reverse=True)])  # noqa: PTH207
CONTROL = shutil.which("pg_ctl", path=_SEARCHED)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class PostgreSQL:
    def __init__(self):
        self._folder, self._port, self._numbers = tempfile.mkdtemp(), free_port(), count()
        self._user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # it refuses root
        if self._user:
            shutil.chown(self._folder, self._user)
        self._control("init", "-o", "--username=tests --auth=trust --encoding=UTF8 --no-sync")
        self.start()

    def start(self):
        self._control("start", "-l", "log", "-o", f"-h 127.0.0.1 -p {self._port} -k '' -F")

    def stop(self):
        self._control("stop", "-m", "fast")

    def remove(self):
        self.stop()
        shutil.rmtree(self._folder)

    def new_database(self):
        address, name = f"postgresql://tests@127.0.0.1:{self._port}", f"test{next(self._numbers)}"
        with psycopg.connect(f"{address}/postgres", autocommit=True) as connection:
            connection.execute(f"create database {name}")
        return f"{address}/{name}"

    def _control(self, *arguments):
        command = [CONTROL, "-D", "data", *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL)
