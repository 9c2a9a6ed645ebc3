"""How callers answer a read-back, in English. `answers.py` weighs what these rules find."""

import re
from collections.abc import Callable

from speech.day_grammar import DAY_RULES, Fields
from speech.time_grammar import TIME_RULES
from speech.words import Grammar

# A full stop ends a sentence, but not in "7.30" or "p.m.".
SENTENCE = re.compile(r"((?:[^.!?]|(?<=\d)\.(?=\d)|(?<=\b[ap])\.|(?<=\b[ap]\.m)\.)+)([.!?]*)", re.I)

_VERY = (
    "(?:(?:all|just|very|really|quite|so|totally|absolutely|perfectly|exactly|definitely|certainly"
    "|completely|entirely|pretty|about|actually|indeed|also|still|much|super|more than"
    "|100(?: percent| %)?) ){0,3}"
)
_GOOD = (
    "good(?! (?:bye|morning|afternoon|evening|night|question) )|great|fine|perfect|correct|right"
    "|ok|okay|alright|excellent|wonderful|lovely|brilliant|fantastic|terrific|awesome|amazing|super"
    "|superb|splendid|marvell?ous|fabulous|beautiful|grand|cool|nice|sweet|ideal|spot on|accurate"
    "|true|acceptable|suitable|satisfactory|convenient|confirmed|approved|agreed|all set|in order"
)
_FOR_ME = "(?: (?:for|with|by|to) (?:me|us))?"
_THING = "(?:reservation|booking|table|details?|information|info|plan|time|date|day|1)"
_IT = (
    f"(?:all (?:of )?)?(?:(?:that|this|the|those|these|your|my|our) {_THING}"
    "(?: you (?:just )?(?:said|stated|gave|have|read))?|that|this|it|those|these|they|everything)"
    "|all"
)
_IS = "(?:is|are|was|(?:will|would|should) be|(?:sound|look|seem)s?(?: to be| like)?)"
_IT_IS = (
    f"(?:(?:{_IT}) (?:all )?(?:{_IS} )?|(?:thats|its|everythings|alls) |(?:that|it)(?:ll|d) be "
    f"|{_IS} )"
)
_I_WANT = "(?:(?:i|we) (?:would |do )?|id )(?:like|love|want|wanted|need|needed)"
_PLEASE = (
    f"(?:(?:(?:can|could|would|will) you|you (?:can|may)|lets|{_I_WANT}(?: you)? to) )?"
    "(?:please |just )?"
)
_OBJECT = f"(?: (?:{_IT}|me|us|(?:a )?(?:table|reservation|booking)))?"
_ASKS_WHETHER = "(?:know|tell me|ask|see|check|find out|confirm|verify|wonder(?:ing)?|curious)"

