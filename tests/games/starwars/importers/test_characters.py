"""No real save of OggDude's was found, so these files are made from its schema."""

import pytest

import fracas
from fracas.service.pages.library import COMBATANT, read_files
from fracas.web.library import Library
from tests.formats.samples import element, encoded, oggdude, oggdude_weapon, qualities, read, warned
from tests.games.starwars.table import foe, harm, hero, pool, shoot


def mods(**counts):
    return {"Mod": [{"Key": key, "Count": count} for key, count in counts.items()]}


def named(root, record, **names):
    rows = [
        {"Key": key} | (each if isinstance(each, dict) else {"Name": each}) for key, each in names.items()
    ]
    return element(root, {record: rows})


def ranks(**parts):
    return {f"{source}Ranks": count for source, count in parts.items()}


def tree(*keys, unbought=()):
    talents = [{"Key": key, "Purchased": str(key in keys).lower()} for key in (*keys, *unbought)]
    return {"Talents": {"CharTalent": talents}}


def ranked(name):
    return {"Name": name, "Ranked": "true"}


BAYONET = {
    "UnarmedName": "Bayonet",
    "SkillKey": "MELEE",
    "DamageAdd": 1,
    "Crit": 3,
    "RangeValue": "wrEngaged",
}
LISTS = {
    "Weapons.xml": oggdude(
        oggdude_weapon(),
        oggdude_weapon(Key="FRAG", Name="Frag Grenade", Qualities=qualities(LIMITEDAMMO=1)),
        oggdude_weapon(Key="HILT", Name="Shoto Hilt", SkillKey="LTSABER", Damage=0, BaseMods=mods(DAMSUB=1)),
    ),
    "Armor.xml": named("Armors", "Armor", PAD={"Name": "Padding", "Soak": 2, "Defense": 1}),
    "Gear.xml": named("Gears", "Gear", STIM="Stimpack"),
    "Talents.xml": named(
        "Talents",
        "Talent",
        TOUGH=ranked("Toughened"),
        POINTBL=ranked("Point Blank"),
        ADV=ranked("Adversary"),
        QUICKDR="Quick Draw",
        DEADACC=ranked("Deadly Accuracy"),
    ),
    "ItemAttachments.xml": named(
        "ItemAttachments",
        "ItemAttachment",
        SPIN={"Name": "Spinner", "BaseMods": mods(DAMADD=1), "AddedMods": mods(DAMADD=2, ACCURATE=1)},
        GEM={"Name": "Gem", "BaseMods": mods(DAMSET=7, CRITSET=2, BREACH=1)},
        BLADE={"Name": "Blade", "WeaponModifiers": {"WeaponModifier": BAYONET}},
    ),
}
SPIN = {"AttachKey": "SPIN", "PurchasedMods": mods(DAMADD=1), "AllMods": mods(DAMADD=2)}
CARRIED = {"Held": "true", "Equipped": "false"}


def weapon(key, *attachments, **more):
    return {
        "ItemKey": key,
        **CARRIED,
        "PurchasedAttachments": {"CharItemAttachment": list(attachments)},
    } | more


def saved(root="Character", **changes):
    scores = [{"Key": key, "Rank": ranks(Species=2)} for key in ("BR", "INT", "CUN", "WIL", "PR")]
    record = {
        "Description": {"CharName": "Kessa"},
        "Characteristics": {
            "CharCharacteristic": [*scores, {"Key": "AG", "Rank": ranks(Species=2, Purchased=2)}]
        },
        "Skills": {
            "CharSkill": [
                {"Key": "RANGLT", "Rank": ranks(Career=1, Purchased=1, NonCareer=1)},
                {"Key": "COOL", "Rank": ""},
            ]
        },
        "Attributes": {
            "SoakValue": ranks(Starting=2, Purchased=2),
            "WoundThreshold": ranks(Starting=2, Species=10, Talent=4),
            "StrainThreshold": ranks(Starting=2, Species=10),
            "DefenseRanged": ranks(Purchased=1),
        },
        "Specializations": {
            "CharSpecialization": [tree("TOUGH", "QUICKDR", unbought=["POINTBL"]), tree("TOUGH", "QUICKDR")]
        },
        "Weapons": {
            "CharWeapon": [weapon("FRAG", Count=3), weapon("ZAP", SPIN, Equipped="true", Rename="Betsy")]
        },
        "Armor": {"CharArmor": {"ItemKey": "PAD", "Equipped": "true", "Held": "true"}},
        "Gear": {"CharGear": {"ItemKey": "STIM", "Count": 2, **CARRIED}},
    }
    return element(root, record | changes)


