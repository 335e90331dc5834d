import pytest
import schemathesis
from hypothesis import HealthCheck, settings

import fracas
from fracas.api.app import create_api


@pytest.fixture(scope="module")
def description(host):
    return schemathesis.openapi.from_asgi("/api/v1/openapi.json", create_api(host))


@pytest.fixture(scope="module")
def fight(host):
    return host.fights.create(fracas.example("gurps"), seed=1)


schema = schemathesis.pytest.from_fixture("description")


@schema.parametrize()
@settings(max_examples=15, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
def test_no_request_causes_a_server_error(case, host, fight):
    # A made-up id or revision would be turned away before it reached anything.
    if "fight" in (case.path_parameters or {}):
        case.path_parameters["fight"] = fight
        if isinstance(case.body, dict) and "revision" in case.body:
            case.body["revision"] = host.fights.open(fight).revision
    case.call_and_validate(checks=[schemathesis.checks.not_a_server_error])
