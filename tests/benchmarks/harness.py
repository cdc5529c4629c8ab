"""A real server on loopback, a student who speaks HTTP to it, and the problems that get measured."""

import re
import subprocess
import sys
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

COMMAND = str(Path(sys.executable).with_name("searchlab"))

HARDEST_8 = {"start": "867254301"}
# Unsolvable, so that every algorithm runs on to the node limit.
ENDLESS_15 = {"start": "14,13,15,7,11,12,9,5,6,0,2,1,4,8,10,3", "goal": "ordered", "search-anyway": "yes"}
ENDLESS_8 = {"start": "687254301", "search-anyway": "yes"}


def timed(action):
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


@contextmanager
def running_server():
    with TemporaryDirectory() as folder:
        arguments = ["serve", "--port", "0", "--no-browser", "--database", f"sqlite:///{folder}/bench.db"]
        with subprocess.Popen([COMMAND, *arguments], stdout=subprocess.PIPE, text=True) as process:
            try:
                address = re.search(r"http://([^/]+)/", process.stdout.readline())[1]
                time.sleep(1.5)  # the workers are starting
                yield address
            finally:
                process.terminate()


class Student:
    """One browser session on a kept-alive connection."""

    def __init__(self, address, options):
        self.connection = HTTPConnection(address, timeout=120)
        self.path = "/search?" + urlencode(options)
        self.connection.request("GET", self.path + "&step=0")
        response = self.connection.getresponse()
        self.cookie = response.headers["Set-Cookie"].split(";")[0]
        page = response.read().decode()
        self.token = re.search(r'name="csrf" value="(\w+)"', page)[1]
        self.path = re.search(r'id="run" method="post" action="([^"]+)"', page)[1].replace("&amp;", "&")
        self.reached = 0

    def ask(self, step):
        """The reply's body to one press."""
        form = urlencode({"csrf": self.token, "step": step, "reached": self.reached})
        headers = {
            "Cookie": self.cookie,
            "HX-Request": "true",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        self.connection.request("POST", self.path, form.encode(), headers)
        response = self.connection.getresponse()
        body = response.read()
        assert response.status == 200, body
        self.server_ms = float(response.headers["Server-Timing"].partition("=")[2])
        return body

    def reach(self, step):
        """Go to a step, polling while it is computed. Returns the step arrived at."""
        for _ in range(6000):
            if shown := re.search(rb'data-step="(\d+)"', self.ask(step)):
                self.reached = max(self.reached, int(shown[1]))
                return int(shown[1])
            time.sleep(0.02)
        raise TimeoutError(step)
