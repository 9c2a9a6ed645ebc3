"""The plumbing between SignalWire and the book: tools, their guard, and the front door."""
