// Comforts for a reading page. Every page can be read without them.

// A box becomes a stop for the Tab key only while it has something to scroll.
function letKeyboardScroll() {
  const watcher = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    }
  });
  document.querySelectorAll(".scroll, .prose pre, .text_html, .cell_output:has(> [data-wide])").forEach((box) => watcher.observe(box));
}

// Before Safari 17 there are no popovers, and a class opens the menu. An open menu would hide a focus that has left it.
function operateMenu() {
  const menu = document.getElementById("contents");
  const close = () => (menu.togglePopover ? menu.togglePopover(false) : menu.classList.remove("open"));
  const leave = ({ target }) => target.closest(".contents, .contents-button") || close();
  addEventListener("keydown", (event) => event.key === "Escape" && close());
  addEventListener("focusin", leave);
  if (menu.togglePopover) return;
  addEventListener("pointerdown", leave);
  document.querySelector(".contents-button").addEventListener("click", () => menu.classList.toggle("open"));
}

// A link may lead into a folded hint or solution, which not every browser unfolds.
function unfoldTarget() {
  const target = document.querySelector(":target");
  if (!target?.closest("details:not([open])")) return;
  for (let fold; (fold = target.closest("details:not([open])")); ) fold.open = true;
  target.scrollIntoView();
}

// A page such as 2b-… continues page 2-…, and holds sections that older links still look for on the first.
function followMovedSection() {
  const next = document.querySelector('.neighbours a[rel="next"]');
  const lost = location.hash && !document.querySelector(":target");
  if (lost && /\/\db-[^/]*$/.test(next?.href)) location.replace(next.href + location.hash);
}

function followReading() {
  const links = [...document.querySelectorAll(".outline li li a")];
  const sections = links.map((link) => document.getElementById(decodeURIComponent(link.hash.slice(1))));
  const mark = () => {
    const reached = sections.findLastIndex((section) => section.getBoundingClientRect().top < innerHeight / 3);
    links.forEach((link, index) => link.classList.toggle("current", index === reached));
  };
  addEventListener("scroll", mark, { passive: true });
}

document.fonts.ready.then(letKeyboardScroll);
operateMenu();
addEventListener("load", unfoldTarget);
addEventListener("load", followMovedSection);
followReading();
