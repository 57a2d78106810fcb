"""The manual's commands work, and what it refers to exists."""

import json
import os
import re
import shlex
import subprocess

import pytest

from bulkhead_lab import CHECKOUT

PAGES = [*CHECKOUT.glob("*.md"), *CHECKOUT.glob("docs/**/*.md")]
SCOPES = "isolation|dosguard|fwoffload|qosprobe|telemetry|botdetect|sizing|bulkhead"
COMMAND = rf"(?<![\w./-])((?:{SCOPES}):[a-z][a-z0-9-]*)"

each_page = pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def test_the_tutorial_prints_what_it_says(lab, isolation):
    steps = "".join(blocks(CHECKOUT / "docs/tutorial.md", "console")).split("$ ")[1:]
    assert len(steps) > 10

    for command, *expected in map(str.splitlines, steps):
        result = subprocess.run(
            shlex.split(command),
            cwd=CHECKOUT,
            env=os.environ | {"BULKHEAD_LAB": lab.running.name},
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )
        assert result.returncode == 0, (command, result.stderr)
        for text in expected:
            assert text in result.stdout, command


def test_every_shell_command_in_the_manual_exists():
    named = {command for page in PAGES for command in re.findall(COMMAND, page.read_text())}

    sources = "".join(path.read_text() for path in CHECKOUT.glob("apps/**/main/**/*Command.java"))
    existing = set(map(":".join, re.findall(r'scope = "(\w+)",\s+name = "([\w-]+)"', sources)))

    assert len(named) > 30
    assert named - existing == set()


def test_the_references_json_is_accepted(lab, isolation):
    (classes,) = blocks(CHECKOUT / "docs/reference/isolation.md", "json")
    (limits,) = blocks(CHECKOUT / "docs/reference/dosguard.md", "json")
    lab.undo.callback(lab.rest.put, "/onos/dosguard/limits", {"limits": []})

    isolation.edit_policy(**json.loads(classes))
    lab.rest.put("/onos/dosguard/limits", json.loads(limits)).expect(200)

    assert isolation.get("policy")["qosClasses"] == json.loads(classes)["qosClasses"]


@each_page
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text()):
        path, _, anchor = target.partition("#")
        linked = page.parent / path if path else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE)
            slugs = {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings}
            assert anchor in slugs, target
