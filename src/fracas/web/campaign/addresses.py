"""The addresses of a campaign's pages, and those at which phones can reach this server."""

import ipaddress
from urllib.parse import quote

import ifaddr
from nicegui import ui

from fracas.api.host import Host
from fracas.service.campaigns.encounters import encounter_draft
from fracas.store.campaign_file import Campaign, PreparedEncounter
from fracas.web.address import address


def campaign_address(campaign: str) -> str:
    return f"/campaigns/{quote(campaign)}"


def encounter_address(campaign: str, saved: Campaign, encounter: PreparedEncounter | None = None) -> str:
    """The Encounter page, with a prepared encounter or else with the party alone."""
    options = {"encounter": encounter.id, "name": encounter.name} if encounter else {}
    return address("/encounter", encounter_draft(saved, encounter), campaign=campaign, **options)


def origins_for_phones(host: Host) -> list[str]:
    """The likeliest comes first. The page's own is of no use to a phone if it is `localhost`."""
    url = ui.context.client.request.url
    own = url.hostname or ""
    others = _network_addresses() if host.room in ("0.0.0.0", "::", "") else [host.room] if host.room else []
    names = [*others, own] if _is_loopback(own) else [own, *others]
    port = f":{url.port}" if url.port else ""
    return [f"{url.scheme}://{f'[{name}]' if ':' in name else name}{port}" for name in dict.fromkeys(names)]


def _network_addresses() -> list[str]:
    """A home router's range comes first, because the others are often a container's or a VPN's."""
    found = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    usable = [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    return sorted(usable, key=lambda ip: not ip.startswith("192.168."))


def _is_loopback(name: str) -> bool:
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"
