"""The times tables that a class has been taught so far."""
