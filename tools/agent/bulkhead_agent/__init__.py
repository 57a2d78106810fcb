"""The part of Bulkhead that runs on hosts. It needs only the standard library."""


class AgentError(Exception):
    """A failure whose message tells the operator the cause, so that no stack trace is needed."""