def imported(**changes):
    (character,) = read("k.xml", saved(**changes), **LISTS).combatants
    return character


def test_a_character_has_its_totals_and_nothing_is_counted_twice():
    result = read("k.xml", saved(), **LISTS)
    (kessa,) = result.combatants
    assert not warned(result, "Kessa")
    assert (kessa["name"], kessa["agility"], kessa["skills"]) == ("Kessa", 4, {"Ranged (Light)": 2})
    assert (kessa["talents"], kessa["gear"]) == (["Toughened 2", "Quick Draw"], ["2 Stimpack"])
    assert [(each["name"], each.get("ammo")) for each in kessa["weapons"]] == [
        ("Betsy", None),
        ("Frag Grenade", 3),
    ]
    assert harm(shoot(kessa, foe())) == {"wounds": 6 + 1 + 1 + 1 - 4}
    assert harm(shoot(hero(), kessa), "Kessa") == {"wounds": 8 + 1 - 4}
    assert pool(hero(), kessa) == "yygpk"
    sheet = fracas.load({"game": "starwars", "combatants": [kessa, foe()]}).opening.combatants["Kessa"].sheet
    assert (sheet.thresholds, sheet.stimpack_count) == ({"wounds": 16, "strain": 12}, 2)


def test_all_mods_include_the_base_mods():
    kessa = imported(Weapons={"CharWeapon": weapon("ZAP", SPIN | {"PurchasedMods": None})})
    assert harm(shoot(kessa, foe())) == {"wounds": 6 + 2 + 1 - 4}


def test_a_hilts_own_mod_changes_its_crystal():
    kessa = imported(Weapons={"CharWeapon": weapon("HILT", {"AttachKey": "GEM"})})
    assert harm(shoot(kessa, foe())) == {"wounds": 7 - 1 + 1}


def test_an_attachment_may_be_a_weapon_and_what_is_not_held_is_left_behind():
    carried = [weapon("ZAP", {"AttachKey": "BLADE"}), weapon("FRAG", Held="false")]
    kessa = imported(Weapons={"CharWeapon": carried})
    assert [(each["name"], each["damage"]) for each in kessa["weapons"]] == [("Zapper", 6), ("Bayonet", "+1")]
    assert "Not carried: Frag Grenade" in kessa["notes"]


def test_a_power_has_only_the_uses_and_upgrades_that_were_bought():
    bought = {"MOVEBASIC": "true", "MOVESTRENGTH": "true", "MOVECONTROL1": "true", "MOVECONTROL2": "false"}
    abilities = [{"Key": key, "Purchased": flag} for key, flag in (*bought.items(), ("MOVESTRENGTH", "true"))]
    unbought = {"ForceAbilities": {"CharForceAbility": {"Key": "BINDBASIC", "Purchased": "false"}}}
    kessa = imported(
        ForcePowers={"CharForcePower": [{"ForceAbilities": {"CharForceAbility": abilities}}, unbought]}
    )
    assert kessa["talents"][2:] == ["Force Power: Move"]
    assert kessa["force_upgrades"] == {"move": {"uses": ["hurl"], "strength": 2}}


def test_deadly_accuracy_keeps_its_skill():
    talent = {"Key": "DEADACC", "Purchased": "true", "SelectedSkills": {"Key": "MELEE"}}
    kessa = imported(Specializations={"CharSpecialization": {"Talents": {"CharTalent": talent}}})
    assert kessa["talents"] == ["Deadly Accuracy (Melee)"]


