"""Mathgraph installed outside the checkout brings its assets, vocabulary and sample along."""

import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.live import serving, settle

ROOT = Path(__file__).resolve().parents[2]


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_the_installed_command_serves_the_sample(page, tmp_path, origin):
    if not (ROOT / ".git").exists():
        pytest.skip("this copy is not a git checkout")
    pip, package = [sys.executable, "-m", "pip", "--quiet"], f"git+{ROOT.as_uri()}"
    if origin == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, package], check=True)
        (package,) = tmp_path.glob("*.whl")
    site = tmp_path / "site"
    subprocess.run([*pip, "install", "--no-deps", "--target", site, package], check=True)
    where = [sys.executable, "-c", "import mathgraph; print(mathgraph.__file__)"]
    assert str(site) in subprocess.check_output(where, cwd=site, text=True)

    command = [site / "bin" / "mathgraph"]
    with serving(tmp_path / "home", command=command, PYTHONPATH=str(site)) as server:
        page.goto(f"{server.url}/?exercise=3.2-05")
        settle(page)
        expect(page.locator(".heatmap > image")).to_have_count(4)
        expect(page.locator(".subject")).to_contain_text("Terms: ")
        assert page.evaluate("document.fonts.load('1em \"Latin Modern Math\"').then(f => f.length)")
        page.locator(".subject").get_by_text("Add to set").click()  # Needs the migrations.
        expect(page.locator("#toast p:not(.problem)")).to_be_visible()
        page.goto("about:blank")
