"""Starting a run of Typst in a process of its own, which cannot reach the network."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections.abc import Mapping

from . import typst_process
from .typst_process import Failure


class TypstFailed(Exception):
    def __init__(self, failure: Failure) -> None:
        super().__init__(failure["message"])
        self.failure = failure


def run_typst(request: typst_process.Request) -> object:
    """Gives the answer to its question."""
    command = [sys.executable, "-P", typst_process.__file__]
    # The cores are shared between runs, and each thread within one would only take more memory.
    environment = _without_network(os.environ) | {"RAYON_NUM_THREADS": "1"}
    run = subprocess.run(
        command, input=json.dumps(request).encode(), capture_output=True, env=environment
    )
    if run.returncode:
        last_line = run.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        reason = last_line or "it stopped, and may have run out of memory"
        raise TypstFailed(Failure(message=reason, hints=[], diagnostic=""))
    reply: typst_process.Reply = json.loads(run.stdout)
    if reply["failure"]:
        raise TypstFailed(reply["failure"])
    return reply["answer"]


def _without_network(environment: Mapping[str, str]) -> dict[str, str]:
    """Typst has no setting that stops it from downloading a package, but it obeys a proxy.

    It cannot speak to one of this kind, so it gives up before it opens any connection.
    """
    rest = {key: value for key, value in environment.items() if not key.lower().endswith("_proxy")}
    return rest | {"HTTPS_PROXY": "socks5://127.0.0.1:0"}
