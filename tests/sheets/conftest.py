from tests.stand.conftest import browser, line, page, screen, stranger

__all__ = ["browser", "line", "page", "screen", "stranger"]
