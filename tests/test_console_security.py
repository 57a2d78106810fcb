"""Who may see the console, who may change things, and what a page of another origin cannot do."""

import json
import shutil
import threading
from contextlib import closing
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from support.console import PATH, Console
from support.isolation import API

READING = {
    *("Export CSV", "Export JSON", "Previous", "Next", "Download", "Reload"),
    *("Trace", "Propose a policy"),
}


def test_needs_a_login_and_serves_only_its_pages(lab):
    for path in ("", "main.js", "session"):
        assert lab.rest.as_user(None).get(PATH + path).status == 401
    assert lab.rest.as_user("onos", "wrong").get(PATH).status == 401
    for path in ("WEB-INF/web.xml", "org/bulkhead/console/ConsoleServlet.class", "lib/", "no.js"):
        assert lab.rest.get(PATH + path).status == 404
    assert lab.rest.post(PATH, {}).status == 405
    assert lab.rest.get(PATH.rstrip("/")).headers["Location"].endswith(PATH)

    page = lab.rest.get(PATH).expect(200)
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    assert lab.rest.get(PATH, {"If-None-Match": page.headers["ETag"]}).status == 304


def test_a_viewer_reads_and_is_offered_no_change(lab, isolation, browser):
    grant = isolation.grant(lab.alice, "web")
    lab.rest.post(f"{API}/quarantines", {"address": lab.mallory.ip}).expect(201)
    pages = {
        "grants": lab.alice.ip,
        "devices": "quarantined",
        f"trace?source={lab.bob.ip}&destination={lab.web.ip}&port=80": "Denied",
        "policy": "intranet",
        "policy?view=rules": "dns-for-all",
        "audit-mode": "The policy is enforced",
        "policy?view=document": "as saved",
    }
    with closing(Console(browser, lab.rest.url, ("guest", "guest"))) as viewer:
        for route, text in pages.items():
            viewer.open(route)
            expect(viewer.page.locator("#page")).to_contain_text(text)
            assert set(viewer.page.locator("#page button").all_inner_texts()) <= READING, route
        expect(viewer.page.get_by_label("Policy document")).not_to_be_editable()

        delete = "async (url) => (await fetch(url, {method: 'DELETE'})).status"
        assert viewer.page.evaluate(delete, f"{API}/grants/{grant}") == 403
    assert len(isolation.list("grants")) == 1


@pytest.fixture(scope="module")
def named_browser(browser):
    """Names under .test lead to loopback, yet count as plain HTTP: they get no Sec-Fetch-Site."""
    arguments = ["--no-proxy-server", "--host-resolver-rules=MAP *.test 127.0.0.1"]
    launch = browser.browser_type.launch
    with closing(launch(executable_path=shutil.which("chromium"), args=arguments)) as launched:
        yield launched


@pytest.fixture
def serve(lab):
    """Serves one page on a loopback port of its own, and returns the port."""

    def start(page):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.send_response(200)
                self.send_header("Content-Type", "text/html")
                self.end_headers()
                self.wfile.write(page.encode())

        server = lab.undo.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        lab.undo.callback(server.shutdown)
        return server.server_port

    return start


@pytest.mark.parametrize(
    ("onos_host", "other_host"), [("127.0.0.1", "127.0.0.1"), ("onos.test", "other.test")]
)
def test_another_origin_can_neither_change_nor_frame(
    lab, isolation, named_browser, serve, onos_host, other_host
):
    onos = f"http://{onos_host}:{lab.ports['rest']}"
    url = f"{onos}{API}/quarantines"
    # As text/plain a form sends name=value, which here is a request that isolation would accept.
    name, value = json.dumps({"address": lab.bob.ip, "reason": "="}).split("=")
    port = serve(
        f'<iframe src="{onos}{PATH}"></iframe>'
        f'<form method="post" enctype="text/plain" action="{url}">'
        f'<input name="{escape(name)}" value="{escape(value)}"><button>Send</button></form>'
    )
    send = """([url, init]) => fetch(url, {credentials: "include", ...init})
        .then(() => "sent", () => "blocked")"""
    post = {"method": "POST", "mode": "no-cors", "body": f"{name}={value}"}
    grant = isolation.grant(lab.alice, "web")

    with closing(Console(named_browser, onos)) as console:
        console.open("grants")
        other = console.context.new_page()
        other.goto(f"http://{other_host}:{port}/")
        [frame] = other.main_frame.child_frames
        assert [each.locator("#nav").count() for each in (console.page, frame)] == [1, 0]

        other.evaluate(send, [url, post])
        assert (
            other.evaluate(send, [f"{onos}{API}/grants/{grant}", {"method": "DELETE"}]) == "blocked"
        )
        with other.expect_response(url) as submitted:
            other.get_by_role("button").click()
        # Past the login, so the browser did send the operator's.
        assert submitted.value.status == 403
        assert "another site" in submitted.value.json()["message"]
        assert isolation.list("quarantines") == []
        assert len(isolation.list("grants")) == 1

        # The very same request succeeds from the console's own origin.
        console.page.evaluate(send, [url, post])
        assert [held["address"] for held in isolation.list("quarantines")] == [lab.bob.ip]
