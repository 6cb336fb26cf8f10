"""The systems that can be judged: audio in, text out.

`base` is the interface. The adapters are `ours`, `command`, `http` (with `http_reply`), `python`
(with `python_worker`) and `whisper`. `cache` keeps a system's results, and `journal` uses it to
resume a stopped run. Only names that are quick to import are exported here.
"""

from qe.systems.base import Assessment, Reply, System, SystemFailure, assess, respond
from qe.systems.command import CommandSystem

__all__ = ["Assessment", "CommandSystem", "Reply", "System", "SystemFailure", "assess", "respond"]
