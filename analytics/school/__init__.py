"""The school view: what a maths lead or head reads. It changes nothing, and ranks nobody."""
