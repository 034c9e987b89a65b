"""Runs the Python that the manual and the docstrings show."""

import doctest
import re
from pathlib import Path

import aessim

ROOT = Path(__file__).parents[2]


def test_the_manuals_examples_print_what_is_shown() -> None:
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        text = re.sub(r"(?m)^```.*", "", page.read_text(encoding="utf-8"))
        runner.run(doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0))
    assert runner.failures == 0
    assert runner.tries > 5


def test_the_docstrings_examples_print_what_is_shown() -> None:
    failed, attempted = doctest.testmod(aessim)
    assert failed == 0
    assert attempted > 0
