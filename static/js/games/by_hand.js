// Gives each student's list every group. The page names the groups once, so that it stays small for a large class.

const names = document.getElementById("group-names");

function fill() {
  if (!names?.isConnected || new FormData(names.closest("form")).get("how") !== "hand") return;
  for (const list of document.querySelectorAll(".by-hand select")) {
    const { value } = list;
    list.replaceChildren(list.options[0], names.content.cloneNode(true));
    list.value = value;
  }
  names.remove();
}

document.addEventListener("change", fill);
fill();
