"""The commands that a guest may text, as patterns for their capitals with no spaces."""

VERBS = {
    "stop": "(PLEASE)?(STOP(ALL|TEXTS|TEXTING(ME)?)?|UNSUBSCRIBE|OPTOUT)+(PLEASE)?|END|QUIT|REVOKE",
    "start": "START|UNSTOP",
    "help": "HELP|INFO",
    "yes": "YES|(?:YES)?(?:CONFIRM(?:ED)?|ACCEPT)",
    "no": "NO|DECLINE",
    "cancel": "CANCEL",
}
COURTESY = (
    "HI|HELLO|OK|SORRY|PLEASE|PLS|THANKS|THANK YOU|THX|CODE|"
    "(?:(?:MY|OUR|THE) )?(?:BOOKING|RESERVATION|TABLE)"
)
# Words that follow a command and have the shape of a code.
NOT_CODES: tuple[str, ...] = ()
