"""This package plays whole fights many times over."""
