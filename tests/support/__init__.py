"""The end-to-end tests' view of the lab. docs/reference/lab.md shows it in use."""

from bulkhead_lab import LabError
from bulkhead_lab.waiting import comes_true, wait_until
from support.host import Host
from support.switch import Switch
from support.testbed import Testbed

__all__ = ["Host", "LabError", "Switch", "Testbed", "comes_true", "wait_until"]
