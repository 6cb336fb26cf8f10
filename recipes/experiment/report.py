"""The results as one HTML file, with its plots and sounds inside it."""

import io
import re
from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2
import numpy as np
from matplotlib.figure import Figure

import giati
from giati.audio.sound import encode_audio
from giati.base.files import replacing
from qe.comparison import compare
from qe.comparison.plot import interval_figure
from qe.estimation.words import DOUBTFUL, WEAK
from qe.evaluation.plots import evaluation_figure
from qe.evaluation.statistics import evaluate
from qe.evaluation.truth import sentence_chrf
from recipes.experiment.acoustics import description
from recipes.experiment.results import METRICS, Results

_EXAMPLES = 6


def write_report(results: Sequence[Results], path: Path) -> None:
    loader = jinja2.FileSystemLoader(Path(__file__).parent)
    pages = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
    first = results[0].direction
    page = pages.get_template("report.html").render(
        config=first.config,
        corpus=first.corpus,
        statistics=results[0].statistics,
        directions=list(map(_section, results)),
        metrics=METRICS,
        doubtful=DOUBTFUL,
        weak=WEAK,
    )
    with replacing(path) as scratch:
        scratch.write_text(page, "utf-8")


def correlations(results: Results) -> dict[str, dict[str, str]]:
    rows = {}
    for name, series in _series(results).items():
        found = evaluate(*series)
        pearson, spearman = found["pearson"], found["spearman"]
        rows[name] = {
            "Pearson": f"{pearson.value:.2f}" if pearson else "undefined",
            "95% interval": f"{pearson.low:.2f} to {pearson.high:.2f}" if pearson else "",
            "Spearman": f"{spearman.value:.2f}" if spearman else "undefined",
        }
    return rows


def _section(results: Results) -> dict[str, Any]:
    spoken = results.direction.spoken
    heard = {way: list(map(_bare, texts)) for way, texts in results.transcripts.items()}
    errors = compare(heard, [[_bare(each.source) for each in spoken]], ["wer"])
    rows = list(results.estimates.values())[-1]
    ranked = np.argsort([-row["score"] for row in rows], kind="stable")
    chosen = ranked[np.unique(np.linspace(0, len(rows) - 1, _EXAMPLES).astype(int))]
    return {
        "direction": results.direction,
        "acoustics": description(results.direction.asr),
        "couplings": results.couplings,
        "conditions": {
            name: {"comparison": each, "plot": _picture(interval_figure(each, ["bleu", "wer"]))}
            for name, each in results.comparisons.items()
        },
        "word_errors": {way: scores["wer"].score for way, scores in errors.systems.items()},
        "correlations": correlations(results),
        "plot": _picture(evaluation_figure(_series(results))),
        "examples": [
            {**rows[k], **spoken[k]._asdict(), "sound": _sound(spoken[k].audio)} for k in chosen
        ],
    }


def _series(results: Results) -> dict[str, tuple[list[float], list[float]]]:
    """Each way's scores, and the true quality."""
    series = {}
    for name, rows in results.estimates.items():
        pairs = zip(rows, results.direction.spoken, strict=True)
        truths = [sentence_chrf(row["translation"], each.reference) for row, each in pairs]
        series[name] = [row["score"] for row in rows], truths
    return series


def _bare(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))


def _picture(figure: Figure) -> str:
    figure.savefig(data := io.BytesIO(), format="png", dpi=110)
    return f"data:image/png;base64,{b64encode(data.getvalue()).decode()}"


def _sound(path: Path) -> str:
    data = encode_audio(giati.read_audio(path).resampled(16_000), "MP3")
    return f"data:audio/mpeg;base64,{b64encode(data).decode()}"
