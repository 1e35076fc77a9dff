"""The shared password: signing in and out, and slowing down those who guess."""

import hashlib
import hmac
import math
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlencode

from flask import Flask, Response, jsonify, make_response, request
from itsdangerous import BadSignature, TimestampSigner
from jinja2 import Template
from werkzeug.utils import redirect
from werkzeug.wrappers import Response as BaseResponse

SIGN_IN, SIGN_OUT = "/sign-in", "/sign-out"
COOKIE = "mathgraph"
SIGN_IN_SECONDS = 30 * 24 * 3600
WRONG_GUESS_PAUSE = 0.5
GUESS_WINDOW = 60
GUESSES_PER_ADDRESS, GUESSES_IN_ALL = 5, 40
COOKIES_REMEMBERED = 4096

_PAGE = Path(__file__).parent / "templates" / "sign_in.html"


class Guesses:
    """Rations wrong guesses by address, and in all, since an address is easy to change."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._wrong: deque[tuple[float, str]] = deque()
        self._lock = threading.Lock()

    def attempt(self, address: str, is_right: Callable[[], bool]) -> tuple[bool, int]:
        """Whether the guess is right; or, without looking at it, the seconds to wait."""
        with self._lock:
            now = self._clock()
            while self._wrong and self._wrong[0][0] <= now - GUESS_WINDOW:
                self._wrong.popleft()
            own = [guess for guess in self._wrong if guess[1] == address]
            for guesses, most in ((own, GUESSES_PER_ADDRESS), (self._wrong, GUESSES_IN_ALL)):
                if len(guesses) >= most:
                    return False, math.ceil(guesses[0][0] + GUESS_WINDOW - now)
            if is_right():
                return True, 0
            self._wrong.append((now, address))
            return False, 0


class Doorkeeper:
    """A sign-in is a cookie signed with a key made from the password.

    So it needs no stored state, holds on every instance, and ends when the password changes.
    """

    def __init__(self, password: str) -> None:
        self._password = password.encode()
        key = hashlib.scrypt(self._password, salt=b"mathgraph sign-in", n=1 << 14, r=8, p=1)
        self._signer = TimestampSigner(key, digest_method=hashlib.sha256)
        self._guesses = Guesses()
        # Kept apart, so that a run of made-up cookies cannot push out those of people at work.
        self._accepted: set[str] = set()
        self._refused: set[str] = set()
        self._page = Template(_PAGE.read_text(encoding="utf-8"), autoescape=True)

    def install(self, server: Flask) -> None:
        server.before_request(self._guard)
        server.add_url_rule(SIGN_IN, "sign_in", self._sign_in, methods=["GET", "POST"])
        server.add_url_rule(SIGN_OUT, "sign_out", self._sign_out, methods=["POST"])

    def _guard(self) -> BaseResponse | tuple[Response, int] | None:
        if request.path in ("/healthz", SIGN_IN) or self._is_signed_in():
            return None
        if request.path == SIGN_OUT:
            return self._sign_out()
        if request.method in ("GET", "HEAD"):
            return redirect(f"{SIGN_IN}?{urlencode({'next': request.full_path.rstrip('?')})}")
        return jsonify(error="You are signed out. Reload the page to sign in."), 401

    def _is_signed_in(self) -> bool:
        cookie = request.cookies.get(COOKIE)
        if not cookie:
            return False
        if cookie in self._accepted:
            return self._is_valid(cookie)
        if cookie in self._refused:
            return False
        # A made-up cookie is a guess at the password, so each new one is rationed too.
        is_right, wait = self._guesses.attempt(_address(), lambda: self._is_valid(cookie))
        if not wait:
            _remember(cookie, self._accepted if is_right else self._refused)
        return is_right

    def _is_valid(self, cookie: str) -> bool:
        try:
            self._signer.unsign(cookie, max_age=SIGN_IN_SECONDS)
        except BadSignature:
            return False
        return True

    def _sign_in(self) -> BaseResponse:
        if request.method != "POST":
            return self._form()
        request.max_content_length = 16_384
        typed = request.form.get("password", "").strip().encode()
        is_right, wait = self._guesses.attempt(
            _address(), lambda: hmac.compare_digest(typed, self._password)
        )
        if wait:
            refusal = self._form(f"Too many wrong passwords. Try again in {wait} seconds.", 429)
            refusal.headers["Retry-After"] = str(wait)
            return refusal
        if not is_right:
            time.sleep(WRONG_GUESS_PAUSE)
            return self._form("That is not the password.", 401)
        cookie = self._signer.sign(secrets.token_urlsafe(12)).decode()
        _remember(cookie, self._accepted)
        response = redirect(_own_address(request.args.get("next", "/")), 303)
        response.set_cookie(
            COOKIE, cookie, SIGN_IN_SECONDS, secure=request.is_secure, httponly=True, samesite="Lax"
        )
        return response

    def _sign_out(self) -> BaseResponse:
        response = redirect(SIGN_IN, 303)
        response.delete_cookie(COOKIE)
        return response

    def _form(self, problem: str = "", status: int = 200) -> Response:
        return make_response(self._page.render(problem=problem), status)


def _remember(cookie: str, cookies: set[str]) -> None:
    if len(cookies) >= COOKIES_REMEMBERED:
        cookies.clear()
    cookies.add(cookie)


def _address() -> str:
    return request.remote_addr or ""


def _own_address(address: str) -> str:
    """Browsers read `//x` and `/\\x` as other sites, and skip tabs and line breaks first."""
    is_own = address.startswith("/") and address[1:2] not in ("/", "\\") and address.isprintable()
    return address if is_own else "/"
