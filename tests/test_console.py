"""An operator's work in the console, checked against the network that it changes."""

import csv
import io
import json
import re
from datetime import datetime
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from support import on_exact, wait_until
from support.isolation import API
from support.offload import PORT


def test_grants_extends_and_revokes(lab, isolation, console):
    console.open("grants")
    expect(console.page.get_by_text("No grant is in force")).to_be_visible()

    console.press("New grant")
    console.fill({"Device's address": "nobody"})
    console.dialog.get_by_label("Service").select_option("web")
    console.press("Grant", console.dialog)
    expect(console.dialog.get_by_role("alert")).to_contain_text("address:")
    console.fill({"Device's address": lab.alice.ip})
    console.confirm("Grant")
    download = lab.alice.download(lab.web)
    [granted] = isolation.list("grants")

    console.press("Extend", console.rows(lab.alice.ip))
    console.dialog.get_by_label("Add").select_option(label="15 min")
    console.confirm("Extend")
    [extended] = isolation.list("grants")
    before, after = (datetime.fromisoformat(grant["expires"]) for grant in (granted, extended))
    assert (after - before).total_seconds() == pytest.approx(900, abs=10)

    console.press("Revoke", console.rows(lab.alice.ip))
    console.confirm("Revoke")
    expect(console.rows()).to_have_count(0)
    wait_until(lambda: not download.is_flowing(), "the download to be cut")


def test_the_map_draws_a_path_and_follows_it_round_a_failed_link(lab, isolation, console):
    isolation.grant(lab.alice, "web")
    download = lab.alice.download(lab.web)
    (listed,) = wait_until(
        lambda: isolation.list("connections", sourcePort=download.client_port), "the connection"
    )
    used = "s2" if listed["path"][1]["switch"] == lab.s2.id else "s3"
    spare = "s3" if used == "s2" else "s2"
    page = console.page

    def places():
        names = page.locator(".switch text")
        return {name.text_content(): name.bounding_box() for name in names.all()}

    console.open("map")
    expect(page.locator(".map .device")).to_have_count(len(isolation.list("bindings")))
    page.get_by_role("button", name=f"from {download.client_port}").click()
    expect(page.locator(".switch.on-path text")).to_have_text(["s1", used, "s4"])
    expect(page.locator(".device.on-path text")).to_have_text([lab.alice.ip, "web", lab.web.ip])
    assert len(page.locator(".route").get_attribute("points").split()) == 5
    before = places()

    lab.link_down("s1", used)

    expect(page.locator(".switch.on-path text")).to_have_text(["s1", spare, "s4"])
    expect(page.locator(".link.down")).to_have_count(1)
    assert places() == before


def test_the_map_tells_the_way_through_a_firewall_from_a_bypass(lab, offload, console):
    pipe, _ = offload.offloaded_pipe()
    firewall = offload.firewall_of(pipe)
    ends = {"source": lab.alice.ip, "destination": lab.files.ip, "port": PORT}
    page, drawn = console.page, console.page.locator(".device.firewall.on-path text")

    def stops():
        return page.locator(".route").get_attribute("points").split()

    for route in ("trace", "map"):
        console.open(f"{route}?protocol=tcp&{urlencode(ends)}")
        expect(drawn).to_have_text([firewall, "firewall"])
        *_, before, _, after, _ = stops()
        assert (len(set(stops())), before) == (6, after)

    page.get_by_role("button", name=f"from {pipe.port}").click()
    expect(drawn).to_have_count(0)
    assert len(stops()) == 5


def test_quarantines_and_releases_and_the_reason_stays_text(lab, isolation, console):
    reason = '=1+1 <img src="x"> <b>bold</b>'
    isolation.grant(lab.mallory, "web")
    console.open(f"devices?q={lab.mallory.ip}")
    held = console.page.get_by_role("region", name="In quarantine")

    console.press("Quarantine")
    console.fill({"Reason": reason})
    console.confirm("Quarantine")

    expect(held.get_by_text(reason, exact=True)).to_be_visible()
    assert not lab.mallory.reaches(lab.web, timeout=1)
    [row] = csv.DictReader(io.StringIO(console.export("CSV", held)))
    assert (row["address"], row["reason"]) == (lab.mallory.ip, f"'{reason}")
    assert json.loads(console.export("JSON", held))["quarantines"][0]["reason"] == reason

    console.press("Release", held)
    console.confirm("Release")
    assert isolation.list("quarantines") == []

    console.open("audit-log?stream=changes")
    expect(console.rows(reason).first).to_be_visible()
    expect(console.page.locator("main img, main b")).to_have_count(0)


def test_unbinds_a_device(lab, isolation, console):
    lab.undo.callback(lab.introduce_hosts)
    binding = isolation.binding(lab.bob.ip)["id"]
    console.open(f"devices?q={binding}")

    console.press("Unbind")
    console.confirm("Unbind")

    assert isolation.list("bindings", id=binding) == []
    expect(console.page.get_by_text("Nothing matches.")).to_be_visible()


