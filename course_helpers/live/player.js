// Brings a figure to life: gestures set its inputs, and the replayed numbers fill the holes of its page.
async function play(figure) {
  const script = await unpack(figure.dataset.script);
  const { parameters } = script;
  const { slots, put, replay } = machine(script);
  const parts = Object.fromEntries([...figure.querySelectorAll("[data-part]")].map((e) => [e.dataset.part, e]));
  const numbersAt = (place) => (Array.isArray(place) ? place.map(numbersAt) : slots[place]);
  const mapped = (object, f) => Object.fromEntries(Object.entries(object).map(([k, v]) => [k, f(v, k)]));
  const store = (name, numbers) => [parameters[name].slots].flat(9).forEach((slot, k) => put(slot, numbers[k]));
  const present = () => mapped(parameters, ({ slots }) => [numbersAt(slots)].flat(9));

  // Whatever interrupts a glide starts from its end, so that a figure is never left half-way.
  let nextFrame, destination = {};
  function arrive() {
    cancelAnimationFrame(nextFrame);
    for (const name in destination) store(name, destination[name]);
    destination = {};
    figure.removeAttribute("data-gliding");
  }

  const fillHoles = filler(script, parts, slots);
  const fields = script.controls.map(([part, shown]) => [parts[part].querySelector("input, select"), shown]);
  const numberIn = (field) => (field.type === "checkbox" ? +field.checked : +field.value);

  function draw() {
    replay();
    fillHoles();
    for (const [field, slot] of fields) {
      if (numberIn(field) !== slots[slot]) field[field.type === "checkbox" ? "checked" : "value"] = slots[slot];
    }
  }

  function announce() {
    draw();
    figure.dispatchEvent(new CustomEvent("live-change", { bubbles: true }));
  }

  function assign(assignments) {
    arrive();
    replay();
    for (const [name, numbers] of Object.entries(mapped(assignments, numbersAt))) {
      if (numbers.every(Number.isFinite)) store(name, numbers);
    }
  }

  const get = () => mapped(parameters, ({ slots, options }) => (options ? options[numbersAt(slots)] : numbersAt(slots)));

  // Settings may come from a link, so any that do not fit the figure are ignored.
  function set(settings) {
    arrive();
    for (const [name, { slots, options, limits }] of Object.entries(parameters)) {
      const numbers = options ? [options.indexOf(settings[name])] : [settings[name]].flat(9);
      const [low, high] = limits ?? [-Infinity, Infinity];
      const within = numbers.map((number) => Math.min(Math.max(number, low), high));
      const allowed = (number, k) => Number.isFinite(number) && Math.abs(number - within[k]) <= 1e-10 * (high - low);
      if (options ? numbers[0] >= 0 : numbers.every(allowed) && numbers.length === [slots].flat(9).length) store(name, within);
    }
    draw();
  }

  function glide(change, seconds) {
    const from = present(), start = performance.now();
    change();
    destination = present();
    const brief = seconds < 1, still = !seconds || (brief && matchMedia("(prefers-reduced-motion)").matches);
    (function step() {
      const time = still ? 1 : Math.min((performance.now() - start) / 1000 / seconds, 1);
      const left = brief ? (1 - time) ** 3 : 1 - time;
      for (const [name, ends] of Object.entries(destination)) {
        store(name, ends.map((end, k) => (parameters[name].options ? end : end + left * (from[name][k] - end))));
      }
      figure.setAttribute("data-gliding", "");
      if (time < 1) nextFrame = requestAnimationFrame(step);
      else arrive();
      announce();
    })();
  }

  // What a phrase of the text asks for: a list of {preset}, {control, number} and {settings}.
  function perform(actions) {
    const act = ({ preset, control, number, settings }) => {
      if (settings) return set(settings);
      if (preset !== undefined) return assign(script.presets[preset][1]);
      const [, , entered, assignments] = script.controls[control];
      put(entered, number);
      assign(assignments);
    };
    glide(() => actions.forEach(act), Math.max(0.6, ...actions.map(({ preset }) => script.presets[preset]?.[2] ?? 0)));
  }

  script.controls.forEach(([, , entered, assignments], k) => {
    const [field] = fields[k];
    field.addEventListener("input", () => {
      put(entered, numberIn(field));
      assign(assignments);
      announce();
    });
    field.addEventListener("keydown", (event) => event.key === "Escape" || event.ctrlKey || event.metaKey || event.stopPropagation());
  });

  for (const [part, pointer, press, move] of script.drags) {
    const element = parts[part], picture = element.ownerSVGElement;
    let last, atPress;
    const follow = (event, ...rules) => {
      const box = picture.getBoundingClientRect(), zoom = picture.viewBox.baseVal.width / box.width;
      const at = [(event.clientX - box.left) * zoom, (event.clientY - box.top) * zoom];
      last ??= at;
      [...at, at[0] - last[0], at[1] - last[1]].forEach((number, k) => put(pointer[k], number));
      last = at;
      rules.forEach(assign);
      announce();
    };
    element.addEventListener("pointerdown", (event) => {
      if (event.button || !event.isPrimary) return;
      event.preventDefault();
      element.setPointerCapture(event.pointerId);
      arrive();
      atPress = get();
      follow(event, press, ...(element.matches(".live-surface") ? [move] : []));
    });
    element.addEventListener("pointermove", (event) => last && event.isPrimary && follow(event, move));
    element.addEventListener("lostpointercapture", () => (last = undefined));
    // A finger that scrolls the page across a panel leaves it as it was. On a handle, it drags instead.
    element.addEventListener("pointercancel", () => atPress && (set(atPress), announce()));
    if (!element.matches(".live-surface")) {
      element.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    }
  }

  for (const [part, assignments, seconds] of script.presets) {
    parts[part].addEventListener("click", () => glide(() => assign(assignments), seconds));
  }

  offerFullScreen(figure);
  set(JSON.parse(figure.dataset.settings));
  figure.querySelector("fieldset").disabled = false;
  figure.live = { get, set, perform, readings: () => mapped(script.readings, numbersAt) };
  figure.dispatchEvent(new CustomEvent("live-ready", { bubbles: true }));
}
