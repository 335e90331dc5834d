"""The game master's pages, other than the table."""

from fracas.api.host import Host


def register(host: Host) -> None:
    pass
