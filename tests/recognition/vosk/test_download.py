import io
import threading
import time
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from giati.base.errors import InputError
from giati.recognition.vosk import download
from giati.recognition.vosk.download import find_model

NAME = "vosk-model-toy-0.1"


def zipped(*names, size=5):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.writestr(name, "x" * size)
    return data.getvalue()


MODEL = zipped("toy/am/final.mdl", "toy/conf/mfcc.conf")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        site.asked.append(self.path)
        if site.stall:
            time.sleep(site.stall)
            return
        self.send_response(site.status)
        self.send_header("Content-Length", str(len(site.body) + site.withheld))
        self.end_headers()
        self.wfile.write(site.body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        vars(server).update(asked=[], status=200, body=MODEL, withheld=0, stall=0)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("GIATI_VOSK_URL", f"http://127.0.0.1:{server.server_port}/models/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("GIATI_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("VOSK_MODEL_PATH", str(tmp_path / "vosk"))
        yield server
        server.shutdown()


def test_fetches_once_and_quietly(site, capsys):
    folder = find_model(NAME)
    assert sorted(entry.name for entry in folder.iterdir()) == ["am", "conf"]
    assert find_model(NAME) == find_model(folder) == folder
    assert site.asked == [f"/models/{NAME}.zip"]
    assert capsys.readouterr() == ("", "")


def test_uses_the_copy_of_vosk_unless_half_unpacked(tmp_path):
    (copy := tmp_path / "vosk" / NAME).mkdir(parents=True)
    assert find_model(NAME) == copy
    (tmp_path / "vosk" / f"{NAME}.zip").touch()
    assert find_model(NAME) == tmp_path / "cache/vosk" / NAME


@pytest.mark.parametrize("path", ["", "modle", f"models/{NAME}", f"{NAME}/..", f"{NAME}.zip"])
def test_a_mistyped_path_is_not_fetched(site, path):
    with pytest.raises(InputError, match="no such folder"):
        find_model(path)
    assert not site.asked


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"status": 404}, "no such model"),
        ({"status": 503}, "answers 503"),
        ({"stall": 1}, "cannot reach"),
        ({"withheld": 9}, "broke off"),
        ({"withheld": 10**6}, "limit"),
        ({"body": b"<html>"}, "not a sound zip"),
        ({"body": zipped("toy/big", size=10**6)}, "limit"),
        ({"body": zipped("../out")}, "outside"),
        ({"body": zipped("toy/README")}, "no Vosk"),
    ],
)
def test_a_failure_is_one_line_and_caches_nothing(site, tmp_path, monkeypatch, fault, message):
    monkeypatch.setattr(download, "MAX_BYTES", 10**5)
    if "stall" in fault:
        monkeypatch.setattr(download, "TIMEOUT_SECONDS", 0.1)
    vars(site).update(fault)
    with pytest.raises(InputError, match=rf"^{NAME}: .*{message}.*\Z"):
        find_model(NAME)
    assert not any(path.is_dir() for path in (tmp_path / "cache/vosk").iterdir())
