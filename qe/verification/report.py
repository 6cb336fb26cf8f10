"""Results for a person, and as JUnit XML for a CI server."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np

from qe.verification.results import Result, by_channel, summarise

PERCENTILES = (50, 90, 95, 99, 100)


def failures(results: Sequence[Result]) -> Iterator[str]:
    """Each distinct failure of a case once, with the channels that it happened on."""
    channels: dict[tuple[str, ...], dict[str, None]] = {}
    for each in results:
        if not each.passed:
            key = (each.case.name, _verdict(each), *_details(each))
            channels.setdefault(key, {})[each.channel] = None
    for (name, verdict, *details), names in channels.items():
        heading = f"FAIL {name} [{', '.join(names)}] {verdict}"
        yield "\n  ".join(map(_visible, [heading, *details]))


def table_rows(results: Sequence[Result]) -> list[Sequence[str]]:
    """A header, then a row for each channel. A column with nothing in it is left out."""
    rows = [["channel", "passed", "rate", "BLEU", "bit-exact", "PESQ", "failed by"]]
    for channel, each in summarise(results).items():
        rows.append(
            [
                _visible(channel),
                f"{each.passed}/{each.total}",
                f"{each.pass_rate:.1f}%",
                "" if each.bleu is None else f"{each.bleu:.1f}",
                "" if each.bit_exact is None else f"{each.bit_exact:.1f}%",
                "" if each.pesq is None else f"{each.pesq:.2f}",
                ", ".join(f"{cause} {count}" for cause, count in each.causes.most_common()),
            ]
        )
    columns = [column for column in zip(*rows, strict=True) if any(column[1:])]
    return list(zip(*columns, strict=True))


def latency(results: Sequence[Result], callers: int, seconds: float) -> str:
    """Percentiles by nearest rank, of the answered requests alone: a refusal is always quick."""
    answered = [1000 * each.seconds for each in results if not each.error]
    line = (
        f"{len(results):,} requests, {min(callers, len(results))} at once, in {seconds:.1f} s: "
        f"{len(answered):,} answered, {len(answered) / seconds:.1f} a second"
    )
    if not answered:
        return line
    values = np.percentile(answered, PERCENTILES, method="inverted_cdf")
    marks = ", ".join(f"p{p} {ms:,.0f}" for p, ms in zip(PERCENTILES, values, strict=True))
    return f"{line}\nLatency in ms: {marks.replace('p100', 'max')}"


def junit(results: Sequence[Result], name: str) -> bytes:
    """A `testsuite` for each channel."""
    root = Element("testsuites", _totals(results), name=_visible(name))
    for channel, group in by_channel(results).items():
        suite = SubElement(root, "testsuite", _totals(group), name=_visible(channel))
        for each in group:
            names = {"name": _visible(each.case.name), "classname": _visible(channel)}
            case = SubElement(suite, "testcase", names, time=f"{each.seconds:.3f}")
            if each.cause:
                tag, message = "error" if each.error else "failure", _visible(_verdict(each))
                fault = SubElement(case, tag, type=each.cause, message=message)
                fault.text = "\n".join(map(_visible, _details(each)))
    indent(root)
    return bytes(tostring(root, "utf-8", xml_declaration=True))


def _totals(results: Sequence[Result]) -> dict[str, str]:
    return {
        "tests": str(len(results)),
        "failures": str(sum(not each.passed and not each.error for each in results)),
        "errors": str(sum(bool(each.error) for each in results)),
        "time": f"{sum(each.seconds for each in results):.3f}",
    }


def _verdict(result: Result) -> str:
    cause = "cause unknown" if result.cause == "unknown" else result.cause
    distance = f"{result.distance} word{'s' * (result.distance != 1)} from the closest"
    return f"{cause}: {result.error or distance}"


def _details(result: Result) -> list[str]:
    if result.error:
        return []
    lines = {"got": result.text, "closest": result.closest}
    lines |= {"said": result.case.said} if result.case.said is not None else {}
    lines |= {"heard": result.transcript} if result.transcript is not None else {}
    return [f"{label + ':':9}{text}" for label, text in lines.items()]


def _visible(text: str) -> str:
    """Control characters, which XML forbids and a terminal obeys, as escapes such as `\\x1b`."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
