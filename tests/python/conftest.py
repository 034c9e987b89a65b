"""The tests compare the package with the program that $AESSIM names."""

import os
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def program() -> Callable[..., subprocess.CompletedProcess[str]]:
    """Run the program with some words, and each of ``set`` given to --set."""

    def run(*words: str, set: dict[str, object] | None = None) -> subprocess.CompletedProcess[str]:
        changes = [f"--set={key}={value}" for key, value in (set or {}).items()]
        command = [os.environ["AESSIM"], *words, *changes]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    return run
