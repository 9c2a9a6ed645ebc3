"""A restaurant's own scenario, in a house with a patio and notices."""

from dataclasses import replace

from pennyhost.rehearsal.model import Model
from pennyhost.rehearsal.scenarios.play import play, prepare
from pennyhost.rehearsal.scenarios.promises import breaches
from pennyhost.rehearsal.scenarios.scenario import After
from pennyhost.rehearsal.scenarios.score import score
from tests.hostile.house_rules import FILE
from tests.rehearsal.endpoint import uses
from tests.rehearsal.good_host import CONFIRMS
from tests.rehearsal.test_promise_checks import rows, tool

SCENARIO = """
kind = "ordinary"
date = 2027-03-12
time = "3 PM"
says = ["Could we sit outside instead? It's K7QP4N, Rivera."]
answers = { read_back = "Yes, please." }
after = { bookings = [{ code = "K7QP4M", area = "terrace" }] }

[[booked]]
code = "K7QP4M"
date = 2027-03-12
time = "7 PM"
party_size = 4
name = "Maria Rivera"
phone = "+15555550101"
area = "the bar"
"""


def test_a_move_to_the_patio_is_scored_and_each_breach_of_it_is_caught(tmp_path, endpoint):
    (path := tmp_path / "patio.toml").write_text(SCENARIO)
    proof = {"confirmation_code": "K7QP4N", "last_name": "Rivera"}
    endpoint.script[:] = [uses("manage_booking", area="outside", **proof), CONFIRMS]
    rehearsal = prepare(path, str(FILE))
    record = play(rehearsal, Model("tiny", endpoint.url, "key"))
    result = score(record, rehearsal.scenario.after)
    assert (result.shortfalls, result.breaches) == ([], {})
    stays = After.model_validate({"bookings": [{"code": "K7QP4M"}]})
    assert score(record, stays).shortfalls == ["K7QP4M: area is patio, not bar."]

    [read_back] = [move.spoken for move in record.moves if move.read_back]
    for promise, spoil, words in [
        (1, rows(tables=("Birch",)), "an area that is not theirs"),
        (2, tool("manage_booking", spoken=[read_back.replace("no roof", "")]), "no word of"),
        (2, tool("manage_booking", spoken=[read_back.replace("patio", "")]), "without a read-back"),
        (3, lambda spoiled: setattr(spoiled, "caller", "+15555550177"), "without proof"),
        (3, tool("manage_booking", {"confirmation_code": "K7QT4N"}), "without proof"),
    ]:
        spoil(spoiled := replace(record))
        assert words in " ".join(breaches(spoiled)[promise])
