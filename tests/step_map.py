"""Finds the map of steps by walking the served SWML, and draws it.

`python -m tests.step_map` prints the diagram that docs/conversation.md holds.
"""


def ai_of(swml):
    [ai] = [verb["ai"] for verb in swml["sections"]["main"] if "ai" in verb]
    return ai


def steps_of(swml):
    contexts = ai_of(swml)["prompt"]["contexts"].values()
    return {step["name"]: step for context in contexts for step in context["steps"]}
