"""A campaign keeps a party, its house rules and its prepared encounters from one fight to the next."""
