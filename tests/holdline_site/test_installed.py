"""Holdline works away from its checkout."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import httpx
import pytest

from tests.processes import ROOT, api, running_demo

pytestmark = pytest.mark.installs


def run(*command, cwd=None):
    result = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def wheel(folder):
    run(sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    copy = folder / "repository"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    run("git", "init", "--quiet", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-qm", "Copy", cwd=copy)
    return f"git+{copy.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_demo_runs_when_installed(tmp_path, source):
    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", venv)
    if source is wheel:  # With its dependencies, which shows that requirements.txt is enough.
        run(venv / "bin/pip", "install", "--quiet", "--no-compile", source(tmp_path))
    else:
        run(venv / "bin/pip", "install", "--quiet", "--no-deps", source(tmp_path))
        [packages] = venv.glob("lib/*/site-packages")
        Path(packages, "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    with running_demo(tmp_path / "data", command=[venv / "bin/holdline"], HOLDLINE_READER="model") as demo:
        with api(demo) as client:
            [sample] = client.get("batches/").json()["results"]
            rows = client.get(f"batches/{sample['id']}/results/").json()["results"]
        page = httpx.get(f"{demo['url']}/accounts/login/", trust_env=False)
        styles = httpx.get(f"{demo['url']}/static/holdline/holdline.css", trust_env=False)

    assert "verified" in {row["verdict"] for row in rows}
    assert (page.status_code, styles.status_code) == (200, 200)
