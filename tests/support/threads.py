"""Breaks a thread of the controller from Karaf's shell, so the apps need no hook for it."""

ALL = "((($.context bundle 0) loadClass java.lang.Thread) allStackTraces) keySet"


def _call(node, name, method):
    """Says on how many threads."""
    script = f"each ({ALL}) {{ if {{ ($it name) equals {name} }} {{ $it {method}; echo found }} }}"
    result = node.controller.cli([script])
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout.count("found")


def kill(node, name):
    """The thread meets an Error, as when memory runs out."""
    assert _call(node, name, "stop") == 1


def suspend(node, name):
    assert _call(node, name, "suspend") == 1


def resume(node, name):
    _call(node, name, "resume")
