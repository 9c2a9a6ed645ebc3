"""How callers answer a read-back, in English. `answers.py` weighs what these rules find."""

import re
from collections.abc import Callable

from pennyhost.speech.en.day_grammar import DAY_RULES, WEEKDAY, Fields
from pennyhost.speech.en.time_grammar import TIME_RULES
from pennyhost.speech.words import Grammar

# A full stop ends a sentence, but not in "7.30" or "p.m.".
SENTENCE = re.compile(r"((?:[^.!?]|(?<=\d)\.(?=\d)|(?<=\b[ap])\.|(?<=\b[ap]\.m)\.)+)([.!?]*)")

_VERY = (
    "(?:(?:all|just|very|really|quite|so|totally|absolutely|perfectly|exactly|definitely|certainly"
    "|completely|entirely|pretty|about|actually|indeed|also|still|much|super|a lot|more than"
    "|100(?: percent| %)?) ){0,3}"
)
_GOOD = (
    "good(?! (?:bye|morning|afternoon|evening|night|question) )|great|fine|perfect|correct|ok|okay"
    "|right on|right(?! (?:now|by|next|outside) )|alright|all right|excellent|wonderful|lovely"
    "|brilliant|fantastic|terrific|awesome|amazing|super|superb|marvell?ous|fabulous|beautiful"
    "|grand|cool|nice|sweet|ideal|outstanding|splendid|delightful|neat|dandy|swell|smashing|fab"
    "|(?:spot|bang|dead) on|on point|accurate|true|exact|valid|acceptable|suitable|satisfactory"
    "|convenient|agreeable|doable|confirmed|approved|agreed|settled|sorted|all set|in order"
)
_FOR_ME = "(?: (?:for|with|by|to) (?:me|us|every(?:1|one|body)))?"
# "The time is right" may go on to say what is wrong.
_THING = "(?:reservation|booking|table|details?|info(?:rmation)?|plan|1|(?<!the )(?:time|day|date))"
_IT = (
    f"(?:all (?:of )?)?(?:(?:that|this|the|those|these|your|my|our) {_THING}"
    "(?: you (?:just )?(?:said|stated|gave|have|read))?|that|this|it|those|these|they|everything)"
    "|all"
)
_IS = "(?:is|are|was|(?:will|would|should) be|(?:sound|look|seem|appear)s?(?: to be| like)?)"
_IT_IS = (
    f"(?:(?:{_IT}) (?:all )?{_IS}|thats|its|everythings|alls|(?:that|it)(?:ll|d) be|sounds like)"
)
_I_WOULD_LIKE = "(?:(?:i|we) would|id) (?:like|love|appreciate)"
_I_WANT = f"(?:{_I_WOULD_LIKE}|(?:i|we) (?:do )?(?:like|want|wanted|need|needed))"
_TABLE = "(?:(?:the|my|our|that|this|a) )?(?:table|reservation|booking)"
_PLEASE = (
    f"(?:(?:(?:can|could|would|will) you|you (?:can|may)|lets|{_I_WANT}(?: you)? to) )?"
    "(?:please |just )?"
)
_OBJECT = f"(?: (?:{_TABLE}|it|that|this|me|us))?"

