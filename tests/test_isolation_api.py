"""REST and the shell: bad input, roles, lists, and the OpenAPI document."""

import json
import re
import uuid

import pytest

from bulkhead_lab import CHECKOUT
from support.isolation import API

SERVICE = {"name": "x", "addresses": ["10.0.9.1"], "protocols": ["tcp"], "ports": [80]}
GRANT = {"address": "10.0.0.11", "service": "web", "seconds": 60}
TRACE = "trace?source=10.0.0.11&destination=10.0.1.10"


@pytest.mark.parametrize(
    ("method", "route", "body", "status", "named"),
    [
        (
            "PUT",
            "policy",
            {"services": [SERVICE | {"ports": [70000]}]},
            400,
            "services[0].ports[0]",
        ),
        ("PUT", "policy", b'{"services": [', 400, "line 1"),
        ("PUT", "policy", b"", 400, "empty"),
        ("PUT", "policy", b"[" * 100_000, 400, "nested deeper"),
        ("PUT", "policy?dryrun=true", {}, 400, "dryrun"),
        ("POST", "services", SERVICE | {"protocols": "icmp"}, 400, "ports"),
        ("POST", "services", SERVICE | {"colour": "red"}, 400, "colour"),
        ("POST", "services", SERVICE | {"name": "web"}, 409, "name"),
        ("PUT", "services/y", SERVICE, 400, "name"),
        ("DELETE", "services/dns", None, 409, "dns-for-all"),
        ("DELETE", "services/none", None, 404, "none"),
        ("POST", "rules", {"name": "r", "from": "10.0.0.0/8", "service": "no"}, 400, "service"),
        ("POST", "grants", GRANT | {"service": "no"}, 400, "service"),
        ("POST", "grants", GRANT | {"address": "10.0.77.77"}, 400, "address"),
        ("POST", "grants", GRANT | {"seconds": 0}, 400, "seconds"),
        ("POST", "grants", GRANT | {"second": 5}, 400, "second"),
        ("POST", "grants", b" " * (2 << 20), 413, "limit"),
        ("DELETE", "grants/none", None, 404, "id"),
        ("GET", "grants?limit=0", None, 400, "limit"),
        ("GET", "grants?colour=red", None, 400, "colour"),
        ("GET", "audit?since=yesterday", None, 400, "since"),
        ("GET", TRACE, None, 400, "port"),
        ("GET", f"{TRACE}&protocol=icmp&port=1", None, 400, "port"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_named_and_changes_nothing(lab, isolation, method, route, body, status, named):
    policy = isolation.get("policy")

    error = lab.rest.request(method, f"{API}/{route}", body).expect(status).json

    assert error["code"] == status
    assert named in error["message"]
    assert isolation.get("policy") == policy
    assert isolation.list("grants") == []


def test_an_untidy_policy_means_the_same_as_a_clean_one(lab, isolation):
    clean = lab.rest.get(f"{API}/policy")
    text = json.dumps(clean.json, indent=2).replace("\n", "\r\n")
    text = re.sub(r'"(tcp|udp|of:[^"]*|fd00[^"]*)"', lambda found: found[0].upper(), text)
    text = text.replace(" 5201", ' "5201"')

    response = lab.rest.put(f"{API}/policy", text.encode("utf-8-sig")).expect(200)

    assert response.headers["ETag"] == clean.headers["ETag"]


def test_the_manuals_example_is_a_policy_without_warnings(lab, isolation):
    example = re.search(
        r"```json\n(.*?)```", (CHECKOUT / "docs/reference/policy.md").read_text(), re.DOTALL
    )
    isolation.edit_policy(rules=[])  # or it warns of what the lab's own rules would lose

    report = lab.rest.put(f"{API}/policy?dryRun=true", example[1].encode()).expect(200).json

    assert report["warnings"] == []


def test_a_viewer_only_reads_and_a_stranger_not_even_that(lab, isolation):
    viewer = lab.rest.as_user("guest", "guest")

    assert viewer.get(f"{API}/grants").status == 200
    assert viewer.post(f"{API}/grants", GRANT).json["code"] == 403
    assert viewer.request("PATCH", f"{API}/grants/x", {"seconds": 1}).status == 403
    assert lab.rest.as_user(None).get(f"{API}/policy").status == 401
    assert lab.rest.post(f"{API}/grants", GRANT, {"Origin": "http://elsewhere.test"}).status == 403
    assert isolation.list("grants") == []


def test_a_viewer_at_the_shell_cannot_change_anything(lab, isolation, shell_viewer):
    assert "portal" in lab.cli("isolation:services", **shell_viewer).stdout
    commands = {
        "grant 10.0.0.11 web": "helpdesk",
        "audit-mode all": "admin",
        "quarantine 10.0.0.11": "helpdesk",
    }
    for command, role in commands.items():
        refused = lab.cli(f"isolation:{command}", **shell_viewer)
        assert refused.returncode != 0
        assert f"{role} role" in refused.stdout + refused.stderr


def test_a_grant_repeated_with_its_key_is_made_once(lab, isolation):
    key = str(uuid.uuid4())

    def post():
        return lab.rest.post(f"{API}/grants", GRANT, {"Idempotency-Key": key})

    first = post().expect(201).json
    assert post().expect(201).json == first
    repeat = lab.cli("isolation:grant", "--idempotency-key", key, "10.0.0.11", "web", "60")
    assert first["id"] in repeat.stdout
    assert isolation.list("grants") == [first]

    isolation.revoke(first["id"])
    assert "ended" in post().expect(409).json["message"]
    assert isolation.list("grants") == []


def test_lists_are_paged_and_filtered(lab, isolation):
    ids = [isolation.grant(h, s) for h in (lab.alice, lab.bob) for s in ("web", "media", "erp")]

    pages = [isolation.get("grants", offset=offset, limit=4) for offset in (0, 4)]

    assert [grant["id"] for page in pages for grant in page["grants"]] == ids
    assert [page["more"] for page in pages] == [True, False]
    assert [g["id"] for g in isolation.list("grants", address=lab.bob.ip, q="MED")] == [ids[4]]


def test_the_shell_does_what_rest_does(lab, isolation):
    def shell(*words):
        result = lab.cli(f"isolation:{words[0]}", "--json", *words[1:])
        assert result.returncode == 0, result.stdout + result.stderr
        return json.loads(result.stdout)

    options = ("--address", lab.printer.ip, "--protocol", "TCP", "--port", "631")
    shell("service-set", *options, "--description", "\x1b[2J red", "print")
    shell("rule-set", "desk", "print", lab.bob.ip)
    grant = shell("grant", lab.alice.ip, "print", "60")
    assert lab.alice.reaches(lab.printer, timeout=5)
    assert lab.bob.reaches(lab.printer, timeout=5)
    assert shell("extend", grant["id"], "900")["expires"] > grant["expires"]
    for route in ("grants", "services", "rules", "bindings", "quarantines", "policy"):
        assert shell(route) == isolation.get(route)
    assert shell("connections", "--where", "service=print")["connections"]
    assert shell("audit", "--limit", "1", "-w", "type=grant")["events"][0]["actor"] == "onos"

    shell("revoke", grant["id"])
    assert shell("rule-remove", "--dry-run", "desk")["applied"] is False
    shell("rule-remove", "desk")
    shell("service-remove", "print")
    assert shell("status")["grants"] == 0
    assert lab.cli("isolation:revoke", grant["id"]).returncode != 0


def test_the_shell_loads_a_policy_file(lab, isolation):
    etag = lab.cli("isolation:policy", "--etag").stdout.strip()
    policy = isolation.get("policy") | {"auditMode": ["10.0.9.0/24"]}
    lab.portal.check("tee", "/run/lab/candidate.json", stdin=json.dumps(policy))
    load = ("isolation:policy-load", "--if-match", etag, "/run/lab/candidate.json")

    assert lab.cli(*load).returncode == 0
    assert isolation.get("policy") == policy
    assert lab.cli(*load).returncode != 0


def test_the_openapi_document_matches_the_answers(lab, isolation):
    isolation.grant(lab.alice, "web")
    lab.rest.post(f"{API}/quarantines", {"address": lab.mallory.ip}).expect(201)
    assert lab.alice.download(lab.web).is_flowing()
    document = lab.rest.get(f"/onos/v1/docs/apis{API}/swagger.json").expect(200).json

    def check(value, schema, place):
        if "$ref" in schema:
            check(value, document["definitions"][schema["$ref"].split("/")[-1]], place)
        elif isinstance(value, list):
            for item in value:
                check(item, schema["items"], place)
        elif isinstance(value, dict) and "properties" in schema:
            assert value.keys() <= schema["properties"].keys(), place
            for field, inner in value.items():
                check(inner, schema["properties"][field], f"{place}.{field}")

    readable = [path for path, verbs in document["paths"].items() if "get" in verbs]
    for path in (path for path in readable if "{" not in path):
        route = f"/{TRACE}&port=80" if path == "/trace" else path
        schema = document["paths"][path]["get"]["responses"]["200"]["schema"]
        assert schema.get("type") != "array", f"{path} answers with a page"
        answer = lab.rest.get(API + route).expect(200)
        if path.endswith(".csv"):
            assert (schema["type"], answer.headers.get_content_type()) == ("string", "text/csv")
        else:
            check(answer.json, schema, path)
    assert {"/policy", "/services", "/grants", "/connections", "/trace"} <= set(readable)
