"""Long work gives way to a class, and only to a class."""

import os
import time

import pytest

from tests.support.student import eventually
from webapp.jobs.priority import CLASS_SIZE
from webapp.services import services


def is_idle_within(reporter, seconds):
    reporter.progress.step = 1
    for _ in range(int(seconds * 100)):
        if os.sched_getscheduler(0) == os.SCHED_IDLE:
            return True
        time.sleep(0.01)
    return False


@pytest.mark.skipif(not hasattr(os, "SCHED_IDLE"), reason="only Linux has idle time")
def test_a_job_waits_for_idle_time_once_a_class_arrives_and_the_next_does_not_once_it_has_left(make_app):
    app = make_app(workers=1)
    with app.app_context():
        pool = services().pool
    client = app.test_client()

    def arrive(names):
        for name in names:
            with client.session_transaction() as session:
                session["id"] = str(name)
            client.get("/healthz")

    arrive([0] * CLASS_SIZE)
    assert not pool.submit(is_idle_within, 0.3).outcome.result(60)
    running = pool.submit(is_idle_within, 30)
    eventually(lambda: running.progress.step)
    arrive(range(CLASS_SIZE))
    assert running.outcome.result(60)
    pool.load_monitor.class_until.value = 0
    assert not pool.submit(is_idle_within, 0.3).outcome.result(60)
