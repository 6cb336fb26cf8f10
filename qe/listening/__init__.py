"""Perturbed copies of a recording, to hear and see what a system is given.

`variants` writes the WAV files, and `spectrograms` draws them in one picture.
"""

from qe.listening.variants import write_variants

__all__ = ["write_variants"]
