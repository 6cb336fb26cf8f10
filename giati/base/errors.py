"""The error that a user can put right."""


class InputError(ValueError):
    """Input that cannot be used. The message is one line naming the file, place and cause.

    It names a setting by its keyword, as in `encoding=` or `kind=phrase`, with the backticks.
    The commands show those as their flags.
    """
