"""Access to the server: the game master's token, and the players' links."""

import base64
import hmac
import os
import secrets
from pathlib import Path

from fracas.service.fights.folder import Seat

__all__ = ["Access", "Seat"]


class Access:
    """Every token is signed with one secret, kept beside the fights so that links outlive a restart."""

    def __init__(self, folder: Path, *, needs_token: bool) -> None:
        self.needs_token = needs_token
        self._secret = _secret_in(folder / ".secret")
        self.token = self._signature("game master")

    def is_game_master(self, token: str | None) -> bool:
        return not self.needs_token or hmac.compare_digest((token or "").encode(), self.token.encode())

    def link(self, seat: Seat) -> str:
        """The path of a player's page."""
        return f"/play/{self._token('seat', seat.fight, seat.who or '')}"

    def seat(self, token: str) -> Seat | None:
        """The seat that a link's token stands for, if this server signed it."""
        claim = self._claim("seat", token)
        return claim and Seat(claim[0], claim[1] or None)

    def campaign_link(self, campaign: str, key: str) -> str:
        """The path of a page that follows a campaign. The key says whose it is."""
        return f"/play/campaign/{self._token('campaign', campaign, key)}"

    def campaign_and_key(self, token: str) -> tuple[str, str] | None:
        return self._claim("campaign", token)

    def _token(self, kind: str, file: str, part: str) -> str:
        claim = _encode(f"{file}/{part}".encode())
        return f"{claim}.{self._signature(f'{kind} {claim}')}"

    def _claim(self, kind: str, token: str) -> tuple[str, str] | None:
        claim, _, signature = token.partition(".")
        if not token.isascii() or not hmac.compare_digest(signature, self._signature(f"{kind} {claim}")):
            return None
        file, _, part = base64.urlsafe_b64decode(claim + "==").decode().partition("/")
        return file, part

    def _signature(self, claim: str) -> str:
        return _encode(hmac.digest(self._secret, claim.encode(), "sha256")[:18])


def _secret_in(path: Path) -> bytes:
    if path.is_file() and len(secret := path.read_bytes()) >= 32:
        return secret
    secret = secrets.token_hex(32).encode()
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
        file.write(secret)
    return secret


def _encode(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")
