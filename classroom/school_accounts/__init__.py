"""Signing in with the school's own accounts, by OpenID Connect. See docs/school-accounts.md.

The provider only says which account is at the keyboard. That account gets in once a person who has
signed in the usual way has linked it to themselves.
"""
