// Replays the arithmetic that Python recorded (see values.py and tape.py).
// The codes are those of tape.py. A switch on them is several times quicker than a table of functions.
function operate(code, a, b, c, tables) {
  switch (code) {
    case 1: return tables[a + b];
    case 2: return a + b;
    case 3: return a - b;
    case 4: return a * b;
    case 5: return a / b;
    case 6: return a ** b;
    case 7: return a - b * Math.floor(a / b);
    case 8: return Math.abs(a);
    case 9: return Math.floor(a);
    case 10: return Math.sqrt(a);
    case 11: return Math.exp(a);
    case 12: return Math.log(a);
    case 13: return Math.cos(a);
    case 14: return Math.sin(a);
    case 15: return Math.atan2(a, b);
    case 16: return Math.max(a, b);
    case 17: return Math.min(a, b);
    case 18: return +(a < b);
    case 19: return +(a === b);
    default: return a ? b : c;
  }
}

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

// Returns the slots, `put` to change an input, and `replay` to recompute what depends on the changes.
function machine({ steps, numbers, tables }) {
  const cells = Float64Array.from(tables);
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
      const number = operate(code, slots[a], slots[b], slots[c], cells);
      changed[slot] = +(number !== slots[slot]);
      slots[slot] = number;
    }
    changed.fill(0, firstChange);
    firstChange = slots.length;
  }
  return { slots, put, replay };
}
