"""Who may ask for what. Exercise banks are often secret, so each default is the closed one."""

import re

from dash import get_app
from flask import Flask, Response, jsonify, request
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.middleware.proxy_fix import ProxyFix

from mathgraph.core.limits import MAX_UPLOAD_BYTES, MEGABYTE
from mathgraph.dashboard.settings import Settings, is_loopback
from mathgraph.dashboard.sign_in import SIGN_IN_SECONDS, Doorkeeper
from mathgraph.dashboard.workspace import Workspace

UPLOAD_FILES = 2000
# The form's own boundaries and headers come on top of the files.
UPLOAD_BYTES = MAX_UPLOAD_BYTES + MEGABYTE
REQUEST_BYTES = 4 * MEGABYTE

POLICY = "; ".join(
    (
        "default-src 'self'",
        "style-src 'self' 'unsafe-inline'",
        "img-src 'self' data: blob:",
        "font-src 'self' data:",
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
    )
)
HEADERS = {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # What is not a script or a style holds exercises: no proxy or shared computer may keep it.
    "Cache-Control": "no-store",
}

Refusal = tuple[Response, int]


def protect(server: Flask, settings: Settings, workspace: Workspace) -> None:
    """Put the guards before every route, and before whatever Dash does on a first request."""
    already = server.before_request_funcs.pop(None, [])
    is_personal = settings.is_local and not (settings.password or settings.public)
    if is_personal:
        server.before_request(_refuse_other_hosts)
    else:
        server.wsgi_app = ProxyFix(server.wsgi_app, x_for=1, x_proto=1)  # type: ignore[method-assign]
    server.before_request(lambda: _refuse_other_sites(may_link=not is_personal))
    if settings.password:
        Doorkeeper(settings.password).install(server)
    server.before_request(lambda: _limit_body(workspace))
    server.before_request_funcs[None] += already
    server.config.update(MAX_FORM_PARTS=UPLOAD_FILES + 20, MAX_FORM_MEMORY_SIZE=REQUEST_BYTES)
    server.register_error_handler(RequestEntityTooLarge, lambda _: _too_large())
    server.after_request(_add_headers)


def _refusal(message: str, status: int = 403) -> Refusal:
    return jsonify(error=message), status


def _refuse_other_hosts() -> Refusal | None:
    """Another site can point its own name at this computer, but the Host header gives it away."""
    if is_loopback(re.sub(r":\d+$", "", request.host).strip("[]")):
        return None
    return _refusal("Open Mathgraph as localhost. To use another name, set MATHGRAPH_PASSWORD.")


def _refuse_other_sites(may_link: bool) -> Refusal | None:
    """Browsers say where a request comes from, and a page cannot change what they say."""
    if may_link and request.method in ("GET", "HEAD"):
        return None
    site, origin = request.headers.get("Sec-Fetch-Site"), request.origin or request.referrer
    is_foreign = site not in (None, "same-origin", "none")
    # A proxy may rewrite Host, so behind one the browser's own verdict is enough.
    if origin and not (may_link and site):
        is_foreign |= origin.lower().split("/")[2:3] != [request.host.lower()]
    if not is_foreign:
        return None
    return _refusal(
        "This request came from another site's page, so Mathgraph refused it. "
        "To open a link, paste it into the address bar."
    )


def _is_upload() -> bool:
    return request.mimetype == "multipart/form-data"


def _limit_body(workspace: Workspace) -> Refusal | None:
    """Refuse from the headers, before any of the body is read."""
    if _is_upload() and not workspace.can_edit and request.endpoint != "sign_in":
        return _refusal(workspace.read_only_reason)
    request.max_content_length = most = UPLOAD_BYTES if _is_upload() else REQUEST_BYTES
    return _too_large() if (request.content_length or 0) > most else None


def _too_large() -> Refusal:
    if not _is_upload():
        return _refusal(f"This request is over the limit of {REQUEST_BYTES // MEGABYTE} MB.", 413)
    return _refusal(
        f"An upload may hold {MAX_UPLOAD_BYTES // MEGABYTE} MB in {UPLOAD_FILES:,} files, and this "
        "one holds more. Leave out the pictures, zip the files, or upload them in parts.",
        413,
    )


def _add_headers(response: Response) -> Response:
    # No inline script runs but Dash's own. Scripts that drive the pages in a browser need `eval`.
    scripts = " ".join(("'self'", "'unsafe-eval'", *get_app().csp_hashes()))
    response.headers["Content-Security-Policy"] = f"{POLICY}; script-src {scripts}"
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    if request.is_secure:
        response.headers["Strict-Transport-Security"] = f"max-age={SIGN_IN_SECONDS}"
    return response
