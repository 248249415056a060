"""The record of sensitive actions, for admins."""
