"""Cardinal looking after itself: nightly backups, and what the School page and the doctor say."""
