"""The console in a browser, as a test uses it."""

from pathlib import Path

from playwright.sync_api import Browser, Locator, expect

PATH = "/onos/bulkhead/"


class Console:
    """Notes every script error, breach of the security policy and request to another origin."""

    def __init__(self, browser: Browser, origin: str, login=("onos", "rocks"), **options) -> None:
        self.url = origin + PATH
        self.faults: list[str] = []
        credentials = {"username": login[0], "password": login[1], "origin": origin}
        self.context = browser.new_context(
            http_credentials=credentials, reduced_motion="reduce", locale="en-US", **options
        )
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_message)
        self.page.on("request", lambda request: self._note_request(request.url, origin))

    def open(self, route: str) -> None:
        """Returns when the page has loaded its data."""
        self.page.goto(f"{self.url}#/{route}")
        self.page.evaluate("new Promise(requestAnimationFrame)")
        expect(self.page.locator(".loading")).to_have_count(0)

    def press(self, name: str, within: Locator | None = None) -> None:
        (within or self.page).get_by_role("button", name=name, exact=True).click()

    def confirm(self, name: str) -> None:
        """Goes ahead in the topmost dialog, and returns when all dialogs have closed."""
        self.press(name, self.dialog)
        expect(self.page.locator("dialog")).to_have_count(0)

    def fill(self, fields: dict[str, str], within: Locator | None = None) -> None:
        for label, value in fields.items():
            (within or self.page).get_by_label(label, exact=True).fill(value)

    def export(self, kind: str, within: Locator | None = None) -> str:
        with self.page.expect_download() as download:
            self.press(f"Export {kind}", within)
        return Path(download.value.path()).read_bytes().decode("utf-8-sig")

    def rows(self, text: str = "") -> Locator:
        return self.page.locator("tbody tr", has_text=text)

    @property
    def dialog(self) -> Locator:
        return self.page.locator("dialog").last

    def close(self) -> None:
        self.context.close()
        assert self.faults == []

    def _note_message(self, message) -> None:
        # A refused request is logged too, and the page is expected to deal with that.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self.faults.append(message.text)

    def _note_request(self, url: str, origin: str) -> None:
        if not url.removeprefix("blob:").startswith(f"{origin}/"):
            self.faults.append(f"a request to {url}")
