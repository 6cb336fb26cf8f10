import base64
import io
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
import soundfile

from giati import Audio, InputError
from qe.systems import SystemFailure
from qe.systems.http import HttpSystem

AUDIO = Audio(np.zeros(100), 8000)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.seen.append((self.path, self.headers["Authorization"], request))
        time.sleep(self.server.delay)
        status, body = self.server.answers.pop(0)
        self.send_response(status)
        self.send_header("Retry-After", "0")
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.delay, server.url = [], 0, f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("body", ['{"text": "día"}', '{"text": "x", "translation": "día"}', "día"])
def test_a_busy_server_is_asked_again_and_past_any_proxy(server, body, monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("http_proxy", server.url)  # as a proxy, it would see a whole URL
    monkeypatch.setenv("QE_TOKEN", "secret\n")
    server.answers = [(429, b""), (503, b""), (200, body.encode())]
    assert HttpSystem(server.url)(AUDIO) == "día"
    path, authorisation, request = server.seen[-1]
    assert (path, authorisation) == ("/v1/audio/translations", "Bearer secret")
    assert all(part in request for part in (b'name="file"', b'name="model"', b"RIFF"))


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ([(401, b"bad\nsecret")], r"401: bad \*\*\*$"),
        ([(307, b"")], "redirects to /elsewhere"),
        ([(503, b"")] * 4, "answered 503$"),
        ([(200, b'{"error": "no"}')], "no string"),
        ([(200, b"<!DOCTYPE html>")], "web page"),
        ([(200, b"d\xeda")], "UTF-8"),
        ([(200, b"a" * 1_100_000)], "over 1 MiB"),
    ],
)
def test_a_bad_answer_is_no_translation(server, answers, message):
    server.answers = list(answers)
    with pytest.raises(SystemFailure, match=message):
        HttpSystem(server.url, token="secret")(AUDIO)
    assert len(server.seen) == len(answers)


def test_a_slow_server_times_out(server):
    server.delay, server.answers = 0.5, [(200, b"late")]
    with pytest.raises(SystemFailure, match=r"timed out after 0\.1 s"):
        HttpSystem(server.url, timeout=0.1)(AUDIO)


@pytest.mark.parametrize("url", ["localhost:8000", "http://", "http://localhost:port"])
def test_a_malformed_url_is_refused(url):
    with pytest.raises(InputError, match="must look like"):
        HttpSystem(url)


def test_a_server_is_asked_to_speak_only_when_speech_is_wanted(server):
    wav = io.BytesIO()
    soundfile.write(wav, np.zeros(600_000), 8000, format="WAV")  # past the limit for text
    answer = {"text": "hi", "source": "hola", "speech": base64.b64encode(wav.getvalue()).decode()}
    bodies = [json.dumps(answer).encode(), b'{"text": "hi", "speech": "AAAA"}', b'{"text": "hi"}']
    server.answers = [(200, body) for body in bodies]
    system = HttpSystem(server.url)
    reply = system.respond(AUDIO, speak=True)
    assert (reply.text, reply.transcript, reply.speech.seconds) == ("hi", "hola", 75)
    with pytest.raises(SystemFailure, match="speech cannot be read"):
        system.respond(AUDIO, speak=True)
    assert system.respond(AUDIO).transcript is None
    assert [b'name="speak"' in request for *_, request in server.seen] == [True, True, False]
