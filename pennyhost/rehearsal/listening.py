"""The languages that the SWML has the platform listen for, and which of them a call is in."""

from dataclasses import dataclass, replace
from typing import Self

from pennyhost.rehearsal.wire import Json, PlatformError

USUAL_LANGUAGE = "en"
USUAL_SWITCH_WORDS = 2


@dataclass(frozen=True)
class Listening:
    language: str
    voices: dict[str, str]  # for each language that is listened for
    switch_words: int = USUAL_SWITCH_WORDS

    @classmethod
    def of(cls, ai: Json) -> Self:
        """`multilingual` overrides `languages`, with which a call stays in the first."""
        if not (mode := ai.get("multilingual")):
            first = next(iter(ai.get("languages") or [{}]))
            language = _base(first.get("code", USUAL_LANGUAGE))
            return cls(language, {language: first.get("voice", "")})
        given = {_base(one["language"]): one.get("voice", "") for one in mode.get("languages", [])}
        allowed = [_base(code) for code in mode.get("allowed", given) if code != "default"]
        usual = given.get("default") or next(iter(given.values()), "")
        voices = {code: given.get(code) or usual for code in allowed}
        start = _base(mode.get("start_language", USUAL_LANGUAGE))
        # SignalWire would say nothing of either, and speak in one English voice.
        if start not in voices:
            raise PlatformError(f"multilingual starts in {start!r}, which it does not allow.")
        if mute := [code for code, voice in voices.items() if not voice]:
            raise PlatformError(f"multilingual has no voice for {mute[0]!r}, and no default.")
        return cls(start, voices, mode.get("min_switch_words", USUAL_SWITCH_WORDS))

    def after(self, words: str, language: str) -> Self:
        """The platform follows the caller, unless they said too little to tell by."""
        if language not in self.voices:
            raise PlatformError(f"The SWML does not listen for a caller who speaks {language!r}.")
        return replace(self, language=language) if len(words.split()) >= self.switch_words else self


def _base(code: str) -> str:
    return code.split("-")[0]
