"""An attack, from its declaration to the injury that it causes."""
