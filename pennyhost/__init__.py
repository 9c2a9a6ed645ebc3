"""Penny's parts. The four files beside this package put them together."""
