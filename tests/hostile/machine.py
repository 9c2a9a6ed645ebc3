"""The state machine. Hypothesis picks who moves next, and seeds the dice for that move."""

from random import Random

import hypothesis
from hypothesis import HealthCheck, Phase
from hypothesis import strategies as st
from hypothesis.errors import Flaky
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from handlers import TOOLS
from pennyhost.book import waitlist
from pennyhost.book.call.endings import hang_up
from pennyhost.book.texts import reminders
from pennyhost.book.upkeep import housekeeping
from pennyhost.ledger.calls import still_open
from pennyhost.ledger.waitlist import waiting_days
from tests.hostile import callers, errands, stand, texters, upheavals, visitors
from tests.hostile import house_rules as house
from tests.hostile.evening import Evening

STEPS = 125
TURNS_PER_STEP = 3


def time_passes(evening, dice):
    """Often to the very second at which something lapses."""
    now, rows = evening.now, evening.model.rows.floor
    edges = [row.expires for row in rows if row.expires]
    if dice.random() < 0.15:
        soon = [row.starts for row in rows if now - house.GRACE < row.starts < now + 3 * 3600]
        edges = [at + by for at in soon for by in (-house.NOTICE, 0, house.GRACE)]
    edge = min((at for at in edges if at > now + 1), default=now + 60) + dice.choice([-1, 0, 1])
    jump = dice.choices([5, 130, edge - now, 1800, 20 * 3600], [8, 4, 8, 2, 1])[0]
    evening.clock.advance(seconds=jump)
    evening.moved("the clock jumps", jump)


def chores(evening, dice):
    def every_turn(uow):
        # As AbandonedCalls and the sweep do, with the evening's clock for a stopwatch.
        for call_id in still_open(uow.tx, uow.instant - housekeeping.LONGEST_CALL_SECONDS, 200):
            hang_up(uow, call_id)
        for day in waiting_days(uow.tx, uow.tonight):
            waitlist.review(uow, day)

    evening.write(dice, "penny", every_turn, "sweep")
    evening.write(dice, "penny", reminders.queue_due, "reminders")
    evening.model.settle(evening.rows(), evening.now)
    with evening.book.read() as uow:
        over = {key for (key,) in uow.tx.rows("SELECT id FROM calls WHERE ended_at IS NOT NULL")}
    for call in evening.calls:
        call.ended |= call.id in over


def report_arrives(evening, dice):
    """The platform's report ends a call too, whether or not the hang-up hook ran."""
    call = callers.a_call(evening, dice)

    def report(uow):
        hang_up(uow, call.id, call.caller_id or "", "The guest booked every table.")
        return True

    call.ended |= bool(evening.write(dice, f"call {call.id}", report, "report"))
    evening.model.settle(evening.rows(), evening.now)


def overtaken(evening, dice):
    """Something happens to a booking while a caller is in the middle of altering it."""
    code, call = callers.a_code(evening, dice), callers.a_call(evening, dice)
    if code not in evening.model.book:
        return
    confirm = callers.stage_something(evening, dice, call, code)
    match dice.choice(["staff", "staff", "rival", "text", "time", "area", "notice", "", ""]):
        case "staff":
            row = next(row for row in evening.model.rows.floor if row.code == code)
            stand.on_a_booking(evening, dice, row)
        case "rival":
            rival = callers.a_call(evening, dice)
            tool = callers.stage_something(evening, dice, rival, code)
            evening.use(dice, rival, tool, {"revision": rival.revision})
        case "text":
            texters.text(evening, dice, code)
        case "area":
            stand.shut_an_area(evening, dice, call.heard and call.heard.terms.day)
        case "notice":
            stand.put_up_a_notice(evening, dice)
        case "time":
            time_passes(evening, dice)
    for tool in dice.choice([[confirm], [confirm], [dice.choice(list(TOOLS)), confirm]]):
        evening.use(dice, call, tool, callers.arguments(evening, dice, call, tool))


MOVES = {
    callers.press_on: 38,
    callers.book_in_one_breath: 7,
    overtaken: 8,
    callers.any_tool: 15,
    callers.odd_arguments: 7,
    callers.guess: 2,
    errands.slip: 4,
    errands.key_in_guesses: 0.5,
    errands.ask_without_proof: 3,
    errands.all_in_one_breath: 3,
    stand.act: 12,
    errands.ask_and_be_granted: 1,
    stand.grant_a_request: 0.5,
    stand.shut_an_area: 1.5,
    stand.put_up_a_notice: 1,
    texters.text: 8,
    callers.wait_for_a_table: 3,
    visitors.book: 5,
    visitors.manage: 3,
    visitors.go_back: 2,
    time_passes: 6,
    chores: 2,
    texters.deliver: 4,
    report_arrives: 0.5,
    upheavals.edit_the_house: 1,
    upheavals.change_the_proof: 1,
    upheavals.close_a_date: 1.3,
    upheavals.back_up_or_restore: 1.4,
    upheavals.wrong_clock: 0.6,
    lambda evening, dice: evening.restart(): 1,
}


class HostileModel(RuleBasedStateMachine):
    def __init__(self, database, reached, seed, earlier, failures):
        super().__init__()
        # Hypothesis likes to repeat its draws, and an evening played twice would prove nothing new.
        self.salt = seed, reached["evenings"] - earlier
        self.failures = failures
        self.evening = Evening(database, reached)

    # One draw seeds several moves, since a draw costs more than a move does.
    @rule(seed=st.integers(0, 2**32))
    def anything_happens(self, seed):
        dice = Random(f"{self.salt} {len(self.evening.story)} {seed}")
        try:
            for move in dice.choices(list(MOVES), MOVES.values(), k=TURNS_PER_STEP):
                move(self.evening, dice)
        except Exception as error:
            error.add_note(f"The last moves were:\n{self.evening.told()}")
            self.failures.append(error)
            raise

    def teardown(self):
        self.evening.book.close()
        self.evening.folder.cleanup()
        self.evening.reached["evenings"] += not self.failures


def play(fresh_database, reached, *, seed, evenings):
    """Count what happens in `reached`, and raise at the first broken promise."""
    settings = hypothesis.settings(
        max_examples=evenings,
        stateful_step_count=STEPS,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
        report_multiple_bugs=False,
    )
    state = reached, seed, reached["evenings"], (failures := [])
    machine = hypothesis.seed(seed)(lambda: HostileModel(fresh_database(), *state))
    try:
        run_state_machine_as_test(machine, settings=settings)
    except Flaky as flaky:  # codes are random, so the replay of a failure may go another way
        raise [*failures, flaky][0] from None
