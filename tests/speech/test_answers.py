import re
from dataclasses import replace
from datetime import date, time

import pytest

from pennyhost.speech.answers import LONGEST_ANSWER
from pennyhost.speech.hearing import ReadBack, hear_answer

BOOKING = ReadBack("booking", date(2027, 3, 5), time(19), 2, "María O'Neil", date(2027, 3, 3))
CHANGE, CANCELLATION = (replace(BOOKING, kind=kind) for kind in ("change", "cancellation"))
READ_BACKS = (BOOKING, CHANGE, CANCELLATION)

ALWAYS_YES = (
    "Yes.|YEAH|yup, yup|Uh-huh.|Mm-hmm.|Sure.|Okay.|Correct.|Please.|Of course!|Um, yes, please."
    "|That’s right.|That's fine.|Sounds good to me.|That'll do nicely.|You've got it.|Go ahead."
    "|Please do.|Sure, why not?|I confirm.|Yes, that's exactly what I asked for.|Sorry, yes."
    "|Actually, that's perfect.|Yes, it is.|Yes, I am.|Yes, you have it all.|Yes, thanks, bye."
    "|One second. Okay, go ahead.|Hang on, let me ask my husband. Yes.|Yes, if you don't mind."
    "|Could you say that again? Yes, that's right.|Yes, no problem.|Yes, and text me, please."
    "|Yes, Friday at seven for two.|Yes, March 5th at 07:00 p.m.|Yep, this Friday, two people."
    "|Friday at 7 is right.|Yes, under O'Neil.|Yes, Maria O'Neil, a party of two."
    "|Yes, O N E I L.|Yes, the fifth, seven in the evening.|Correct, nothing to change."
    "|I would, yes.|Yes, sorry about that.|Heck yes.|Most definitely.|Yeah, I mean, that works."
    "|Friday's perfect.|That should do it."
    "|Yes, like I said.|Yes, if that's okay.|Yes, that's all I needed.|Yes, thanks, take care."
    "|Yes, do you need anything else from me?|Yes, my wife and I."
    "|Yes, what's the confirmation code?"
)
NEVER_YES = (
    "|...|No.|Nope.|Uh-uh.|Mm-mm.|No, thanks.|Thanks.|Yeah, no.|No, yes.|Yeah, right.|I'm good."
    "|We're all set, thanks.|That's okay, thanks.|Okay, bye.|Okay, never mind.|Not right."
    "|That isn't correct.|Yes, that's wrong.|Absolutely not.|Please don't.|Don't go ahead."
    "|Hmm.|Maybe.|I guess.|I think so.|Yes, I think.|Yeah, um...|Yes, and|Okay, so|I'm not sure."
    "|Yes, wait.|Yes, hold on a second.|Yes, 1 s|Hold on. Okay.|Let me make sure that's fine."
    "|Okay, let me ask my wife.|Okay, I need to confirm with my boss.|Sure, I'll call you back."
    "|Yes, hello?|Yes, I'm still here.|Yes, I can hear you.|Do I just say yes?|Okay, what?"
    "|Is that okay?|Is that right?|Did you book it?|Just to confirm, that's Friday at seven."
    "|That's Friday, right?|Please confirm the time.|Okay, could you repeat that?|Okay, I see."
    "|Do you have parking? Great.|Friday at seven.|Yes, if it's on the patio.|Yes, but quietly."
    "|Sure, as long as there's parking.|Okay, is there a fee?|Yes, actually|Yes, for now."
    "|Yes, Saturday.|Yes, at eight.|Yes, for three.|Yes, for seven.|Yes, at two.|Yes, 7:30."
    "|Yes, 7 AM.|Yes, seven in the morning.|Yes, the 12th.|Yes, next Friday.|Yes, tomorrow."
    "|Yes, in April.|Yes, for lunch.|Yes, after seven.|Yes, seven or eight.|Yes, table for 2730."
    "|Yes, just me.|Yes, two more.|Yes, two more and a booth."
    "|Yes, plus a baby.|Yes, and my sister.|Yes, a bit later."
    "|Yes, my son is coming too and he's vegan.|Yes, under Jones.|Yes, Maria Jones.|Yes, it's Anna."
    "|Yes, and can you text me and put it under Jones?|Perfect. Can we do Sunday?|Eight is perfect."
    "|Great, do you have anything earlier?|Okay, is there room for my mother?|Yes, keep it."
    "|Yes, can I speak to a person?|Yes, I want to change the day.|Eyes.|Sí."
    "|Is it expensive?|Is it okay?|Would that work?|Can you make it|Right by the window."
    "|Book it for|Okay, that's too expensive.|It would be nice to sit outside.|The time is right."
    "|I'd like to book a table.|Yeah, I'll sleep on it.|Yeah, tough call.|Book it myself."
    "|That's right, and Tom.|That works. It's Anna.|That's perfect. My brother fancies it."
    "|That works in theory.|Sounds good, I just have to confirm with the others."
    "|Okay, the parking worries me.|Yeah, the prices put me off.|Right, I hope you have better."
    "|Yeah, my son's allergy is a concern.|Yeah, the allergy thing puts me off.|Okay, mm-mm."
    "|Okay, is there parking?|Okay, thanks for your help.|Yeah, I'm good.|Yeah, it is expensive."
    "|Yes, I would if they have parking.|Let me check Friday is okay.|Great, the birthday is off."
    "|Sure, text me the menu and I'll decide.|Yes, I'd like a table.|Yes, three of us are vegan."
    "|Yes, can I see the menu and tell you?|Yeah, find a cheap restaurant."
    "|Okay, take care.|Okay, you've been great.|Yes, if that's okay with my wife."
    "|Sold out?|Yes, and my wife and I.|Okay, hold it.|Yes, is it okay to bring a friend?"
    # Questions that ask for other terms or another house, or that put off the yes.
    "|Yes. Can we come later?|Yes, how about pizza?|Yes. Is there any Italian nearby?"
    "|Yes. Is there a cheap place?|Yes. Can we have the chef's table?|Yes. Can we get a view?"
    "|Yes. Can we bring a vegetarian?|Yes. Is this for the station location?"
    "|Yes. Do you have a patio available?|Yes. Would you do delivery?|Yes. Is there food at two?"
    "|Yes, is there parking and can we have a patio?|Yes, check if there's parking, then book it."
    "|Yes, I need to know the price to confirm.|Yes, tell me the price and I will confirm."
    "|Yes, tell me the address, and if they have parking, book it.|Yeah, what a price."
    "|Yes, what's the price, it is very expensive."
)
FOR_A_TABLE = (
    "Book it.|Yes, reserve the table.|Can you book that, please?|We'll take it.|That's okay."
    "|Yes, confirm my reservation.|Yes, I want the table.|The booking is fine.|Yes, see you Friday."
    "|Great, where do we park?|Yes, and my son has a shellfish allergy.|Yes, she can't eat gluten."
    "|Yes, two of us are vegan.|Yes, and one high chair for our 3 year old.|Yes, can't wait!"
    "|Yes. Can I bring a cake? It's her 40th birthday.|Is there parking? Okay, book it."
    "|Correct. Is the restaurant expensive?|Yes. Is it a casual place? Do you have a terrace?"
    "|Yes. Which wines do you serve, and can I pay by card?|Yes. Are pets allowed in the garden?"
    "|Yes, tell me the address and if they have Spanish wine.|Yes, what are your hours?"
    "|Yes, it's my first visit.|Yes, she will be so surprised.|Put us down for that."
    "|Yes, thanks for fitting us in.|Yes, looking forward to Friday.|Yes, are kids allowed?"
    "|Yes, is it okay if we bring a cake?|Yes, it's our tenth anniversary, actually."
)
FOR_A_CHANGE = "Go ahead and move it.|Yes, change it.|Make the change.|Yes, make it seven."
FOR_A_CANCELLATION = (
    "Yes, cancel it.|Cancel it, please.|Cancel.|I'd like to cancel the booking.|Yes, cancel that."
    "|Yes, we can't make it.|Yes, I'm afraid my wife is sick.|Go ahead with the cancellation."
    "|Yes, cancel Friday at seven."
)


