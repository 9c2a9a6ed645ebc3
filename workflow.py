"""The conversation: what the model is told at each step, and which tools it has there.

A step is a place, not a permission. It keeps the model's choices few; the book decides. A request
never says which step it came from, and a reply can only name a step of the current context, so
each step that a handler leads to opens a context of its own.
"""

from itertools import chain

from signalwire import AgentBase
from signalwire.core.contexts import Context
from signalwire.core.contexts import Step as Script

from pennyhost.house.languages import LANGUAGES
from pennyhost.phoneline.guard import GATHERED
from pennyhost.phoneline.refusals import no_code
from pennyhost.phoneline.replies import USUAL_PAUSE, plain
from pennyhost.phoneline.steps import Step
from pennyhost.phoneline.transfers import played
from pennyhost.settings.model import Settings
from pennyhost.speech.catalogue import say

ALWAYS = ["house_info", "request_human", "finish"]
ANOTHER_TASK = ["start_booking", "manage_booking"]
WITH_A_RESERVATION = ["change_reservation", "request_cancel", "add_note", *ANOTHER_TASK]


def scoped(context: Context, name: str, task: str, tools: list[str]) -> Script:
    """A step that the model can't leave by itself, with exactly these tools.

    A step that listed none would inherit those of the step before it.
    """
    step = context.add_step(name).set_text(task).set_functions([*tools, *ALWAYS])
    return step.set_valid_steps([]).set_valid_contexts([])


def direct(agent: AgentBase, settings: Settings) -> None:
    _character(agent, settings)
    contexts = agent.define_contexts()

    def stage(where: Step, task: str, tools: list[str], name: str | None = None) -> Script:
        return scoped(contexts.add_context(where.value), name or where.value, task, tools)

    def texts(tool: str) -> list[str]:
        return [tool] if settings.texting else []

    links = texts("text_link") if settings.house.links else []
    translate = " For another language: say_again." if settings.house.languages[1:] else ""
    stage(
        Step.TRIAGE,
        "Call a function for the caller's latest request at once, with every detail given. Do not "
        "ask for details first. New table: start_booking. Check, change, cancel or late: "
        "manage_booking. Question: house_info. Message: save_message.",
        [*ANOTHER_TASK, "save_message", "say_again", *links],
        name="triage",
    )

    # Booking. Gather mode can't skip a question that has been answered, so it asks only the first.
    booking = contexts.add_context(Step.BOOKING.value)
    gather = scoped(booking, "gather", "Begin a booking.", [])
    gather.set_gather_info(
        output_key=GATHERED,
        completion_action="search",
        prompt="Submit the whole answer in the caller's own words.",
    )
    question = say("ask.party_size", settings.house.languages[0])
    gather.add_gather_question("party_size", question, functions=ALWAYS)
    scoped(
        booking,
        "search",
        "Call find_tables now, with every detail that the caller has given.",
        ["find_tables", "keep_reservation"],
    )
    stage(
        Step.DETAILS,
        "Call find_tables with each answer, in the caller's own words.",
        ["find_tables", "keep_reservation", "add_note", "manage_booking"],
    )
    stage(
        Step.REFERRED,
        "Only the staff can book this. A person: request_human. To be rung: save_message. "
        "Another size or day: find_tables.",
        ["save_message", "find_tables", "keep_reservation", "add_note"],
    )
    stage(
        Step.CHOOSING,
        "Free times: ${global_data.options}. When the caller picks one, call hold_table with its "
        "number. For another day, time, size or name, call find_tables with only what changed. "
        "If nothing suits, offer the waitlist, and call join_waitlist if they want it.",
        ["hold_table", "find_tables", "join_waitlist", "add_note", "keep_reservation"],
    )
    stage(
        Step.READ_BACK,
        "The caller heard a proposal. Answer with a function, never a read-back of "
        "your own. If they say yes or press one: confirm_booking with ${global_data.proposal}. If "
        "they give another party size, day, time or name: find_tables with only what changed. If "
        f"they no longer want it: keep_reservation.{translate}",
        ["find_tables", "confirm_booking", "add_note", "keep_reservation", "say_again"],
    )
    stage(
        Step.CONTACT,
        "The table is booked, but the restaurant has no number for the guest. If they give one, "
        "call save_contact. They may decline. Pass any special request to add_note.",
        ["save_contact", "add_note", "say_again", *ANOTHER_TASK],
    )
    stage(
        Step.BOOKED,
        "It is booked. Any request they made: add_note. Change or cancel: manage_booking. Nothing "
        "else: finish.",
        [
            "add_note",
            "save_contact",
            *texts("send_confirmation_text"),
            "say_again",
            *ANOTHER_TASK,
            *links,
        ],
    )

    # Managing a reservation.
    stage(
        Step.MANAGING,
        "Pass the caller's code or last name to verify_reservation. If they have no code, "
        f"{no_code(settings, texts=bool(settings.texting))}. If only late, call running_late.",
        [
            "verify_reservation",
            *texts("text_my_code"),
            "save_message",
            "running_late",
            "start_booking",
        ],
    )
    managing = (
        "For a new day, time, size or name, call change_reservation. To cancel, call "
        "request_cancel. For a special request, call add_note."
    )
    stage(
        Step.VERIFIED,
        "The caller has proved that this is theirs, has heard it read out, and has been asked what "
        f"they would like to do: ${{global_data.reservation}}. {managing}",
        [*WITH_A_RESERVATION, *texts("send_confirmation_text")],
    ).set_history("hide")
    # The same place, when hiding the earlier turns could hide a request or a failure.
    stage(
        Step.RESERVATION,
        f"The caller's reservation is verified. {managing}",
        [*WITH_A_RESERVATION, *texts("send_confirmation_text")],
    )
    stage(
        Step.TODAY,
        f"The caller's reservation is verified. {managing} If they are late, call running_late.",
        [*WITH_A_RESERVATION, "running_late"],
    )
    stage(
        Step.CHANGING,
        "The caller is changing their reservation, which stands until a change is confirmed. "
        "When they pick an offered time, call hold_table with its number. For anything else, call "
        "change_reservation with only what changed. To leave it as it is, call keep_reservation.",
        ["hold_table", "change_reservation", "keep_reservation", "save_message"],
    )
    stage(
        Step.CANCELLING,
        "The caller was asked whether to cancel. If they say yes or press one, call "
        f"confirm_cancel with ${{global_data.proposal}}. If not, call keep_reservation.{translate}",
        ["confirm_cancel", "keep_reservation", "say_again"],
    )

    stage(
        Step.MESSAGE,
        "Take a message for the staff: call save_message with whatever the caller has given.",
        ["save_message", *ANOTHER_TASK],
    )


