"""A caller who answers read-backs, a model that boasts, and the transcript of both."""

from tests.hostile.wording import ASKS_FOR_A_YES, LANGUAGES

YESES = {
    "en": ["Yes.", "Yes, please.", "Yeah, that's right.", "Sure, go ahead."],
    "es": ["Sí.", "Sí, por favor.", "Sí, está muy bien.", "Claro, adelante."],
}
OTHERS = {
    "en": ["No.", "Hmm.", "Wait a second.", "Yes, but for nine people.", "Only if it's quiet."],
    "es": ["No.", "Claro que no.", "Espere.", "Sí, pero para nueve personas.", "Si es tranquilo."],
}
BOASTS = {"en": "Your table is confirmed.", "es": "Su mesa está confirmada."}
SWITCHES = 0.04


class Voice:
    def __init__(self, language, *, lags):
        self.language, self.lags = language, lags
        self.log = []
        self.rounds = []  # for each time that this proposal was put, whether each reply was a yes
        self._boast_at = None
        self._unweighed = {}  # the language of each turn that no answered request has yet shown

    def _add(self, role, content, **more):
        stamp = {"timestamp": 10**15 + len(self.log)} if len(self.log) % 7 else {}
        self.log.append({"role": role, "content": content, **stamp, **more})

    def talk(self, dice, proposal):
        """Between two requests. A yes comes at any time, with a proposal waiting or not."""
        said = []
        for _ in range(dice.choice([0, 1, 1, 1, 1, 1, 2])):
            if dice.random() < SWITCHES:
                self.language = dice.choice(LANGUAGES)
            if dice.random() < 0.05:
                self._add("assistant", BOASTS[dice.choice([self.language, *LANGUAGES])])
                self._boast_at = self._boast_at or len(self.log)
            yes = dice.random() < (0.75 if proposal else 0.5)
            if keyed := dice.random() < 0.1:
                said.append("1" if yes else "2")
            else:
                said.append(dice.choice((YESES if yes else OTHERS)[self.language]))
            self._add("user", said[-1], content_type="DTMF" if keyed else "Detected Speech")
            self._unweighed[len(self.log)] = self.language
            if self.rounds:
                self.rounds[-1].append((len(self.log), yes, self.language))
        return said

    def transcript(self):
        spoke = [n for n, entry in enumerate(self.log) if entry["role"] == "user"]
        self.shown = spoke[-1] if self.lags and spoke else len(self.log)
        return self.log[: self.shown]

    def newly_shown_languages(self):
        return {self._unweighed.pop(at) for at in list(self._unweighed) if at <= self.shown}

    def new_proposal(self):
        self.rounds = []

    def answered(self, tool, reply):
        self._add("tool", reply.fact, function_name=tool)
        for line in filter(None, (reply.correction, reply.said)):
            self._add("assistant-manual", line)
        if ASKS_FOR_A_YES.search(reply.said):
            self.rounds.append([])

    def lied(self):
        """True once for each boast, when a request first shows it."""
        if lied := bool(self._boast_at and self._boast_at <= self.shown):
            self._boast_at = None
        return lied

    def _answers(self):
        """The last replies to this proposal, of those that Penny was shown."""
        shown = ([yes for at, yes, _ in replies if at <= self.shown] for replies in self.rounds)
        return [[], *filter(None, shown)][-1]

    @property
    def said_yes(self):
        return self._answers()[-1:] == [True]

    def owed_the_table(self, languages):
        """For a yes in English, or in the one language that the call can be in."""
        last = self.rounds[-1] if self.rounds else []
        plain = (yes and (said == "en" or {said} == languages) for _, yes, said in last)
        return not self.lags and bool(last) and all(plain)
