"""Whatever a design is called, it shows as that text."""

import json
from collections.abc import Callable
from pathlib import Path

import pytest
from chromium import Page

NAMES = ["</script><b>x", "<!--<script> &amp; \"'`${x}` /*DATA*/ é", "__proto__"]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_text(
    aessim: Callable[..., str], visit: Callable[..., Page], name: str
) -> None:
    Path("odd.yaml").write_text(json.dumps({"extends": "pipeline", "name": name}))
    injected = "main script, main b:not(.legend b, .aside b, .tip b)"

    aessim("report --config odd.yaml iterative --vary workload.size=16,32 --out r.html")
    page = visit()
    assert page.text("h1") == f"{name} vs iterative"
    assert page.evaluate("document.title").startswith(name)
    assert page.texts("article h2")[0] == name
    assert page.texts(injected) == []

    aessim("sweep --config odd.yaml iterative --out t.csv --report r.html")
    page = visit()
    page.click("[data-row='0']")
    assert page.text("#card h3") == page.rows(".points")[0][1] == name
    assert name in page.texts(".legend span")
    assert page.texts(injected) == []
    Path("shown.yaml").write_text(page.text(".config"))
    assert json.loads(aessim("--config shown.yaml --format json"))["name"] == name
