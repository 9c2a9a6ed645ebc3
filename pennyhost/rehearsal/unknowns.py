"""What SignalWire's docs leave open. The stand-in can play either side of each question."""

from dataclasses import astuple, dataclass


@dataclass(frozen=True)
class Unknowns:
    """The defaults are the likelier answers."""

    signs_tools: bool = False  # and end-of-call reports; the fetch is always signed
    transcript_lags: bool = False  # a tool request's transcript stops short of the latest turn
    waits_when_told: bool = True  # `wait_for_user` keeps the model quiet after a `say`
    rewrites_anyway: bool = False  # numbers are rewritten whatever `enable_text_normalization` says
    offers_hangup: bool = True  # the built-in hang-up is on offer, whatever the step lists
    logs_whole_lines: bool = True  # a line that was interrupted is logged as if it had not been


LIKELY = Unknowns()
UNLIKELY = Unknowns(*(not answer for answer in astuple(LIKELY)))
