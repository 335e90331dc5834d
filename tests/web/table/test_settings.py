"""The `.table` file keeps the keys and values that the first release wrote."""

import json

from fracas.store.table_settings import AskedChoices, TableSettings

RELEASED = {"format": 1, "players": ["Hero"], "choices": "actor", "real_dice_between_turns": True}


def test_a_released_file_is_read_and_written_unchanged(tmp_path):
    (tmp_path / "old.table").write_text(json.dumps(RELEASED))
    settings = TableSettings.load(tmp_path / "old.fight")
    assert settings.players == ("Hero",)
    assert settings.choices is AskedChoices.ACTORS
    assert settings.real_dice_between_turns
    settings.save(tmp_path / "new.fight")
    assert json.loads((tmp_path / "new.table").read_text()) == RELEASED
