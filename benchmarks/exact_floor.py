"""Who else would fit, decided exactly by an integer program. Needs `pip install highspy`."""

from collections import Counter, defaultdict

import highspy


def most_seated(house, parties, requests):
    """The most of the requests (size, starts, ends) that can sit as well as all the parties."""
    # Tables that are in no join and have no pinned party are alike, so they are only counted.
    pinned = [party for party in parties if party.fixed]
    special = {name for one in (*pinned, *house.joins) for name in one.tables}
    pool = {
        name: name if name in special else seats
        for name, seats in house.tables.items()
        if name not in house.booking.walk_in_only
    }
    room = Counter(pool.values())
    places = {((pool[name],), house.tables[name]) for name in pool}
    places |= {(join.tables, join.seats) for join in house.joins if set(join.tables) <= set(pool)}
    booked = Counter((p.size, p.starts, p.ends) for p in parties if not p.fixed)
    alike = booked + Counter(requests)
    arrivals = {first for _, first, _ in alike}

    model, using = highspy.Highs(), defaultdict(list)
    model.silent()
    model.setOptionValue("threads", 1)
    for (guests, first, last), count in alike.items():
        held = {name for p in pinned if p.starts < last and first < p.ends for name in p.tables}
        shares = []
        for pools, seats in sorted(places, key=str):
            if 0 <= seats - guests <= house.booking.spare_seats and not held & set(pools):
                shares.append(model.addIntegral(0, count, obj=-1))
                for moment in arrivals:
                    for name in pools if first <= moment < last else ():
                        using[name, moment].append(shares[-1])
        if shares:
            model.addConstr(booked[guests, first, last] <= model.qsum(shares) <= count)
    for (name, _), shares in using.items():
        model.addConstr(model.qsum(shares) <= room[name])
    model.run()
    assert model.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return round(-model.getObjectiveValue()) - booked.total()
