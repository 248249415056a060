"""Each game's house rules, as a form for the teacher."""
