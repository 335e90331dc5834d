"""A registry holds one game's traits and conditions, with or without a scenario's homebrew."""

from __future__ import annotations

import pkgutil
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from threading import RLock
from typing import Any, TypeVar

from fracas.core import limits
from fracas.core.conditions import ConditionTrait
from fracas.core.data_traits.definition import Among
from fracas.core.data_traits.reader import read_traits
from fracas.core.data_traits.vocabulary import CONDITION, ConditionTest, Vocabulary
from fracas.core.errors import InvalidInput, located
from fracas.core.names import name_key
from fracas.core.spec import HOMEBREW_IN_FORCE
from fracas.core.traits import Trait

T = TypeVar("T", bound=Trait)
R = TypeVar("R")

_LOADING = RLock()


class TraitRegistry:
    """A trait joins by being defined in one of `modules`, as a class or as a row of a TOML file."""

    def __init__(self, *modules: str) -> None:
        """`modules` are imported on first use. A package stands for every module and TOML file in it."""
        self._vocabulary: Vocabulary | None = None
        self.homebrew: tuple[type[Trait], ...] = ()
        self.replaced: tuple[type[Trait], ...] = ()
        """The game's own traits whose place the homebrew has taken."""
        self._unloaded = modules
        self._traits: dict[tuple[str, str], type[Trait]] = {}
        self._derived: dict[object, Any] = {}

    def add(self, trait: type[Trait]) -> None:
        self._traits[trait.kind, trait.name] = trait
        self._derived.clear()

    def remove(self, trait: type[Trait]) -> None:
        del self._traits[trait.kind, trait.name]
        self._derived.clear()

    def all(self) -> list[type[Trait]]:
        """Return every trait, in alphabetical order."""
        self._load()
        return sorted(self._traits.values(), key=lambda trait: trait.name)

    def of(self, base: type[T]) -> Mapping[str, type[T]]:
        """The subclasses of `base`, by name."""
        found: Mapping[str, type[T]] = self._derived.get(base) or self.derived(_by_name, base)
        self._derived[base] = found
        return found

    def find(self, base: type[T], name: str, key: Callable[[str], str] = name_key) -> type[T] | None:
        """The subclass of `base` that has that name or spelling. Two spellings are one if their keys are."""
        return self.derived(_by_spelling, base, key).get(key(name))

    def condition(self, name: str) -> type[ConditionTrait]:
        """What a condition means. One that the game does not know changes nothing."""
        return self.of(ConditionTrait).get(name, ConditionTrait)

    def matters_to_target(self, condition: str) -> bool:
        """Whether a victim's condition can change the odds of more attacks on it."""
        return condition not in self.derived(_irrelevant_to_targets)

    def derived(self, work_out: Callable[..., R], *given: object) -> R:
        """`work_out(registry, *given)`, which is kept until a trait is added."""
        key = work_out, *given
        if key not in self._derived:
            self._derived[key] = work_out(self, *given)
        found: R = self._derived[key]
        return found

    def in_force(self) -> TraitRegistry:
        """Return the registry of the scenario that is being read, if that has homebrew, or else this one."""
        return HOMEBREW_IN_FORCE.get() or self

    @property
    def vocabulary(self) -> Vocabulary | None:
        """One of the modules sets it. A game that has none takes no homebrew."""
        self._load()
        return self._vocabulary

    @vocabulary.setter
    def vocabulary(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary

    def with_homebrew(self, rows: Sequence[object]) -> TraitRegistry:
        limits.HOMEBREW.check(len(rows))
        known = self.all()
        if self.vocabulary is None:
            raise InvalidInput("this game takes no homebrew. Leave it out.")
        extended = TraitRegistry()
        extended.vocabulary = self.vocabulary
        extended.homebrew = tuple(read_traits(rows, self.vocabulary, known))
        taken = {_identity(trait) for trait in extended.homebrew}
        extended.replaced = tuple(trait for trait in known if _identity(trait) in taken)
        for trait in (*(each for each in known if each not in extended.replaced), *extended.homebrew):
            extended.add(trait)
        return extended

    def _load(self) -> None:
        # Another thread must wait until all is loaded. This thread may come back here from a module.
        with _LOADING:
            modules, self._unloaded = self._unloaded, ()
            try:
                files = [file for module in modules for file in _imported(module)]
            except BaseException:
                # The next question must fail too, and not be answered from half of the traits.
                self._unloaded = modules
                raise
            self._add_rows(files)

    def _add_rows(self, files: Sequence[Path]) -> None:
        """A game's own row may have `names` in place of `name`, for traits that share all else."""
        rows = [row for file in files for row in tomllib.loads(file.read_text("utf-8"))["homebrew"]]
        if not rows:
            return
        assert self.vocabulary, "a game that has data traits sets its registry's vocabulary"
        other_names = []
        for row in rows:
            row["name"], *others = row.pop("names", None) or [row["name"]]
            other_names.append(others)
        with located(str(files[0].parent)):
            traits = read_traits(rows, self.vocabulary, self.all())
        for first, others in zip(traits, other_names, strict=True):
            for trait in (first, *(_renamed(first, name) for name in others)):
                assert (trait.kind, trait.name) not in self._traits, f"{trait.name} is defined twice"
                self.add(trait)


def _renamed(trait: type[Trait], name: str) -> type[Trait]:
    """Copying a data trait is much quicker than reading its row again, and start-up waits for it."""
    assert trait.definition
    own = {"name": name, "spellings": (), "definition": replace(trait.definition, name=name)}
    return type(trait.__name__, trait.__bases__, {**vars(trait), **own})


def _imported(name: str) -> Iterator[Path]:
    """Import a module, or all of a package, and give the package's TOML files."""
    folders = getattr(import_module(name), "__path__", ())
    for inner in pkgutil.iter_modules(folders):
        yield from _imported(f"{name}.{inner.name}")
    for folder in folders:
        yield from sorted(Path(folder).glob("*.toml"))


def _identity(trait: type[Trait]) -> tuple[bool, str]:
    return trait.kind == CONDITION, trait.name


def _by_name(registry: TraitRegistry, base: type[T]) -> dict[str, type[T]]:
    return {each.name: each for each in registry.all() if issubclass(each, base)}


def _by_spelling(registry: TraitRegistry, base: type[T], key: Callable[[str], str]) -> dict[str, type[T]]:
    # Homebrew comes last, so that it wins a spelling that another trait has too.
    traits = sorted(registry.of(base).values(), key=lambda trait: trait in registry.homebrew)
    spellings = {key(name): each for each in traits for name in vars(each).get("spellings", ())}
    return spellings | {key(each.name): each for each in traits}


def _irrelevant_to_targets(registry: TraitRegistry) -> frozenset[str]:
    """The conditions that are declared not to matter to a target, and that no data trait tests for."""
    conditions = registry.of(ConditionTrait).values()
    return frozenset(each.name for each in conditions if not each.matters_to_target) - tested_conditions(
        registry
    )


def tested_conditions(registry: TraitRegistry) -> frozenset[str]:
    """The conditions that some data trait tests for."""
    return conditions_tested_by(registry.all())


def conditions_tested_by(traits: Iterable[type[Trait]]) -> frozenset[str]:
    tested: set[str] = set()
    for definition in filter(None, (trait.definition for trait in traits)):
        for test, words in (pair for when, _ in definition.clauses for pair in when.items()):
            if isinstance(test, ConditionTest) and isinstance(words, Among):
                tested |= words.wanted | words.barred
    return frozenset(tested)