def test_an_adversary():
    thug = imported(
        root="Adversary",
        Description="A brute.",
        Name="Thug",
        Type="Minion",
        Specializations=None,
        Skills={"CharSkill": [{"Key": "RANGLT", "isCareer": "true"}, {"Key": "COOL"}]},
        Talents={"CharTalent": [{"Key": "ADV", "Ranks": 2}, {"Key": "POINTBL", "Ranks": 3}]},
        Abilities={"AdvAbility": [{"Name": "Droid"}, {"Name": "Smell", "Description": "[B]Awful.[b]"}]},
    )
    assert (thug["name"], thug["type"], thug["skills"]) == ("Thug", "minion", ["Ranged (Light)"])
    assert (thug["adversary"], thug["droid"], thug["talents"]) == (2, True, ["Point Blank 3", "Smell"])
    assert thug["descriptions"] == {"Smell": "Awful."}


@pytest.mark.parametrize(
    ("file", "key"),
    [("Weapons.xml", "ZAP"), ("Talents.xml", "TOUGH"), ("Armor.xml", "PAD"), ("Gear.xml", "STIM")],
)
def test_a_key_that_is_not_found_names_the_file_to_add(file, key):
    assert warned(read("k.xml", saved(), **{name: LISTS[name] for name in LISTS if name != file}), file, key)


def test_a_part_that_is_not_known_is_warned_of():
    assert warned(
        read("k.xml", saved(SigAbilities={"CharSigAbility": {"Key": "X"}}), **LISTS), "SigAbilities"
    )


def test_from_finds_the_lists_in_the_generators_folder(tmp_path):
    for name, text in (("Characters/k.xml", saved()), *((f"DataCustom/{n}", t) for n, t in LISTS.items())):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    assert harm(shoot({"from": str(tmp_path / "Characters/k.xml")}, foe())) == {"wounds": 5}


def test_the_pages_complete_a_character_as_its_lists_come(tmp_path):
    for name, text in {"k.xml": saved(), **LISTS}.items():
        Library(tmp_path).add(read_files({name: encoded(text)}).items)
    (kessa,) = (item.entry for item in Library(tmp_path).imported if item.kind == COMBATANT)
    assert kessa == imported()


def test_a_built_in_mod_adds_its_dice_but_not_its_damage():
    (gun,) = read("Weapons.xml", oggdude(oggdude_weapon(BaseMods=mods(BOOSTADD=2, DAMSUB=1)))).weapons
    assert pool(hero(gun), foe()) == "yygbbp"
    assert harm(shoot(hero(gun), foe())) == {"wounds": 6 + 1 - 4}


SIGHT = {
    "Key": "S",
    "Name": "Sight",
    "BaseMods": [{"Key": "DAMADD"}],
    "AddedMods": [{"Key": "BOOSTADD", "Count": "3"}],
}
HYPERDRIVE = {
    "Characteristics": {
        "Brawn": 2,
        "Agility": 3,
        "Intellect": 2,
        "Cunning": 2,
        "Willpower": 2,
        "Presence": 2,
    },
    "Soak": 4,
    "Wounds": 14,
    "Strain": 12,
    "WoundThreshold": 0,
    "CareerRanks": ["Ranged (Light)"],
    "Skills": [{"Key": "RANGLT", "skill": "Ranged (Light)", "value": 1}],
    "BoughtTalents": [
        {"key": "TOUGH", "data": ranked("Toughened"), "count": 1},
        {"key": "DODGE", "data": ranked("Dodge"), "count": 0},
    ],
    "Weapons": [
        oggdude_weapon(Damage="7", Attachments=[SIGHT])
        | {
            "ModStates": {
                "ZAP_1-S-BOOSTADD": {"installed": [True, True, False], "failed": [False, True, False]}
            }
        }
    ],
    "Armor": [{"Name": "Padding", "Soak": "2"}],
}


def test_a_character_from_hyperdrive():
    (dax,) = read("dax.json", HYPERDRIVE).combatants
    assert (dax["name"], dax["wound_threshold"], dax["talents"]) == ("dax", 14, ["Toughened 1"])
    assert "wounds" not in dax
    assert dax["armor"]["name"] == "Padding"
    assert pool(dax, foe()) == "yygbp"
    assert harm(shoot(dax, foe())) == {"wounds": 7 + 1 - 4}


def test_armor_that_the_soak_cannot_include_is_not_worn():
    result = read("dax.json", HYPERDRIVE | {"Soak": 2})
    assert "armor" not in result.combatants[0]
    assert result.armor[0]["name"] == "Padding"
    assert warned(result, "wears no armor")


