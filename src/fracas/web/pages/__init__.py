"""The game master's pages, other than the table."""

from fracas.api.host import Host
from fracas.web.library import Library
from fracas.web.pages import rules, start
from fracas.web.pages.analysis import AnalysisPage
from fracas.web.pages.encounter import EncounterPage
from fracas.web.pages.odds import OddsPage
from fracas.web.pages.weapon import WeaponPage
from fracas.web.setup_page import register_setup_page


def register(host: Host, library: Library) -> None:
    start.register(host, library)
    rules.register()
    register_setup_page(host, library, "/odds", "Odds", OddsPage)
    register_setup_page(host, library, "/weapon", "Weapon builder", WeaponPage)
    register_setup_page(host, library, "/encounter", "Encounter", EncounterPage)
    register_setup_page(host, library, "/analysis", "Analysis", AnalysisPage)
