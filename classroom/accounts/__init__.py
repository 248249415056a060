"""Teachers: their accounts, invitations and the School page."""
