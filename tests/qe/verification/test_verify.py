import shutil
import threading
from xml.etree import ElementTree

import numpy as np
import pytest
import sacrebleu
from click.testing import CliRunner

from giati import Audio, InputError, read_audio, write_audio
from qe.cli import main
from qe.systems import Reply
from qe.verification import (
    CHANNELS,
    Case,
    Reference,
    Suite,
    load_test,
    read_suite,
    summarise,
    verify,
)
from qe.verification.suite import words

CASE = '[[case]]\naudio = "a b.wav"\naccept = ["riff"]\n'


@pytest.fixture
def tone(tmp_path):
    write_audio(tmp_path / "a b.wav", Audio(np.cos(np.arange(8000)) / 2, 8000))
    return tmp_path / "a b.wav"


def run(folder, suite, *options, command="head -c 4 {audio}"):
    (folder / "suite.toml").write_text(suite, "utf-8-sig", newline="\r\n")
    arguments = ["verify", folder / "suite.toml", "--command", command, *options]
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


class Fixed:
    def __init__(self, *reply):
        self.respond = lambda audio, speak: Reply(*reply)


def test_only_what_is_not_spoken_is_ignored():
    assert words("¿Que\u0301\u00a0tal, «Ana»?") == words("qué tal ana")
    for a, b in [("-5", "5"), ("5 %", "5"), ("3.5", "35"), ("sí", "si")]:
        assert words(a) != words(b)
    assert words("Sí.", strict=True) != words("sí", strict=True)


@pytest.mark.parametrize(
    ("heard", "cause"), [("Uno.", "translation"), ("dos", "recognition"), (None, "unknown")]
)
def test_a_failure_has_its_cause_and_closest_reference(tone, heard, cause):
    case = Case("c", tone, (Reference("x y z"), Reference("a b c")), "uno")
    (result,) = verify(Fixed("a b", heard), Suite((case,)))
    assert (result.cause, result.closest, result.distance) == (cause, "a b c", 1)


def test_the_channel_is_blamed_if_the_clean_recording_passes(tone):
    channels = {name: CHANNELS[name] for name in ("gsm", "clipped-onset")}
    suite = Suite((Case("c", tone, (Reference("yes"),)),), channels)
    results = verify(lambda audio: "yes" if audio.samples[:800].any() else "es", suite)
    assert [each.cause for each in results] == [None, "channel"]


def test_bleu_is_sacrebleus_with_any_number_of_references(tone):
    first, second = ["a b c d e x", "a b c d y"], ["q b c d e f", None]
    cases = [
        Case(a, tone, tuple(Reference(text) for text in (a, b) if text))
        for a, b in zip(first, second, strict=True)
    ]
    summary = summarise(verify(lambda _: "A b c d e f", Suite(tuple(cases))))["clean"]
    expected = sacrebleu.corpus_bleu(["a b c d e f"] * 2, [first, second])
    assert summary.bleu == pytest.approx(expected.score)


def test_sound_is_judged_only_against_the_same_words(tone, speak):
    right, other = (
        shutil.copy(speak(text), tone.with_name(f"{text}.wav"))
        for text in ("good morning", "hello there")
    )
    accepted = (Reference("good morning", right), Reference("hello there", other))
    suite, sound = Suite((Case("c", tone, accepted),)), read_audio(right)
    (same,) = verify(Fixed("Good morning!", None, sound), suite)
    (coded,) = verify(Fixed("good morning", None, CHANNELS["gsm"].apply(sound, 0)), suite)
    (crossed,) = verify(Fixed("hello there", None, sound), suite)
    (wrong,) = verify(Fixed("bye", None, sound), suite)
    assert [each.bit_exact for each in (same, coded, crossed, wrong)] == [True, False, False, None]
    assert same.pesq > 4.5 > coded.pesq > crossed.pesq
    assert coded.passed and wrong.pesq is None


def test_a_command_can_speak(tone):
    suite = CASE.replace('"riff"', '{text = "hi", speech = "a b.wav"}')
    result = run(tone.parent, suite, command="""sh -c 'cp "$0" "$1"; echo hi' {audio} {speech}""")
    assert result.exit_code == 0 and "bit-exact" in result.stdout
    assert "BLEU" not in result.stdout  # it would be 0 for so short a right answer
    result = run(tone.parent, suite, command="sh -c 'echo hi' {audio} {speech}")
    assert result.exit_code == 1 and "speech cannot be read" in result.stdout


def test_junit_keeps_text_as_text_and_a_broken_file_spoils_only_its_case(tone):
    suite = CASE + CASE.replace("riff", "<b>]]>&\\u0000\\uFFFE") + 'name = "\\u001b\\"<"\n'
    assert run(tone.parent, suite, "--min-pass-rate", 50).exit_code == 0
    assert run(tone.parent, suite).exit_code == 1
    suite += CASE.replace("a b", "lost")
    result = run(tone.parent, suite, "--min-pass-rate", 0, "--junit", tone.parent / "j.xml")
    assert result.exit_code == 1 and "lost.wav: No such file" in result.stdout
    root = ElementTree.parse(tone.parent / "j.xml").getroot()
    assert [root.get(key) for key in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert root[0][1].get("name") == '\\x1b"<'
    assert "<b>]]>&\\x00\\ufffe" in root.find(".//failure").text


def test_every_request_of_a_load_reaches_the_system(tone):
    command = f"sh -c 'echo >> {tone.parent}/calls; echo riff' {{audio}}"
    result = run(tone.parent, CASE, "--load", 7, "-j", 3, command=command)
    assert result.exit_code == 0 and "7/7" in result.stdout and "p95" in result.stdout
    assert (tone.parent / "calls").read_text() == "\n" * 7


def test_callers_call_at_once(tone):
    together = threading.Barrier(3, timeout=10)
    suite = Suite((Case("c", tone, (Reference("0"),)),))
    results, _ = load_test(lambda _: str(together.wait()), suite, 6, 3)
    assert sorted(each.text for each in results) == list("001122")


@pytest.mark.parametrize(
    ("suite", "message"),
    [
        ("", "at least one"),
        ("a = ", "not valid TOML"),
        ("\n# \xff", "line 2 is not UTF-8"),
        (CASE * 2, "two cases"),
        (CASE.replace("[[case]]", "[case]"), r"written \[\[case"),
        (CASE.replace('"riff"', ""), "case 1: needs audio"),
        (CASE.replace('"riff"', "5"), "an accepted translation is"),
        (CASE + 'channels = ["gsm"]', "belongs above"),
        ('channels = ["g729"]\n' + CASE, "no channel 'g729'"),
        (CASE + '[channel]\nx = {kind = "packet-loss", share = 5}', "channel 'x'.*5% is 0.05"),
        (CASE + '[channel]\nx = {kind = "noise", snr_db = 2020-01-01}', "a date"),
    ],
)
def test_a_faulty_suite_is_refused_with_the_cause(tmp_path, suite, message):
    (tmp_path / "s.toml").write_text(suite, "latin-1")
    with pytest.raises(InputError, match=f"s.toml: .*{message}"):
        read_suite(tmp_path / "s.toml")
