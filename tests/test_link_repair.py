"""A link returns although ONOS's store has lost it, as when a probe meets its removal."""

import pytest

from bulkhead_lab import readiness
from support import wait_until

STORE = "$.context getService ($.context getServiceReference org.onosproject.net.link.LinkStore)"


@pytest.mark.slow
def test_links_whose_provider_the_store_has_forgotten_return(lab):
    before = readiness.active_trunks(lab.running)
    logged = len(lab.log())

    # What that race leaves: the description, without its provider and without the link.
    forget = "f = ($store class) getDeclaredField {}; $f setAccessible true; ($f get $store) clear"
    steps = [f"store = ({STORE})", *map(forget.format, ("linkProviders", "links"))]
    result = lab.running.controller.cli(["; ".join(steps)])

    assert result.returncode == 0, result.stdout + result.stderr
    wait_until(lambda: readiness.active_trunks(lab.running) == before, "the links to return", 60)
    assert "clearing that link's entry" in lab.log()[logged:]
