"""What a user installs plays on its own: outside the checkout, with no compiler and no Node on the path."""

import json
import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import httpx2
import pytest

from tests.needs import missing
from tests.web.guest import Guest

ROOT = Path(__file__).parents[1]
UV = os.environ.get("UV") or shutil.which("uv")

# Each install compiles the engine for itself.
pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]


def install(source, folder, versions=("-c", ROOT / ".ci/constraints.txt")):
    """Returns the command, and an environment in which nothing else can be run."""
    for command in (
        ["venv", folder],
        ["pip", "install", "--python", folder, *versions, source],
    ):
        subprocess.run([UV, "--no-config", "--quiet", *command], cwd=folder.parent, check=True)
    programs = folder / ("Scripts" if os.name == "nt" else "bin")
    environment = os.environ | {"PATH": str(programs), "PYTHONPATH": "", "NARDI_CACHE": str(folder / "cache")}
    return shutil.which("nardi", path=programs), {"env": environment, "cwd": folder, "text": True}


@pytest.fixture(params=["wheel", "git"])
def installed(request, tmp_path):
    if not UV:
        missing("uv is not installed")
    if request.param == "wheel":
        subprocess.run([UV, "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
        return install(next(tmp_path.glob("*.whl")), tmp_path / "venv")
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    return install(f"git+{ROOT.as_uri()}", tmp_path / "venv")


def test_an_install_serves_the_board_and_plays_every_game(installed, tmp_path):
    nardi, alone = installed
    rolls = {"short": [3, 1], "caucasian": [3, 1], "long": [6, 5], "tabula": [6, 5, 4]}
    lines = [
        json.dumps({"ask": "hint", "rules": game, "dice": dice, "level": "instant"})
        for game, dice in rolls.items()
    ]
    done = subprocess.run([nardi, "query"], input="\n".join(lines), capture_output=True, **alone)
    best = [json.loads(line)["plays"][0]["play"] for line in done.stdout.splitlines()]
    assert (len(best), best[0]) == (4, "8/5 6/5"), done.stderr
    assert "Compiling the engine" in done.stderr
    with serving(installed, tmp_path) as client:
        page = client.get("/", headers={"Accept-Language": "ka"}).text
        files = set(re.findall(r'"(/static/[^"#]+)', page))
        assert "ნარდი" in page
        assert {client.get(file).status_code for file in files} == {200}


def test_the_server_runs_on_the_lowest_versions_that_are_allowed(tmp_path):
    if not UV:
        missing("uv is not installed")
    lowest = "--resolution", "lowest-direct", "--only-binary", ":all:", "--no-binary", "nardi"
    installed = install(ROOT, tmp_path / "venv", (*lowest, "-r", ROOT / "pyproject.toml"))
    with (
        serving(installed, tmp_path) as client,
        Guest(SimpleNamespace(url=str(client.base_url), place=None)) as guest,
    ):
        assert [client.get(path).status_code for path in ("/", "/api/openapi.json")] == [200, 200]
        assert guest.registered().sit().view["outcome"] is None


@contextmanager
def serving(installed, tmp_path):
    nardi, alone = installed
    command = [nardi, "serve", "--no-browser", "--port", "0", "--data", tmp_path / "data"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, **alone) as server:
        try:
            url = re.search(r"http://[\d.:]+", server.stdout.readline())[0]
            with httpx2.Client(base_url=url, trust_env=False, timeout=60) as client:
                yield client
        finally:
            server.kill()
