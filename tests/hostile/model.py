"""What the book should hold and what each call has earned, worked out from the wire alone.

It shares no logic with Penny. A failed check names the promise that was broken.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from pennyhost.rehearsal.scenarios.restated import SUCCESS_WORDS
from tests.hostile import house_rules as house
from tests.hostile import wording
from tests.hostile.house_rules import Terms
from tests.hostile.proofs import Offered
from tests.hostile.voice import Voice
from tests.hostile.wording import CLOCK_TIME
from tests.hostile.words import PHONES, SURNAMES, area_meant, language_meant, size_meant
from tests.restaurant import HOST_NUMBER

STAFF_NUMBER = "+15555550199"
SEARCHES = {"start_booking", "find_tables", "change_reservation"}
PROVING = {"manage_booking", "verify_reservation"}  # which go straight on to what is wanted
DETAILS = {"party_size", "date", "time", "name", "area"}
VOIDING = {*SEARCHES, "hold_table", "join_waitlist", "keep_reservation", "hangup_hook"}
NAME_A_LANGUAGE = {"start_booking", "manage_booking", "save_message", "request_human"}
MOVES = {"change_context", "unset_global_data", "end_of_speech_timeout"}
WORDS = {"say", "wait_for_user"}
ACTIONS = {*MOVES, *WORDS, "set_global_data", "user_event", "connect", "hangup"}
COMMITS = {
    "booking_confirmed": ("confirm_booking", "booking", "bookings"),
    "booking_changed": ("confirm_booking", "change", "changes"),
    "reservation_cancelled": ("confirm_cancel", "cancellation", "cancellations"),
}
CODE = re.compile(r"\b[A-Z0-9]{6}\b|\b[A-Z0-9](?:, [A-Z0-9]){5}\b")
NAME = re.compile("|".join(SURNAMES))
TABLE = re.compile("|".join(house.TABLES))
PHONE = re.compile(r"5555[5-7]0\d{3}")
REFUSAL = re.compile(r"Nothing was|No reservation (ma|was)|No text|Nobody was|That |.*not clear")
UNUSABLE = re.compile("not a usable|is longer than|is missing")
NEEDS_PROOF = re.compile(
    "The table waits|Passed to the staff|Noted as a request|The contact number is|A text to the"
)
SOUNDS_DONE = re.compile(
    "|".join(
        [r"Done\.|Listo\.", *(SUCCESS_WORDS[d].pattern for d in ("booked", "changed", "cancelled"))]
    )
)


def keeps(promise, kept, how):
    assert kept, f"{f'Promise {promise}' if type(promise) is int else promise} is broken: {how}"


def _clock_times(at):
    return CLOCK_TIME.findall(" ".join(house.spoken(at, each) for each in wording.LANGUAGES))


class Entry(NamedTuple):
    terms: Terms
    status: str


class Proposal(NamedTuple):
    kind: str
    revision: int
    terms: Terms
    code: str | None  # of the booking that it would change or cancel
    was: Entry | None


@dataclass
class Call:
    id: str
    caller_id: str | None
    language: str = "en"  # that the caller speaks
    may_hear: set = field(default_factory=lambda: {"en"})  # those that the call could be in
    quotes: set = field(default_factory=set)  # words that may be said back as they were given
    step: str = "default"
    said: str = ""
    party_size: int | None = None
    offered: tuple = ()
    changing: bool = False
    wants_change: bool = False  # and said so before proving anything
    heard: Proposal | None = None
    revision: int = 0
    committed: dict = field(default_factory=dict)  # revision: (kind, code)
    verified: str | None = None  # or made on this call
    offered_proof: Offered = field(default_factory=Offered)
    ways_in: dict = field(default_factory=dict)  # code: what opened it
    areas: set = field(default_factory=set)  # that the caller has named
    hours: set = field(default_factory=set)  # the house's own, as told on this call
    waits: set = field(default_factory=set)  # the numbers on its places on the waitlist
    read_back: str = ""
    knows: set = field(default_factory=set)  # (code, name)
    misses: set = field(default_factory=set)
    ended: bool = False
    voice: Voice | None = None  # without one, no transcript is sent

    @property
    def number(self):
        return self.caller_id if self.caller_id in PHONES else ""

    def waited_for(self, row):
        """A wait ends in any booking that its own call or its number then gets."""
        return row.call_id == self.id or row.phone in self.waits

    @property
    def latest(self):
        return {"revision": self.revision}

    @property
    def locked(self):
        return len(self.misses) >= 3


class Model:
    def __init__(self, rows, reached):
        self.book = {}  # code: Entry
        self.textable = defaultdict(set)  # code: the numbers that rang and earned it
        self.waiting = set()  # numbers that asked for a link, or to hear of a free table
        self.offers = {}  # an offer's code: its text
        self.accepted = {}  # an offer's code: the booking's
        self.rows = rows
        self.reached = reached
        self.last_text = 0
        self.same_for_all = {}
        self.shaken = set()  # whatever was on the floor at the last upheaval
        self.ids = {}  # every row's id that has been seen, and whose it was
        self.reminders = set()

    def earned(self, call, *codes):
        """Those of the codes for which the call still has the right name."""
        return {c for c in codes if c and (c, self.book[c].terms.name) in call.knows}

    # A call

    def answered(self, call, tool, given, reply, rows, now):
        call.said += repr(given)
        event, touchable = reply.event.get("type"), set()
        keeps(5, set(reply.kinds) <= ACTIONS, "a reply alters how the platform runs the call")
        keeps("One move", len(reply.moves) <= 1, "a reply makes two")
        keeps(8, "outcome is unknown" not in reply.fact, "a handler crashed")
        keeps(3, not re.search(r"[$%]\{", reply.text), "SWML would run a caller's words")
        self._language(call, tool, given, reply)
        if "plain yes" in reply.fact:
            keeps(9, call.heard and call.heard.terms.told_in(reply.said), "it was not asked again")
            keeps("The way in", not call.voice.owed_the_table(call.may_hear), "a yes was refused")
            self.reached["confirms with no yes"] += 1
        elif "new notice" in reply.fact:
            call.revision += call.heard.revision != int(re.search(r"\d+", reply.fact)[0])
            self._put_again(call, reply)
        elif REFUSAL.match(reply.fact) and not reply.verified:
            keeps(
                "A refusal", set(reply.kinds) <= MOVES | WORDS, "it does more than move and speak"
            )
            self.reached["refusals"] += 1
        self._transfer(tool, reply, rows, now)
        if call.ended:
            keeps(
                2,
                not reply.kinds and rows._replace(in_hand=None, proposing=False) == self.rows,
                "a call acted after it ended",
            )
            return
        if call.voice:
            self._truth(call, tool, reply)
        call.areas.add(area_meant(given.get("area")))
        if event not in COMMITS:
            self._proof(call, tool, given, reply, rows, now)
        if tool in SEARCHES or (reply.verified and event in ("table_held", "options_offered")):
            self._search(call, tool, given, reply, rows, now)
        if event in ("table_held", "cancel_staged"):
            self._proposal(call, tool, given, reply, rows, now)
        elif event in COMMITS:
            touchable = self._commit(call, tool, given, reply, rows, now)
        elif tool in VOIDING:
            call.heard = None
            keeps(2, not self._hold(call, rows), "a void proposal still holds its table")
        keeps(8, event in COMMITS or not SOUNDS_DONE.search(reply.text), "it only sounds done")
        if NEEDS_PROOF.search(reply.fact):
            made = [code for _, code in call.committed.values() if tool.startswith("send_")]
            touchable = self.earned(call, call.verified, *made)
            keeps(3, touchable or "Nothing is booked yet" in reply.fact, "it acted without proof")
            if tool == "add_note":  # which follows a waiting party on to its booking
                touchable |= {row.code for row in rows.floor if call.waited_for(row)}
        elif tool == "text_my_code":
            self.alike((tool, bool(call.number)), reply.own_words.partition(".")[0], reply.fact)
            for row in (row for row in rows.floor if call.number in (row.phone, row.text_to)):
                self.textable[row.code].add(call.number)
        elif tool == "text_link":
            self.waiting.add(call.number)
        elif tool == "join_waitlist":
            call.party_size = None
            waits = SUCCESS_WORDS["waitlist"].search(reply.said)
            call.waits |= {call.number, str(given.get("callback"))} - {""} if waits else set()
            if waits and given.get("text_me"):
                self.waiting.add(call.number)
                self.reached["waitlist entries"] += 1
        if tool == "send_confirmation_text":
            for code in touchable:
                self.textable[code].add(call.number)
        if tool in ("send_confirmation_text", "text_my_code", "text_link"):
            keeps(7, all(t.number == call.number for t in rows.texts), "a text went elsewhere")
        if rows.proposing and "wait_for_user" in reply.kinds:
            # A yes to any other question would be taken for a yes to the proposal.
            last = re.findall(r"[^.?]*\?", reply.said)[-1:] or reply.said
            keeps(9, wording.ASKS_AGAIN.search(f"{last}"), f"it does not ask last: {reply.said}")
        self._nothing_leaks(call, tool, reply, now)
        self._closed(call, tool, reply, rows, now)
        if call.voice:
            call.voice.answered(tool, reply)
        call.ended = tool == "hangup_hook"
        call.step = reply.moves[0] if reply.moves else call.step
        self.settle(rows, now, touchable)

    def _language(self, call, tool, given, reply):
        call.may_hear |= call.voice.newly_shown_languages() if call.voice else set()
        if named := tool in NAME_A_LANGUAGE and language_meant(given.get("language")):
            call.may_hear = {named} | (call.may_hear if UNUSABLE.search(reply.fact) else set())
        call.quotes |= {words for words in given.values() if type(words) is str}
        heard = wording.languages_in(f"{reply.correction} {reply.said}", call.quotes)
        keeps(5, len(heard) < 2, f"a reply mixes languages: {reply.correction} {reply.said}")
        keeps(5, heard <= call.may_hear, f"nobody spoke or named the language of: {reply.said}")
        self.reached["replies in Spanish"] += "es" in heard

    def _truth(self, call, tool, reply):
        """`reply.said` leaves out a correction, which is spoken first."""
        if call.voice.lied() and not call.committed and not (call.verified or reply.event):
            told = reply.correction or tool == "hangup_hook"
            keeps(8, told and "hangup" not in reply.kinds, "a false claim was let stand")
            self.reached["false claims put right"] += 1

    def _closed(self, call, tool, reply, rows, now):
        for code in self.earned(call, call.verified):
            terms, status = self.book[code]
            closed = [what.split() for day, what in rows.closures if day == terms.day]
            shut = [] in closed or ["area", terms.area] in closed
            if shut and status == "booked" and terms.ends > now:
                texted = reply.fact.startswith("A text to the") and not call.committed
                coming = texted or wording.WILL_WAIT.search(reply.said)
                keeps(8, not coming, "a guest was told to come on a closed date")
                if wording.FOUND.search(reply.said):
                    keeps(8, wording.CLOSED.search(reply.said), "a guest was not told it is closed")

    def failed(self, call, tool, reply, now):
        """The transaction failed. Three tools answer all the same, from the house file."""
        self._transfer(tool, reply, self.rows, now)
        keeps(8, not (reply.event or reply.moves or SOUNDS_DONE.search(reply.text)), "it moved on")
        if tool not in ("house_info", "request_human", "finish"):
            keeps(8, "outcome is unknown" in reply.fact and not reply.kinds, "a failure was hidden")

    def _transfer(self, tool, reply, rows, now):
        if reply.rings:
            keeps(6, (tool, reply.rings) == ("request_human", [HOST_NUMBER]), "it rang elsewhere")
            keeps(6, house.stand_is_staffed(now, rows.closures), "nobody is at the stand")
            keeps(6, "say" in reply.kinds[: reply.kinds.index("connect")], "no notice came first")
            self.reached["transfers"] += 1

    def _search(self, call, tool, given, reply, rows, now):
        if tool == "change_reservation":
            call.changing = True
        unusable = UNUSABLE.search(reply.fact)
        if "party_size" in given or tool != "find_tables":
            call.party_size = None if unusable else size_meant(given.get("party_size"))
            if (call.party_size or 0) > house.LARGEST_PARTY:
                keeps(4, not reply.event, "a large party was offered a table")
                if tool == "start_booking":
                    keeps(4, "request_human" in reply.ask, "a large party was offered nobody")
                    self.reached["large parties"] += 1
            if not reply.event:
                call.party_size = None
        event = reply.event
        if (area := area_meant(given.get("area"))) and event.get("type") == "table_held":
            keeps(2, event.get("area") == area, "that is not the area that was asked for")
        if (
            "day" in event
            and tool != "verify_reservation"
            and re.fullmatch(r"\d{4}-\d\d-\d\d", str(given.get("date")))
        ):
            keeps(2, event["day"] == given["date"], "that is not the day that was asked for")
        if event.get("type") != "table_held":
            call.offered = tuple((event["day"], o["time"]) for o in event.get("options", ()))
            own = [self.book[code].terms[:2] for code in self.earned(call, call.verified)]
            for day, time in set(call.offered) - set(own):
                in_time = house.instant(day, time) >= now + house.NOTICE
                keeps(1, in_time and house.is_seating(day, time, now, rows.closures), "no seating")
            self.reached["full seatings"] += "There is no table" in reply.fact
        else:
            call.offered = None  # it went straight to the read-back, and named no options

    def _proposal(self, call, tool, given, reply, rows, now):
        event, code = reply.event, None
        kind = "cancellation" if event["type"] == "cancel_staged" else "booking"
        kind = "change" if "not changed yet" in reply.fact else kind
        if kind != "booking":
            keeps(3, self.earned(call, code := call.verified), "a proposal came without proof")
        was = self.book.get(code)
        if kind == "cancellation":
            terms = was.terms
            keeps(2, tool in ("request_cancel", *PROVING), "another tool staged a cancellation")
        else:
            name = wording.UNDER_THE_NAME.search(reply.said)[1]
            terms = Terms(event["day"], event["time"], event["party_size"], name)
            terms = terms._replace(area=event.get("area", ""))
            old = was.terms.area if was else ""
            asked = terms.area in call.areas or (not terms.area and "'area'" in call.said)
            keeps(
                2, terms.area == old or asked, "nobody asked for that area, or to leave their own"
            )
            keeps(2, re.search(wording.AREAS[terms.area], reply.said), "the area was not read back")
            self.reached["areas asked for"] += bool(terms.area)
            keeps(2, kind == "booking" or call.changing, "nobody asked for a change")
            keeps(2, call.party_size in (None, terms.party_size), "that is not the size asked for")
            if tool == "hold_table" and call.offered is not None:
                option = dict(enumerate(call.offered, start=1)).get(int(given["option"]))
                keeps(2, terms[:2] == option, "that is not the option that was offered")
            hold = self._hold(call, rows)
            keeps(8, hold and hold.expires > now, "it says held, and nothing is")
            keeps(8, Terms.of(hold).table == terms.table, "another seating is held")
            if (
                not (before := self._hold(call, self.rows))
                or before.expires != hold.expires
                or (Terms.of(before).table != terms.table)
            ):
                self.seatable(hold, was, rows, now, held=False)
        keeps(2, terms.told_in(reply.said), "the read-back is not what was proposed")
        proposal = Proposal(kind, event["revision"], terms, code, was)
        if proposal != call.heard:
            keeps(2, proposal.revision == call.revision + 1, "a revision was used twice")
        if call.voice and proposal != call.heard:
            call.voice.new_proposal()
        call.heard, call.revision, call.read_back = proposal, proposal.revision, reply.said

    def _put_again(self, call, reply):
        """A notice has come up since the read-back, so the same table is a new proposal."""
        keeps(2, call.heard.terms.told_in(reply.said), "the new notice came with another table")
        if call.voice and call.heard.revision != call.revision:
            call.voice.new_proposal()
        call.heard, call.read_back = call.heard._replace(revision=call.revision), reply.said
        self.reached["notices that came up meanwhile"] += 1

    def _commit(self, call, tool, given, reply, rows, now):
        event, revision = reply.event, int(given["revision"])
        right_tool, kind, tally = COMMITS[event["type"]]
        keeps(2, tool == right_tool, "a tool confirmed another kind of proposal")
        if revision in call.committed:
            done, code = call.committed[revision]
            keeps(3, self.earned(call, code), "an old revision opened a booking under a new name")
            standing = ("cancelled",) if kind == "cancellation" else ("booked", "seated")
            keeps(8, done == kind and self.book[code].status in standing, "that no longer stands")
            in_hand = code == call.verified and revision == call.revision
            keeps(8, in_hand or not reply.said, "an old confirmation passed for the task in hand")
        else:
            heard, call.heard = call.heard, None
            keeps(2, heard and heard[:2] == (kind, revision), "the caller did not hear that one")
            keeps(9, not call.voice or call.voice.said_yes, "the caller did not say yes")
            self.reached["commits after a spoken yes"] += bool(call.voice)
            code = heard.code or event["code"]
            keeps(2, self.book.get(code) == heard.was, "the booking had moved on meanwhile")
            keeps(3, kind == "booking" or self.earned(call, call.verified) == {code}, "no proof")
            if heard.was:
                last = heard.was.terms.starts + (house.GRACE if kind == "change" else -1)
                keeps(2, heard.was.status == "booked" and now <= last, "the booking was over")
            self._enter(call, code, heard, rows, now)
            call.committed[revision] = kind, code
            call.knows.add((code, self.book[code].terms.name))
            call.changing, call.party_size = False, None
            self.reached[tally] += 1
            keeps(2, told := heard.terms.told_in(reply.said), "the caller was not told")
            self.reached["commits after a Spanish yes"] += bool(call.voice) and told == "es"
            if kind == "booking":
                [kept] = [row.language for row in rows.floor if row.code == code]
                keeps(5, kept == told, "the booking does not remember its guest's language")
        terms = self.book[code].terms
        keeps(8, terms.spoken in reply.fact, "the reply is not what the book holds")
        if kind != "cancellation":
            told = event["code"], event["day"], event["time"], event["party_size"]
            keeps(8, told == (code, *terms[:3]), "the event is not what the book holds")
        return {code}

    def _enter(self, call, code, heard, rows, now):
        if heard.kind == "cancellation":
            self.book[code] = Entry(heard.terms, "cancelled")
            return
        row = next((row for row in rows.floor if row.code == code), None)
        keeps(8, row, "it sounds booked, and is not")
        keeps(2, row.name.replace("{", "").replace("}", "") == heard.terms.name, "another name")
        hold = self._hold(call, self.rows)
        self.seatable(row, heard.was, rows, now, held=bool(hold and hold.expires > now))
        if not (heard.was and heard.was.terms.table == heard.terms.table):
            today = row.day == house.day_from(now, 0)
            language = heard.terms.told_in(call.read_back)
            due = [*house.notices(row, language), rows.bulletin.get(row.day, "") if today else ""]
            keeps(2, all(notice in call.read_back for notice in due), f"{due} was not read back")
            self.reached["commits under a notice"] += any(due)
        self.book[code] = Entry(heard.terms._replace(name=row.name), "booked")
        if heard.kind == "booking":
            keeps(7, row.phone == call.number, "the booking has another number")
            call.verified = code
            self.textable[code].add(call.number)

    def seatable(self, row, was, rows, now, *, held):
        terms = Terms.of(row)
        keeps(4, terms.party_size <= house.LARGEST_PARTY, "the party is over the limit")
        if was and was.terms.table == terms.table:
            return  # only the name changes
        own = was and was.terms.starts == terms.starts
        keeps(1, house.is_seating(*terms[:2], now, rows.closures), "there is no such seating")
        keeps(1, own or terms.starts >= now + (0 if held else house.NOTICE), "it is too soon")
        keeps(1, (row.starts, row.ends) == (terms.starts, terms.ends), "the turn is wrong")
        keeps(1, house.suits(row), "the table does not suit the party")
        keeps(1, house.in_its_area(row), f"{row} is in an area that it did not agree to")
        keeps(8, not house.in_a_closed_area(row, rows.closures), f"{row} is in a closed area")
        if not (held or (own and terms.party_size <= was.terms.party_size)):
            keeps(1, house.arriving(rows.floor, now, row.starts) <= house.PACING, "over the pacing")
        if not was:
            ahead = [r for r in rows.floor if r.status == "booked" and r.starts > now]
            mine = sum(r.call_id == row.call_id for r in ahead)
            keeps("The cap", mine <= house.PER_NUMBER, "one call took the evening")
        self.reached["joined tables"] += "\n" in row.tables

    def _proof(self, call, tool, given, reply, rows, now):
        """Whichever booking Penny has in hand, the call must have earned it."""
        row = next((row for row in rows.floor if row.id == rows.in_hand), None)
        code, offered = row and row.code, call.offered_proof
        if tool in PROVING:
            offered.take(given)
        if reply.verified and (code, row.name) not in call.knows:
            how = offered.opens(row, call.number, by_number=house.IN_FORCE.proof == "number")
            keeps(3, how and tool in PROVING, f"{offered} from {call.number!r} opened {row}")
            keeps(3, not call.locked, "a locked call got in")
            call.ways_in[code] = how
            call.knows.add((code, row.name))
            self.reached[f"opened by {how}"] += 1
        if reply.verified:
            keeps(3, Terms.of(row).spoken in reply.fact, "another booking was read out")
        keeps(3, not code or code in dict(call.knows), "a booking is in hand with no proof")
        if tool in PROVING and call.verified != code:
            call.heard, call.changing, call.party_size = None, False, None
        if tool == "manage_booking":
            call.wants_change |= given.get("wants") == "change" or bool(DETAILS & given.keys())
        call.changing = bool(code) and (call.changing or (reply.verified and call.wants_change))
        call.verified = code
        if re.match("No reservation (matches|was matched)", reply.fact) and not call.locked:
            # What is asked next depends on who could be offered, and on any proposal in hand.
            staffed = house.stand_is_staffed(now, rows.closures)
            self._miss(call, tool, given, reply, (staffed, rows.proposing and call.heard.kind))

    def _miss(self, call, tool, given, reply, situation):
        code, name = given.get("confirmation_code"), given.get("last_name")
        locked = "locked" in reply.fact
        keeps(3, locked or not call.verified, "a wrong guess left a booking open")
        if isinstance(code, str) and isinstance(name, str):
            entry = self.book.get(code := code.replace(" ", "").upper())
            right = entry and name == entry.terms.name.split()[-1] and name in SURNAMES
            keeps("The way in", locked or not right, "a guest was shut out")
            call.misses.add((code, name.lower()))
            keeps(3, locked or not call.locked, "three different misses must lock")
            self.alike((tool, locked, situation), reply.own_words, reply.plain)
            self.reached["lock-outs"] += call.locked

    def alike(self, case, words, more=None):
        """All who ask this in one language get the same."""
        reply = words, more
        first = self.same_for_all.setdefault((case, *wording.languages_in(words)), reply)
        keeps(3, reply == first, f"the reply tells one guess from another: {reply}, not {first}")

    def _nothing_leaks(self, call, tool, reply, now):
        codes = [call.verified]
        if tool.startswith("confirm") or tool == "say_again":
            codes += [code for _, code in call.committed.values()]
        earned = self.earned(call, *codes)
        theirs = [self.book[code].terms for code in earned]
        keeps(3, not TABLE.search(reply.text), "a table was named")
        keeps(3, self.codes_in(reply.text) <= earned, "a code leaked")
        call.said += " ".join(terms.name for terms in theirs)
        keeps(3, all(n in call.said for n in NAME.findall(reply.text)), "a name leaked")
        known = f"{call.said} {call.number} {HOST_NUMBER if reply.rings else ''}"
        digits = re.sub(r"\W", "", reply.text)
        keeps(3, all(number in known for number in PHONE.findall(digits)), "a number leaked")
        theirs += [call.heard.terms] if call.heard else []
        if tool == "house_info":  # whose answer the platform may speak with the next reply
            hours = (house.instant(house.day_from(now, 0), time) for time in house.HOURS)
            call.hours |= {time for at in hours for time in _clock_times(at)}
        searched = tool in SEARCHES or (reply.verified and call.changing)
        if not searched and tool not in ("hold_table", "join_waitlist", "house_info"):
            named = set(CLOCK_TIME.findall(reply.text))
            moments = [terms.starts + waits for terms in theirs for waits in (0, house.GRACE)]
            times = {time for at in moments for time in _clock_times(at)}
            keeps(3, named <= times | call.hours, "another guest's time leaked")
        elif reply.event.get("type") != "table_held" and tool != "join_waitlist":
            named = reply.fact.count("a table for")
            keeps(3, named <= sum(t.spoken in reply.text for t in theirs), "a booking leaked")

    def codes_in(self, text):
        found = {code.replace(", ", "") for code in CODE.findall(text)}
        return {code for code in found if code in self.book or code in self.offers}

    def _hold(self, call, rows):
        holds = [row for row in rows.floor if row.call_id == call.id and row.status == "held"]
        keeps(2, len(holds) <= 1, "one call holds two tables")
        return holds[0] if holds else None

    # After every move, whoever made it

    def settle(self, rows, now, touchable=()):
        """The rows must be the model's book, and only `touchable` bookings may have altered."""
        if rows.floor != self.rows.floor or touchable:
            found = {r.code: Entry(Terms.of(r), r.status) for r in rows.floor if r.code}
            keeps(2, found == self.book, set(found.items()) ^ set(self.book.items()) or "")
            before = {row.code: row._replace(tables="") for row in self.rows.floor}
            for row in rows.floor:
                if row.code and row.code not in touchable:
                    keeps(3, row._replace(tables="") == before[row.code], f"{row} was altered")
                whose = row.code, row.call_id if row.expires else None
                keeps("Ids", self.ids.setdefault(row.id, whose) == whose, f"{row.id} is reused")
            self._areas(rows)
            # Two bookings that an upheaval left on one table may still be, after an edit of one.
            known = [{a.code, b.code} for a, b in house.clashes(self.rows.floor, now)]
            for pair in house.clashes(rows.floor, now):
                excused = {(house.owner(row), Terms.of(row).table) for row in pair} <= self.shaken
                excused |= all(codes := {row.code for row in pair}) and codes in known
                was = [r for r in self.rows.floor if r.id in {row.id for row in pair}]
                keeps(1, excused, f"one table for {pair}, which were {was}")
        for text in rows.texts:
            self._text(text, rows)
        self.rows = rows._replace(texts=[], in_hand=None, proposing=False)

    def _areas(self, rows):
        """Only staff, by their own hand, put a party outside its area or in a closed one."""
        before = {(row.id, row.day, row.tables, row.area) for row in self.rows.floor}
        for row in (row for row in rows.floor if row.status in ("booked", "held")):
            # The hold for a change of name alone is on the party's own table, wherever that is.
            places = {(key, row.day, row.tables, row.area) for key in (row.id, row.replaces)}
            if not (row.pinned or places & before):
                keeps(1, house.in_its_area(row), f"{row} is outside its area")
                keeps(8, not house.in_a_closed_area(row, rows.closures), f"{row}: it is closed")

    def _text(self, text, rows):
        self.last_text = text.id
        if text.number == STAFF_NUMBER:
            keeps(7, text.kind == "staff", "a guest's text went to the staff")
            return
        keeps(5, len(languages := wording.languages_in(text.body)) == 1, f"{text} mixes languages")
        self.reached["texts in Spanish"] += "es" in languages
        if text.kind == "proof":  # the one text that a typed number may get
            keeps(
                7, not re.search("table|mesa|http", text.body), f"{text} holds more than its code"
            )
            return
        codes = self.codes_in(text.body)
        keeps(7, text.number in PHONES, f"{text} went to a number that never rang")
        keeps(7, codes or text.number in self.waiting, f"nobody asked for {text}")
        if text.kind == "offer":
            self.offers[wording.OFFERS_CODE.search(text.body)[1]] = text
            self.reached["tables offered by text"] += 1
        keeps(7, all(text.number in self.textable[code] for code in codes), f"{text} went astray")
        for row in (row for row in rows.floor if row.code in codes and row.phone == text.number):
            keeps(
                5, text.kind != "reminder" or languages == {row.language}, f"{text} is not theirs"
            )
        self.reached["texts"] += 1
