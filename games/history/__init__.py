"""Games that have ended: listing, replaying, voiding and expiring them."""
