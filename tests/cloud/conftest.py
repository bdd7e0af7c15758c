import logging
import signal
import socket
import uuid
from types import SimpleNamespace

import faults
import loopback
import pytest
from dataflow_stand_in import DataflowStandIn

from litsift.pipelines import cli

exec(loopback.GUARD, {})  # it acts only while the fixture below names its log


@pytest.fixture(autouse=True)
def hooks(tmp_path, monkeypatch):
    """Here and in every child: no credentials, and no address but loopback."""
    folder, log = tmp_path / "hooks", tmp_path / "left-loopback"
    folder.mkdir()
    (folder / "sitecustomize.py").write_text(loopback.GUARD + faults.HOOK)
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", str(folder))
    monkeypatch.setenv("LOOPBACK_GUARD_LOG", str(log))
    monkeypatch.setenv("NO_GCE_CHECK", "true")
    monkeypatch.setenv("CLOUDSDK_CONFIG", str(folder))
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    monkeypatch.delenv("GOOGLE_APPLICATION_CREDENTIALS", raising=False)
    yield folder
    logging.disable(logging.NOTSET)
    assert not log.exists(), log.read_text()


@pytest.fixture
def command(capsys):
    """As the `litsift` fixture, but in this process, which loads Beam only once."""

    def run(*words, code=0):
        handler = signal.getsignal(signal.SIGTERM)
        try:
            ended = cli.main(list(map(str, words)))
        finally:
            signal.signal(signal.SIGTERM, handler)
        stdout, stderr = capsys.readouterr()
        assert ended == code, stderr
        return SimpleNamespace(stdout=stdout, stderr=stderr)

    return run


@pytest.fixture
def strict(monkeypatch):
    """gs://papers, on a server with preconditions, paging and faults."""
    pytest.importorskip("google.cloud.storage", reason="needs the gcp extra")
    from strict_storage import StrictStorage

    from litsift.store import bucket

    storage = StrictStorage()
    monkeypatch.setattr(bucket, "_RETRY", bucket._RETRY.with_delay(initial=0.001, maximum=0.01))
    with loopback.serving(storage.answer) as port:
        monkeypatch.setenv("STORAGE_EMULATOR_HOST", f"http://127.0.0.1:{port}")
        yield storage


@pytest.fixture(scope="session")
def emulator():
    pytest.importorskip("google.cloud.storage", reason="needs the gcp extra")
    module = pytest.importorskip("gcp_storage_emulator.server", reason="needs the dev extra")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = module.create_server("127.0.0.1", port, in_memory=True, default_bucket="papers")
    with pytest.MonkeyPatch.context() as patch:
        # With room for only five, parallel requests would wait seconds to connect.
        patch.setattr("socketserver.TCPServer.request_queue_size", 64)
        server.start()
    yield server, port
    server.stop()


@pytest.fixture
def gs(emulator, monkeypatch):
    """An empty prefix on gcp-storage-emulator."""
    server, port = emulator
    server.wipe(keep_buckets=True)  # it gets slower with every object
    monkeypatch.setenv("STORAGE_EMULATOR_HOST", f"http://127.0.0.1:{port}")
    return f"gs://papers/{uuid.uuid4().hex[:8]}"


@pytest.fixture
def dataflow():
    """A stand-in for the service, with the `options` that send a job there."""
    pytest.importorskip("google.cloud.dataflow_v1beta3", reason="needs the gcp extra")
    service = DataflowStandIn()
    with loopback.serving(service.answer) as port:
        service.options = [
            "--runner=DataflowRunner",
            "--project=my-project",
            "--region=europe-west1",
            "--temp_location=gs://papers/tmp",
            f"--dataflow_endpoint=http://localhost:{port}",
            "--no_auth",
        ]
        yield service
