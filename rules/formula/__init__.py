"""The formula language: parsing, checking, and evaluation to a value or a graph of rolls."""
