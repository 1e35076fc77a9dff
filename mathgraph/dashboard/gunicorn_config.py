"""Gunicorn's settings for a small host. The Procfile names this module."""

import os
import sys
import threading
from typing import Any

from mathgraph.core.errors import InputError
from mathgraph.dashboard.heaps import share_heaps
from mathgraph.dashboard.settings import check_settings, deployed

# Each worker would hold its own copy of every open curriculum.
workers = 1
worker_class = "gthread"
threads = 24
# Hosts kill a process 30 s after SIGTERM.
graceful_timeout = 20
timeout = 120
keepalive = 5
limit_request_line = 8190
control_socket_disable = True

# A container sees all of its machine's cores, and BLAS sets memory aside for each.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
share_heaps()

try:
    check_settings(deployed())
except InputError as error:
    print(f"mathgraph: {error}", file=sys.stderr)
    sys.exit(2)


def post_worker_init(worker: Any) -> None:
    """Start reading the source now, without holding up the first requests."""
    from mathgraph.dashboard.server import prepare  # Not in the master, which stays small.

    def warm_up() -> None:
        try:
            prepare(worker.wsgi.extensions["workspace"].open().analysis)
        except InputError as error:
            worker.log.error("%s", error)

    threading.Thread(target=warm_up, daemon=True).start()
