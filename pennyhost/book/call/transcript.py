"""What has been said on a call. It comes with each request."""

from dataclasses import dataclass
from itertools import takewhile
from typing import Literal, NamedTuple

# The platform's latest stamp, and how many turns have come since without a later one.
Place = tuple[float, int]
Speaker = Literal["caller", "keypad", "model", "platform", "tool"]
START: Place = (0.0, 0)
CALLER = ("caller", "keypad")


class Turn(NamedTuple):
    place: Place
    speaker: Speaker
    words: str


@dataclass(frozen=True, slots=True)
class Transcript:
    turns: list[Turn]

    @property
    def end(self) -> Place:
        return self.turns[-1].place if self.turns else START

    @property
    def last_spoke(self) -> Place:
        return next((t.place for t in reversed(self.turns) if t.speaker in CALLER), START)

    @property
    def latest_words(self) -> str:
        """Empty if the caller's last words were already answered, as when the transcript lags."""
        spoken = takewhile(lambda turn: turn.speaker in CALLER, reversed(self.turns))
        return " ".join(turn.words for turn in reversed([*spoken]))

    def after(self, place: Place) -> list[Turn]:
        return [turn for turn in self.turns if turn.place > place]

    def after_reply(self, asked_at: Place) -> list[Turn]:
        """What followed Penny's reply to the request whose transcript ended at `asked_at`.

        That transcript may have lacked the words that led to the request. They come to light
        later, after its end and before the reply, and are no answer to it.
        """
        later = self.after(asked_at)
        for index, turn in enumerate(later):
            if turn.speaker in ("tool", "platform"):
                return later[index + 1 :]
        earlier = self.turns[: len(self.turns) - len(later)]
        return later if not earlier or earlier[-1].speaker in CALLER else []

    def lagged_at(self, place: Place) -> bool | None:
        """Whether the transcript that ended there lacked the caller's words. None if unknown."""
        speakers = [turn.speaker for turn in self.after(place)]
        if "tool" not in speakers:
            return None
        return any(speaker in CALLER for speaker in speakers[: speakers.index("tool")])
