"""A toy game that lives wholly in the tests: take turns to square the top card."""
