"""Pictures of an attack and of its odds."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from fracas.core.wording import percent
from fracas.service.attacks import AttackResult
from fracas.service.odds import OddsResult
from fracas.service.plots.figures import COLORS, new_figure, with_footnotes
from fracas.service.plots.maps import draw_attack, draw_odds
from fracas.service.statuses import not_applied_summary
from fracas.service.text import heading, paragraphs


def odds_figure(result: OddsResult) -> Figure:
    return with_footnotes(_odds(result), (not_applied_summary(result.not_applied), *result.house_rules))


def attack_figure(result: AttackResult) -> Figure:
    return with_footnotes(_attack(result), (not_applied_summary(result.not_applied), *result.house_rules))


def _odds(result: OddsResult) -> Figure:
    """The map where the game has one, and otherwise the harm to each victim."""
    if result.fight.game.sketch(result.fight):
        return draw_odds(new_figure(result.summary, (9, 6)), result)
    tracks = {track.id: track for track in result.fight.game.tracks}
    panels = [(name, tracks[track]) for name, each in result.combatants.items() for track in each.harm][:4]
    panels = panels or [(name, result.fight.game.tracks[0]) for name in list(result.combatants)[:1]]
    figure = new_figure(result.summary, (8, 1.8 + 2.6 * len(panels)))
    for number, (name, track) in enumerate(panels, start=1):
        axes = figure.add_subplot(len(panels), 1, number)
        chances = result.combatants[name].harm.get(track.id, {0: 1})
        _draw_harm(axes, {amount: float(chance) for amount, chance in chances.items()})
        axes.set_xlabel(paragraphs(f"{heading(track.many)} to {name}"))
    return figure


def _attack(result: AttackResult) -> Figure:
    """The map where the game has one, and otherwise how each combatant now stands."""
    game = result.after.game
    if game.sketch(result.after):
        return draw_attack(new_figure(result.summary, (9, 6)), result)
    tracks = {track.id: track.many for track in game.tracks}
    gauges = [(each.name, gauge) for each in result.after.combatants.values() for gauge in game.gauges(each)][
        :40
    ]
    figure = new_figure(result.summary, (8, 1.6 + 0.4 * len(gauges)))
    axes = figure.add_subplot()
    rows = range(len(gauges))
    axes.barh(rows, [gauge.limit or 0 for _, gauge in gauges], color="#E4E6E9", label="Limit")
    taken = axes.barh(rows, [gauge.taken for _, gauge in gauges], color=COLORS[1], height=0.5, label="Taken")
    axes.bar_label(taken, padding=3)
    axes.set_yticks(rows, [paragraphs(f"{name}: {tracks.get(g.track, g.track)}") for name, g in gauges])
    axes.invert_yaxis()
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    return figure


def _draw_harm(axes: Axes, chances: dict[int, float]) -> None:
    # A tail too thin to see would only squeeze the bars that can be.
    seen = [amount for amount, chance in chances.items() if chance >= 0.0005] or list(chances)
    shown = {amount: chance for amount, chance in chances.items() if amount <= max(seen)}
    span = max(shown) - min(shown)
    bars = axes.bar(list(shown), list(shown.values()), width=max(0.8, span / 120), color=COLORS[0])
    if span <= 16 or len(shown) <= 6:
        axes.bar_label(bars, [percent(chance) for chance in shown.values()], fontsize=8, padding=2)
    axes.set_xlim(min(shown) - 1 - span / 40, max(shown) + 1 + span / 40)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set_ylabel("Chance")
    axes.grid(axis="y")
    if len(shown) < len(chances):
        rest = sum(chance for amount, chance in chances.items() if amount not in shown)
        note = f"More than {max(shown)}, up to {max(chances)}: {percent(rest)}"
        axes.text(1, 1, note, transform=axes.transAxes, ha="right", va="top", fontsize=8)
