"""A chat bot's command. With `fracas serve` running, post what it returns."""

import httpx

API = httpx.Client(base_url="http://127.0.0.1:8347/api/v1")


def on_attack_command(scenario: dict, rolled: str = "", api: httpx.Client = API) -> str:
    """The reply to `!attack`, or to `!attack 2 success, 1 advantage` with real dice."""
    reply = api.post("attack", params={"dice": f"attack={rolled}"} if rolled else {}, json=scenario)
    if reply.is_error:
        return reply.json()["detail"]
    result = reply.json()
    return "\n".join([result["summary"], *(f"> {step['label']}: {step['text']}" for step in result["steps"])])
