"""An app's settings in a running lab."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http import HTTPStatus

from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import wait_until

START_SECONDS = 90


@dataclass(frozen=True)
class Settings:
    component: str  # its route in ONOS's configuration
    status: str  # the route that shows the values in force

    def in_force(self, lab: Lab) -> dict[str, object]:
        status = wait_until(lambda: lab.rest.poll(self.status), self.status, START_SECONDS)
        return dict(status["settings"])

    def configure(self, lab: Lab, **values: object) -> None:
        """Returns when they are in force."""
        lab.rest.post(self.component, values).expect(HTTPStatus.OK)
        wait_until(lambda: values.items() <= self.in_force(lab).items(), f"the settings {values}")

    @contextmanager
    def configured(self, lab: Lab, **values: object) -> Iterator[None]:
        """Has these values in force meanwhile."""
        before = self.in_force(lab)
        try:
            self.configure(lab, **values)
            yield
        finally:
            self.configure(lab, **{name: before[name] for name in values})
