"""This package saves fights and reads them back."""
