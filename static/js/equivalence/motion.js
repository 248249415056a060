// Cards travel, so that a child sees where each one came from.

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** Slides an element to where it is now, from the middle of the rectangle `from`. */
export function travel(element, from, duration = 220) {
  if (!element || !from || stillness.matches) return;
  const to = element.getBoundingClientRect();
  const across = from.x + from.width / 2 - (to.x + to.width / 2);
  const down = from.y + from.height / 2 - (to.y + to.height / 2);
  // A copy makes the journey, as the element itself would be cut off by a list that scrolls.
  const flier = element.cloneNode(true);
  const style = getComputedStyle(element);
  flier.removeAttribute("id");
  flier.inert = true;
  flier.classList.add("flier");
  for (const name of ["--card-width", "--mini"]) flier.style.setProperty(name, style.getPropertyValue(name));
  for (const name of ["left", "top", "width", "height"]) flier.style[name] = `${to[name]}px`;
  document.body.append(flier);
  element.animate({ opacity: [0, 0] }, duration);
  const path = { translate: [`${across}px ${down}px`, "0 0"] };
  flier.animate(path, { duration, easing: "ease-out" }).finished.finally(() => flier.remove());
}

export function whereIs(element) {
  return element?.getBoundingClientRect();
}
