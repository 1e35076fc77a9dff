"""`mathgraph serve`: the application on a threaded server that runs on every platform."""

import logging
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import suppress

from werkzeug.serving import make_server, select_address_family

from mathgraph.core.analysis import Analysis
from mathgraph.core.duplicates import forms
from mathgraph.core.errors import InputError
from mathgraph.core.measures import MEASURES
from mathgraph.dashboard.app import create_app
from mathgraph.dashboard.heaps import share_heaps
from mathgraph.dashboard.settings import Settings


def run(settings: Settings, open_browser: bool) -> None:
    share_heaps()
    app = create_app(settings)
    with _listen(settings.host, settings.port) as listener:
        book = app.server.extensions["workspace"].open("")
        for note in book.analysis.curriculum.notes:
            print(note, file=sys.stderr)
        threading.Thread(target=prepare, args=(book.analysis,), daemon=True).start()
        logging.getLogger("werkzeug").setLevel(logging.ERROR)  # Addresses hold users' text.
        port = listener.getsockname()[1]
        server = make_server(settings.host, port, app.server, threaded=True, fd=listener.fileno())
        host = "127.0.0.1" if settings.host == "0.0.0.0" else settings.host
        address = f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
        print(f"{book.name} is at {address} (Ctrl+C stops it)", file=sys.stderr, flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        server.serve_forever()


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=select_address_family(host, port))
    except (OSError, OverflowError) as error:
        raise InputError(f"Cannot listen on {host}:{port}: {error}. Try another --port.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def prepare(analysis: Analysis) -> None:
    """Compute what the home page needs while the browser is still loading it."""
    with suppress(InputError):  # The page meets the same error, and shows it.
        for name in MEASURES:
            analysis.measure(name).row(0)
        forms(analysis)
