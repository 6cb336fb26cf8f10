import sys

import giati
from tests.cli.running import run
from tests.test_docs import blocks, shell

NUMBERS = {"bat": "uno", "bi": "dos", "hiru": "tres", "lau": "cuatro", "bost": "cinco"}


def test_without_the_extra_the_message_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    result = run("adapt", "--manifest", "m", "--asr", "a", "--lang", "eu", "-o", "f")
    assert (result.exit_code, "extra `adapt`" in result.stderr) == (1, True)


def test_the_manual_s_way_from_common_voice_on_a_synthetic_mock(tmp_path, vosk_model):
    pairs = [(f"{a} {b}", f"{NUMBERS[a]} {NUMBERS[b]}") for a in NUMBERS for b in NUMBERS]
    for folder in "help", "cv/eu/clips":
        (tmp_path / folder).mkdir(parents=True)
    for lang, lines in zip(("eu", "es"), zip(*pairs, strict=True), strict=True):
        (tmp_path / f"help/train.{lang}").write_text("\n".join(lines), "utf-8")
    rows = ["client_id\tpath\tsentence", "x\tlost.mp3\tbat"]
    for number, (basque, _) in enumerate(pairs):
        giati.write_audio(tmp_path / f"cv/eu/clips/{number}.mp3", giati.Voice("eu").say(basque))
        rows.append(f'x\t{number}.mp3\t"{basque}')
    (tmp_path / "cv/eu/train.tsv").write_text("\n".join(rows), "utf-8")
    giati.write_audio(tmp_path / "talk.wav", giati.Voice("eu").say("hiru lau"))
    (tmp_path / "vosk-model-small-en-us-0.15").symlink_to(vosk_model)
    _, commands = blocks("docs/adapt.md", "sh")[1].split("\n", 1)
    commands = commands.replace("giati adapt", "giati adapt --epochs 1")
    output = shell(commands.replace("talk.wav", "talk.wav --source-text help/train.eu"), tmp_path)
    assert output.count("\n") == 1
    assert "lost.mp3\tno such sound file" in (tmp_path / "vosk-eu/set-aside.tsv").read_text("utf-8")
