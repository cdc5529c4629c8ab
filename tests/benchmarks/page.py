"""The page in Chromium, from a real input event to the end of the frame that shows its result."""

import shutil
import socket
import threading
import time
from bisect import bisect_left
from contextlib import contextmanager, suppress
from statistics import median
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

from tests.benchmarks.harness import HARDEST_8, running_server
from tests.support.searches import setup_of, timeline_of

# 200,000 nodes need more states than the 8-puzzle has, so this run lets states repeat.
GROWING = {**HARDEST_8, "heuristic": "misplaced", "repeats": "parent"}

STOPWATCH = """
window.paints = [];
for (const name of ["click", "keyup"]) addEventListener(name, (event) => {
  if (event.isTrusted) window.pressed = event.timeStamp;
}, true);
new MutationObserver(() => requestAnimationFrame(() => {
  const channel = new MessageChannel();  // a message posted in a frame arrives once it is painted
  channel.port1.onmessage = () => { paints.push(performance.now() - window.pressed); window.onpaint?.(); };
  channel.port2.postMessage(0);
})).observe(document, { subtree: true, attributeFilter: ["data-step"] });
"""


@contextmanager
def browser_page():
    with running_server() as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.add_init_script(STOPWATCH)
        yield address, page


def open_at(page, address, options, step):
    page.goto(f"http://{address}/search?{urlencode(options)}&step={step}")
    page.wait_for_selector(f'[data-step="{step}"]', timeout=120_000)
    page.wait_for_timeout(300)


def paint_times(page, button, presses, pause=0.1):
    """Presses with the mouse at rest, and no polling of the page while it works."""
    box = page.get_by_role("button", name=button).bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + 10)
    page.evaluate("paints = []")
    for _ in range(presses):
        page.mouse.down()
        time.sleep(0.04)
        page.mouse.up()
        time.sleep(pause)
    return page.evaluate("paints")


def paint_at(page, address, options, step):
    times = []
    for _ in range(1 if step > 40 else 6):  # a small tree must stay small while it is measured
        open_at(page, address, options, step)
        times += paint_times(page, "Expand next node", 41 if step > 40 else 5)
    return median(times)


def click_to_paint():
    """Median from a click to its paint; targets 25 ms, and at 200,000 nodes 1.3× that at 1,000"""
    sizes = timeline_of(setup_of(GROWING, node_limit=210_000)).generated
    with browser_page() as (address, page):
        found = {}
        for nodes in (10, 1000, 10_000, 200_000):
            found[nodes] = paint_at(page, address, GROWING, bisect_left(sizes, nodes))
            yield f"{nodes:,} nodes", f"{found[nodes]:.1f} ms", found[nodes] <= 25
        ratio = found[200_000] / found[1000]
        yield "200,000 over 1,000", f"{ratio:.2f}×", ratio <= 1.3


def run_to_end():
    """Click to paint for Run to end on 867254301, not cached, median of 7; target 0.3 s"""
    with browser_page() as (address, page):
        times = []
        for limit in range(999_993, 1_000_000):  # each limit is another setup, so nothing is cached
            open_at(page, address, {**HARDEST_8, "node-limit": limit}, 0)
            times += paint_times(page, "Run to end", 1, pause=1)
        yield "Manhattan", f"{median(times):.0f} ms", median(times) <= 300


@contextmanager
def slow_link(address, delay):
    """A loopback relay that holds every request back by `delay` seconds."""
    host, port = address.split(":")

    def pump(source, target, pause):
        with suppress(OSError), target:
            while data := source.recv(65536):
                time.sleep(pause if data.startswith((b"GET", b"POST")) else 0)
                target.sendall(data)

    def accept():
        with suppress(OSError):
            while True:
                near, far = listener.accept()[0], socket.create_connection((host, int(port)))
                for end, arguments in ((near, (near, far, delay)), (far, (far, near, 0))):
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=pump, args=arguments, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        yield f"127.0.0.1:{listener.getsockname()[1]}"


def held_key():
    """90 key repeats at 30 a second over a 50 ms round trip, 5 times; targets no loss, 150 ms to stop"""
    with browser_page() as (address, page), slow_link(address, 0.05) as slow:
        lost, stops = 0, []
        for _ in range(5):
            open_at(page, slow, GROWING, 5000)
            for _ in range(90):
                time.sleep(1 / 30)
                page.keyboard.down("ArrowRight")
            page.keyboard.up("ArrowRight")
            time.sleep(1)
            lost += 5090 - int(page.get_attribute("[data-step]", "data-step"))
            stops.append(page.evaluate("paints.at(-1)"))
        yield "ArrowRight", f"{lost} lost, stops within {max(stops):.0f} ms", lost == 0 and max(stops) <= 150
