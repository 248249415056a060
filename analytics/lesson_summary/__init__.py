"""“What this lesson showed”, and the class’s picture that forms on the monitor meanwhile."""