_YES = "yes|yeah|yea|yep|yup|yah|yeh|yas|aye|affirmative|yessir"
_ACKNOWLEDGEMENT = (
    f"{_VERY}(?:{_GOOD}){_FOR_ME}|sure(?: thing)?|uh huh|m+ ?hm+|ok(?:ey|ie) dok\\w+|ya|righto"
    "|absolutely|definitely|certainly|exactly|precisely|indeed|totally|of course|for sure|bingo"
    "|gladly|roger(?: that)?|100 (?:percent|%)|^(?:please|it is|i do|i would)(?= (?:and )?thank| $)"
)
_APPROVAL = (
    f"(?:that|this|it|everything|{_IS}) {_VERY}(?:{_GOOD}){_FOR_ME}"
    f"|{_IT_IS} {_VERY}(?:{_GOOD}|better|helpful|it|the (?:1|plan|ticket)|an? (?:go|deal|plan|yes"
    "|winner)"
    f"|an? (?:{_GOOD}) (?:plan|idea|time|choice|1)|what {_I_WANT}"
    "|what i (?:said|asked for|meant|requested|had in mind|(?:am|was) looking for)"
    f"|(?:all )?the (?:(?:right|correct|exact) )?(?:details|thing {_I_WANT})){_FOR_ME}"
    f"|(?:(?:{_IT}) (?:all )?|thatll |itll |thatd )?(?:(?:will|would|should|does) )?{_VERY}"
    f"(?:works?(?: out)?|suits? (?:me|us))"
    f"(?: {_VERY}(?:{_GOOD}|well|better|perfectly|nicely))?{_FOR_ME}"
    f"|(?:(?:that|it) (?:will|would|should)|thatll|itll) do(?: nicely)?|{_VERY}what {_I_WANT}"
    f"|(?:sounds like )?(?:youve|you have|you) (?:got|nailed|have|heard) (?:{_IT}|me)"
    f"(?: {_VERY}(?:right|correct))?"
    f"|(?:youre|you are) {_VERY}(?:right|correct)|nailed it|you bet(?:cha)?|by all means"
    "|right you are|couldnt be better|on all counts|(?:good|great|nice) job|go on then"
    "|(?:why not|lets go)(?= $)|fits (?:my|our) (?:schedule|plans)"
    f"|(?:{_IT}) (?:all )?checks out|(?:youre|you are) good to go|(?:im|were) in(?= $)"
    f"|(?:im|i am|were|we are) {_VERY}(?:{_GOOD}|happy|pleased|satisfied|down) with (?:{_IT})"
    f"|(?:{_I_WOULD_LIKE}|(?:i|we) (?:like|love)) (?:that|this)|deal|permission granted|good to go"
    "|(?:i|it) (?:sure|certainly) (?:do|is|does)|if you (?:would|could)(?= please | $)"
)
_GO_AHEAD = "go (?:right )?ahead|proceed|continue|carry on|move forward"
_ORDER = (
    f"{_PLEASE}(?:(?:{_GO_AHEAD})(?: with (?:it|that|this))?(?: further)?|go for it"
    "|do (?:it|that|so)|make it (?:so|happen)"
    "|get it done|(?:go with|try) (?:that|it))|please do(?! (?:not|you|they) )"
    f"|(?:i|we) (?:do |can )?(?:confirm|agree|approve|accept)(?: (?:{_IT}))?|you can go on"
    f"|(?:please |lets |you can |{_I_WANT} to )?(?:confirm|finali[sz]e)(?! (?:if|whether) )"
    "(?: (?:it|that))?"
)
_BOOK = (
    f"{_PLEASE}(?:(?:book|reserve){_OBJECT}(?: in)?|schedule it|(?:sign|count) (?:me|us) (?:up|in)"
    f"|(?:make|(?:i )?confirm|finali[sz]e|complete|place|(?:{_GO_AHEAD}) with) {_TABLE}"
    "|(?:lock|put|pencil|set) (?:it|that|me|us) (?:in|down|through|up)|get it (?:booked|reserved))"
    f"|(?:ill|well|i will|we will) take (?:{_TABLE}|it|that(?: 1)?)"
)
_WANTED = (
    f"(?:{_I_WANT}|(?:i )?love) (?:it|{_TABLE})|{_TABLE} (?:{_IS}|works)(?: {_VERY}(?:{_GOOD}))?"
    f"{_FOR_ME}"
)
_MOVE = (
    f"(?:lets |you can )?(?:move|change|switch|update|reschedule) (?:it|us|{_TABLE})"
    f"|make (?:the|that) (?:change|switch)|make it(?= (?:at|for|on|\\d\\S*|{WEEKDAY}) )"
)
_CANCEL = (
    f"{_PLEASE}(?:(?:cancel|delete|remove) (?:it|{_TABLE}|(?:that|this) 1)|cancel(?! that )"
    "|take (?:it|us|me) off)"
)
# "Cancel that" may take back the request itself, so it needs a yes beside it.
_NOT_COMING = (
    "cancel that(?! 1 )|(?:the )?cancell?ation|(?:(?:i|we) )?(?:(?:cant|cannot|wont be able to) "
    "(?:make it|come)|(?:dont|no longer|wont) need (?:it|the table))(?: any ?more| after all)?"
    "|came up|come up|sick|unwell|flu|covid|emergency|out of town|unfortunately|sadly"
    "|(?:im )?afraid(?: so)?|delayed"
    "|(?:another|next|some other) time|plans (?:have )?changed|change of plans?"
)
_COMING = (
    "(?:(?:i|we) )?(?:cant|cannot) wait(?! (?:that|so|for|to \\d))|(?:well |ill )?see you(?: soon)?"
    "|(?:well|ill|we will|i will) be there|look(?:ing)? forward|excited"
)

