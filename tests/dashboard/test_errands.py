import re
import threading

import pytest

from mathgraph.core.progress import report
from mathgraph.dashboard import errands, shell
from mathgraph.dashboard.page import Outcome, Page


@pytest.mark.parametrize(("can_stop", "said"), [(True, "Nothing was changed"), (False, "Saved")])
def test_cancel_is_followed_by_what_really_happened(monkeypatch, can_stop, said):
    monkeypatch.setattr(errands, "PATIENCE_SECONDS", 0)
    may_end = threading.Event()

    def work():
        while not may_end.wait(0.01):
            if can_stop:
                report("Saving")
        return Outcome("Saved")

    frame = shell.Shell(None, {"page": Page((errands.PANEL,))})
    query = {errands.KEY: errands.run(work).address.partition("=")[2]}

    def draw(**job):
        return frame.draw_panel({"panel": "page-errand", "query": query, "serial": 1, **job})[
            0
        ].markup

    job = re.search(r'data-job="(.*?)"', draw())[1]
    markup = draw(job=job, cancel=True)
    if not can_stop:
        assert "data-job" in markup
        may_end.set()
    while "data-job" in markup:
        markup = draw(job=job)
    assert said in markup