def test_the_real_file_from_hyperdrive(real_data):
    found = fracas.read(real_data / "hyperdrive" / "mandalorian-warrior.json")
    (warrior,) = found.combatants
    assert [warrior[key] for key in ("soak", "wound_threshold", "strain_threshold")] == [4, 18, 13]
    assert {"Toughened 2", "Parry 1", "Force Power: Alter"} <= set(warrior["talents"])
    assert "Stun Damage" in warrior["weapons"][1]["qualities"]
    assert (found.armor[0]["soak"], found.armor[0]["defense"]) == (2, 2)


def test_every_real_attachment_talent_and_force_ability_loads(real_data):
    from xml.etree.ElementTree import parse

    folder = real_data / "oggdude"

    def keys(file):
        return [each.findtext("Key") for each in parse(folder / file).getroot() if each.findtext("Key")]

    guns = [weapon("BLASTRIF", {"AttachKey": key}, Rename=key) for key in keys("ItemAttachments.xml")]
    abilities = [{"Key": key, "Purchased": "true"} for key in keys("Force Abilities.xml")]
    lists = {
        name: (folder / name).read_bytes() for name in ("Weapons.xml", "ItemAttachments.xml", "Talents.xml")
    }
    character = saved(
        Weapons={"CharWeapon": guns},
        Specializations={"CharSpecialization": tree(*keys("Talents.xml"))},
        ForcePowers={"CharForcePower": {"ForceAbilities": {"CharForceAbility": abilities}}},
    )
    result = read("k.xml", character, **lists)
    assert not warned(result, "is left out:")
    assert len(result.combatants[0]["weapons"]) >= len(guns)


def test_a_made_up_item_has_its_own_record():
    claws = {"Name": "Claws", "SkillKey": "BRAWL", "DamageAdd": 2, "Crit": 3}
    result = read(
        "k.xml",
        saved(
            Weapons={"CharWeapon": {"ItemKey": "", "Innate": "true", "CustomWeap": claws}},
            Gear={"CharGear": {"ItemKey": "", "CustomGear": {"Name": "Locket"}}},
        ),
        **LISTS,
    )
    (kessa,) = result.combatants
    assert ([each["damage"] for each in kessa["weapons"]], kessa["gear"]) == (["+2"], ["Locket"])
    assert not warned(result, "Kessa")


def test_held_fists_leave_no_weapon_behind():
    fists = {"ItemKey": "", "Key": "UNARMED", "Innate": "true", "Held": "true"}
    kessa = imported(Weapons={"CharWeapon": [fists, {"ItemKey": "ZAP"}]})
    assert [each["name"] for each in kessa["weapons"]] == ["Zapper"]


def test_a_crystal_replaces_the_one_in_a_whole_lightsaber():
    saber = oggdude_weapon(SkillKey="LTSABER", RangeValue="wrEngaged", Qualities=qualities(BREACH=1))
    character = saved(Weapons={"CharWeapon": weapon("ZAP", {"AttachKey": "GEM"})})
    (kessa,) = read("k.xml", character, **LISTS | {"Weapons.xml": oggdude(saber)}).combatants
    assert harm(shoot(kessa, foe(soak=12))) == {"wounds": 7 + 1 - (12 - 10)}


def test_a_mod_gives_a_talent_or_changes_an_added_weapon():
    grip = {"AttachKey": "SPIN", "PurchasedMods": mods(POINTBL=1)}
    blade = {"AttachKey": "BLADE", "PurchasedMods": {"Mod": {"Key": "PIERCE", "WeaponModifierIndex": 0}}}
    kessa = imported(Weapons={"CharWeapon": weapon("ZAP", grip, blade)})
    assert harm(shoot(kessa, foe())) == {"wounds": 6 + 1 + 1 + 1 - 4}
    assert harm(shoot(kessa, foe(), weapon="Bayonet")) == {"wounds": 2 + 1 + 1 - (4 - 1)}


