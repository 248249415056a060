"""What a child knows, worked out from their claims. Pure: no Django, no clock.

docs/mastery.md explains the model and says which module does what.
"""
