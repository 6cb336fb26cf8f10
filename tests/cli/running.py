from click.testing import CliRunner

from giati.cli.commands import main


def run(*arguments, text=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=text, catch_exceptions=False)
