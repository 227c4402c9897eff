// Replays the arithmetic that Python recorded (see values.py and tape.py).
const OPERATIONS = {
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: (a, b) => a * b,
  divide: (a, b) => a / b,
  power: Math.pow,
  remainder: (a, b) => a - b * Math.floor(a / b),
  absolute: Math.abs,
  floor: Math.floor,
  sqrt: Math.sqrt,
  exp: Math.exp,
  log: Math.log,
  cos: Math.cos,
  sin: Math.sin,
  arctan2: Math.atan2,
  maximum: (a, b) => Math.max(a, b),
  minimum: (a, b) => Math.min(a, b),
  less: (a, b) => +(a < b),
  equal: (a, b) => +(a === b),
  where: (condition, a, b) => (condition ? a : b),
};

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

// Returns the slots, `put` to change an input, and `replay` to recompute what depends on the changes.
function machine({ names, steps, numbers, tables }) {
  const operations = names.map((name) => (name === "lookup" ? (a, b) => tables[a + b] : OPERATIONS[name]));
  const slots = new Float64Array(steps.length);
  const changed = new Uint8Array(steps.length).fill(1);
  const program = new Int32Array(4 * steps.length);
  let next = 0, firstChange = 0;
  steps.forEach(([code, ...places], slot) => {
    const [a, b = a, c = a] = places.map((place) => (place > 0 ? slot - place : -place));
    if (code) program.set([code, a, b, c], 4 * slot);
    slots[slot] = code ? NaN : numbers[next++];
  });
  function put(slot, number) {
    if (slots[slot] === number) return;
    slots[slot] = number;
    changed[slot] = 1;
    firstChange = Math.min(firstChange, slot);
  }
  function replay() {
    for (let slot = firstChange, k = 4 * slot; slot < slots.length; slot++, k += 4) {
      const code = program[k], a = program[k + 1], b = program[k + 2], c = program[k + 3];
      if (!code || !(changed[a] | changed[b] | changed[c])) continue;
      const number = operations[code](slots[a], slots[b], slots[c]);
      changed[slot] = number !== slots[slot];
      slots[slot] = number;
    }
    changed.fill(0, firstChange);
    firstChange = slots.length;
  }
  return { slots, put, replay };
}