def test_gear_may_be_a_weapon():
    implant = {"Name": "Implant", "WeaponModifiers": {"WeaponModifier": BAYONET}}
    (kessa,) = read("k.xml", saved(), **LISTS | {"Gear.xml": named("Gears", "Gear", STIM=implant)}).combatants
    (dax,) = read("dax.json", HYPERDRIVE | {"Gear": [implant]}).combatants
    assert kessa["weapons"][-1]["name"] == dax["weapons"][-1]["name"] == "Bayonet"


def test_a_species_from_hyperdrive_gives_ranks_a_silhouette_and_claws():
    def training(skill):
        return {"Key": skill, "SkillModifiers": {"Key": skill, "RankStart": "1"}}

    species = training("RANGLT") | {
        "Name": "Lizard",
        "WeaponModifiers": {"AllSkillKey": "BRAWL", "DamageAdd": "1", "Crit": "3"},
        "OptionChoices": [
            {"Options": [training("COOL"), training("MELEE")], "Selected": "MELEE"},
            {"Options": {"Description": "Lizards have a Silhouette of 0."}},
        ],
    }
    (dax,) = read("dax.json", HYPERDRIVE | {"Species": species}).combatants
    assert (dax["skills"], dax["silhouette"]) == ({"Ranged (Light)": 3, "Melee": 1}, 0)
    assert [dax["weapons"][-1][key] for key in ("skill", "damage", "critical")] == ["Brawl", "+1", 3]


def test_hyperdrives_marks_on_items():
    gloves = oggdude_weapon(Name="Gloves", BaseMods={"Key": "NOSTUN"}, Qualities=[{"Key": "STUNSETTING"}])
    changes = {"Weapons": [oggdude_weapon(Carried=False), gloves], "Modifiers": {"Stats": {"STUNSETTING": 1}}}
    result = read("dax.json", HYPERDRIVE | changes)
    (carried,) = result.combatants[0]["weapons"]
    assert fracas.weapon("starwars", carried).card.fields["qualities"] == []
    assert warned(result, "does not carry Zapper")
    assert not warned(result, "modifiers")


def test_each_power_of_a_shared_tree_takes_its_own_upgrades():
    keys = ("PROTUNLBASICPOWER", "PROTUNLCONTROL2", "PROTUNLDURATION")
    abilities = {"CharForceAbility": [{"Key": key, "Purchased": "true"} for key in keys]}
    result = read("k.xml", saved(ForcePowers={"CharForcePower": {"ForceAbilities": abilities}}), **LISTS)
    assert result.combatants[0]["force_upgrades"] == {
        "protect": {"uses": ["protect", "any"]},
        "unleash": {"uses": ["unleash", "ensnare", "burn"]},
    }
    assert warned(result, "PROTUNLDURATION for Protect")


def test_a_species_is_read_from_its_file_in_the_data_set(tmp_path):
    def choice(key, *names):
        return {"Key": key, "Options": {"Option": [{"Key": name.upper(), "Name": name} for name in names]}}

    lizard = {
        "Key": "LIZ",
        "Name": "Lizard",
        "WeaponModifiers": {"WeaponModifier": {"AllSkillKey": "BRAWL", "DamageAdd": 1, "Crit": 3}},
        "OptionChoices": {"OptionChoice": [choice("A", "Ponderous"), choice("B", "Gills", "Wings")]},
        "SubSpeciesList": {"SubSpecies": {"Key": "SMALL", "Description": "They have a silhouette of 0."}},
    }
    taken = {"CharOption": {"ChoiceKey": "B", "OptionKey": "WINGS"}}
    species = {"SpeciesKey": "LIZ", "SubSpeciesKey": "SMALL", "SelectedOptions": taken}
    (tmp_path / "k.xml").write_bytes(encoded(saved(Species=species)))
    assert warned(fracas.read(tmp_path / "k.xml"), "no Species/*.xml has")
    (tmp_path / "Data" / "Species").mkdir(parents=True)
    (tmp_path / "Data" / "Species" / "Lizard.xml").write_bytes(encoded(element("Species", lizard)))
    result = fracas.read(tmp_path / "k.xml")
    (kessa,) = result.combatants
    assert (kessa["talents"][-1], kessa["silhouette"]) == ("Ponderous", 0)
    assert [kessa["weapons"][-1][key] for key in ("skill", "damage", "critical")] == ["Brawl", "+1", 3]
    assert warned(result, "species are not read: Wings.")
