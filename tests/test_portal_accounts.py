"""Local accounts, as an operator manages them."""

import csv
import io
import json

from bulkhead_lab.portal import ADMIN, GROUPS, Visit

SHEET = (
    "Accounts for the new office;;;\r\n;;;\r\n"
    "User Name;Full Name;Groups;Password;Room\r\n"
    'Büro.1 ;=1+1;"staff; guests";première fois;12\r\n;;;\r\n'
)


def cli_json(lab, command, *arguments):
    result = lab.cli(command, "--json", *arguments)
    assert result.returncode == 0, result.stdout + result.stderr
    return json.loads(result.stdout)


def names(lab):
    return {account["name"] for account in lab.rest.get(f"{ADMIN}/accounts").json["accounts"]}


def test_an_account_is_added_changed_and_removed_from_the_shell(lab, portal):
    lab.undo.callback(lab.rest.delete, f"{ADMIN}/accounts/temp")
    password = cli_json(lab, "isolation:account-add", "--groups", "staff,guests", "Temp")[
        "password"
    ]
    visit = portal.visit(lab.bob, "temp", password)
    visit.post("password", current=password, password="one of my own").expect(200)
    assert visit.state()["user"]["groups"] == ["staff", "guests"]
    assert [each["user"] for each in cli_json(lab, "isolation:sessions")["sessions"]] == ["temp"]

    cli_json(lab, "isolation:account-set", "--disable", "temp")
    visit.request("GET", "/api/state").expect(401)
    visit.sign_in("temp", "one of my own").expect(401)
    disabled = cli_json(lab, "isolation:accounts", "--where", "disabled=true")["accounts"]
    assert disabled == [
        {
            "name": "temp",
            "displayName": "",
            "groups": ["staff", "guests"],
            "disabled": True,
            "mustChangePassword": False,
        }
    ]

    cli_json(lab, "isolation:account-remove", "temp")
    assert names(lab) == set(GROUPS)
    assert password not in lab.log() + json.dumps(portal.audit("account-created"))


def test_a_spreadsheets_file_is_imported_and_exported_without_formulas(lab, portal, tmp_path):
    lab.undo.callback(lab.rest.delete, f"{ADMIN}/accounts/b%C3%BCro.1")
    file = tmp_path / "accounts.csv"
    refusal = lab.rest.post(f"{ADMIN}/accounts.csv", SHEET.encode("cp1252")).expect(400)
    assert refusal.json["message"].startswith("file: not UTF-8 text; save it as CSV UTF-8")
    lab.rest.post(
        f"{ADMIN}/accounts.csv?dryRun=true&charset=cp1252", SHEET.encode("cp1252")
    ).expect(200)
    file.write_bytes(SHEET.encode("utf-8-sig"))

    report = cli_json(lab, "isolation:accounts-import", "--dry-run", str(file))
    assert (report["ignoredColumns"], report["accounts"][0]["change"]) == (["Room"], "created")
    assert names(lab) == set(GROUPS)

    lab.rest.post(f"{ADMIN}/accounts.csv", file.read_bytes()).expect(200)
    user = Visit(lab.bob.node).sign_in("BÜRO.1", "première fois").expect(200).json["user"]
    assert (user["displayName"], user["groups"]) == ("=1+1", ["staff", "guests"])

    exported = lab.rest.get(f"{ADMIN}/accounts.csv").expect(200).body
    rows = list(csv.reader(io.StringIO(exported.decode("utf-8-sig"))))
    assert ["büro.1", "'=1+1", "staff;guests", "false"] in rows
    again = lab.rest.post(f"{ADMIN}/accounts.csv", exported).expect(200).json["accounts"]
    assert {account["change"] for account in again} == {"unchanged"}


def test_one_bad_row_refuses_the_whole_file(lab):
    sheet = b"username,password\ngood,long enough\nbad,short\n"
    refusal = lab.rest.post(f"{ADMIN}/accounts.csv", sheet).expect(400)
    assert refusal.json["message"] == "row 3, password: needs 8 to 256 characters"
    assert names(lab) == set(GROUPS)


def test_only_an_admin_changes_anything(lab):
    viewer = lab.rest.as_user("guest", "guest")
    account = {"name": "extra", "password": "long enough"}

    assert "argon2" not in viewer.get(f"{ADMIN}/accounts").expect(200).text
    viewer.post(f"{ADMIN}/accounts", account).expect(403)
    lab.rest.as_user(None).get(f"{ADMIN}/accounts").expect(401)
    lab.rest.post(f"{ADMIN}/accounts", account, {"Origin": "http://elsewhere.example"}).expect(403)
    assert names(lab) == set(GROUPS)


def test_every_documented_list_and_setting_answers(lab):
    document = lab.rest.get(f"/onos/v1/docs/apis{ADMIN}/swagger.json").expect(200).json
    readable = [path for path, verbs in document["paths"].items() if "get" in verbs]
    assert len(readable) == 12
    for path in readable:
        lab.rest.get(document["basePath"] + path.format(name="alice")).expect(200)
