"""What can be done in a fight besides an attack."""
