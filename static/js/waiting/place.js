// Lays the panel on the `.question-place` that a game keeps for it, so that nothing else moves.

// In pixels, the least that each shape of panel needs.
const TALL = 270;
const WIDE = 560;
const WIDE_WITH_PICTURE = 720;

const felt = document.getElementById("main");
const panel = document.getElementById("waiting");
const resizes = new ResizeObserver(() => {
  const hadPlace = panel.dataset.shape;
  lay();
  if (!hadPlace && panel.dataset.shape) panel.dispatchEvent(new Event("placed"));
});

// For a game's styles, which may clear a space while a question is out.
new MutationObserver(() => {
  felt.dataset.question = (panel.hidden && "away") || (panel.classList.contains("tucked") && "tucked") || "out";
}).observe(panel, { attributeFilter: ["hidden", "class"] });

const findPlace = () => felt.querySelector(".question-place");

/** Call this for each new board. */
export function followPlace() {
  resizes.disconnect();
  const mayMoveIt = [felt, document.getElementById("board"), findPlace()?.parentElement, findPlace()];
  // Each is reported once as soon as it is observed.
  for (const element of mayMoveIt.filter(Boolean)) resizes.observe(element);
}

/** A game sets `--borrowed` where the panel takes the room of something that helps a child plan. */
export function isBorrowed() {
  const place = findPlace();
  return Boolean(place && getComputedStyle(place).getPropertyValue("--borrowed"));
}

/** With no place on show, the panel has no shape and is not drawn. */
export function lay() {
  const place = findPlace()?.getBoundingClientRect();
  if (!place?.height) return delete panel.dataset.shape;
  const origin = felt.getBoundingClientRect();
  const { width, height } = place;
  const box = { left: place.left - origin.left, top: place.top - origin.top, width, height };
  for (const [side, pixels] of Object.entries(box)) panel.style.setProperty(`--panel-${side}`, `${pixels}px`);
  panel.dataset.shape = (height >= TALL && "tall") || (width >= WIDE && "wide") || "small";
  panel.classList.toggle("cramped", height < TALL && width < WIDE_WITH_PICTURE);
}
