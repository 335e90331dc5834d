import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import fracas
from fracas.api import fights, questions
from fracas.api.app import PREFIX, create_api

ROUTES = [
    (method, PREFIX + route.path)
    for part in (questions, fights)
    for route in part.router.routes
    for method in route.methods
]


@pytest.fixture(scope="module")
def description(host):
    return schemathesis.openapi.from_asgi(f"{PREFIX}/openapi.json", create_api(host))


@pytest.fixture(scope="module")
def fight(host):
    return host.fights.create(fracas.example("gurps"), seed=1)


@pytest.mark.parametrize(("method", "path"), ROUTES)
@settings(max_examples=20, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_no_request_causes_a_server_error(description, host, fight, method, path, data):
    case = data.draw(description[path][method].as_strategy())
    # A made-up id or revision would be turned away before it reached anything.
    if "{fight}" in path:
        case.path_parameters["fight"] = fight
        if isinstance(case.body, dict) and "revision" in case.body:
            case.body["revision"] = host.fights.open(fight).revision
    # A legal request for a long study would take minutes, and find nothing that a short one does not.
    if path.endswith(("/simulate", "/balance")):
        case.query = {**(case.query or {}), "fights": data.draw(st.integers(-1, 8))}
        case.query.pop("tactic_fights", None)
    # Simulations run at the lowest priority, so a busy machine can starve one past the usual timeout.
    case.call_and_validate(checks=[schemathesis.checks.not_a_server_error], timeout=300)
