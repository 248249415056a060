// Strings and runs are as large as the felt allows. If they must scroll, the style sheet sets their size.

const LARGEST_PX = 44;
const STEP_PX = 3;
// Any smaller, the numbers on a number line could not be read.
const SMALLEST_PX = 18;
const watcher = new ResizeObserver(([{ target }]) => fit(target));

export function fitRows(board) {
  const rows = board.querySelector("#rows");
  watcher.disconnect();
  if (!rows?.querySelector(".minis")) return;
  fit(rows);
  watcher.observe(rows);
}

const wraps = (minis) => minis.offsetHeight > 1.2 * minis.firstElementChild.offsetHeight;

/** The pictures give way if that alone saves scrolling. A list that scrolls anyway keeps them. */
function fit(rows) {
  delete rows.dataset.crowded;
  if (grow(rows)) return;
  rows.dataset.crowded = "";
  if (!grow(rows)) delete rows.dataset.crowded;
}

/** Whether they all fit. */
function grow(rows) {
  rows.style.removeProperty("--mini");
  const room = rows.clientHeight;
  const all = [...rows.querySelectorAll(".minis")];
  const wrapped = all.filter(wraps).length;
  const smallest = Math.min(parseFloat(getComputedStyle(all[0]).fontSize), SMALLEST_PX);
  const largest = Math.min(innerWidth / 14, LARGEST_PX);
  for (let size = largest; size > smallest - STEP_PX; size -= STEP_PX) {
    rows.style.setProperty("--mini", `${Math.max(size, smallest)}px`);
    if (rows.scrollHeight <= room && all.filter(wraps).length <= wrapped) return true;
  }
  rows.style.removeProperty("--mini");
  return false;
}
