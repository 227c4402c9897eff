// Keeps a figure's settings and the Python object's attributes equal.
export default {
  async render({ model, el }) {
    el.innerHTML = model.get("_markup");
    const live = await play(el.firstChild);
    // Or JupyterLab would take the arrow keys, to move between cells.
    for (const field of el.querySelectorAll("input, select, button")) field.dataset.lmSuppressShortcuts = "true";
    let timer, pause, sending;
    for (const name in live.get()) {
      const receive = () => sending || live.set({ [name]: model.get(name) });
      model.on(`change:${name}`, receive);
      receive();
    }
    const tell = (python) => {
      clearTimeout(timer);
      [timer, sending] = [undefined, true];
      for (const [name, setting] of Object.entries(live.get())) model.set(name, setting);
      sending = false;
      if (python) model.save_changes();
    };
    // The figure has already moved. Each message to Python makes JupyterLab redraw its own status, which
    // delays the next move, so Python waits for a pause unless something there follows the figure.
    el.addEventListener("live-change", () => {
      timer ??= setTimeout(() => tell(model.get("_followed")), 50);
      clearTimeout(pause);
      pause = setTimeout(tell, 150, true);
    });
    el.addEventListener("focusout", () => tell(true));
  },
};
