"""Single questions, which any game may ask. Pure, as the rules are."""
