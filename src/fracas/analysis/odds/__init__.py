"""This package finds the odds of an action, exactly or by sampling."""
