import pytest
from fastapi.testclient import TestClient

from fracas.api.app import create_api
from fracas.api.guard import guarded
from fracas.api.host import Host


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    host = Host(tmp_path_factory.mktemp("fights"))
    yield host
    host.workers.close()


@pytest.fixture(scope="module")
def api(host):
    """Calls the app in this process: nothing goes over a socket."""
    with TestClient(guarded(create_api(host), host), base_url="http://localhost/api/v1") as client:
        yield client
