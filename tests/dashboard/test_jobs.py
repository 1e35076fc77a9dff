import threading

import pytest

from mathgraph.core.progress import Cancelled, report
from mathgraph.dashboard.jobs import Jobs


def test_a_job_reports_progress_is_found_by_its_token_and_can_be_cancelled():
    jobs, started, may_go_on = Jobs(), threading.Event(), threading.Event()

    def work():
        report("Counting", 0.5)
        started.set()
        may_go_on.wait()
        report("Counting", 0.9)

    job = jobs.resume("", work)
    started.wait()
    assert (job.step, job.share) == ("Counting", 0.5)
    assert jobs.resume(job.token, work) is job
    jobs.cancel(job.token)
    may_go_on.set()
    with pytest.raises(Cancelled):
        job.outcome.result()


def test_a_token_from_another_instance_starts_the_work_once():
    jobs = Jobs()
    job = jobs.resume("elsewhere", lambda: 42)
    assert jobs.resume("elsewhere", lambda: 0) is job and job.outcome.result() == 42


def test_a_slow_job_gives_up_its_turn():
    jobs, may_end = Jobs(), threading.Event()
    slow = jobs.resume("", may_end.wait)
    assert jobs.resume("", lambda: 42).outcome.result() == 42
    assert not slow.outcome.done()
    may_end.set()