# These take back a yes, and only a plainer one can follow them.
_SECOND_THOUGHT = (
    "actually|sorry(?! about | for )|oops|i (?:guess|suppose|think so)"
    "|(?:i think|um+|uh+|er+m?|hm+|well"
    "|and|so|also|oh|to|for|(?:1|a) (?:more |other |last |quick )?(?:thing|question))(?= $)"
)
_PAUSE = (
    "(?:hold|hang) on|wait|hold (?:that|up|please)|bear with me|hello|still (?:here|there)"
    "|(?:a|1) (?:2nd|sec|s|moment|minutes)|say(?:s|ing)? yes|(?:thinking|checking|asking)(?: if)?"
    "|(?:let me|lemme|let us|lets|ill|i will|(?:i|we) (?:need|have|want|got) to|gotta|i should)"
    " (?:just |quickly |double )*(?:check|see|ask|think|look|talk|make sure|find out)(?: if)?"
    "|(?:confirm|check) with"
    "|(?:let me|(?:i )?just (?:want(?:ed)? )?to|^(?:so )?to) (?:confirm|check|be sure|be clear)"
    f"|{_PLEASE}(?:repeat|(?:say|read|go over|run) (?:that|it))"
    "|come again|pardon|excuse me|huh|what(?= $)"
    "|what was that|did you (?:say|get)|(?:didnt|did not) (?:catch|hear|get) (?:that|you|it)"
    "|is (?:that|it|this|the table) (?:inside|outside|indoors|outdoors|on the|at the|for)"
)
# These agree, but are also how people politely decline.
_CONTENT = f"(?:im|i am|were|we are) {_VERY}(?:good|fine|ok|okay|alright|all right|all set)"
_MILD = (
    "(?:(?:thats|its) (?:quite )?(?:ok|okay|alright|all right)|its fine|(?:its )?all good"
    "|everything(?:s| is) (?:fine|good|ok|okay))"
)
_REFUSAL = (
    # Negation.
    "no|nope|nah|naw|not|never|nevermind|neither|nor|none|nothing|negative|cannot|n?uh uh|mm mm"
    "|(?:do|does|did|is|are|was|were|ca|wo|would|could|should|have|has|ai)nt"
    "|wrong|incorrect|mistake|misheard|bad|forget|forgot|scratch|scrap|skip|pass|stop|anyways?"
    "|too (?:much|many|few|far|soon|expensive|pricey|costly|loud|small|big)"
    "|problem|issue|concern(?:s|ed)?|worr(?:y|ied)|worries (?:me|us)|shame|pity|doubt|hates?|tricky"
    # Conditions and doubts.
    "|but|except|although|though|however|if|unless|provided|providing|assuming|as long as|so long"
    "|depend(?:s|ing)|condition|subject to|pending|otherwise|only|before|after|once|yet|maybe"
    "|perhaps|possibly|probably|might|unsure|tentative(?:ly)?|for now|almost|nearly|mostly|must"
    "|(?:has|have|needs?) to be|fees?|deposit|refund|penalty|charged?|in (?:theory|principle)"
    # Corrections.
    "|instead|rather|prefer|meant?|said|asked for|should(?: be| have)|supposed|different|another"
    "|else|elsewhere|other|chang(?:e[ds]?|ing)|mov(?:e|ing)|switch|swap|shift|push|bump|reschedule"
    "|make (?:it|that)|(?:how|what) about(?= (?:at|the|for|\\d+) )|earlier|later|sooner|bigger"
    "|larger|smaller|fewer|less|extra|add(?:ing)?|plus|minus|join(?:s|ing)?|bring(?:s|ing)?|along"
    "|coming|come|more|drop(?:ped|ping)?|cancell?(?:ed|ing)|names?|spell(?:ed|t|ing)?|keep|leave"
    # Someone else, or some other day, is to settle it.
    "|(?:talk|speak) (?:to|with)|manager|human|operator|representative|real person|transfer"
    "|(?:call|ring|get) (?:you |me )?back|let you know|think about|start (?:over|again)"
)

