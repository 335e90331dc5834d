"""Runs the command line so that a fight which a page starts has the same dice in every run."""

from fracas.cli import main
from fracas.service.arguments import seed_or_new
from fracas.service.fights import encounter


def fix_new_seeds():
    encounter.seed_or_new = lambda seed: seed_or_new(1 if seed is None else seed)


if __name__ == "__main__":
    fix_new_seeds()
    main()
