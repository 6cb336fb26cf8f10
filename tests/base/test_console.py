import ast
import re
from pathlib import Path

import giati
from giati.base.console import with_flags


def test_keywords_become_flags():
    assert with_flags("use `kind=phrase` or `stock_lm=`") == "use --kind phrase or --stock-lm"


def test_the_library_s_errors_name_no_flag():
    for path in Path(giati.__file__).parent.rglob("*.py"):
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        raised = " ".join(ast.unparse(node) for node in nodes if isinstance(node, ast.Raise))
        assert "cli" in path.parts or not re.search(r"(?<!espeak-ng) --[a-z]", raised), path
