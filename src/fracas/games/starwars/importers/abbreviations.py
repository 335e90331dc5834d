"""The keys and short forms that tools and tables write. Each is matched by its letters alone."""

from fracas.games.starwars.skills import letters


def _by_short_form(short_forms: dict[str, str]) -> dict[str, str]:
    return {letters(short): name for name, shorts in short_forms.items() for short in shorts.split(",")}


SKILLS = _by_short_form(
    {
        "Astrogation": "ASTRO",
        "Athletics": "ATHL",
        "Coercion": "COERC",
        "Computers": "COMP",
        "Coordination": "COORD",
        "Deception": "DECEP",
        "Discipline": "DISC",
        "Gunnery": "GUNN, Gun",
        "Knowledge (Core Worlds)": "CORE",
        "Knowledge (Education)": "EDU",
        "Knowledge (Outer Rim)": "OUT",
        "Knowledge (Underworld)": "UND",
        "Knowledge (Warfare)": "WARF",
        "Knowledge (Xenology)": "XEN",
        "Leadership": "LEAD",
        "Lightsaber": "LTSABER, LS",
        "Mechanics": "MECH",
        "Medicine": "MED",
        "Negotiation": "NEG",
        "Perception": "PERC",
        "Piloting (Planetary)": "PILOTPL",
        "Piloting (Space)": "PILOTSP",
        "Ranged (Heavy)": "RANGHVY, Ranged Hvy, Ranged H, Rng Hvy, Rng Heavy, R Heavy, RH",
        "Ranged (Light)": "RANGLT, Ranged Lt, Ranged L, Rng Lt, Rng Light, R Light, RL",
        "Resilience": "RESIL",
        "Skulduggery": "SKUL",
        "Stealth": "STEAL",
        "Streetwise": "SW",
        "Survival": "SURV",
        "Vigilance": "VIGIL",
    }
)
CHARACTERISTICS = {
    "brawn": ("BR",),
    "agility": ("AG", "Agi"),
    "intellect": ("INT",),
    "cunning": ("CUN",),
    "willpower": ("WIL", "Will"),
    "presence": ("PR", "Pre", "Pres"),
}
# A lone E is left out, since it may be engaged or extreme.
RANGES = _by_short_form(
    {
        "engaged": "Eng",
        "close": "C",
        "short": "S, Sht",
        "medium": "M, Med",
        "long": "L, Lng",
        "extreme": "Ext",
    }
)
QUALITIES = _by_short_form(
    {
        "Accurate": "Acc",
        "Auto-fire": "AF, Auto",
        "Concussive": "Conc",
        "Cumbersome": "Cumb",
        "Disorient": "Disor",
        "Inaccurate": "Inacc",
        "Knockdown": "KD",
        "Limited Ammo": "Ltd Ammo, Lim Ammo, Limited Ammunition",
        "Prepare": "Prep",
        "Slow-Firing": "Slow Fire",
        "Stun Damage": "Stun Dmg, Stun Dam",
        "Vicious": "Vic",
    }
)