_YES = "yes|yeah|yea|yep|yup|yah|yeh|yas|aye|affirmative|yessir"
_ACKNOWLEDGEMENT = (
    f"{_VERY}(?:{_GOOD}){_FOR_ME}|sure(?: thing)?|uh huh|m+ ?hm+|okey dokey|okie dokie|ya|righto"
    "|absolutely|definitely|certainly|exactly|precisely|indeed|totally|of course|for sure|bingo"
    "|gladly|roger(?: that)?|100 (?:percent|%)|^please(?= $)"
)
_APPROVAL = (
    f"{_IT_IS}{_VERY}(?:{_GOOD}|better|helpful|it|the (?:1|plan|ticket)|an? (?:go|deal|plan|yes)"
    f"|an? (?:{_GOOD}) (?:plan|idea|time|choice|1)|what (?:{_I_WANT}|i (?:said|asked for|meant))"
    f"|(?:all )?the (?:(?:right|correct) )?details){_FOR_ME}"
    f"|(?:(?:{_IT}) (?:all )?|thatll |itll |thatd )?(?:(?:will|would|should|does) )?{_VERY}"
    f"(?:works?(?: out)?|suits? (?:me|us))(?: {_VERY}(?:{_GOOD}|well|perfectly|nicely))?{_FOR_ME}"
    f"|(?:(?:that|it) (?:will|would|should)|thatll|itll) do(?: nicely)?|{_VERY}what {_I_WANT}"
    f"|(?:youve|you have|you) (?:got|nailed|have) (?:{_IT})(?: {_VERY}(?:right|correct))?"
    f"|(?:youre|you are) {_VERY}(?:right|correct)|nailed it|you bet|by all means|why not(?= $)"
    f"|(?:im|i am|were|we are) {_VERY}(?:{_GOOD}|happy|pleased|satisfied) with (?:{_IT})"
    f"|{_I_WANT} (?:that|this|it)(?= (?:very much |please |thanks |thank you )?$)"
    "|(?:i|we) (?:like|love) (?:that|this|it)|love it|deal|permission granted|good to go"
    "|(?:i|it) (?:sure|certainly) (?:do|is|does)|if you (?:would|could)(?= please | $)"
)
_ORDER = (
    f"{_PLEASE}(?:go (?:right )?ahead|proceed|continue|go for it|do (?:it|that|so)|make it so"
    f"|make it happen|finali[sz]e{_OBJECT}|go with (?:that|it))(?: with{_OBJECT})?(?: further)?"
    f"|(?:(?:i|we) (?:do |can )?|please |lets |you can |{_I_WANT} to )?"
    f"(?:confirm|agree|approve|accept)(?! (?:if|whether) ){_OBJECT}"
    "|please do(?! (?:not|you|they) )|you can go on"
)
_BOOK = (
    f"{_PLEASE}(?:(?:book|reserve){_OBJECT}(?: in)?|make (?:the|that|this|my|a) (?:reservation"
    "|booking)|(?:lock|put|pencil) (?:it|that|me|us) (?:in|down|through)|sign (?:me|us) up)"
    "|(?:ill|well|i will|we will) take (?:it|that)(?: table| 1)?"
)
_MOVE = (
    f"{_PLEASE}(?:(?:move|change|switch|update|reschedule) (?:it|that|us"
    "|(?:the|my|our) (?:reservation|booking))(?: to)?|make (?:the|that) (?:change|switch))"
)
_CANCEL = (
    f"{_PLEASE}(?:(?:cancel|delete|remove) (?:it|(?:the|my|our|that|this) {_THING})|cancel)"
    "(?! that )"
)
# "Cancel that" may take back the request itself, so it needs a yes beside it.
_NOT_COMING = (
    "cancel that|(?:the )?cancell?ation|(?:(?:i|we) )?(?:(?:cant|cannot|wont be able to) "
    "(?:make it|come)|(?:dont|no longer|wont) need (?:it|the table))(?: any ?more| after all)?"
    "|came up|come up|sick|unwell|flu|covid|emergency|out of town|unfortunately|sadly|im afraid"
    "|(?:another|next|some other) time|plans (?:have )?changed|change of plans?"
)
_COMING = (
    "(?:(?:i|we) )?(?:cant|cannot) wait(?! (?:that|so|for|to) )|(?:well |ill )?see you(?: soon)?"
    "|(?:well|ill|we will|i will) be there|look(?:ing)? forward|excited"
)

