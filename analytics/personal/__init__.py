"""One child's progress in plain words, for them and their parents. Nobody is compared."""
