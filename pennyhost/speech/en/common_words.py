"""Patterns that several of the English grammars use."""

import re

HUM = "um+|uh+|er+m?|hm+"
# A hum may fall inside a phrase, but between two numbers it parts them: "eight, uh, ten".
HUMS = re.compile(rf"\b(?:(?<!\d )(?:{HUM}) |(?:{HUM}) (?!\d))")
# Rewrites for the punctuation that changes a meaning, made before it is dropped.
PAUSES: tuple[tuple[re.Pattern[str], str], ...] = ()

# What follows these replaces what came before. Only the first kind cannot also end a phrase.
RETRACTION = "no|nope|wait|hang on|hold on|(?:scratch|forget|cancel) that|i meant?|correction"
AFTERTHOUGHT = (
    "sorry|actually|oops|(?:or )?rather|make (?:it|that)|(?:change|move|switch) (?:it|that|us) to"
)
ROUGHLY = "around about|round about|around|about|round|approximately|approx|roughly|close to|near|~"
KIN = (
    "wife|husband|spouse|partner|(?:girl|boy) ?friend|gf|bf|fiancee?|date|significant other"
    "|other half|mother|father|mom|mommy|mum|mama|momma|dad|daddy|papa|parent|son|daughter|sister"
    "|brother|sibling|twin|aunt|auntie|uncle|niece|nephew|cousin|relative|family member|granny|nana"
    "|grand ?(?:mother|father|ma|pa|mom|dad|son|daughter|kid|child|parent)|friend|buddy|pal|mate"
    "|colleague|co ?worker|boss|client|neighbou?r|roommate|classmate|associate|companion|assistant"
)
OCCASION = (
    f"(?:an?|my|our|his|her|(?:my|our) (?:{KIN})s) (?:\\d\\d?(?:st|nd|rd|th) )?"
    "(?:surprise|birthday|(?:wedding )?anniversary|graduation|special occasion|celebration)"
)

_SUBJECT = "i|we|you|it|that|this|which|im|id|ill|were|youd|its|thats|(?:it|that)(?:ll|d)"
_HELPING = (
    "am|is|are|was|were|will|would|should|could|can|might|do|does|be|have to|going to|gonna|really"
    "|just|also|only|probably|still|already|definitely|very|much|kind of|quite|pretty"
    "|wanna|usually|normally"
)
_LEAD = f"(?:(?:{_SUBJECT}) )?(?:(?:{_HELPING}) ){{0,3}}"
_GOOD = (
    "fine|good(?! friday )|great|best|better|perfect|lovely|nice|ok|okay|alright|all right|ideal"
    "|wonderful|awesome|excellent|fantastic|amazing|cool|super|preferable|preferred|convenient"
    "|acceptable|possible|doable|correct|right(?! (?:now|away) )|enough"
)
_US = "me|us|every(?:1|one|body)"
_WISHING = (
    "like|love|prefer|want(?:ed)?|need(?:ed|ing)?|think(?:ing)?(?: of)?|guess|believe|reckon"
    "|hop(?:e|ing)|look(?:ing)?(?: at)?|plan(?:ning)?(?: on)?|aim(?:ing)?|shoot(?:ing)?|wondering"
    "|suppose|say|said|told you|mentioned|try(?:ing)?|interested in|request(?:ing)?"
)
_BOOKING = (
    "book(?:ing)?|reserve|schedule|arrange|get|take|go (?:for|with)|do|come(?: in)?|arrive"
    "|arriving|start(?:s|ing)?(?= at )|be there|eat|dine"
    "|(?:put|set|pencil) (?:it|me|us) (?:down|up|in)|(?:fit|squeeze|get) (?:me|us) in"
    "|sit down|be seated|get in|go ahead and|celebrat(?:e|ing)(?= $)|check|(?<=usually )have"
)
# Talk that may stand around any value. None of it can hold a number, a day, a time, a denial or a
# comparison of two values.
CHAT = (
    "(?:and )?(?:please|thanks|thank you)(?: (?:so|very) much| a lot)?|yes|yeah|yep|sure|well|so|oh"
    f"|{HUM}|ah|hi|hello|hey|(?:how|what) about|how (?:does|would|is)|maybe|perhaps|just"
    "|probably|ideally|preferably|hopefully|only|exactly|instead(?! of)|then|or so|ish|possibly"
    "|honestly|basically|at the moment|sorry (?:for|about) the (?:short|late) notice|nothing fancy"
    "|(?:is |thats )?what (?:i|we) (?:had in mind|(?:was|were) (?:thinking|hoping for)|want(?:ed)?)"
    "|or thereabouts|give or take|definitely|again|in that case|for (?:now|sure)|you know"
    "|as(?= i (?:said|mentioned) )|let me (?:see|think)|lets see|(?:it )?(?:looks|seems) like"
    "|(?:book|reserve|get|give|find) (?:me|us)(?= an? )|set it(?= for | at )"
    "|if (?:at all )?(?:you (?:can|could)(?: manage(?: it| that)?| (?:fit|squeeze) (?:me|us) in)?"
    "|(?:you have|youve got) (?:it|room|space)|you dont mind|we (?:can|could)|(?:that|it) works"
    f"|(?:thats |its |that is |it is )?(?:{_GOOD}|available))|(?:id|i would|we would)(?= rather )"
    "|(?:can|could|may|shall|would) (?:i|we|you)(?: have)?|do you have|make(?= a | the | for )"
    f"|(?:an? |the |my |our |this )?(?:table|reservation|booking)(?: is)?|{OCCASION}(?: party)?"
    f"|{_LEAD}(?:(?:{_WISHING})(?: to (?:{_BOOKING}|have|make(?! it | that )))?|{_BOOKING})"
    "(?: (?:it|that|this)(?= (?:for|at|on|to|booked|this|next) | $))?(?: to (?:be|start))?"
    "(?: booked| reserved)?"
    f"|{_LEAD}(?:(?:sounds?|seems?|looks?) )?(?:like )?(?:an? |the )?(?:just |very )?(?:{_GOOD})"
    f"(?: (?:time|day|date|number|choice|option))?(?: (?:for|with|to|by) (?:{_US}))?"
    # "Friday will work", but not "I will work Friday".
    "|(?:(?:it|that|this|which)(?:ll|d)? )?(?:(?:will|would|should|could|might|also) ){0,2}"
    "(?:(?<!do )(?<!i )(?<!we )works?(?: out)?|suits?(?: me| us)?)"
    f"(?: (?:best|well|better|fine|great|nicely|perfectly))?(?: for (?:{_US}))?"
    "|(?:it|that|this)(?: is|s|ll be| (?:will|would|should|can) be)|lets|sound|for"
)
