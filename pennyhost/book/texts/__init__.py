"""Who is texted what, and what a guest's text does."""
