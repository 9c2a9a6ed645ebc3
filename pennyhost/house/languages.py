"""The languages that Penny speaks. Each has a folder of its own in `speech/`."""

# Each by its code, with the name by which staff and the model know it.
LANGUAGES = {"en": "English", "es": "Spanish"}
