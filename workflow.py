"""The conversation: what the model is told at each step, and which tools it has there.

A step is a place, not a permission. It keeps the model's choices few; the book decides. A request
never says which step it came from, and a reply can only name a step of the current context, so
each step that a handler leads to opens a context of its own.
"""

from signalwire import AgentBase
from signalwire.core.contexts import Context
from signalwire.core.contexts import Step as Script

from pennyhost.phoneline.guard import GATHERED
from pennyhost.phoneline.refusals import no_code
from pennyhost.phoneline.replies import USUAL_PAUSE, plain
from pennyhost.phoneline.steps import Step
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
    stage(
        Step.TRIAGE,
        "Call a function for the caller's latest request at once, with every detail they have "
        "given. Do not ask for details first. For a new table, call start_booking. To check, "
        "change or cancel a reservation, or if they are late, call manage_booking. For a question, "
        "call house_info. To leave a message, call save_message.",
        [*ANOTHER_TASK, "save_message", "say_again", *links],
        name="triage",
    )

    # Booking. Gather mode can't skip a question that has been answered, so it asks only the first.
    booking = contexts.add_context(Step.BOOKING.value)
    gather = scoped(booking, "gather", "Begin a new booking.", [])
    gather.set_gather_info(
        output_key=GATHERED,
        completion_action="search",
        prompt="Submit the whole answer in the caller's own words.",
    )
    gather.add_gather_question("party_size", say("ask.party_size"), functions=ALWAYS)
    scoped(
        booking,
        "search",
        "Call find_tables now, with every detail that the caller has given.",
        ["find_tables", "keep_reservation"],
    )
    stage(
        Step.DETAILS,
        "Call find_tables with each answer, in the caller's own words. Ask only for what the last "
        "tool result says is missing or unclear.",
        ["find_tables", "keep_reservation", "add_note", "save_message", "manage_booking"],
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
        "The caller has heard a proposal. Answer with a function call, never with a read-back of "
        "your own. If they say yes or press one: confirm_booking with ${global_data.proposal}. If "
        "they give another party size, day, time or name: find_tables with only what changed. If "
        "they no longer want it: keep_reservation.",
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
        "The booking is done. Pass any special request that they have mentioned to add_note. To "
        "change or cancel it, call manage_booking. When they need nothing more, call finish.",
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
        "When the caller gives their confirmation code or last name, call verify_reservation. If "
        f"they have no code, {no_code(settings)}. If they are only late, call running_late.",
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
        "The caller has been asked whether to cancel. Answer with a function call. If they say yes "
        "or press one: confirm_cancel with ${global_data.proposal}. If not: keep_reservation.",
        ["confirm_cancel", "keep_reservation", "say_again"],
    )

    stage(
        Step.MESSAGE,
        "Take a message for the staff. Ask for the caller's name and what it is about, unless they "
        "have said, then call save_message.",
        ["save_message", *ANOTHER_TASK],
    )


def _character(agent: AgentBase, settings: Settings) -> None:
    """Who Penny is and how she sounds. No rule of the house is written here."""
    house = plain(settings.house.name)
    greeting = f"{say('greeting', house=house)} {say('greeting.ask')}"
    agent.prompt_add_section(
        "Role",
        f"You are Penny, the AI host who answers the phone at {house}. Always call a function "
        "first, one for each thing asked. Talk only if no function fits, and then briefly, one "
        "question at a time. You know only what functions tell you: never guess, and never say "
        "that something is done. Pass dates and times in the caller's own words.",
    )
    agent.set_prompt_llm_params(temperature=0.2)
    agent.add_language("English", "en-US", settings.voice)
    agent.add_hints([house, "reservation", "confirmation code", "waitlist"])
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
    agent.set_post_prompt("Summarise the call for the restaurant's staff in one or two sentences.")
    agent.add_post_ai_verb("play", {"url": f"say:{say('out_of_time')}"})
    agent.add_post_ai_verb("hangup", {})
