// Writes numbers into the holes of a page. Touching the page is what takes time, so only changes are written.
const DIGITS = {
  f: (size, digits) => size.toFixed(digits),
  e: (size, digits) => size.toExponential(digits).replace(/([+-])(\d)$/, (_, sign, power) => `${sign}0${power}`),
  g(size, digits) {
    const short = +size.toPrecision(digits);
    return short && (short < 1e-4 || short >= 1e10) ? DIGITS.e(short) : `${short}`;
  },
  "%": (size, digits) => (100 * size).toFixed(digits) + "%",
};
const coordinate = (number) => (Number.isFinite(number) ? Math.round(100 * number) / 100 : NaN);

// The same formats as `written` in markup.py.
function writer(format) {
  if (format === "") return coordinate;
  const orDash = (write) => (number) => (Number.isFinite(number) ? write(number) : "–");
  if (Array.isArray(format)) return orDash((number) => format[Math.min(Math.max(Math.round(number), 0), format.length - 1)]);
  const [, plus, digits, kind] = format.match(/^(\+?)\.(\d+)([fge%])$/);
  return orDash((number) => {
    const text = DIGITS[kind](Math.abs(number) * (1 + 1e-12), +digits);
    return ((number < 0 && parseFloat(text) ? "-" : plus) + text).replaceAll("-", "−");
  });
}

class Hole {
  text = null;
  lost = false;

  constructor(element, [attribute, pieces, gaps, formats]) {
    let slot = 0;
    Object.assign(this, { element, attribute, pieces });
    this.places = gaps.map((gap) => (slot += gap));
    this.shown = gaps.map(() => NaN);
    this.writers = formats.map(writer);
  }

  fill(slots) {
    const { places, shown, pieces, writers } = this;
    let same = 0;
    while (same < places.length && slots[places[same]] === shown[same]) same++;
    if (same === places.length) return;
    let text = pieces[0];
    for (let k = 0; k < places.length; k++) text += writers[k]((shown[k] = slots[places[k]])) + pieces[k + 1];
    if (text !== this.text) this.write((this.text = text));
  }

  write(text) {
    const { element, attribute } = this;
    if (!attribute) {
      if (text && element.firstChild) element.firstChild.data = text;
      else element.textContent = text;
      return;
    }
    // A mark with no position, such as the slope of a vertical line, is not drawn.
    const lost = text.includes("NaN") && !attribute.startsWith("aria");
    if (!lost) element.setAttribute(attribute, text);
    if (lost !== this.lost) element.toggleAttribute(`data-no-${attribute}`, (this.lost = lost));
  }
}

// Returns a function that brings every mark up to date, except those that were invisible and still are.
function filler(marks, parts, slots) {
  const all = marks.map(([part, opacity, holes]) => ({ opacity, unseen: false, holes: holes.map((hole) => new Hole(parts[part], hole)) }));
  return () => {
    for (let m = 0; m < all.length; m++) {
      const mark = all[m], unseen = slots[mark.opacity] === 0;
      if (unseen && mark.unseen) continue;
      mark.unseen = unseen;
      for (let k = 0; k < mark.holes.length; k++) mark.holes[k].fill(slots);
    }
  };
}
