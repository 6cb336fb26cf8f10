import giati


def test_subtitles_are_written_for_all_but_a_broken_recording(
    greetings_model, vosk_model, speak, tmp_path
):
    (tmp_path / "a.wav").write_bytes(speak("good morning").read_bytes())
    (tmp_path / "b.wav").write_text("not sound")
    with giati.SpeechTranslator(giati.Translator.load(greetings_model), vosk_model) as speech:
        recordings = [tmp_path / "a.wav", tmp_path / "b.wav"]
        good, broken = giati.write_subtitles(speech, recordings, tmp_path / "out", "vtt")
    assert good.error is None and "b.wav" in broken.error
    assert [file.name for file in (tmp_path / "out").iterdir()] == ["a.vtt"]
    assert "buenos días" in (tmp_path / "out/a.vtt").read_text("utf-8")
