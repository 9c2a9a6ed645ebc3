"""A question about the house, which a caller may ask beside a yes and mean it no less.

It has a known opening and a topic, and only plain words besides: none that can wish, deny, count,
compare, set a condition, or name a time or the booking.
"""

SEAT = "(?:high ?chair|booster(?: seat)?|wheelchair|walker|cane|stroller)s?"

_QUALITY = (
    "(?:high(?:ly)? |low |mid )?priced|pricey|costly|(?:in)?expensive|cheap|affordable|economical"
    "|budget|lavish|fancy|high end|upscale|casual|formal|dressy|romantic|co[sz]y|quiet|loud|noisy"
    "|lively|rated|accessible|licensed|(?:kid|child|family|dog|pet) friendly|air conditioned"
    "|(?:gluten|dairy|nut|lactose) free|vegan|vegetarian|kosher|halal|organic|spicy|alcoholic"
    "|american|italian|french|mexican|indian|chinese|japanese|thai|greek|spanish|korean|asian"
)
# Each of these may be plural.
_THING = (
    # Finding it, and reaching it.
    "address|located|(?:(?<=the )|(?<=their )|(?<=your )|(?<=exact )|(?<=and ))location"
    "|direction|street|neighbou?rhood|(?:zip|post) ?code|entrance|park"
    "|parking|valet|garage|subway|metro|train|bus|station|transit|taxi|website|instagram|e ?mail"
    "|(?:tele)?phone|contact|(?:(?<=their )|(?<=your ))number"
    # Paying.
    "|price|pricing|cost|card|cash|visa|mastercard|amex|american express|(?:apple|google) pay"
    "|payment|tip|gratuity|tax|(?:service|cover) charge|corkage|discount|coupon|voucher"
    # Eating and drinking.
    "|menu|food|cuisine|dish|special|speciali?t(?:y|ie)|chef|kitchen|portion|ingredient"
    "|allergen|appeti[sz]er|starter|entree|dessert|cake|candle|bread|cheese|soup|salad|pasta|pizza"
    "|burger|sandwich|steak|meat|beef|chicken|pork|lamb|fish|seafood|oyster|lobster|shrimp|sushi"
    "|taco|burrito|curry|noodle|barbecue|vegan|vegetarian|alcohol|liquor|booze|wine|champagne|beer"
    "|whiske?y|drink|beverage|[cm]ocktail|coffee|byob"
    # Being there.
    "|rating|review|atmosphere|ambi[ae]nce|vibe|decor|music|band|jazz|entertainment|tv"
    "|dress code|attire|jacket|jean|wi ?fi|coat check|cloakroom|restroom|bathroom|toilet|stair"
    "|elevator|ramp|air conditioning|smoking|dog|pet|flower|balloon"
)
# Asking whether these exist is harmless. Any other mention may ask for them in place of the table.
_OTHER_TERMS = (
    "(?:outdoor|outside) (?:seating|dining)|patio|terrace|garden|(?:full )?bar|lounge|booths?|view"
    "|take ?(?:out|away)|delivery|catering|happy hours"
)
_HOUSE = "(?:restaurant|place|venue|establishment|diner)s?(?! (?:that|which|where) )"
_THIS_HOUSE = f"(?:the|this|that|your) {_HOUSE}"
_TOPIC = (
    f"(?:{_THING})(?:e?s)?|{_QUALITY}|{SEAT}"
    # "A cheap place" may be some other restaurant, but not after "is it".
    f"|(?:(?<=is it )|(?<=is this ))an?(?: (?:very|ultra|reasonably|or|{_QUALITY})){{1,3}} {_HOUSE}"
    "|(?:(?<!we )(?<!i )(?:have|has|offer|(?<=do you )do) |(?<=there ))(?:an? |any )?"
    f"(?:{_OTHER_TERMS})(?! (?:available|free|for) )"
)
_WHETHER = (
    "(?:know|tell me|see|check|find out|confirm|(?:im |i was )?wondering)(?: please)?"
    " (?:if|whether(?: or not)?)(?: its| theres)?"
)
_TELL = (
    "tell (?:me|us)|(?:give|get) (?:me|us)(?= (?:the|their|your|directions|a (?:phone )?number) )"
    "|let (?:me|us) know|find out|provide(?: me| us)?|check(?= (?:on|about|for|how|what) )"
    f"|(?:get|find)(?= their | the (?:address|\\w*phone) )|{_WHETHER}"
)
_OPENING = (
    "(?:do|does|is|are|will|would)(?= (?:you|they|it|there|the|this|that|their|your) )"
    f"|(?:is|are|will|can)(?= (?:live )?(?:{_TOPIC}) )|any(?: chance)?"
    "|(?:what|how|which)(?! (?:about|an?|of|very) )|whats|where|wheres|whos|who is"
    f"|(?:(?:can|could|would|will) you |you can )?(?:please |also )*(?:{_TELL})"
    "|(?:(?:where|how|what) )?(?:can|could|may|should|do|will) (?:i|we)(?: please| also)?"
    " (?:know|ask|have|get|see|find|bring(?! an? veg)|buy|order|pay|use|wear|need|hear|enjoy)"
    "(?: (?:my|our) own)?|(?:(?:where|how) )?(?:can|could|should|do) (?:i|we)(?= park )"
    "|is it (?:ok|okay|alright|all right) (?:to|if (?:i|we)) (?:bring(?! an? veg)|pay|wear)"
    "|(?:(?:i would|id) like|i (?:will |also |just )*(?:need|want(?:ed)?(?= to )))"
    "(?= (?:to know|their|your|the address|a phone number) )"
)
_PLAIN = (
    # Phrases, ahead of the single words that they start with.
    f"{_WHETHER}|(?:to )?{_THIS_HOUSE}|and whether(?: or not)?(?: its)?|on tap|of the day|youre in"
    "|by (?:any )?chance|(?:can|could) (?:i|we) (?:eat|get) there|to (?:reach|contact) (?:you|them)"
    f"|(?:(?<=allowed )|(?<=permitted ))(?:on|in) the (?:{_OTHER_TERMS})"
    # Words that are plain only in some company.
    r"|(?:of|for|at|on|in|about|by|near)(?! \d)|(?:do|does|will)(?! (?:i|we) )|or(?! $)"
    "|(?:it|this|that)(?! (?:at|for) )|its(?= address)|take(?! (?:it|that|this) )"
    "|(?:to )?know(?= (?:the|their|your|what|where|how|about) )|to(?= know (?:if|whether) )"
    "|(?:(?<=parking )|(?<=garage )|(?<=station ))nearby|(?:kids|childrens)(?= menu)"
    "|(?:near|clos)est(?= (?:subway|metro|train|bus|station|parking|garage) )|make(?= cocktails)"
    # The rest.
    "|and|also|please|again|is|are|be|you(?: guys)?|they|them|(?:over )?there|their|your|the|an?"
    "|any|some|what|whats|where|how(?: much| far)?|have|has|provide|offers?|serv(?:e[sd]?|ing)"
    "|sell|validate|plays?|accept(?:ed)?|allow(?:ed)?|permitted|required|included|considered"
    "|going to|eat"
    "|like|(?:kind|type|sort|style)s?|options?|choices|selection|items|list|range|category|number"
    "|details|fee|policy|available|online|cross|exact(?:ly)?|usually|typical(?:ly)?|general(?:ly)?"
    "|average|very|ultra|moderate(?:ly)?|reasonabl[ey]|intermediate|good|fresh|local|free|live"
    "|user|customer|credit|debit|gift|tasting"
)
# "What's the price, it is very expensive" goes on to complain.
_REST = f"(?>(?: (?!(?:it|that|this|they) (?:is|are) \\S)(?:{_TOPIC}|{_PLAIN})(?= )){{0,24}})"

QUESTION = (
    f"(?:{_OPENING})(?: (?:{_PLAIN})){{0,12}}? (?:{_TOPIC})(?= ){_REST}"
    f"(?:(?<= and) if (?:you|they|it|its){_REST}(?= $))?"  # with more after it, "if" is a condition
    # Not "the chef's table", nor a yes that waits on the answer: "and then book it".
    "(?! (?:table|reservation|booking|then \\S+|(?:i|we) will (?!need|also)\\S+) )"
    f"|where(?:s|(?: exactly)? (?:is|are)) (?:it|you|they|{_THIS_HOUSE})(?: located| at)?"
    "|how (?:do|can) (?:i|we) (?:get there|(?:find|reach) (?:you|them))|what (?:should|do) (?:i|we)"
    " wear|what (?:do you recommend|are you (?:known|famous) for|are your hours)"
    "|(?:what time|when) do (?:you|they) close|what number can i call(?: to reach (?:you|them))?"
    "|how late (?:are you|is the kitchen) open|are (?:kids|children) (?:allowed|welcome)"
    "|where(?:s| is) (?:the best|a good) place to park"
)
