"""What a child collects by playing: feathers, prizes, a grid of facts and bots beaten."""
