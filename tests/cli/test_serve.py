import httpx
import pytest

import fracas
from tests.web.browsing import Server


def test_ctrl_c_during_a_long_question_stops_it_quietly(tmp_path):
    scenario = fracas.example("gurps").to_dict()
    server = Server(tmp_path).start()
    try:
        with httpx.Client(base_url=f"{server.url}/api/v1", trust_env=False) as api:
            assert api.post("odds", json=scenario, timeout=120).is_success
            with pytest.raises(httpx.ReadTimeout):
                api.post("odds?sample=100000&repeat=20", json=scenario, timeout=1)
    finally:
        server.stop()
    assert (server.process.returncode, server.complaints) == (0, "")
