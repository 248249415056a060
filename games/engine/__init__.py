"""What every game runs on: dealing, the one writer, timers, boards and replay."""