def as_recognised(text):
    return re.sub(r"[,.?!]+( |$)", " ", text).lower()


@pytest.mark.parametrize(
    ("text", "agrees_to"),
    [
        (text, agrees_to)
        for texts, agrees_to in (
            (ALWAYS_YES, READ_BACKS),
            (NEVER_YES, ()),
            (FOR_A_TABLE, (BOOKING, CHANGE)),
            (FOR_A_CHANGE, (CHANGE,)),
            (FOR_A_CANCELLATION, (CANCELLATION,)),
        )
        for text in texts.split("|")
    ],
)
def test_a_reply_is_a_yes_only_to_what_it_fits(text, agrees_to):
    for words in (text, as_recognised(text)):
        heard = [each.kind for each in READ_BACKS if hear_answer(words, read_back=each)]
        assert heard == [each.kind for each in agrees_to]


@pytest.mark.parametrize("assent", ["sure", "yes", "that's perfect", "yes book it"])
@pytest.mark.parametrize("condition", ["if", "only if", "as long as", "provided", "unless", "but"])
def test_a_harmless_topic_does_not_hide_a_condition(assent, condition):
    for topic in ("you have a booth", "they serve wine", "there is parking"):
        assert hear_answer(f"{assent} can you tell me whether {topic}")
        assert not hear_answer(f"{assent} {condition} {topic}")


