"""The SWML that an agent served for one call, and the standing instructions in it."""

from pennyhost.rehearsal.swml import main_verbs
from pennyhost.rehearsal.wire import Json, PlatformError


class Script:
    def __init__(self, swml: Json) -> None:
        verbs = main_verbs(swml)
        at = next((i for i, (name, _) in enumerate(verbs) if name == "ai"), len(verbs))
        self.before, self.after = verbs[:at], verbs[at + 1 :]
        self.ai: Json = dict(verbs).get("ai", {})
        self.params: Json = self.ai.get("params", {})
        self.prompt: Json = self.ai.get("prompt", {})
        swaig = self.ai.get("SWAIG", {})
        self.functions: dict[str, Json] = {
            tool["function"]: swaig.get("defaults", {}) | tool
            for tool in swaig.get("functions", [])
        }

    def declared(self, tool: str) -> Json:
        if "web_hook_url" not in self.functions.get(tool, {}):
            raise PlatformError(f"The SWML declares no tool called {tool!r} with a web_hook_url.")
        return self.functions[tool]

    def instructions(self, context: str) -> list[str]:
        """The agent's, and then the context's own."""
        own = self.prompt.get("contexts", {}).get(context, {})
        agents = [self.prompt.get("text", ""), _outline(self.prompt.get("pom", []))]
        return [*agents, own.get("prompt", ""), _outline(own.get("pom", []))]


def _outline(sections: list[Json], depth: int = 2) -> str:
    """A prompt's sections as Markdown."""
    blocks = []
    for section in sections:
        lines = [
            section.get("title") and f"{'#' * depth} {section['title']}",
            section.get("body"),
            *(f"- {bullet}" for bullet in section.get("bullets", [])),
            _outline(section.get("subsections", []), depth + 1),
        ]
        blocks.append("\n".join(filter(None, lines)))
    return "\n\n".join(blocks)
