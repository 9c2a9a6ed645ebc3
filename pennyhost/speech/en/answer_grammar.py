"""How callers agree to a read-back, in English. `answers.py` weighs what these rules find.

There is no list of refusals: any word that no rule takes is one. So a rule must take a whole
harmless phrase, never a word that could also be part of an objection.
"""

import re

from pennyhost.speech.answers import KEEPS, SAME_AREA, as_role
from pennyhost.speech.en.common_words import HUM, KIN, OCCASION
from pennyhost.speech.en.day_grammar import DAY_RULES, WEEKDAY
from pennyhost.speech.en.house_questions import QUESTION, SEAT
from pennyhost.speech.en.time_grammar import TIME_RULES
from pennyhost.speech.meanings import Fields
from pennyhost.speech.words import Rule

# Applied to the lower-case reply while it has its accents and punctuation.
REWRITES = ((re.compile(r"day['\u2019]s\b(?= (?:good|great|fine|perfect|right))"), "day is"),)
# Whether a question may have the very words of a statement.
ASKS_BY_TONE = False
# "Can you cancel it?" asks for it, but "cancel it?" may be dismay.
REQUEST = r"\b((can|could|would|will) you|please)\b"
# What is dropped from the start of an area's name.
ARTICLE = "the"

_VERY = (
    "(?:(?:all|just|very|really|quite|so|totally|absolutely|perfectly|exactly|definitely|certainly"
    "|completely|entirely|pretty|about|actually|indeed|also|still|much|super|a lot|more than"
    "|even|100(?: percent| %)?) ){0,3}"
)
_GOOD = (
    "good(?! (?:bye|morning|afternoon|evening|night) )|great|fine|perfect|correct|ok|okay"
    "|right on|right(?! (?:now|away) )|alright|all right|excellent|wonderful|lovely"
    "|brilliant|fantastic|terrific|awesome|amazing|super|superb|marvell?ous|fabulous|beautiful"
    "|grand|cool|nice|sweet|ideal|outstanding|splendid|delightful|neat|dandy|swell|smashing|fab"
    "|(?:spot|bang|dead) on|on point|accurate|true|exact|valid|acceptable|suitable|satisfactory"
    "|convenient|agreeable|doable|confirmed|approved|agreed|settled|sorted|all set|in order"
)
_FOR_ME = "(?: (?:for|with|by|to) (?:me|us|every(?:1|one|body)))?"
# "The time is right" may go on to say what is wrong.
_THING = "(?:reservation|booking|table|details?|info(?:rmation)?|plan|1|(?<!the )(?:time|day|date))"
_IT = (
    f"(?:all (?:of )?)?(?:(?:that|this|the|those|these|your|my|our) (?:new )?{_THING}"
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

_YES = "(?:hell |heck )?(?:yes|yeah)|yea|yep|yup|yah|yeh|yas|aye|affirmative|yessir|yeppers"
# These may only mean "I heard you".
_OKAY = (
    "ok|okay|okey|kay|right(?! (?:on|now|away|you) )|alrighty?|all right|fine|uh huh|m+ ?hm+|ya"
    "|righto|copy that|10 4(?= \\D| $)"
)
_ACKNOWLEDGEMENT = (
    f"{_VERY}(?:{_GOOD}){_FOR_ME}|sure(?: thing)?|ok(?:ey|ie) dok(?:ey|ie)"
    "|absolutely|(?:most )?(?:definitely|certainly)|exactly|precisely|indeed|totally|of course"
    "|for sure|bingo|gladly|indeedy|^sold(?= $)|done deal|roger(?: that)?|100 (?:percent|%)"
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
    "|(?:(?:that|it) (?:will|would|should)|thatll|itll) do(?: nicely| it| the trick)?"
    f"|{_VERY}what {_I_WANT}"
    f"|(?:sounds like )?(?:youve|you have|you) (?:got|nailed|have|heard) (?:it all|{_IT}|me)"
    f"(?: {_VERY}(?:right|correct))?"
    f"|(?:youre|you are) {_VERY}(?:right|correct)|nailed it|you bet(?:cha)?|by all means"
    "|right you are|couldnt be better|on all (?:counts|of (?:that|it))|(?:good|great|nice) job"
    "|go on then|(?:why not|lets go)(?= $)|fits (?:my|our) (?:schedule|plans)"
    f"|(?:{_IT}) (?:all )?checks out|(?:youre|you are) good to go|(?:im|were) in(?= $)"
    f"|(?:im|i am|were|we are) {_VERY}(?:{_GOOD}|happy|pleased|satisfied|down) with (?:{_IT})"
    f"|(?:{_I_WOULD_LIKE}|(?:i|we) (?:like|love)) (?:that|this)|deal|permission granted|good to go"
    "|(?:i|it) (?:sure|certainly) (?:do|is|does)|if you (?:would|could)(?= please | $)"
    "|that (?:about )?(?:covers it|sums it up)|you (?:spelled|spelt|said) (?:it|that) right"
    "|(?:im|were) (?:all for|up for|on board with) (?:it|that)|no complaints(?: here)?"
)
_GO_AHEAD = "go (?:right )?ahead|proceed|continue|carry on|move forward"
_ORDER = (
    f"{_PLEASE}(?:(?:to )?(?:{_GO_AHEAD})(?: with (?:it|that|this))?(?: further)?|go for it"
    "|do (?:it|that|so)|make it (?:so|happen)"
    "|get it done|(?:go with|try) (?:that|it)|(?:submit|process) it|send it through)"
    "|please do(?! (?:you|they) )"
    f"|(?:i|we) (?:do |can )?(?:confirm|agree|approve|accept)(?: (?:{_IT}))?|you can go on"
    f"|(?:please |lets |you can |{_I_WANT} to )?(?:confirm|finali[sz]e)(?: (?:it|that))?"
    f"(?! (?:its|thats|the|for|at|on|\\d\\S*|{WEEKDAY}|is|works) )"
)
_BOOK = (
    f"{_PLEASE}(?:(?:book|reserve){_OBJECT}(?: in)?|schedule it|(?:sign|count) (?:me|us) (?:up|in)"
    f"|(?:make|(?:i )?confirm|finali[sz]e|complete|place|(?:{_GO_AHEAD}) with) {_TABLE}"
    "|(?:lock|put|pencil|set) (?:it|that|me|us) (?:in|down|through|up)(?: for (?:that|it))?"
    f"|get it (?:booked|reserved)|grab (?:it|that)|(?:hold|save) (?:it|that|{_TABLE}) for (?:me|us)"
    "|(?<=please )make it(?= $| thank))"
    f"|(?:ill|well|i will|we will) (?:take (?:{_TABLE}|it)|(?:take|do|go with) that(?: 1)?)"
)
_WANTED = (
    f"(?:{_I_WANT}|(?:i )?love) (?:it|{_TABLE})|{_TABLE} (?:{_IS}|works)(?: {_VERY}(?:{_GOOD}))?"
    f"{_FOR_ME}|{_IT_IS} {_TABLE} {_I_WANT}"
)
_MOVE = (
    f"(?:lets |you can )?(?:move|change|switch|update|reschedule) (?:it|us|{_TABLE})"
    f"|make (?:the|that) (?:change|switch)|make it(?= (?:at|for|on|\\d\\S*|{WEEKDAY}) )"
)
_CANCEL = (
    f"{_PLEASE}(?:(?:cancel|delete|remove) (?:it|{_TABLE}|(?:that|this) 1)|cancel(?! that )"
    "|take (?:it|us|me) off)"
)
# These agree, but are also how people politely decline.
_MILD = (
    "(?:(?:thats|its) (?:quite )?(?:ok|okay|alright|all right)|its fine|(?:its )?all good"
    "|everything(?:s| is) (?:fine|good|ok|okay))"
)
_HUM = f"{HUM}|oh+|well"
_ONE_THING = "(?:1|a) (?:more |other |last |quick )?(?:thing|question)"
# These take back a yes, and only a plainer one can follow them.
_SECOND_THOUGHT = (
    f"actually|sorry(?! about | for )|oops|(?:i think|{_HUM}|and|so|also|to|for|{_ONE_THING})(?= $)"
    "|(?:hold|hang) on|wait|bear with me|(?:give me )?(?:a|1) (?:2nd|sec|moment|minutes)|pardon"
    f"|{_PLEASE}(?:repeat that|say that again)|i was on mute"
    "|(?:let me|lemme) (?:just |double )?(?:check|see|ask|think|look)"
    f"(?: (?:with |at )?(?:my|the) (?:{KIN}|calendar|diary|schedule))?"
    f"(?= $| (?:{_YES}|{_HUM}|okay|ok) )"
)

# Asides: what a guest may say beside a yes, and mean it no less.
_WHO = f"(?:i|we|he|she|they|(?:my|our) (?:{KIN}|kid|guest)s?|[12] of (?:us|them))"
_WHO_IS = f"(?:{_WHO}(?: (?:am|is|are|will be|has|have|got|has got))?|im|were|hes|shes|ive|weve)"
_FOOD = "(?:pea|tree )?nuts?|shellfish|seafood|fish|gluten|dairy|lactose|eggs?|soy|sesame|meat|pork"
_NEWS = (
    f"{_WHO_IS} (?:an? )?(?:severe(?:ly)? )?(?:(?:{_FOOD}|food) (?:allergy|allergies|intolerant"
    f"|free)|allergic to (?:{_FOOD})|allergy|vegans?|vegetarians?|pescatarian|co?eliac|pregnant"
    f"|celebrating(?: {OCCASION})?|(?:going to be |gonna be )?{_VERY}(?:excited|thrilled|delighted"
    "|looking forward to it))"
    f"|{_WHO} (?:cant|cannot|doesnt|dont) (?:eat|have) (?:{_FOOD})"
    f"|(?:its|it is) (?:for )?{OCCASION}(?: actually)?"
    f"|(?:{_WHO} (?:will )?(?:uses?|needs?|(?:is|am) in) |(?:well|ill) need )?(?:an?|1) {SEAT}"
    r"(?: for (?:my|our|the) (?:baby|toddler|\d\d? (?:year|month) old))?|(?:just )?so you know"
    "|(?:(?:i|we) )?(?:cant|cannot) wait(?: to (?:go|come|try (?:it|the food)))?(?= $| thank)"
    "|(?:well |ill )?see (?:you|ya)(?: guys| all)?(?: soon| there)?"
    "|(?:well|ill|we will|i will) be there"
    "|(?:i |we |im |were )?(?:really )?look(?:ing)? forward to(?: it| that| dinner"
    f"|(?= (?:{WEEKDAY}) ))|(?:its|it is) (?:my|our) 1st (?:time|visit)(?: there)?"
    f"|{_WHO} will (?:love it|be {_VERY}(?:excited|thrilled|delighted|surprised|pleased|happy))"
    f"|(?:{_WHO_IS}) heard (?:good|great) things|(?:{_WHO}|a friend) (?:recommended you|loves? your"
    " (?:food|place|restaurant))"
    "|for (?:fitting|squeezing|getting) (?:me|us) in|youre (?:a life ?saver|the best|a star)"
    f"|(?:im |so )?glad you (?:had|have) (?:room|space|something|a table)|{_WHO} loves? it there"
)
_NOTE_THAT = "(?:(?:can|could) you )?(?:(?:put|write) down|(?:make a )?note) (?:that )?"
# "Cancel that" may take back the request itself, so it needs a yes beside it.
_NOT_COMING = (
    "cancel that(?! 1 )|(?:with )?(?:the )?cancell?ation|(?:(?:i|we) )?(?:(?:cant|cannot|wont be "
    "able to) (?:make it|come)|(?:dont|no longer|wont) need (?:it|the table))(?: any ?more)?"
    f"|{_WHO_IS} (?:sick|ill|unwell|the flu|covid|an emergency|out of town)"
    "|something(?:s| has)? (?:came|come) up|unfortunately|sadly|(?:im )?afraid(?: so)?"
    "|(?:my |our )?plans (?:have )?changed|change of plans?"
)
_SMALL_TALK = (
    "(?:i|we|you|it|that|they) (?:am|is|are|do|does|did|would|will)(?! (?:you|they|it|there) )"
    "|(?:im|i am) sure(?= $| thank)|(?:good ?)?bye|no worries|(?:i |we )?(?:really )?appreciate "
    "(?:it|that|(?:your|the) help)|much appreciated|(?:youve|you have) been (?:very |so )?"
    "(?:helpful|great|wonderful|a (?:big|great) help)|take care|you too|god bless"
    "|that was (?:easy|quick)"
    "|(?:do you need|need) (?:anything else(?: from me)?|my (?:phone )?(?:number|e ?mail))"
    "|(?:(?:can|could|do|will) i (?:get|have|need)|is there|whats|what is) (?:a|the|my)"
    " (?:confirmation(?: code| number)?|code)"
    "|for (?:all )?(?:your (?:kind )?(?:help|time|assistance|patience)|the help|helping"
    "|(?:sorting|moving|changing) (?:it|that)(?: out)?)(?: with (?:it|that|this))?"
    f"|{_PLEASE}(?:(?:text|e ?mail)(?: (?:it|that) to)? (?:me|us)(?: that| it| the details)?"
    "|(?:send (?:me|us)|(?:do|will|can) (?:i|we) get)(?= (?:a|the) (?:text|confirmation) ))"
    "(?: (?:an?|the)(?: (?:text|e ?mail|confirmation|code|reminder)){1,2}(?: or something)?)?"
)
_COURTESY = (
    "(?:thanks|thank you|thankyou|many thanks)(?: (?:so|very) much| a (?:lot|ton|bunch|1000000))?"
    "(?: for (?:that|checking|confirming|asking|everything))?(?: again)?|cheers|please|kindly"
    "|no (?:problems?|doubt|objections?|issues?|changes(?: needed)?)|not a problem"
    "|sorry (?:about|for) (?:that|this|the trouble)|i think|i believe|i said(?= yes )"
    "|(?:like|as) i said|i (?:already|just) said (?:that|so)"
    "|(?:like|i mean|you know)(?= that| yes )"
    "|if (?:youd be so kind|(?:thats|its) (?:ok|okay|alright|not too much trouble|no trouble))"
    "(?= please | thank| $)|i dont have any (?:other |more )?questions|no (?:more )?questions"
    "|my (?:gosh|goodness|god)|thank (?:goodness|god)|hon|honey|buddy|dude|bro|darling"
    "|thats (?:the|my) name(?= $| thank| yes )"
    "|if (?:you (?:can|could|would|dont mind)|possible)(?= please | thank| $)"
    "|(?:thats|that is|thatll be|that will be) (?:all|everything)"
    "(?: i need(?:ed)?| for (?:today|tonight)(?= $| thank))?|nothing else|hi|hey"
    "|have a (?:good|great|nice|lovely) (?:day|night|evening|1)|by the way|sir|maam|penny"
    f"|man|dear|mate|you may|(?:you can|lets)(?= thank| $)|go on|{_ONE_THING}|honestly|as well"
    "|(?:quick )?question(?= \\S)|(?:im |i was )wondering(?= (?:is|are|do|does|what|where|how) )"
    f"|(?:nothing|no need) to (?:change|add|correct)(?: anything)?|{_HUM}|m+|ah+|ooh|wow|yay"
    f"|(?:right )?now|right away|my friend|what you (?:just )?said"
)
_GUESTS = "people|person|guests?|adults|of us"

RULES: tuple[Rule[Fields], ...] = (
    # No yes, though made of words that are harmless elsewhere.
    (f"yeah right(?= $)|uh uh|mm mm|for now|{_I_WANT} (?:to \\w+ )?a", lambda: None),
    (r"((?:[a-z] ){2,30}[a-z])", lambda letters: {"name": letters.replace(" ", "")}),
    (f"(?:{_NOTE_THAT})?(?:{_NEWS})", as_role("aside", *KEEPS)),
    (_NOT_COMING, as_role("aside", "cancellation")),
    (_SECOND_THOUGHT, as_role("second thought")),
    (_YES, as_role("yes")),
    (_CANCEL, as_role("order", "cancellation")),
    (_MOVE, as_role("order", "change")),
    (_BOOK, as_role("order", *KEEPS)),
    (_ORDER, as_role("order")),
    (_WANTED, as_role("approval", *KEEPS)),
    (f"{_MILD}(?= thank)", as_role("courtesy")),
    (f"{_MILD}(?! (?:for|with|by|to) )", as_role("mild", silent_on=("cancellation",))),
    (_APPROVAL, as_role("approval")),
    (f"(?:{_OKAY})(?! (?:for|with|by) (?:me|us) )|(?<= )correct(?= $)", as_role("okay")),
    ("^(?:please|it is|i do|i would)(?= (?:and )?thank| $)", as_role("okay")),
    (_ACKNOWLEDGEMENT, as_role("approval")),
    (QUESTION, as_role("aside", *KEEPS)),
    (_SMALL_TALK, as_role("aside")),
    (
        rf"(?:for|(?:a )?party of) (\d\d?)(?! (?:[ap]m|oclock|\d\d) )(?: (?:{_GUESTS}))?"
        rf"|(\d\d?) (?:{_GUESTS})",
        lambda one, other: {"party_size": int(one or other)},
    ),
    (
        f"(?:(?:out )?(?:on|in|at) )?(?:the )?{SAME_AREA}(?: table| seating)?",
        lambda: {"area": True},
    ),
    (
        "(?<!and )(?:me and my (?:wife|husband|partner)|my (?:wife|husband|partner) and (?:i|me))",
        lambda: {"party_size": 2},
    ),
    (r"(?:just|only) (?:me|myself)", lambda: {"party_size": 1}),
    (
        r"(?:under(?: the name(?: of)?)?|(?:my |the )?name is|in the name of) (\w+)",
        lambda word: {"name": word},
    ),
    (_COURTESY, as_role("courtesy")),
)
# Tried after the rules of every language that may be mixed in.
TERMS = (*DAY_RULES, *TIME_RULES)
JOINS = f"so|and|also|then|just|for (?:me|us)|{_TABLE}|the|on|at|for|of|in|thats|its"
