"""The contract suite, for the games here and those in other packages."""
