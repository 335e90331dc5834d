"""Simulations, comparisons and designs: long work that ends in a sentence, tables and charts."""
