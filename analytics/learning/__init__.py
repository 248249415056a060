"""What claims say about a learner. Pure: no Django, no clock, no database."""
