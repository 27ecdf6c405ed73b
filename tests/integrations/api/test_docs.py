"""The very examples of docs/api.md, run against the demo, and the browsable reference."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import chromium_page
from tests.integrations.api.test_saved_results import PROVEN, values
from tests.processes import HOLDLINE, ROOT, environment


def examples(language):
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.M | re.S)


def run(command, demo, folder):
    env = environment(
        folder,
        HOLDLINE_URL=demo["url"],
        HOLDLINE_API_KEY=demo["api_key"],
        PATH=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        no_proxy="*",
    )
    done = subprocess.run(command, env=env, cwd=folder, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def cut_to(shown, real):
    return (
        {key: cut_to(inner, real[key]) for key, inner in shown.items()} if isinstance(shown, dict) else real
    )


@pytest.mark.curl
def test_the_shell_examples_go_from_a_key_to_proven_answers(demo, tmp_path):
    shutil.copytree(ROOT / "docs/examples", tmp_path / "docs/examples")
    script = "\n".join([f'holdline() {{ {shlex.join(HOLDLINE)} "$@"; }}', *examples("sh")])

    run(["bash", "-euo", "pipefail", "-c", script], demo, tmp_path)

    plan, results, judged = (
        json.loads((tmp_path / f"{name}.json").read_bytes()) for name in ("plan", "results", "judged")
    )
    assert [line["target"]["name"] for line in plan["plan"]["skipped"]] == ["Mistyped Court"]
    shown = json.loads(examples("json")[0])
    assert cut_to(shown, results["results"][0]) == shown
    assert values(judged) == PROVEN
    assert "Not proven" in (tmp_path / "receipt.html").read_text(encoding="utf-8")


def test_the_python_script_does_so_in_twenty_lines(demo, tmp_path):
    [script] = examples("python")

    printed = run([sys.executable, "-c", script], demo, tmp_path)

    assert len(script.splitlines()) <= 20
    assert "Example House {'bed': ('verified', 'yes', " in printed


@pytest.mark.browser
def test_the_reference_works_under_the_strict_policy_with_no_outside_assets(demo, tmp_path):
    complaints, requested = [], []
    with chromium_page() as page:
        page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(str(error)))

        def only_the_demo(route):
            requested.append(route.request.url)
            route.continue_() if route.request.url.startswith(demo["url"]) else route.abort()

        page.route("**/*", only_the_demo)
        policy = page.goto(f"{demo['url']}/api/v1/docs/").headers["content-security-policy"]
        page.get_by_role("button", name="Authorize").first.click()
        page.locator(".modal-ux input").fill(demo["api_key"])
        page.locator(".modal-ux button[type=submit]").click()
        page.locator(".modal-ux .btn-done").click()
        page.screenshot(path=tmp_path / "reference.png")
        page.get_by_text("Plan a batch", exact=True).click()
        page.get_by_text("Dials nothing.").wait_for()
        page.screenshot(path=tmp_path / "operation.png", full_page=True)
        page.get_by_text("Plan a batch", exact=True).click()
        page.get_by_text("See whose key this is").click()
        page.locator("#operations-key-key").get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        expect(page.locator(".live-responses-table")).to_contain_text("place_calls")

    assert "default-src 'self'" in policy and "unsafe" not in policy
    assert complaints == []
    assert [url for url in requested if not url.startswith(demo["url"])] == []
