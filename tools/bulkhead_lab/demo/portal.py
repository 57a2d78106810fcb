"""Users open services for themselves, and a manager approves the one that needs it."""

from http import HTTPStatus

from bulkhead_lab import campus
from bulkhead_lab.demo.narrator import Narrator
from bulkhead_lab.lab import Lab
from bulkhead_lab.portal import Visit
from bulkhead_lab.traffic import reaches

TITLE = "Portal: users switch services on for their own devices"

WEB, ERP = (f"http://{campus.HOSTS[name].ip}/" for name in ("web", "erp"))


def run(lab: Lab, narrator: Narrator) -> None:
    device = lab.node("alice")
    alice, bob, mallory = (Visit(lab.node(name)) for name in ("alice", "bob", "mallory"))

    narrator.tell(f"alice asks for {WEB}, which is closed to her.")
    portal = device.run("curl", "-q", "-s", "-m5", "-o/dev/null", "-w%{redirect_url}", WEB).stdout
    narrator.check("she is sent to the portal", portal.startswith(f"https://{campus.PORTAL.ip}/"))

    narrator.tell("She signs in there, and switches web on for an hour.")
    offered = alice.sign_in("alice").expect(HTTPStatus.OK).json["services"]
    narrator.show(f"her services: {', '.join(service['name'] for service in offered)}")
    alice.post("enable", service="web", seconds=3600).expect(HTTPStatus.OK)
    narrator.check("her next connection gets web's page", reaches(device, "web", WEB, timeout=5))

    narrator.tell("mallory has a copy of her cookie.")
    mallory.headers = alice.headers
    refusal = mallory.post("enable", service="web", seconds=3600)
    narrator.check("it is refused on that device", refusal.status == HTTPStatus.UNAUTHORIZED)

    narrator.tell("erp needs approval. alice gives a reason, and bob, a manager, approves.")
    alice.post("request", service="erp", seconds=900, reason="Invoices").expect(HTTPStatus.OK)
    narrator.check("erp is closed while she waits", not reaches(device, "erp", ERP))
    request = bob.sign_in("bob").expect(HTTPStatus.OK).json["approvals"][0]["id"]
    bob.post("decide", request=request, approve=True).expect(HTTPStatus.OK)
    narrator.check("alice gets erp's page", reaches(device, "erp", ERP, timeout=5))

    narrator.tell("Both sign out.")
    for visit in (alice, bob):
        visit.post("sign-out").expect(HTTPStatus.OK)
    closed = not reaches(device, "web", WEB) and not reaches(device, "erp", ERP)
    narrator.check("web and erp are closed to alice again", closed)
