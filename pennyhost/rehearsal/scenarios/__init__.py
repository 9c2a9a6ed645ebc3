"""Scenarios: a scripted caller rings a real model, and the book says how it went."""