# These take back a yes, and only a plainer one can follow them.
_SECOND_THOUGHT = (
    "actually|sorry|oops|oh wait|i (?:guess|suppose|think so)|(?:i think|um+|uh+|er+m?|hm+|well"
    "|and|so|also|oh|(?:1|a) (?:more |other |last |quick )?(?:thing|question))(?= $)"
)
_PAUSE = (
    "(?:hold|hang) on|wait|hold (?:that|up|please)|bear with me|hello|still (?:here|there)"
    "|(?:a|1) (?:2nd|sec|moment|minutes)|say(?:s|ing)? yes|(?:thinking|checking|asking)(?: if)?"
    "|(?:let me|lemme|let us|lets|ill|i will|(?:i|we) (?:need|have|want|got) to|gotta|i should)"
    " (?:just |quickly |double )*(?:check|see|ask|think|look|talk|make sure|find out)(?: if)?"
    "|repeat|(?:say|read|go over|run) (?:that|it)|come again|pardon|excuse me|huh|what(?= $)"
    "|what was that|did you (?:say|get)|(?:didnt|did not) (?:catch|hear|get) (?:that|you|it)"
    "|is (?:that|it|this|the table) (?:inside|outside|indoors|outdoors|on the|in the|at the|for)"
)
_REFUSAL = (
    # Negation.
    "no|nope|nah|naw|not|never|nevermind|neither|nor|none|nothing|negative|cannot|n?uh uh|mm mm"
    "|(?:do|does|did|is|are|was|were|ca|wo|would|could|should|have|has|ai)nt"
    "|wrong|incorrect|mistake|misheard|bad|forget|forgot|scratch|scrap|skip|pass|stop|anyways?"
    "|(?:im|i am|were|we are) (?:good|fine|ok|okay|alright|all right|all set)|yeah right(?= $)"
    # Conditions and doubts.
    "|but|except|although|though|however|if|unless|provided|providing|assuming|as long as|so long"
    "|depend(?:s|ing)|condition|subject to|pending|otherwise|only|before|after|once|1st|yet|maybe"
    "|perhaps|possibly|probably|might|unsure|tentative(?:ly)?|for now|almost|nearly|mostly|must"
    "|(?:has|have|needs?) to be|fees?|deposit|refund|penalty|charged?"
    # Corrections.
    "|instead|rather|prefer|meant?|said|asked for|should(?: be| have)|supposed|different|another"
    "|else|elsewhere|other|chang(?:e[ds]?|ing)|mov(?:e|ing)|switch|swap|shift|push|bump|reschedule"
    "|make (?:it|that)|(?:how|what) about(?= (?:at|the|for|\\d+) )|earlier|later|sooner|bigger"
    "|larger|smaller|fewer|less|extra|add(?:ing)?|plus|minus|join(?:s|ing)?|bring(?:s|ing)?|along"
    "|coming|come (?:too|as well|with)|\\d+ more|more (?:people|guests|seats|chairs|of us)"
    "|drop(?:ped|ping)?|cancell?(?:ed|ing)|names?|spell(?:ed|t|ing)?|keep|leave|weekend"
    # Someone else, or some other day, is to settle it.
    "|(?:talk|speak) (?:to|with)|manager|human|operator|representative|real person|transfer"
    "|(?:call|ring|get) (?:you |me )?back|let you know|think about|start (?:over|again)"
)

# What a guest may ask or mention after a yes, and mean the yes no less.
_TOPIC = (
    "(?:do|does|will|would|if|whether) (?:you|they|it|(?:the|this|that) (?:restaurant|place))"
    "(?: guys| also)? (?:have|has|serves?|offers?|provides?|allows?|accepts?|plays?|sells?)"
    "(?! (?:it|that|me|us|room|space|(?:a |any )?(?:tables?|openings?|availability)) )"
    "|(?:what|which) (?:kind|type|sort)s? of|how (?:much|far|do (?:i|we) get)|where|wheres"
    "|address|located|location|directions?|street|park(?:ing)?|valet|website|e ?mail"
    "|(?:tele)?phone|number(?! of )|contact|(?:call|reach) them|text(?:ed)?|sms|confirmation|code"
    "|reminder|pric\\w+|costs?|costly|(?:in)?expensive|cheap\\w*|afford\\w+|budget|economical|fancy"
    "|high end|moderate(?:ly)?|rat(?:ed?|ings?)|reviews?|stars|dress|wear|cards?|cash|corkage"
    "|menu|food|cuisine|dish(?:es)?|serv(?:e[sd]?|ing)|specials?|dessert|cake|candles?|flowers"
    "|alcohol\\w*|liquor|booze|wine|beer|drinks?|cocktails?|bar|champagne|music\\w*|band"
    "|entertainment|wi ?fi|allerg\\w+|intoleran\\w+|co?eliac|gluten|dairy|lactose|(?:pea)?nuts?"
    "|shellfish|vegan\\w*|vegetarians?|veggie|pescatarian|kosher|halal|dietary|pregnant"
    "|wheelchair|accessible|stroller|(?:\\d )?(?:high ?chair|booster)s?|dogs?|pets?|booth|window"
    "|quiet|corner|patio|terrace|outdoors?|outside|seating|birthday|anniversary|celebrat\\w+"
    "|occasion|surprise|graduation|hope|hopefully|helpful|your help|appreciated?"
    # These hold a word that would otherwise refuse.
    "|(?:cant|cannot|doesnt|dont|does not|do not) (?:eat|drink|do stairs)"
    "|no (?:(?:pea)?nuts|gluten|dairy|shellfish|meat|pork|stairs)|(?:add|leave) a note"
    "|bring(?:ing)? (?:a|my|our)(?: own)? (?:birthday )?(?:cake|dog|wine|bottle|stroller)"
    "|\\d\\d(?:st|nd|rd|th) (?:birthday|(?:wedding )?anniversary)"
)
# These mean nothing here, but hold a word that would otherwise refuse or name a term.
_IDLE_IN_ASIDE = (
    f"{_ASKS_WHETHER}(?: me| please| for me)* if|(?:whether )?or not|may (?:i|we)|any other|i am"
    "|\\d of (?:us|them|(?:my|our|the) \\w+)(?= (?:is|has|uses|cant|doesnt|needs) )|anything"
    "|(?:this|that|which) 1|as well"
)
_COURTESY = (
    "(?:thanks|thank you|thankyou|many thanks)(?: (?:so|very) much| a (?:lot|ton|bunch|million))?"
    "(?: for (?:that|checking|confirming|asking|everything))?(?: again)?|cheers|please|kindly"
    "|no (?:problems?|worries|changes(?: needed)?)|not a problem|sorry (?:about|for) (?:that|this"
    "|the \\w+)|if (?:you (?:can|could|would|dont mind)|possible)(?= please | thank| $)"
    "|(?:thats|that is|thatll be|that will be) (?:all|everything)|nothing else|(?:good ?)?bye"
    "|have a (?:good|great|nice|lovely) (?:day|night|evening|1)|i think|i believe|i said(?= yes )"
    "|(?:1|a) (?:more |other |last |quick )?(?:thing|question)|by the way|sir|maam|penny"
    "|(?:it|that) (?:is|does|will|would)|(?:i|we) (?:do|would|did)|you (?:did|do|can|may|have)"
    "|um+|uh+|er+m?|hm+|m+|ah+|oh+|ooh|wow|yay|well|so|and|also|then|(?:right )?now|just"
    "|for (?:me|us)|(?:a |the )?(?:table|reservation|booking)|the|on|at|for|of|in|to|thats|its"
)
_GUESTS = "people|person|guests?|adults|of us"


