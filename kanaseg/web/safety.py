"""What the server refuses: other sites' requests, and input past the stated sizes."""

import re
from urllib.parse import parse_qsl

from starlette.datastructures import FormData, Headers, MutableHeaders
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kanaseg.errors import KanasegError
from kanaseg.formats.documents import TooLarge

MOST_TEXT = 1_000_000  # bytes of UTF-8
MOST_FORM = 4 * MOST_TEXT  # percent-encoding triples a text
MOST_UPLOAD = 20_000_000
_ADD_ON = r"(?!https?:)[a-z][a-z0-9+.-]*://.*"  # the origin of a browser's add-on or of an editor, and of no web site
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class _InMemory(MultiPartParser):
    spool_max_size = MOST_UPLOAD  # past this, an upload would be written to disk


def guards(hosts: list[str] | None) -> list[Middleware]:
    """`hosts` are the names that the server answers to; None is any."""
    return [
        Middleware(TrustedHostMiddleware, allowed_hosts=hosts),
        Middleware(_own_site),
        Middleware(CORSMiddleware, allow_origin_regex=_ADD_ON, allow_methods=["GET", "POST"], allow_headers=["*"]),
    ]


async def form_of(request: Request) -> FormData:
    """The fields of the query and of the body. Starlette's own reader would take `curl -d text=ねこ` for Latin-1."""
    try:
        fields = parse_qsl(request.url.query, True, errors="strict")
        if request.headers.get("content-type", "").startswith("multipart/form-data"):
            parts = await _InMemory(request.headers, request.stream(), max_part_size=MOST_FORM).parse()
            return FormData([*fields, *parts.multi_items()])
        body = (await request.body()).decode()
        return FormData([*fields, *parse_qsl(body, True, errors="strict", max_num_fields=100)])
    except MultiPartException as error:
        raise KanasegError(error.message) from None
    except ValueError:
        raise KanasegError("the request is no form in UTF-8") from None


def field(form: FormData, name: str, default: str | None = None) -> str:
    value = form.get(name, default)
    if not isinstance(value, str):
        raise KanasegError(f"the request lacks the field {name!r}")
    return value


def limited(text: str, beside: int = 0) -> str:
    """The text, unless it passes the limit together with `beside` bytes of others."""
    if len(text.encode()) + beside > MOST_TEXT:
        raise TooLarge(f"there is more than {MOST_TEXT / 1e6:.0f} MB of text")
    return text


def _own_site(app: ASGIApp) -> ASGIApp:
    """A browser lets any site send a form here, but says which site that is."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers = Headers(scope=scope) if scope["type"] == "http" else Headers()
        origin = headers.get("origin")
        allowed = not origin or origin.partition("://")[2] == headers.get("host") or re.fullmatch(_ADD_ON, origin)
        answer = app if allowed else PlainTextResponse("kanaseg does not answer other sites", 403)
        await answer(scope, receive, send_with_headers)

    return guarded