def test_a_table_searches_and_pages_and_exports_every_match(lab, isolation, console):
    wanted = [isolation.grant(lab.alice, "media") for _ in range(30)]
    isolation.grant(lab.bob, "erp")
    console.open("grants")

    console.fill({"Search grants": "media"})
    expect(console.page).to_have_url(re.compile("q=media"))
    console.press("Next")
    expect(console.page.get_by_text("Rows 26 to 30")).to_be_visible()
    expect(console.rows()).to_have_count(5)

    exported = csv.DictReader(io.StringIO(console.export("CSV")))
    assert sorted(row["id"] for row in exported) == sorted(wanted)
    assert json.loads(console.export("JSON")) == {"grants": isolation.list("grants", q="media")}


def test_a_trace_explains_a_denial_and_then_the_grant(lab, isolation, console):
    console.open("trace")
    console.fill({"Source": lab.alice.ip, "Destination": "web", "Port": "80"})
    console.press("Trace")
    expect(console.page.locator("#page .notice")).to_contain_text("destination:")

    console.fill({"Destination": lab.web.ip})
    console.press("Trace")
    expect(console.page.locator("#page .notice")).to_contain_text("Denied")

    console.press("Grant web")
    console.confirm("Grant")
    [grant] = isolation.list("grants")
    expect(console.page.locator("#page .notice")).to_contain_text(f"Allowed grant {grant['id']}")
    expect(console.page.locator(".switch.on-path")).to_have_count(3)
    rules = isolation.get("trace", source=lab.alice.ip, destination=lab.web.ip, port=80)["rules"]
    assert len(rules) >= 6
    expect(console.rows()).to_have_count(len(rules))


@on_exact
def test_shows_how_full_a_table_is(lab, isolation, console):
    isolation.configure(tableCapacity=50)
    isolation.grant(lab.alice, "web")
    lab.alice.download(lab.web)
    console.open("switches")

    def agrees():
        tables = isolation.get("status")["tables"]
        rules = next(table["rules"] for table in tables if table["switch"].endswith("1"))
        shown = console.rows("s1").locator(".gauge").all_inner_texts()
        return rules >= 2 and shown == [f"{2 * rules}% of 50"]

    wait_until(agrees, "the gauge to show s1's rules")


def test_a_policy_change_is_tried_before_it_is_saved(lab, isolation, console):
    isolation.grant(lab.alice, "web")
    download = lab.alice.download(lab.web)
    web = isolation.get("services/web")
    console.open("policy")

    console.press("Edit", console.rows("intranet"))
    console.fill({"Ports": "443, 8000-8010"})
    console.press("Review")

    expect(console.dialog).to_contain_text("ports: 80 → 443, 8000-8010")
    expect(console.dialog).to_contain_text(f"{lab.alice.ip}:{download.client_port}")
    assert isolation.get("services/web") == web
    assert download.is_flowing(within=5)

    console.confirm("Save")
    assert isolation.get("services/web") == web | {"ports": [443, "8000-8010"]}
    wait_until(lambda: not download.is_flowing(), "the download to be cut")


def test_the_editor_does_not_overwrite_another_operators_change(isolation, console):
    console.open("policy?view=document")
    editor = console.page.get_by_label("Policy document")
    assert json.loads(editor.input_value()) == isolation.get("policy")
    mine = editor.input_value().replace("Shared file storage", "Archive")
    editor.fill(mine[:-10])
    console.press("Review and save")
    expect(console.page.locator("#page .notice")).to_contain_text("JSON")

    editor.fill(mine)
    console.press("Review and save")
    expect(console.dialog).to_contain_text("Shared file storage → Archive")
    isolation.put_rule("theirs", ["10.0.0.0/24"], "media")
    theirs = isolation.get("policy")
    console.press("Save")
    expect(console.dialog).to_contain_text("Someone else has changed the policy")
    assert isolation.get("policy") == theirs

    console.confirm("Cancel")
    console.press("Review and save")
    console.press("Compare with the new policy")
    expect(console.dialog).to_contain_text("removed rules theirs")
    expect(editor).to_have_value(mine)


def test_audit_mode_warns_and_its_proposal_can_be_adopted(lab, isolation, console):
    console.open("audit-mode")
    console.press("Choose sources")
    console.fill({"Sources": lab.bob.ip})
    console.press("Review")
    expect(console.dialog).to_contain_text(f"added auditMode {lab.bob.ip}")
    console.confirm("Save")
    assert lab.bob.reaches(lab.erp, timeout=5)
    expect(console.rows(f"tcp {lab.erp.ip}:80")).to_be_visible()
    wait_until(lambda: isolation.list("observations", answered="true"), "erp's counters", 30)

    console.press("Propose a policy")
    console.press("Review")
    expect(console.dialog).to_contain_text("added rules to-erp")
    console.confirm("Save")

    assert lab.rest.get(f"{API}/rules/to-erp").expect(200).json["from"] == [lab.bob.ip]
    expect(console.page.locator("#warnings")).to_contain_text("audit mode is on")