def _is(role: str, *kinds: str) -> Callable[[], Fields]:
    """A role in the answer; with `kinds`, words that fit only those kinds of read-back."""
    return lambda: {"role": role, "kinds": kinds}


GRAMMAR = Grammar[Fields](
    (_COMING, _is("topic", "booking", "change")),
    (_NOT_COMING, _is("topic", "cancellation")),
    ("(?:im|i am|were|we are) (?:good|fine|ok|okay)(?! with )|yeah right(?= $)", _is("refusal")),
    (_PAUSE, _is("pause")),
    (_YES, _is("yes")),
    (_CANCEL, _is("order", "cancellation")),
    (_MOVE, _is("order", "change")),
    (_BOOK, _is("order", "booking", "change")),
    (_ORDER, _is("order")),
    # "That's okay" is also how people politely decline.
    ("(?:thats|its|(?:that|it) is) (?:ok|okay|alright|all right|fine)(?! \\w+ me )", _is("mild")),
    (_APPROVAL, _is("approval")),
    (_ACKNOWLEDGEMENT, _is("acknowledgement")),
    (_TOPIC, _is("topic")),
    (_IDLE_IN_ASIDE, _is("unknown")),
    (_SECOND_THOUGHT, _is("second thought")),
    (
        rf"(?:for|party of) (\d+)(?! (?:[ap]m|oclock|\d\d) )(?: (?:{_GUESTS}))?"
        rf"|(\d+) (?:{_GUESTS})",
        lambda one, other: {"party_size": int(one or other)},
    ),
    (r"(?:just|only) (?:me|myself)", lambda: {"party_size": 1}),
    (
        r"(?:under(?: the name(?: of)?)?|(?:my |the )?name is|in the name of) (\w+)",
        lambda word: {"name": word},
    ),
    (r"(?:right )?now", _is("courtesy")),
    *DAY_RULES,
    *TIME_RULES,
    (_COURTESY, _is("courtesy")),
    (_REFUSAL, _is("refusal")),
    (r"(\S+)", lambda word: {"role": "unknown", "word": word}),
)
