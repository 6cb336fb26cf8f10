"""A real scheduler and real worker processes, on loopback. The speech is synthetic."""

import socket
import subprocess
import sys
from contextlib import contextmanager, nullcontext
from functools import partial
from itertools import count, islice
from operator import add
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from distributed import Client, LocalCluster

import giati
from giati.base import cluster as client
from giati.base.pool import open_workers
from qe.cli import main as qe
from recipes.acoustic_model import MODEL
from tests.cli.running import run

PAIRS = [("Sí.", "Bai."), ("Buenos días.", "Egun on."), ("Mañana lloverá.", "Bihar euria dator.")]
# Notes each load, and kills the worker that first meets the longest recording.
SYSTEM = """
import os, pathlib, signal
with open("loads", "a") as file:
    print(os.getppid(), file=file)

def hear(samples, rate):
    if len(samples) > 12_000 and pathlib.Path("armed").exists():
        os.remove("armed")
        os.kill(os.getppid(), signal.SIGKILL)
    return " ".join(f"w{int(abs(x) * 9)}" for x in samples[::900])
"""


@contextmanager
def scheduler():
    options = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=0, scheduler_kwargs={"dashboard": False}, **options) as cluster:
        yield cluster.scheduler_address


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """Two workers, whose folder is not the commands'."""
    with scheduler() as address, Client(address, set_as_default=False) as watcher:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--no-nanny"]
        command += ["--nthreads=2", "--host=127.0.0.1", "--no-dashboard"]
        command += ["--dashboard-address=127.0.0.1:0"]
        folder = tmp_path_factory.mktemp("workers")
        workers = [subprocess.Popen(command, cwd=folder) for _ in range(2)]
        try:
            watcher.wait_for_workers(2, timeout=60)
            yield address
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def train(pairs):
    giati.train(pairs * 3, giati.Settings(kind="word", source_lang="es")).save("model")


def run_qe(*arguments):
    return CliRunner().invoke(qe, arguments, catch_exceptions=False)


def noises(lengths):
    random, names = np.random.default_rng(0), [f"{at}.wav" for at in range(len(lengths))]
    for name, length in zip(names, lengths, strict=True):
        giati.write_audio(name, giati.Audio(random.uniform(-0.5, 0.5, length).astype("f"), 8000))
    Path("system.py").write_text(SYSTEM)
    return [*names, "--python", "system.py:hear"]


def test_text_equals_the_local_run_even_after_retraining(address):
    text = "".join(f"{PAIRS[at % 3][0]} {at}\n" for at in range(3000))
    outputs = []
    for pairs in PAIRS, [(source, "Ez.") for source, _ in PAIRS]:
        train(pairs)
        outputs.append(run("translate", "model", "--scheduler", address, text=text).stdout)
        assert outputs[-1] == run("translate", "model", text=text).stdout
    assert "Bai" in outputs[0] and "Bai" not in outputs[1]


def test_recordings_equal_the_local_run(address):
    train(PAIRS)
    for at, (source, _) in enumerate(PAIRS):
        subprocess.run(["espeak-ng", "-v", "es", "-w", f"{at}.wav", source], check=True)
    Path("bad.wav").write_text("not audio")
    command = ["translate", "model", "--asr", MODEL, "0.wav", "bad.wav", "1.wav", "2.wav"]
    here, there = (run(*command, "--format=jsonl", *on) for on in ([], ["--scheduler", address]))
    assert (there.stdout, there.stderr, there.exit_code) == (here.stdout, here.stderr, 1)
    assert "Egun on" in there.stdout
    run(*command, "--format=srt", "-o", "subtitles", "--scheduler", address)
    assert "Egun on" in Path("subtitles/1.srt").read_text()
    assert not Path("subtitles/bad.srt").exists()


def test_a_workers_error_is_one_line(address):
    result = run("translate", "absent", "--scheduler", address, text="sí\n")
    assert (result.stderr, result.exit_code) == (run("translate", "absent", text="sí\n").stderr, 1)


def test_reading_stays_a_little_ahead(address):
    endless = count()
    with open_workers(partial(nullcontext, 100), scheduler=address) as workers:
        assert list(islice(workers.map(add, endless), 5)) == [100, 101, 102, 103, 104]
    assert next(endless) < 50


def test_tuning_equals_the_local_run(address, monkeypatch):
    from qe.tuning import tuner

    monkeypatch.setitem(tuner.tune.__kwdefaults__, "pool", tuner.POOL[:3])
    Path("ref").write_text("".join(f"w1 w{at % 4} w2 r{at}\n" for at in range(17)))
    command = ["tune", *noises([4000] * 17), "--ref", "ref", "-o", "tuned.json"]
    here, config = run_qe(*command), Path("tuned.json").read_text()
    Path("tuned.json").unlink()
    assert run_qe(*command, "--scheduler", address).stdout == here.stdout
    assert Path("tuned.json").read_text() == config


def test_a_killed_worker_loses_nothing(address):
    command = ["estimate", *noises([4000] * 5 + [16_000] + [4000] * 5), "--format=jsonl"]
    here = run_qe(*command)
    Path("armed").touch()
    Path("loads").unlink()
    there = run_qe(*command, "--scheduler", address)
    assert not Path("armed").exists()
    assert (there.stdout, there.exit_code) == (here.stdout, 0)
    # A Python function is loaded once for each thread that calls it: two workers, two threads.
    assert len(Path("loads").read_text().split()) <= 4


def test_no_workers(monkeypatch):
    monkeypatch.setattr(client, "WORKERLESS_SECONDS", 0)
    with scheduler() as address:
        result = run("translate", "model", "--scheduler", address, text="sí\n")
    assert result.stderr == f"Error: {address}: no worker for 0 s; run `dask worker {address}`\n"


def test_no_scheduler(monkeypatch):
    monkeypatch.setattr(client, "CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        result = run("translate", "model", "--scheduler", f"127.0.0.1:{deaf.getsockname()[1]}")
    assert "no Dask scheduler answers" in result.stderr and result.stderr.count("\n") == 1


def test_no_dask(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "extra `cluster`" in run("translate", "model", "--scheduler", "unused").stderr
