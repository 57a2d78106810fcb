"""The portal's pages in a browser."""

import shlex
import shutil
from contextlib import closing

PHONE = {"viewport": {"width": 375, "height": 667}}


def item(page, name):
    return page.get_by_role("listitem", name=name, exact=True)


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def fill(scope, fields):
    for label, value in fields.items():
        scope.get_by_label(label, exact=True).fill(value)


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def browser_on(lab, host, browser, folder):
    """A Chromium on the host's own network, for pages that lead from one server to another."""
    namespace = f"/proc/{host.node.supervisor}/root/proc/{host.node.holder}/ns/net"
    script = folder / f"chromium-{host.name}"
    command = shlex.join(["nsenter", f"--net={namespace}", shutil.which("chromium")])
    script.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    script.chmod(0o700)
    launched = browser.browser_type.launch(executable_path=script, args=["--no-proxy-server"])
    return lab.undo.enter_context(closing(launched))
