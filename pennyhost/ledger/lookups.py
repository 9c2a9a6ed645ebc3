"""Which bookings each call has opened, so that forgetting a guest finds the call's summary."""

from pennyhost.ledger.transaction import Transaction


def record(tx: Transaction, call_id: str, booking_id: int) -> None:
    tx.run(
        "INSERT INTO lookups (booking_id, call_id) VALUES (:booking, :call) ON CONFLICT DO NOTHING",
        booking=booking_id,
        call=call_id,
    )
