"""The routes."""

import os
import shutil
from dataclasses import asdict
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import anyio
from anyio import to_thread
from starlette.applications import Starlette
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from giati.audio.formats import HEADERLESS
from giati.audio.sound import duration
from giati.base.errors import InputError
from giati.service.guard import Guard, refusal
from giati.service.interpreter import Answer, Interpreter, Interpreters, is_true
from giati.service.limits import Limits
from giati.service.live import converse
from giati.speech.showing import check_shown, row
from giati.speech.subtitles import Turn, subtitles

_FORMATS = ("json", "verbose_json", "text", "srt", "vtt")
_STATUSES = {InputError: 400, ClientDisconnect: 400, ChildProcessError: 503}


def create_app(
    interpreters: Interpreters, token: str | None = None, limits: Limits | None = None
) -> Starlette:
    limits = limits or Limits()
    # Files wait their turn apart from live callers, whom they must not hold up.
    in_turn = partial(to_thread.run_sync, limiter=anyio.CapacityLimiter(os.cpu_count() or 1))

    async def info(_: Request) -> Response:
        forward, reverse = interpreters.forward, interpreters.reverse
        settings = forward.speech.translator.model.settings
        speaks = {"forward": bool(forward.voice), "reverse": bool(reverse and reverse.voice)}
        langs = {"source_lang": settings.source_lang, "target_lang": settings.target_lang}
        return JSONResponse(
            {**langs, "has_reverse": bool(reverse), "speaks": speaks, "limits": asdict(limits)}
        )

    async def text(request: Request) -> Response:
        try:
            fields = await request.json()
            fields["text"].encode()
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise InputError('send JSON in UTF-8, such as {"text": "Buenos días"}') from None
        if len(fields["text"]) > limits.text_characters:
            raise HTTPException(413, f"a text may have {limits.text_characters:,} characters")
        interpreter = interpreters.pick(
            fields.get("direction"), speak := is_true(fields.get("speak"))
        )
        return JSONResponse(await in_turn(interpreter.of_text, fields["text"], speak))

    async def audio(request: Request) -> Response:
        async with request.form(max_files=1, max_fields=20) as fields:
            if not isinstance(upload := fields.get("file"), UploadFile):
                raise InputError("send the audio as the field `file` of a multipart form")
            if (form := str(fields.get("response_format", "json"))) not in _FORMATS:
                raise InputError(f"response_format must be one of {', '.join(_FORMATS)}")
            speak = is_true(fields.get("speak"))
            interpreter = interpreters.pick(fields.get("direction"), speak)
            check_shown(show := str(fields.get("show", "target")))
            answer = await in_turn(_of_file, interpreter, upload, speak, limits)
            return _formatted(answer, form, show)

    routes = [
        Route("/v1/info", info),
        Route("/v1/translations", text, methods=["POST"]),
        Route("/v1/audio/translations", audio, methods=["POST"]),
        WebSocketRoute("/v1/live", partial(converse, interpreters=interpreters, limits=limits)),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True)),
    ]
    return Starlette(
        routes=routes,
        middleware=[Middleware(Guard, token, limits)],
        exception_handlers=dict.fromkeys([HTTPException, *_STATUSES], _refuse),
    )


def _of_file(interpreter: Interpreter, upload: UploadFile, speak: bool, limits: Limits) -> Answer:
    ending = Path(upload.filename or "").suffix.lower()
    with TemporaryDirectory(prefix="giati-upload-") as folder:
        path = Path(folder, "file" + ending * (ending in HEADERLESS))
        with path.open("wb") as copy:
            shutil.copyfileobj(upload.file, copy)
        try:
            seconds = duration(path, limits.audio_seconds)  # refuses before any is recognised
            utterances = list(interpreter.speech.recogniser.utterances(path))
        except InputError as error:
            raise InputError(str(error).replace(str(path), "file")) from None
    return {**interpreter.of_speech(utterances, speak), "duration": round(seconds, 2)}


def _formatted(answer: Answer, form: str, show: str) -> Response:
    if form.endswith("json"):
        return JSONResponse(answer)
    if form == "text":
        return PlainTextResponse(row(answer["source"], answer["text"], show) + "\n")
    turns = (Turn(*map(each.get, Turn._fields)) for each in answer["segments"])
    return PlainTextResponse("".join(subtitles(turns, form, show)))


def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return refusal(error.status_code, error.detail)
    return refusal(_STATUSES.get(type(error), 400), str(error))