# What a guest may mention after a yes, and mean the yes no less.
_THANKS = (
    "text(?:ed)?|sms|e ?mail|confirmation|helpful|(?:your|the) help|helping|assistance|patience"
    "|appreciated?|pleasure|(?:more |other )?questions"
)
_NEWS = (
    r"allerg\w+|intoleran\w+|co?eliac|gluten|dairy|lactose|(?:pea)?nuts?|shellfish|vegan\w*"
    "|vegetarians?|veggie|pescatarian|kosher|halal|dietary|pregnant|wheelchair|walker|crutches"
    r"|stroller|(?:\d )?(?:high ?chair|booster)s?|birthday|anniversary|celebrat\w+|occasion"
    "|surprised?|graduation|thrilled|delighted|delicious|hungry|hope(?= (?:this|it|the) )"
    # These hold a word that would otherwise refuse or name a term.
    "|(?:cant|cannot|doesnt|dont|does not|do not) (?:eat|drink|do stairs)|(?:add|leave) a note"
    "|no (?:(?:pea)?nuts|gluten|dairy|shellfish|meat|pork|stairs)|make it special"
    "|bring(?:ing)? (?:a|my|our)(?: own)? (?:birthday )?(?:cake|dog|wine|bottle|stroller)"
    r"|\d\d(?:st|nd|rd|th) (?:birthday|(?:wedding )?anniversary)|turning \d+"
)
_HOUSE_QUESTION = (
    "(?:(?:do|does|will|would|whether) (?:you|they|it|(?:the|this|that) (?:restaurant|place))"
    "(?: guys| also)? (?:have|has|serves?|offers?|provides?|allows?|accepts?|plays?|sells?)"
    "|(?:is|are) there|(?:will|would) there be)"
    "(?! (?:it|that|me|us|anything|something|(?:an? |any )?(?:room|space|tables?|openings?)) )"
    "|is (?:the|this|that) (?:restaurant|place)|(?:are|do) they|(?:late|long) are you open"
    "|(?:what|which) (?:kind|type|sort)s? of|how (?:much|far|do (?:i|we) get)|wheres?|do you close"
)
# These are harmless only when asked about or for: "the parking worries me" is no yes.
_AMENITY = (
    "their|address|located|location|directions?|street|area|town|city|far|park(?:ing)?|valet"
    "|website|(?:tele)?phone|number(?! of )|contact|code|reminder"
    "|(?:call|reach|find|get to|about) (?:them|the restaurant|the place)"
    r"|pric\w+|costs?|costly|(?:in)?expensive|cheap\w*|afford\w+|budget|economical|fancy|high end"
    "|moderate(?:ly)?|mid range|spend|money|pay|(?:they|you) charge|cards?|cash|corkage"
    "|rat(?:ed?|ings?)|reviews?|stars|popular|atmosphere|dress|wear|smoking|wi ?fi"
    "|menu|food|cuisine|dish(?:es)?|serv(?:e[sd]?|ing)|specials?|dessert|eat|meals?|meat|cook"
    r"|alcohol\w*|liquor|booze|spirits|wine|beer|drinks?|cocktails?|champagne|cake|candles?|flowers"
    r"|music\w*|band|shows|entertainment|accessible|dogs?|pets?|(?:kid|child|family) friendly"
    "|(?:kids|children) (?:welcome|allowed)"
    "|bar|booth|window|quiet|corner|patio|terrace|outdoors?|outside|seating"
)
_ASKING = (
    "(?:know|tell me|ask|see|check|find out|confirm|verify|wonder(?:ing)?|curious)"
    "(?: please| for me)?(?: if)?|(?:what|how)(?! (?:i|we) )|whats"
    "|which|whether|(?:can|could|may)(?= (?:i|we|you) )|(?:give|send) (?:me|us)|get|find|needs?"
    "|wants?|like|love|let me have|will(?= \\w+ be )"
    "|(?<!that )(?<!it )(?<!this )(?:is|are|do|does|will)"
    "(?= (?:i|we|you|it|that|this|the|kids|children|dogs|pets) )"
)
# These hold a word that would otherwise refuse or name a term, and pass only beside a topic.
_PART_OF_A_QUESTION = (
    "or not|any other"
    "|\\d of (?:us|them|(?:my|our|the) \\w+)(?= (?:is|are|has|have|uses|cant|doesnt|needs) )"
    "|(?:this|that|which) 1|\\d\\d? (?:year|month)s? old|anything(?= (?:for|with|to|vegan\\w*) )"
    "|that (?:night|evening)|(?:about|around|near|close to)(?= the [a-z])"
    "|(?:me|know|or) more|what else|and if (?:they|you) (?:have|serve)"
    "|before (?:i|we) (?:go|hang up)"
)
# After a clear yes these add nothing, as in "yes, you have it all". After "okay" they might.
_SMALL_TALK = (
    "i am|i|im|id|we|you|youve|youre|me|it|that|this|those|these|they|everything|a|is|are|be"
    "|was|will|would|do|does|did|have|got|sounds?|looks?|seems?|very|much|really|with|as well"
    "|too|(?:what|all|how) (?:i|we)(?: need(?:ed)?| want(?:ed)?)?|(?:my|the) request|heard"
    "|details|information|understand|understood|glad|happy|done|no worries|(?:good ?)?bye|all|been"
    "|us|process|easy|stuff|enough|(?:i )?(?:just )?want(?:ed)? to say"
)
_COURTESY = (
    "(?:thanks|thank you|thankyou|many thanks)(?: (?:so|very) much| a (?:lot|ton|bunch|1000000))?"
    "(?: for (?:that|checking|confirming|asking|everything))?(?: again)?|cheers|please|kindly"
    "|no (?:problems?|doubt|objections?|issues?|changes(?: needed)?)|not a problem"
    "|sorry (?:about|for) (?:that|this|the \\w+)"
    "|if (?:you (?:can|could|would|dont mind)|possible)(?= please | thank| $)"
    "|(?:thats|that is|thatll be|that will be) (?:all|everything)|nothing else|hi|hey|[/*_]"
    "|have a (?:good|great|nice|lovely) (?:day|night|evening|1)|i think|i believe|i said(?= yes )"
    "|(?:1|a) (?:more |other |last |quick )?(?:thing|question)|by the way|sir|maam|penny"
    "|(?:man|dear|mate|love)(?= $)"
    "|you may|(?:you can|lets|make it)(?= thank| $)|go on|what you (?:just )?said|my friend"
    "|(?:nothing|no need) to (?:change|add|correct)(?: anything)?"
    "|um+|uh+|er+m?|hm+|m+|ah+|oh+|ooh|wow|yay|(?:right )?now|right away"
)
_JOINS = f"well|so|and|also|then|just|for (?:me|us)|{_TABLE}|the|on|at|for|of|in|to|thats|its"
_GUESTS = "people|person|guests?|adults|of us"


