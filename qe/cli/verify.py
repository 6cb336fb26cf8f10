"""`qe verify`."""

from pathlib import Path

import click

from giati.support import print_table, progress, replacing
from qe.cli.systems import SystemChoice, system_options

MAX_REQUESTS = 100_000


@click.command(context_settings={"show_default": True})
@click.argument("suite_file", metavar="SUITE", type=click.Path(path_type=Path))
@system_options
@click.option(
    "--junit",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write the results to this file, as JUnit XML.",
)
@click.option(
    "--min-pass-rate",
    type=click.FloatRange(0, 100),
    default=100,
    metavar="PERCENT",
    help="The pass rate that every channel must reach for exit status 0.",
)
@click.option(
    "--load",
    "requests",
    type=click.IntRange(1, MAX_REQUESTS),
    metavar="REQUESTS",
    help="Make this many requests, from --jobs callers at once, and report their latency.",
)
@click.option(
    "--seed", type=click.IntRange(0), default=0, help="The random seed of noise and packet loss."
)
def verify(
    suite_file: Path,
    choice: SystemChoice,
    junit: Path | None,
    min_pass_rate: float,
    requests: int | None,
    seed: int,
) -> None:
    """Test a system on the recordings of SUITE, a TOML file, over telephone channels.

    A case passes when the translation has the words of one that the suite accepts.
    """
    from qe import verification
    from qe.verification import report
    from qe.verification.sound import has_pesq

    if choice.cache:
        raise click.UsageError("--cache does not apply: a test always asks the system anew")
    suite = verification.read_suite(suite_file)
    if junit and junit.exists() and junit.samefile(suite_file):
        raise click.UsageError("--junit names the suite itself")
    with choice.open(remember=False) as system:
        if requests:
            results, seconds = verification.load_test(system, suite, requests, choice.jobs, seed)
        else:
            running = verification.verify(system, suite, choice.jobs, seed)
            results = list(progress(running, "Verifying", len(suite.cases) * len(suite.channels)))
    for failure in report.failures(results):
        click.echo(f"{failure}\n")
    print_table(report.table_rows(results), figures=False)
    if requests:
        click.echo(f"\n{report.latency(results, choice.jobs, seconds)}")
    if any(each.bit_exact is not None for each in results) and not has_pesq():
        click.echo("PESQ needs an extra: pip install '.[pesq]'", err=True)
    if junit:
        with replacing(junit) as scratch:
            scratch.write_bytes(report.junit(results, suite_file.stem))
    if not verification.passes(results, min_pass_rate):
        raise SystemExit(1)
