"""What is particular to a phone call: hearing the caller, and checking the model."""