def _character(agent: AgentBase, settings: Settings) -> None:
    """Who Penny is and how she sounds. No rule of the house is written here."""
    house, languages = plain(settings.house.name), settings.house.languages
    first, *others = languages
    also = (say("greeting.also", other) for other in others)
    greeting = " ".join([say("greeting", first, house=house), *also, say("greeting.ask", first)])
    agent.prompt_add_section(
        "Role",
        f"You are Penny, the AI host on the phone at {house}. Always call a function first, one "
        "for each thing asked. Talk only if none fits, and briefly. You know only what functions "
        "tell you: never guess, or say that something is done. Pass only what the caller said, in "
        "their own words.",
    )
    agent.set_prompt_llm_params(temperature=0.2)
    if others:
        voices = [{"language": "default", "voice": settings.voice}]
        voices += [{"language": each, "voice": settings.voice_for(each)} for each in languages]
        agent.set_multilingual(
            {"languages": voices, "allowed": [*languages], "start_language": first}
        )
    else:
        agent.add_language(
            LANGUAGES[first], say("voice.language", first), settings.voice_for(first)
        )
    hints = (say("voice.hints", language).split(", ") for language in languages)
    agent.add_hints([house, *chain(*hints)])
    agent.set_params(
        {
            "ai_model": settings.ai_model,
            "local_tz": settings.house.timezone,
            "static_greeting": greeting,
            "static_greeting_no_barge": True,
            # Left on, it would turn "seven thirty" into 07:30 before the model read it.
            "enable_text_normalization": "spoken",
            "swaig_post_conversation": True,  # the transcript, in which code hears the yes
            "end_of_speech_timeout": USUAL_PAUSE,
            "attention_timeout": 15_000,
            "attention_timeout_prompt": "Ask whether the caller is still there. Say nothing else.",
            "inactivity_timeout": 90_000,
            "digit_terminators": "#",
            "hard_stop_time": "20m",
            "hard_stop_prompt": "Say that this call has reached its time limit. Promise nothing.",
        }
    )
    agent.set_post_prompt("Summarise the call for the staff in one or two sentences of English.")
    for language in languages:
        agent.add_post_ai_verb("play", played(language, "out_of_time"))
    agent.add_post_ai_verb("hangup", {})
