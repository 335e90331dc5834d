"""The campaigns in the folder of fights, and each change to one.

A change is one write of the campaign's file. Nothing is copied from a fight as it is played: `read` looks
into the fight in progress. So the campaign has every saved action, whenever the server is killed.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from fracas.core.errors import FracasError, IllegalAction, InvalidInput
from fracas.core.explained_chance import Ask
from fracas.core.names import truncate
from fracas.core.registry import find_game
from fracas.service.campaigns.encounters import find_encounter, marked_played, opening_scene
from fracas.service.campaigns.late import add_character
from fracas.service.campaigns.links import revoked, with_holder, with_new_keys
from fracas.service.campaigns.party import (
    Participant,
    lasting_setting,
    require_edit_kept,
    with_results,
    with_sheets,
)
from fracas.service.campaigns.transfer import SUFFIX
from fracas.service.fights.folder import FightFolder, Seat
from fracas.service.fights.naming import required_name
from fracas.store.campaign_file import Campaign, FightInProgress, changed, new_key
from fracas.store.database import File
from fracas.store.errors import StaleRevision
from fracas.store.fight_store import NextFight
from fracas.store.folder import Folder, new_id
from fracas.store.lock import FileLock
from fracas.store.table_settings import TableSettings


class CampaignFolder:
    def __init__(self, folder: Path, fights: FightFolder) -> None:
        self._files = Folder(folder, SUFFIX)
        self._fights = fights
        self._lock = FileLock(folder / ".lock")

    # Looking

    def ids(self) -> list[str]:
        """The one last changed comes first."""
        return self._files.ids()

    def saved(self, campaign: str) -> Campaign:
        """The file alone, which has the characters as they were before the fight in progress."""
        return _saved(self._files, campaign)

    def read(self, campaign: str) -> Campaign:
        """The campaign as it would be if its fight ended now. It raises if that fight cannot be read."""
        return self._with_results(self.saved(campaign))

    def readable(self) -> Iterator[tuple[str, Campaign]]:
        for each in self.ids():
            with suppress(FracasError):
                yield each, self.saved(each)

    def owner_of(self, fight: str) -> tuple[str, Campaign] | None:
        """The campaign that a fight was played in, with its id."""
        for campaign, saved in self.readable():
            if fight in (*saved.past_fights, saved.fight and saved.fight.id):
                return campaign, saved
        return None

    def in_fight(self, saved: Campaign) -> tuple[str, ...]:
        """The characters who are in the fight in progress now. One may have been removed from it."""
        if saved.fight is None:
            return ()
        try:
            with File(self._fights.path(saved.fight.id)).reading() as store:
                present = store.names()
        except FracasError:  # The fight's own page says what is wrong with it.
            return saved.fight.characters
        return tuple(name for name in saved.fight.characters if name in present)

    # Making and deleting

    def create(self, name: str, game: str) -> str:
        return self.add(Campaign(name=required_name(name), game=find_game(game).id))

    def create_from_fight(self, name: str, fight: str, sides: Sequence[str]) -> str:
        """Those sides become the party, and the fight is the campaign's fight in progress."""
        last = self._fights.open(fight).state
        party = [each for each in last.combatants.values() if each.side in sides]
        campaign = Campaign(name=required_name(name), game=last.game.id, setting=lasting_setting(last))
        campaign = with_sheets(campaign, [{**each.sheet.source, "name": each.name} for each in party])
        return self.add(changed(campaign, fight=FightInProgress(id=fight, characters=tuple(campaign.names))))

    def add(self, campaign: Campaign) -> str:
        """It gets an id and links of its own, so it never takes the place of another."""
        made = new_id(campaign.name, campaign.game)
        with_new_keys(campaign).write(self._files.path(made))
        return made

    def delete(self, campaign: str) -> None:
        with self._lock.held():
            self._files.move(campaign, self._files.deleted)

    def deleted(self) -> dict[str, str]:
        """The name of each deleted campaign, by its id."""
        names = {each: each for each in self._files.deleted.ids()}
        for each in names:
            with suppress(FracasError):
                names[each] = _saved(self._files.deleted, each).name
        return names

    def restore(self, campaign: str) -> None:
        self._files.deleted.move(campaign, self._files)

    def delete_fight(self, fight: str) -> str:
        """Return the id to restore it by."""
        with self._lock.held():
            for _, saved in self.readable():
                if saved.fight and saved.fight.id == fight:
                    raise IllegalAction(f"it is in progress in {saved.name}. End it there first.")
            return self._fights.delete(fight)

    # Changing

    def change(self, campaign: str, revise: Callable[[Campaign], Campaign]) -> Campaign:
        """Each change starts from the file, so that it keeps what another page has changed."""
        with self._lock.held():
            revised = revise(self.saved(campaign))
            revised.write(self._files.path(campaign))
            return revised

    def edit(self, campaign: str, revise: Callable[[Campaign], Campaign]) -> Campaign:
        """Change sheets or house rules. It is refused if an edit in the fight in progress would undo it."""

        def checked(saved: Campaign) -> Campaign:
            revised = revise(saved)
            if saved.fight is None:
                return revised
            try:
                current = self._with_results(saved)
            except FracasError:  # A fight that cannot be read has no results.
                return revised
            require_edit_kept(current, revise(current), self._with_results(revised))
            return revised

        return self.change(campaign, checked)

    def start_fight(
        self, campaign: str, encounter: str, *, after: str | None, ask: Ask | bool = False
    ) -> str:
        """Start a prepared encounter, and end `after`, which must be the fight in progress or else None."""
        with self._lock.held():
            ended = self._ended(self.saved(campaign), after)
            prepared = find_encounter(ended, encounter)
            scenario = opening_scene(ended, prepared)
            # A kill before the campaign is written leaves only a spare fight that nobody has played.
            fight = self._fights.create(scenario, name=prepared.name, ask=ask)
            ended.table.save(self._fights.path(fight))
            characters = tuple(name for name in ended.names if name in scenario.opening.combatants)
            started = changed(
                marked_played(ended, prepared), fight=FightInProgress(id=fight, characters=characters)
            )
            started.write(self._files.path(campaign))
        self._close_links(after)
        return fight

    def bring_in(self, campaign: str, name: str) -> None:
        """A character enters the fight in progress. Undo at the table takes it out again."""
        with self._lock.held():
            saved = self.saved(campaign)
            if (fight := saved.fight) is None:
                raise IllegalAction("no fight is in progress. Start one first.")
            current = self._with_results(saved)
            with File(self._fights.path(fight.id)).writing() as store:
                characters = tuple(dict.fromkeys((*fight.characters, add_character(store, current, name))))
                # The fight is saved last. A kill before that leaves a name here that it never had.
                self.change(campaign, lambda _: changed(saved, fight=changed(fight, characters=characters)))

    def end_fight(self, campaign: str, fight: str, *, keep_results: bool = True) -> None:
        """Without its results, the party is as it was before the fight."""
        self.change(campaign, lambda saved: self._ended(saved, fight, keep_results))
        self._close_links(fight)

    def _ended(self, saved: Campaign, fight: str | None, keep_results: bool = True) -> Campaign:
        if (saved.fight and saved.fight.id) != fight:
            raise StaleRevision("the campaign has moved on, so nothing was done. Load the page again.")
        if fight is None:
            return saved
        ended = self._with_results(saved) if keep_results else saved
        settings = self._settings(saved)
        table = changed(settings, players=[name for name in settings.players if name in saved.names])
        return changed(ended, fight=None, past_fights=(*saved.past_fights, fight), table=table)

    def _with_results(self, saved: Campaign) -> Campaign:
        if saved.fight is None:
            return saved
        with File(self._fights.path(saved.fight.id)).reading() as store:
            last, fought = store.fight(), {}
            for name in saved.fight.characters:
                if (entered := store.first_seen(name)) and (left := store.last_seen(name)):
                    fought[name] = Participant(entered, left)
            return with_results(saved, store.opening(), last, fought)

    def _close_links(self, fight: str | None) -> None:
        """A link to that one fight, such as a guest's, must not go on offering a turn."""
        if fight:
            with suppress(FracasError):  # It may have been ended because it cannot be opened.
                self._fights.set_next_fight(fight, NextFight(None, {}, after=fight))

    # Players

    def ensure_keys(self, campaign: str) -> None:
        """An exported file that was put straight into the folder has none."""
        with self._lock.held():
            if not self.saved(campaign).join_key:
                self.change(campaign, with_new_keys)

    def settings(self, campaign: str) -> TableSettings:
        return self._settings(self.saved(campaign))

    def change_settings(self, campaign: str, revise: Callable[[TableSettings], TableSettings]) -> None:
        with self._lock.held():
            saved = self.saved(campaign)
            settings = revise(self._settings(saved))
            if saved.fight:
                settings.save(self._fights.path(saved.fight.id))
            self.change(campaign, lambda _: changed(saved, table=settings))

    def join(self, campaign: str, join_key: str, name: str) -> str:
        """Give a character that nobody holds to whoever has the join code, and return its link's key."""
        key = new_key()
        with self._lock.held():
            if self.saved(campaign).join_key != join_key:
                raise IllegalAction("this join code has been replaced. Scan the new one.")
            self.change(campaign, lambda saved: with_holder(saved, name, key))
            with suppress(FracasError):  # The game master's page reports settings that cannot be saved.
                self.change_settings(campaign, lambda settings: settings.with_player(name, asked=True))
        return key

    def revoke(self, campaign: str, name: str | None) -> None:
        """End every link to a character, or with None to the shared screen."""
        with self._lock.held():
            saved = self.change(campaign, lambda saved: revoked(saved, name))
            # A fight that began before the campaign has given out links of its own.
            if saved.fight and self._fights.names([saved.fight.id]):
                self._fights.revoke(Seat(saved.fight.id, name))
            if name:
                self.change_settings(campaign, lambda settings: settings.with_player(name, asked=False))

    def _settings(self, saved: Campaign) -> TableSettings:
        if saved.fight:
            with suppress(FracasError):
                return TableSettings.load_if_saved(self._fights.path(saved.fight.id)) or saved.table
        return saved.table


def _saved(files: Folder, campaign: str) -> Campaign:
    if files.has(campaign) and (saved := Campaign.read_if_present(files.path(campaign))):
        return saved
    raise InvalidInput(f'there is no campaign "{truncate(campaign)}". See the Start page.')
