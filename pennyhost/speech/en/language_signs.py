"""What shows that a caller speaks English, or asks in English for some language.

The patterns read lower-case words, with "," for any stop and LANGUAGE for the language's name.
"""

from pennyhost.speech.language import entries

NAMES = entries("english ingles")
NUMBERS = entries(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen twenty thirty forty fifty"
)
# One of these is enough, whatever stands beside it.
SURE = entries(
    "i_am i_have i_need i_want i_was i_would i_will i_can i_do i_just can_i could_i may_i do_i im"
    " id_like do_you can_you could_you would_you are_you you_have is_there is_it can_we name_is"
    " i_dont book_it cancel_it"
)
# Words that are seldom a name or part of a dish's, and that other languages seldom borrow.
TELLING = SURE | entries(
    "ive we weve were our us your youre they their she his her him it its that thats"
    " this these those there theres the is are was been does did dont doesnt didnt cant wont isnt"
    " not have had would could should what whats when where which who how why because but if for"
    " from with without about around at of and or after before until between under than then also"
    " just any some anything something another other only still again instead maybe actually"
    " like want wanted need needs make get got know think looking calling trying wondering hoping"
    " going coming running speak talk tell give take help leave change move cancel book reserve"
    " table reservation booking people guests adults kids name last_name number message someone"
    " person time open available possible works sounds wife husband daughter friend"
    " today tonight tomorrow morning afternoon evening night noon midnight dinner oclock half"
    " quarter past earlier later earliest latest next week weekend month minutes hour hours"
    " monday tuesday wednesday thursday friday saturday sunday january february march july"
    " september october november december first second third fourth fifth sixth seventh eighth"
    " ninth tenth april_0 may_0 june_0 august_0 party_of"
)
# The rest tell nothing alone, but cast doubt on another language.
WORDS = (
    TELLING
    | NUMBERS
    | entries(
        "yes yeah yep no ok okay please thanks thank you hello hi hey bye sorry sure right fine"
        " good great perfect correct well so oh um uh a an as i me my he in on to by up do be can"
        " will may am pm p m o st nd rd th once patio early late day lunch brunch party april june"
        " august very much all"
    )
)

# A clause of only these and a language's name asks for it: "in Spanish, please".
BESIDE_A_NAME = (
    "in|please|yes|yeah|ok|okay|oh|um|uh|hi|hello|sorry|just|only|now|actually|maybe|and|so|thanks"
    "|thank you|is|would be|fine|good|better|easier|best|for me|for us|speaker|speaking|language"
    "|i|we|id|would|want|need|like|prefer|rather|do you (?:have|do|know)|how about|what about|any"
    "|if possible|if you can|instead|again|back|to|then|possible|can (?:i|we) (?:have|get|do)"
)
_SPEAK = "(?:speak|talk|understand)"
_TO_ME = "(?:(?:to|with) (?:me|us|you|her|him|someone|somebody) |me |us )?"
# Any other word after it may be what is Spanish: "Spanish wine", "Spanish olive oil".
_A_LANGUAGE = (
    "LANGUAGE(?= (?:,|please|por|thanks?|with|to|for|instead|now|again|if|because|so|but|and|or|at"
    "|very|well|good|better|here|there|then|only|by|from|i|im|id|my|we|sorry|can|do|is|no) )"
)
ASKS = (
    f"(?:(?:you|i|we|to|please|lets|rather|,) (?:(?:guys|only|just|also|can|please|not|dont) )*"
    f"(?:{_SPEAK}|continue|go on|carry on|keep going|switch|change|go back|stick|answer|help|try"
    "|(?:do|say|repeat|explain|try) (?:this|that|it)(?: again| call)?)"
    f" {_TO_ME}(?:(?:back|over|only|any|some|in|to|with) ){{0,2}}"
    "|(?:any|some)(?:one|body) (?:there |here )?(?:who |that )?(?:can )?speaks? "
    "|(?:(?<!is )(?:this|that|it)|possible|someone|somebody|help|service) in "
    "|(?:mind|keep|start) (?:speaking|talking)(?: to me)?(?: in)? "
    "|(?:comfortable|easier|better|prefer|prefer it)(?: for me)? (?:in|with|speaking) "
    f"){_A_LANGUAGE}"
    "|, (?:in )?LANGUAGE please"
)
_POOR = "(?:a little(?: bit)?(?: of)?|(?:very )?little|bad|poor|broken)"
DECLINES = (
    f"(?:(?:i|we|me|yo|,) (?:really )?(?:dont|do not|cant|cannot|can not|no|not|barely|hardly)"
    f" (?:really )?(?:{_SPEAK}|know|want)(?: (?:any|much|good|very|in|the|to speak|a word of))*"
    f"|(?:,|i|sorry) (?:(?:only )?(?:{_SPEAK}|know) )?(?:only |just )?{_POOR}"
    "|(?:,|sorry|please|speak|me) (?:no|not)(?: (?:more|in|good|much))?"
    "|(?:not|no) (?:very |so )?good (?:at|in|with)"
    "|(?:stop|why are you) (?:speaking|talking)(?: in)?"
    f") {_A_LANGUAGE}"
    "|my LANGUAGE (?:is )?(?:(?:very|so|really|pretty) )?(?:not|no|isnt|bad|poor|terrible|limited)"
)
