import base64
import socket

import pytest
import requests

import qe
from giati import Voice
from giati.audio.sound import encode_audio
from tests.cli.running import run

WAV = encode_audio(Voice("es").say("Buenos días"), "WAV")


def post(address, route, **options):
    with requests.Session() as session:
        session.trust_env = False
        return session.post(f"http://{address}/v1/{route}", timeout=20, **options)


def test_text_is_translated_there_and_back_and_spoken(address):
    answer = post(address, "translations", json={"text": "Buenos días.", "speak": True}).json()
    assert (answer["translation"], answer["back_translation"]) == ("Egun on.", "Buenos días.")
    assert base64.b64decode(answer["speech"]) == encode_audio(Voice("eu").say("Egun on."), "WAV")


@pytest.mark.parametrize("form", ["json", "text", "srt"])
def test_a_file_is_translated_as_openai_clients_ask(address, form):
    fields = {"model": "whisper-1", "response_format": form}
    assert "Egun on." in post(address, "audio/translations", files={"file": WAV}, data=fields).text


def test_qe_can_judge_it(address):
    estimate = qe.Estimator(qe.HttpSystem(f"http://{address}")).estimate(
        Voice("es").say("Buenos días")
    )
    assert (estimate.translation, estimate.score > 30) == ("Egun on.", True)


@pytest.mark.parametrize(
    ("route", "options", "status"),
    [
        ("translations", {"data": b"{"}, 400),
        ("translations", {"json": {"text": 1}}, 400),
        ("translations", {"json": {"text": "\ud800"}}, 400),
        ("translations", {"json": {"text": "a", "direction": []}}, 400),
        ("translations", {"json": {"text": "a" * 20_001}}, 413),
        ("audio/translations", {"files": {"file": b"not audio"}}, 400),
        ("audio/translations", {"data": {"file": "text"}}, 400),
        ("translations", {"json": {"text": "a"}, "headers": {"Origin": "http://other.test"}}, 403),
        ("translations", {"json": {"text": "a"}, "headers": {"Host": "other.test"}}, 403),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(address, route, options, status):
    response = post(address, route, **options)
    assert response.status_code == status
    assert response.json()["error"]["message"]


def test_a_huge_request_is_refused_before_it_is_sent(address):
    host, port = address.split(":")
    with socket.create_connection((host, int(port)), 5) as caller:
        caller.sendall(b"POST /v1/translations HTTP/1.1\r\nHost: localhost\r\n")
        caller.sendall(b"Content-Length: 999999999\r\n\r\n")
        assert b" 413 " in caller.recv(100)


def test_a_token_is_needed_once_it_is_set(serving):
    with serving("secret") as address:
        for given, status in ("", 401), ("Bearer wrong", 401), ("Bearer secret", 200):
            options = {"json": {"text": "Sí."}, "headers": {"Authorization": given}}
            assert post(address, "translations", **options).status_code == status


def test_no_other_address_is_served_without_a_token(monkeypatch):
    monkeypatch.delenv("GIATI_TOKEN", raising=False)
    assert "GIATI_TOKEN" in run("serve", "none", "--asr", "none", "--host", "0.0.0.0").stderr


def test_a_headerless_upload_is_known_by_its_ending_and_shown_in_both_languages(address):
    files = {"file": ("../call.sln16", Voice("es").say("Buenos días").pcm16().tobytes())}
    fields = {"response_format": "text", "show": "both"}
    answer = post(address, "audio/translations", files=files, data=fields)
    assert answer.text == "buenos días\tEgun on.\n"
