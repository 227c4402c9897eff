// Keeps a figure's settings and the Python object's attributes equal.
export default {
  async render({ model, el }) {
    el.innerHTML = model.get("_markup");
    const live = await play(el.firstChild);
    // Or JupyterLab would take the arrow keys, to move between cells.
    for (const field of el.querySelectorAll("input, select, button")) field.dataset.lmSuppressShortcuts = "true";
    let timer, sending;
    for (const name in live.get()) {
      const receive = () => sending || live.set({ [name]: model.get(name) });
      model.on(`change:${name}`, receive);
      receive();
    }
    // The figure has already moved; Python hears of it at most twenty times a second.
    el.addEventListener("live-change", () => {
      timer ??= setTimeout(() => {
        [timer, sending] = [undefined, true];
        for (const [name, setting] of Object.entries(live.get())) model.set(name, setting);
        sending = false;
        model.save_changes();
      }, 50);
    });
  },
};
