"""One attack, in the chapter's order: its aim, the defense, Cast Lots, Damage and Test Your Mettle."""
