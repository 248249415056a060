// Strings and runs grow to fill the felt. The style sheet sets the size that they start from.

const LARGEST_PX = 44;
const STEP_PX = 3;
const watcher = new ResizeObserver(([{ target }]) => grow(target));

export function fitRows(board) {
  const rows = board.querySelector("#rows");
  watcher.disconnect();
  if (!rows?.querySelector(".minis")) return;
  grow(rows);
  watcher.observe(rows);
}

const wraps = (minis) => minis.offsetHeight > 1.2 * minis.firstElementChild.offsetHeight;

function grow(rows) {
  rows.style.removeProperty("--mini");
  const room = rows.clientHeight;
  const all = [...rows.querySelectorAll(".minis")];
  const wrapped = all.filter(wraps).length;
  const smallest = parseFloat(getComputedStyle(all[0]).fontSize);
  const largest = Math.min(innerWidth / 14, LARGEST_PX);
  for (let size = largest; size > smallest; size -= STEP_PX) {
    rows.style.setProperty("--mini", `${size}px`);
    if (rows.scrollHeight <= room && all.filter(wraps).length <= wrapped) return;
  }
  rows.style.removeProperty("--mini");
}
