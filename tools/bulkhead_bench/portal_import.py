"""How long it takes to check a file of accounts, beside importing it."""

import time
from collections.abc import Iterator
from dataclasses import replace
from http import HTTPStatus

from bulkhead_bench.results import Result, Setting
from bulkhead_lab.portal import ADMIN
from bulkhead_lab.waiting import progress

ACCOUNTS, IMPORT_SECONDS = 300, 600


def checking(setting: Setting) -> Iterator[Result]:
    rest = replace(setting.lab().rest, timeout=IMPORT_SECONDS)
    names = [f"bench{n}" for n in range(ACCOUNTS)]
    sheet = "".join(["username,password\n", *(f"{name},for {name} alone\n" for name in names)])

    def timed(query: str) -> float:
        began = time.monotonic()
        rest.post(f"{ADMIN}/accounts.csv{query}", sheet.encode()).expect(HTTPStatus.OK)
        return time.monotonic() - began

    try:
        with progress(f"Importing {ACCOUNTS} accounts"):
            check, whole = timed("?dryRun=true"), timed("")
    finally:
        for name in names:
            rest.delete(f"{ADMIN}/accounts/{name}")
    yield Result(f"checking {ACCOUNTS} accounts", "s", check, {"importing them": whole}, at_most=2)
