"""A failed download gives its true cause. The Hub here is a server on loopback."""

import errno
import os
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import huggingface_hub
import pytest

from cnrc_sts import ResourceError
from cnrc_sts.base.storage import cached_folder
from cnrc_sts.networks.hub import HubModel, download

ANSWERS = {
    "unknown": (401, "RepoNotFound"),
    "gated": (401, "GatedRepo"),
    "blocked": (403, ""),
    "revised": (404, "RevisionNotFound"),
    "down": (418, ""),
}
PROGRAM = """
import sys
from cnrc_sts.networks.hub import HubModel, download
for name in sys.argv[1:]:
    try:
        download(HubModel(name, "v1"))
    except Exception as error:
        print(type(error).__name__, error)
"""


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        status, code = ANSWERS[self.path.split("/")[4]]
        self.send_response(status)
        self.send_header("X-Error-Code", code)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


def failures(port, folder, *names, **variables):
    """In a new process, since the client reads its address once."""
    own = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    own |= {"HF_ENDPOINT": f"http://127.0.0.1:{port}", "HF_HOME": str(folder), **variables}
    command = [sys.executable, "-c", PROGRAM, *names]
    return subprocess.run(command, env=own, capture_output=True, text=True, check=True).stdout.splitlines()


def test_each_answer_of_the_hub_has_its_own_remedy(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        said = failures(
            server.server_port, tmp_path, *(f"someone/{name}" for name in ANSWERS), "./no/such/folder"
        )
        server.shutdown()
    expected = [
        "Check the name",
        "refuses it",
        "refuses it",
        "has no revision v1",
        "error 418",
        "neither a folder",
    ]
    assert all(part in line for part, line in zip(expected, said, strict=True)), said
    assert all(line.startswith("ResourceError") and "connection" not in line for line in said)


def test_no_connection_and_offline_mode_are_told_apart(tmp_path):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        port = unanswered.getsockname()[1]
        assert "there is no connection" in failures(port, tmp_path, "someone/theirs")[0]
        assert "HF_HUB_OFFLINE is set" in failures(port, tmp_path, "someone/theirs", HF_HUB_OFFLINE="1")[0]


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), "is full. Free some space, or set HF_HUB_CACHE"),
        (RuntimeError("IO Error: No space left on device (os error 28)"), "is full"),
        (OSError(errno.EROFS, "Read-only file system"), "cannot be written. .* set HF_HUB_CACHE"),
    ],
)
def test_the_disk_is_not_taken_for_the_connection(monkeypatch, error, message):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr(huggingface_hub, "snapshot_download", fail)
    with pytest.raises(ResourceError, match=message):
        download(HubModel("someone/theirs"))


def test_our_own_cache_says_how_to_move_it(cli, tmp_path, monkeypatch):
    def fill(folder):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setenv("CNRC_STS_CACHE", str(tmp_path))
    with pytest.raises(ResourceError, match=r"is full\. Free some space, or set CNRC_STS_CACHE"):
        cached_folder("part/folder", fill)
    (tmp_path / "file").touch()
    monkeypatch.setenv("CNRC_STS_CACHE", str(tmp_path / "file" / "cache"))
    outcome = cli("score", "Hola.", "Hello.")
    assert (
        outcome.code,
        "cannot be written. Change its permissions, or set CNRC_STS_CACHE" in outcome.err,
    ) == (2, True)