def _is(role: str, *kinds: str) -> Callable[[], Fields]:
    """A role in the answer; with `kinds`, words that fit only those kinds of read-back."""
    return lambda: {"role": role, "kinds": kinds}


_KEEPS = ("booking", "change")

GRAMMAR = Grammar[Fields](
    (_COMING, _is("topic", *_KEEPS)),
    (_NOT_COMING, _is("topic", "cancellation")),
    ("yeah right(?= $)", _is("refusal")),
    (f"{_CONTENT}(?! with )", _is("small talk")),
    (f"{_I_WANT} (?:to (?:book|make|reserve) )?a (?:table|reservation|booking)", _is("small talk")),
    (_PAUSE, _is("pause")),
    (_YES, _is("yes")),
    (_CANCEL, _is("order", "cancellation")),
    (_MOVE, _is("order", "change")),
    ("instead(?! of )|(?:moving|changing) it", _is("small talk", "change")),
    (_BOOK, _is("order", *_KEEPS)),
    (_ORDER, _is("order")),
    (_WANTED, _is("approval", *_KEEPS)),
    (f"{_MILD}(?= thank)", _is("courtesy")),
    (f"{_MILD}(?! (?:for|with|by|to) )", _is("mild")),
    (f"(?:{_APPROVAL})(?! to (?!me |us |{_GO_AHEAD}|book |go ))", _is("approval")),
    ("(?:right|correct|ok|okay)(?= $)", _is("tag")),
    (_ACKNOWLEDGEMENT, _is("acknowledgement")),
    (_THANKS, _is("topic")),
    (f"{_NEWS}|{_HOUSE_QUESTION}", _is("topic", *_KEEPS)),
    (_AMENITY, _is("amenity", *_KEEPS)),
    (_PART_OF_A_QUESTION, _is("unknown")),
    (_SECOND_THOUGHT, _is("second thought")),
    (
        rf"(?:for|(?:a )?party of) (\d\d?)(?! (?:[ap]m|oclock|\d\d) )(?: (?:{_GUESTS}))?"
        rf"|(\d\d?) (?:{_GUESTS})",
        lambda one, other: {"party_size": int(one or other)},
    ),
    (r"(?:just|only) (?:me|myself)", lambda: {"party_size": 1}),
    (
        r"(?:under(?: the name(?: of)?)?|(?:my |the )?name is|in the name of) (\w+)",
        lambda word: {"name": word},
    ),
    (_COURTESY, _is("courtesy")),
    (_REFUSAL, _is("refusal")),
    (_ASKING, _is("asking")),
    *DAY_RULES,
    *TIME_RULES,
    (_JOINS, _is("courtesy")),
    (_SMALL_TALK, _is("small talk")),
    (r"(\S+)", lambda word: {"role": "unknown", "word": word}),
)