@pytest.mark.parametrize("text", [FOR_A_TABLE, FOR_A_CANCELLATION], ids=["table", "cancellation"])
def test_an_unknown_word_spoils_a_yes_wherever_it_stands(text):
    for words in map(str.split, text.split("|")):
        for n in range(len(words) + 1):
            spoiled = " ".join([*words[:n], "kaput", *words[n:]])
            assert not any(hear_answer(spoiled, read_back=each) for each in READ_BACKS), spoiled


@pytest.mark.parametrize(
    "text", ["Yes?", "Okay?", "That's right?", "Okay, Friday at seven?", "Cancel it?", "Book it?"]
)
def test_assent_that_is_asked_is_no_yes(text):
    assert not any(hear_answer(text, read_back=each) for each in READ_BACKS)


@pytest.mark.parametrize(
    "other",
    [{"day": date(2027, 3, 6)}, {"time": time(19, 30)}, {"party_size": 7}, {"name": "Ann Lee"}],
)
def test_each_term_is_checked(other):
    text = "yes friday at seven for two under maria"
    assert hear_answer(text, read_back=BOOKING)
    assert not hear_answer(text, read_back=replace(BOOKING, **other))


@pytest.mark.parametrize(
    ("text", "area"),
    [
        ("Yes, on the patio.", "patio"),
        ("Outside is perfect", "patio"),
        ("yes, inside please", "dining room"),
        ("Yes, in the dining room, Friday at seven.", "dining room"),
        ("Yes, can we have a booth?", None),
        ("Yes, can we get outdoor seating?", None),
        ("Okay, on the patio?", None),
    ],
)
def test_an_area_is_a_term_too(text, area):
    areas = {"Patio": "patio", "outside": "patio", "the booth": "booth"}
    areas |= dict.fromkeys(("dining room", "inside"), "dining room")
    for each in ("", "patio", "dining room"):
        read_back = replace(BOOKING, area=each, areas=areas)
        assert hear_answer(text, read_back=read_back) == (each == area)


def test_without_a_read_back_no_terms_can_be_agreed():
    assert hear_answer("yes, book it")
    assert not hear_answer("yes, Friday at seven")
    assert not hear_answer("yes, cancel it")


def test_a_correction_counts_however_long_the_reply():
    praise = "yes that's great " * 250
    assert hear_answer(praise)
    assert not hear_answer(praise + "but not Friday")
    assert not hear_answer("yes".ljust(LONGEST_ANSWER + 1))
    assert not hear_answer("yes" + "…" * (LONGEST_ANSWER // 2))  # three characters each in ASCII
