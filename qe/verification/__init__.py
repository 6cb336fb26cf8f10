"""Tests of a speech translator over telephone channels, after Tirronen (2011).

`suite_file` reads a `suite`, which may name built-in `channels`. `running` gives its `results`,
with `sound` to judge spoken replies. `report` formats them as text or JUnit XML.
"""

from qe.verification.channels import CHANNELS
from qe.verification.results import Result, Summary, passes, summarise
from qe.verification.running import load_test, verify
from qe.verification.suite import Case, Reference, Suite
from qe.verification.suite_file import read_suite

__all__ = [
    "CHANNELS",
    "Case",
    "Reference",
    "Result",
    "Suite",
    "Summary",
    "load_test",
    "passes",
    "read_suite",
    "summarise",
    "verify",
]
