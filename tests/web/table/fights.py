"""Small fights whose numbers can be worked out by hand. Hero is to act first in each."""


def scene(game, hero, *foes, **rest):
    foes = [{"name": "Villain", "side": "foes", **foe} for foe in foes]
    return {"game": game, "combatants": [{"name": "Hero", "side": "party", **hero}, *foes], **rest}


def shootout(make_fight, villain=None, **attack):
    carbine = "Carbine (Ranged [Heavy]; Damage 9; Critical 3; Range [Medium]; Auto-fire)"
    pistol = "Pistol (Ranged [Light]; Damage 6; Critical 3; Range [Medium])"
    hero = {"agility": 3, "soak": 2, "wound_threshold": 13, "weapons": [carbine]}
    villain = {"type": "rival", "soak": 4, "wound_threshold": 30, "weapons": [pistol], **(villain or {})}
    first = {"initiative:Hero": "2 success", "initiative:Villain": "1 success"}
    return make_fight(scene("starwars", hero, villain, attack={"range": "medium", **attack}), dice=first)


def swordplay(make_fight, apart=1):
    swordsman = {"hp": 20, "dodge": 8, "weapons": ["Sword: 2d cr; reach 1; skill 12"]}
    hero, villain = {"at": [0, 0], "basic_speed": 7}, {"at": [apart, 0], "basic_speed": 5}
    return make_fight(scene("gurps", swordsman | hero, swordsman | villain))


def blast(make_fight, weapon):
    hero = {"at": [0, 0], "basic_speed": 7, "weapons": [weapon]}
    return make_fight(scene("gurps", hero, {"at": [10, 0]}, {"name": "Lookout", "at": [10, 8]}))


def melee(make_fight):
    guard = {"prowess": 5, "pain_limit": 10, "weapons": ["handaxe"]}
    return make_fight(scene("counts", guard, guard))
