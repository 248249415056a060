"""The lesson starter: the class's commonest recent mistakes, taken apart on the projector."""
