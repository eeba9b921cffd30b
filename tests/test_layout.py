"""Benchmarks build on the rigs, and never the other way round."""

import re
from pathlib import Path

TESTS = Path(__file__).parent
IMPORT = re.compile(r"^\s*(?:from|import) benchmarks\b|import_module\(f?[\"']benchmarks", re.MULTILINE)


def test_nothing_in_tests_imports_a_benchmark():
    assert IMPORT.search("def late():\n    from benchmarks.crash import main\n")
    assert not [path for path in TESTS.rglob("*.py") if IMPORT.search(path.read_text(encoding="utf-8"))]
