"""Exact probability: distributions, pools, open tails, and questions about a graph of rolls."""
