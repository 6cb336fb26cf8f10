"""Runs the benchmarks, and can put their tables into the docs."""

import re
import tempfile
from collections.abc import Callable
from pathlib import Path

import click

from benchmarks import (
    adaptation,
    alignment,
    calls,
    channels,
    classes,
    comparison,
    concepts,
    estimation,
    fidelity,
    mboshi,
    non_speech,
    outside_domain,
    overlap,
    plain,
    scale,
    service,
    speech,
    spoken_numbers,
    training,
    translation,
)
from benchmarks.harness import Bench, Skipped
from benchmarks.tuning import graph, qe_scores, weights

BENCHMARKS: dict[str, Callable[[Bench], str]] = {
    "overlap": overlap.overlap,
    "quality": translation.quality,
    "fidelity": fidelity.fidelity,
    "mboshi-text": mboshi.text,
    "lattices": translation.lattices,
    "kinds": translation.kinds,
    "training": training.training,
    "alignment": alignment.alignment,
    "classes": classes.classes,
    "speech": speech.speech,
    "human-speech": speech.human_speech,
    "other-languages": speech.other_languages,
    "calls": calls.calls,
    "spoken-numbers": spoken_numbers.spoken_numbers,
    "non-speech": non_speech.non_speech,
    "outside-domain": outside_domain.outside_domain,
    "long-files": speech.long_files,
    "adapt-mboshi": adaptation.mboshi_speech,
    "adapt-hours": adaptation.hours,
    "adapt-prompts": adaptation.telephone_prompts,
    "adapt-whisper": adaptation.whisper,
    "service": service.service,
    "qe": estimation.noisy,
    "qe-human": estimation.human,
    "qe-whisper": estimation.whisper,
    "qe-cost": estimation.cost,
    "channels": channels.channels,
    "compare": comparison.comparison,
    "concepts": concepts.clinc,
    "enrichment": concepts.enrichment,
    "clustering": concepts.clustering,
    "scale": scale.training,
    "commands": scale.commands,
    "cores": scale.cores,
    "decoder": plain.decoder,
    "startup": plain.startup,
}
# These run only when named.
TUNING: dict[str, Callable[[Bench], str]] = {
    "tune-weights": weights.weights,
    "tune-graph": graph.graph,
    "tune-qe": qe_scores.qe_scores,
    "accents": graph.accents,
}
PAGE = Path(__file__).parent.parent / "docs" / "benchmarks.md"


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([*BENCHMARKS, *TUNING]))
@click.option("--data", required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--mboshi",
    "mboshi_folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="A copy of the Mboshi-French corpus.",
)
@click.option("--peer", "peers", multiple=True, nargs=2, metavar="NAME COMMAND")
@click.option(
    "--sample", type=click.IntRange(2), help="Tune for one round, on so many of each set."
)
@click.option("--write", is_flag=True, help="Replace the tables in docs/benchmarks.md.")
def main(
    names: tuple[str, ...],
    data: Path,
    mboshi_folder: Path | None,
    peers: list[tuple[str, str]],
    sample: int | None,
    write: bool,
) -> None:
    """Run the named benchmarks, or all but those that tune."""
    page = PAGE.read_text("utf-8") if write else ""
    if write and (absent := [name for name in names if f"<!-- {name} -->" not in page]):
        raise click.UsageError(f"{PAGE.name} has no table for {', '.join(absent)}")
    with tempfile.TemporaryDirectory() as work:
        bench = Bench(data, Path(work), dict(peers), sample, mboshi_folder)
        for name in names or BENCHMARKS:
            try:
                result = (BENCHMARKS | TUNING)[name](bench)
            except Skipped as reason:
                click.echo(f"Skipped {name}: {reason}.", err=True)
                continue
            click.echo(f"## {name}\n\n{result}\n")
            if write:
                opening = f"<!-- {name} -->\n"
                before, after = re.split(
                    f"(?s){opening}.*?(?=<!-- end -->)", PAGE.read_text("utf-8")
                )
                PAGE.write_text(f"{before}{opening}{result}\n{after}", "utf-8")


main()
