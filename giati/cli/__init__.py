"""The `giati` command line: a thin layer over the Python API.

`commands` gathers one module for each command. `options`, `corpus`, `examples` and `choice` hold
the options that several take; `output`, `speech` and `speaking` present what `translate` makes.
"""

from giati.cli import options as options
