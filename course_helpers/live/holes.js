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

// The numbers in some slots, each slot being given by its distance from the one before.
class Watched {
  constructor(gaps) {
    let slot = 0;
    this.places = gaps.map((gap) => (slot += gap));
    this.numbers = gaps.map(() => NaN);
  }

  changed(slots) {
    const { places, numbers } = this;
    let changed = false;
    for (let k = 0; k < places.length; k++) {
      if (numbers[k] !== slots[places[k]]) changed = true;
      numbers[k] = slots[places[k]];
    }
    return changed;
  }
}

class Hole {
  text = null;
  lost = false;

  constructor(element, [attribute, pieces, gaps, formats]) {
    Object.assign(this, { element, attribute, pieces, watched: new Watched(gaps), writers: formats.map(writer) });
  }

  fill(slots) {
    const { watched, pieces, writers } = this;
    if (!watched.changed(slots)) return;
    let text = pieces[0];
    for (let k = 0; k < writers.length; k++) text += writers[k](watched.numbers[k]) + pieces[k + 1];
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

// Deals many dots among the few paths of a group, as crowd.py does.
class Crowd {
  constructor(group, gaps) {
    this.paths = [...group.children];
    this.drawn = this.paths.map(() => null);
    this.watched = new Watched(gaps);
  }

  fill(slots) {
    if (!this.watched.changed(slots)) return;
    const { numbers } = this.watched, drawn = this.paths.map(() => "");
    for (let k = 0; k < numbers.length; k += 3) {
      const x = numbers[k], y = numbers[k + 1], path = numbers[k + 2];
      if (path >= 0 && Number.isFinite(x + y)) drawn[path] += "M" + coordinate(x) + " " + coordinate(y) + "h.01";
    }
    drawn.forEach((dots, k) => dots !== this.drawn[k] && this.paths[k].setAttribute("d", dots));
    this.drawn = drawn;
  }
}

// Returns a function that brings every mark up to date, except those that were invisible and still are.
function filler({ marks, crowds }, parts, slots) {
  const all = marks.map(([part, opacity, holes]) => ({ opacity, unseen: false, holes: holes.map((hole) => new Hole(parts[part], hole)) }));
  const dots = crowds.map(([part, gaps]) => new Crowd(parts[part], gaps));
  return () => {
    for (let m = 0; m < all.length; m++) {
      const mark = all[m], unseen = slots[mark.opacity] === 0;
      if (unseen && mark.unseen) continue;
      mark.unseen = unseen;
      for (let k = 0; k < mark.holes.length; k++) mark.holes[k].fill(slots);
    }
    for (const crowd of dots) crowd.fill(slots);
  };
}
