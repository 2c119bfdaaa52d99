"""The server's routes. It keeps nothing from one request to the next."""

import dataclasses
import io
import mimetypes
import sys
import traceback
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, get_args

from starlette.applications import Starlette
from starlette.datastructures import FormData, UploadFile
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from kanaseg.checker.mistake import Language, chosen
from kanaseg.errors import KanasegError
from kanaseg.formats import documents
from kanaseg.formats.lines import as_hint
from kanaseg.formats.report import Report, sheet_names
from kanaseg.formats.review import review
from kanaseg.segmenter import Segmenter
from kanaseg.web import languagetool, live
from kanaseg.web.safety import MOST_FORM, MOST_UPLOAD, field, form_of, guards, limited
from kanaseg.web.turns import Turns


@dataclasses.dataclass(frozen=True)
class Server:
    segmenter: Segmenter
    language: Language | None = None  # that the page starts in; by default, the browser's
    hints: bool = False  # whether no request may see the answers
    kinds: list[str] | None = None
    confidence: float | None = None
    encoding: str = "utf-8"  # of uploaded text
    turns: Turns = dataclasses.field(default_factory=Turns)

    def app(self, hosts: list[str] | None) -> Starlette:
        """`hosts` are the names that it answers to; None is any."""
        mimetypes.add_type("text/javascript", ".js")  # the registry of Windows may say otherwise
        routes = [
            Route("/api/settings", lambda _: JSONResponse({"language": self.language, "hints": self.hints})),
            Route("/api/review", self._review, methods=["POST"], max_body_size=MOST_FORM),
            Route("/api/report", self._report, methods=["POST"], max_body_size=MOST_UPLOAD),
            Route("/v2/check", self._check, methods=["GET", "POST"], max_body_size=MOST_FORM),
            Route("/v2/languages", lambda _: JSONResponse(languagetool.LANGUAGES)),
            Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
        ]
        handlers: Any = {KanasegError: _refuse, ClientDisconnect: _refuse, Exception: _fail}
        return Starlette(routes=routes, middleware=guards(hosts), exception_handlers=handlers)

    async def _review(self, request: Request) -> Response:
        form = await form_of(request)
        options, hints = self._choices(form)
        view, year = field(form, "view", "phrases"), field(form, "grade", "")
        grade = int(year[:2]) if year.isdecimal() else None
        work = partial(live.described, self.segmenter, hints=hints, view=view, grade=grade, **options)
        found = await self.turns.each_piece(request, limited(field(form, "text")), work)
        pieces = ",".join(f'{{"offset": {offset}, {members}}}' for offset, members in found)
        return Response(f"[{pieces}]", media_type="application/json")

    async def _report(self, request: Request) -> Response:
        form = await form_of(request)
        options, hints = self._choices(form)
        paths, texts, unread = [], [], []
        size = 0
        for path, upload in _uploads(form):
            try:
                text = await self.turns.whole(partial(self._text, path, upload))
            except documents.TooLarge:
                raise
            except KanasegError as error:
                unread.append(str(error))
                continue
            paths.append(path)
            texts.append(limited(text, size))
            size += len(text.encode())
        work = partial(review, self.segmenter, **options)
        reviews = [[found for _, found in await self.turns.each_piece(request, text, work)] for text in texts]
        pupils, page = zip(sheet_names(paths), reviews, strict=True), io.StringIO()
        report = Report(options["language"], hints)
        await self.turns.whole(lambda: report.write_class(pupils, unread, page, io.StringIO()))
        return HTMLResponse(page.getvalue())

    async def _check(self, request: Request) -> Response:
        form = await form_of(request)
        document = languagetool.Document(form)
        language: Language = "ja" if field(form, "motherTongue", "").startswith("ja") else self.language or "en"
        kinds = languagetool.kinds(form, chosen(self.kinds))

        def work(text: str) -> list[dict[str, Any]]:
            found = self.segmenter.check(text, language=language, kinds=kinds, confidence=self.confidence)
            shown = [as_hint(mistake, language) if self.hints else mistake for mistake in found]
            return list(languagetool.matches(text, shown, language))

        pieces = await self.turns.each_piece(request, document.text, work)
        matches = [document.placed(match, offset) for offset, found in pieces for match in found]
        return JSONResponse(languagetool.answer(matches))

    def _choices(self, form: FormData) -> tuple[dict[str, Any], bool]:
        """The options of `check`, and whether to give only hints."""
        language = field(form, "language", self.language or "en")
        if language not in get_args(Language):
            raise KanasegError(f"the language is none of {', '.join(get_args(Language))}")
        options = {"language": language, "kinds": self.kinds, "confidence": self.confidence}
        return options, self.hints or field(form, "hints", "") == "true"

    def _text(self, path: str, upload: UploadFile) -> str:
        if documents.is_word(path):
            return documents.word_text(path, upload.file, MOST_UPLOAD)
        data = upload.file.read()
        documents.require_text(path, data[: documents.HEAD], self.encoding)
        try:
            return io.TextIOWrapper(io.BytesIO(data), self.encoding).read().removeprefix("\ufeff")
        except UnicodeError:
            raise KanasegError(f"{path} is not in {self.encoding}; save it in that encoding, or as .docx") from None


def _uploads(form: FormData) -> Iterator[tuple[str, UploadFile]]:
    """The files that people made, with their paths, in order of those."""
    named = [(file.filename or "", file) for file in form.getlist("files") if isinstance(file, UploadFile)]
    for path, file in sorted(named, key=lambda item: documents.natural_order(item[0])):
        if not any(map(documents.is_hidden, path.split("/"))):
            yield path, file


async def _refuse(request: Request, error: Exception) -> Response:
    return PlainTextResponse(str(error), 413 if isinstance(error, documents.TooLarge) else 400)


async def _fail(request: Request, error: Exception) -> Response:
    """Tells where it failed, but not the error's message, which may quote a pupil."""
    print(*traceback.format_tb(error.__traceback__), type(error).__name__, sep="", file=sys.stderr)
    return PlainTextResponse("kanaseg failed on this text", 500)
