"""`giati serve`."""

import logging
import os
import socket
from contextlib import ExitStack
from dataclasses import replace

import click

import giati
from giati.base.errors import InputError
from giati.cli import options
from giati.speech.coupling import Coupling

log = logging.getLogger(__name__)

_PAUSE_SECONDS = 0.5


@click.command()
@options.model
@options.speech
@options.voice
@options.concepts
@options.threshold
@click.option("--reverse", metavar="MODEL", help="The other direction, for a conversation.")
@click.option("--reverse-asr", metavar="VOSK_MODEL", help="Its Vosk model, if not that of --asr.")
@click.option("--reverse-voice", metavar="NAME", help="The voice for its translations.")
@click.option(
    "--host", default="127.0.0.1", help="Address to listen on. Any but loopback needs $GIATI_TOKEN."
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="Port to listen on.",
)
def serve(
    model: str,
    asr: str | None,
    coupling: Coupling,
    voice: str | None,
    concepts: str | None,
    threshold: float,
    reverse: str | None,
    reverse_asr: str | None,
    reverse_voice: str | None,
    host: str,
    port: int,
) -> None:
    """Translate text, files and live speech over HTTP and WebSocket, and in a page."""
    try:
        import uvicorn

        from giati.service.app import create_app
    except ImportError as error:
        raise InputError("this needs giati's extra `serve`") from error
    from giati.service.guard import is_loopback
    from giati.service.interpreter import Interpreter, Interpreters
    from giati.service.limits import Limits

    if not asr:
        raise click.UsageError("name a Vosk model with --asr")
    if not (token := os.environ.get("GIATI_TOKEN")) and not is_loopback(host):
        raise InputError(f"others can reach {host}, so set GIATI_TOKEN to a long secret first")
    coupling = replace(coupling, pause=coupling.pause or _PAUSE_SECONDS)
    there, back = giati.Translator.load(model), giati.Translator.load(reverse) if reverse else None
    with ExitStack() as stack:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = stack.enter_context(socket.create_server((host, port), family=family))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or answers wait 40 ms
        known = giati.Concepts.load(concepts, threshold) if concepts else None
        answering = giati.Translator(there.model, concepts=known)
        speech = stack.enter_context(giati.SpeechTranslator(answering, asr, coupling))
        ways = [Interpreter(speech, _voice(voice, there), back)]
        if back:
            lang = back.model.settings.source_lang or there.model.settings.target_lang
            other = replace(coupling, lang=lang, lexicon=None, source_text=None)
            speech = stack.enter_context(giati.SpeechTranslator(back, reverse_asr or asr, other))
            ways.append(Interpreter(speech, _voice(reverse_voice, back), there))
        for way in ways:  # the first caller must not wait for compiled code to load
            way.speech.draft("a")
            way.of_text("a", speak=False)
        config = uvicorn.Config(
            create_app(Interpreters(*ways), token),
            log_level="warning",  # an access log would hold tokens
            ws_max_size=Limits.packet_bytes,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )
        shown = f"[{host}]" if ":" in host else host
        log.info("Listening on http://%s:%d", shown, listener.getsockname()[1])
        uvicorn.Server(config).run([listener])


def _voice(name: str | None, translator: "giati.Translator") -> "giati.Voice | None":
    """The one named, or else the target language's if espeak-ng has it."""
    if name:
        return giati.Voice(name)
    try:
        return giati.Voice(lang) if (lang := translator.model.settings.target_lang) else None
    except InputError as error:
        log.warning("Translations will not be spoken: %s", error)
        return None
