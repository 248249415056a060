// Adds what the child has earned to the sign at the end of a game. It is asked for apart from the last move.

import { onBoard } from "../play/live.js";

const news = document.getElementById("collection-news").content.firstElementChild.cloneNode(true);

onBoard(({ board }) => {
  const buttons = board.querySelector("#again")?.closest(".row");
  if (!buttons) return;
  buttons.before(news);
  htmx.process(news);
});
