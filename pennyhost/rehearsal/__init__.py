"""Plays SignalWire's side of a call. It knows HTTP and SWML, and nothing of Penny's insides."""
