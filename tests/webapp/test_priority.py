"""Jobs run on idle CPU time while a class is present, and only then."""

import os
import time

import pytest

from tests.support.student import eventually
from webapp.jobs.priority import CLASS_SIZE, RECENT_SECONDS, LoadMonitor
from webapp.services import services

linux_only = pytest.mark.skipif(not hasattr(os, "SCHED_IDLE"), reason="only Linux has these priorities")


def is_idle_within(reporter, seconds):
    reporter.progress.step = 1
    for _ in range(int(seconds * 100)):
        if os.sched_getscheduler(0) == os.SCHED_IDLE:
            return True
        time.sleep(0.01)
    return False


def priority_and_cores(reporter):
    return os.nice(0), os.sched_getaffinity(0)


def class_until(visits):
    """The monitor's `class_until` after these (time, visitor) pairs."""
    now = [0]
    monitor = LoadMonitor(clock=lambda: now[0])
    for now[0], visitor in visits:
        monitor.record_visit(str(visitor))
    return monitor.class_until.value


def test_twenty_visitors_are_a_class_for_ten_seconds():
    assert class_until((100, visitor) for visitor in range(20)) == 110


def test_nineteen_visitors_are_not_a_class_however_often_they_click():
    assert class_until((100, click % 19) for click in range(100)) == 0


def test_visitors_who_come_one_after_another_are_not_a_class():
    assert class_until((100 + visitor, visitor) for visitor in range(100)) == 0


def test_one_visitor_who_stays_does_not_keep_the_class_present():
    whole_class = [(100, visitor) for visitor in range(CLASS_SIZE)]
    assert class_until([*whole_class, (200, 0)]) == 100 + RECENT_SECONDS


@linux_only
def test_a_worker_has_a_lower_priority_and_leaves_one_core_free(make_app):
    with make_app().app_context():
        niceness, cores = services().pool.submit(priority_and_cores).outcome.result(60)
    assert niceness == min(os.nice(0) + 3, 19)
    assert len(cores) == max(1, len(os.sched_getaffinity(0)) - 1)


@linux_only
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
