// The released path of what a game's script imports.

export * from "./play/live.js";
