"""What a running server holds, for the API and the pages alike."""

import socket
from pathlib import Path

from fracas.api.access import Access
from fracas.api.workers import WorkerPools
from fracas.core.errors import InvalidInput
from fracas.service.campaigns.folder import CampaignFolder
from fracas.service.fights.folder import FightFolder


class Host:
    """`room` is the address at which it is open to other machines, which then need a token."""

    def __init__(self, folder: Path, room: str | None = None) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self.access = Access(folder, needs_token=room is not None)
        except OSError as error:
            raise InvalidInput(
                f"cannot keep fights here: {error.strerror}. Choose another folder.", str(folder)
            ) from None
        self.folder = folder
        self.fights = FightFolder(folder)
        self.campaigns = CampaignFolder(folder, self.fights)
        self.room = room
        self.workers = WorkerPools()
        machine = socket.gethostname().lower()
        self.names = {"localhost", machine, f"{machine}.local", room.lower()} if room else {"localhost"}
        """The host names that a request may use. An IP address needs no entry."""
