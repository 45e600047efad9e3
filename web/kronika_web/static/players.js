// Offers the reader's own time zone until one is chosen, and copies a new link.
(() => {
  const offerZone = () => {
    const place = document.querySelector("[data-own-zone]");
    if (!place) return;
    delete place.dataset.ownZone;
    const select = place.querySelector("select");
    if (select.selectedIndex > 0) return; // it was restored from a draft
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const own = [...select.options].find((option) => option.value === zone) ?? select.appendChild(new Option(zone));
    for (const option of select.options) option.defaultSelected = option === own;
  };
  offerZone();
  new MutationObserver(offerZone).observe(document.body, { childList: true, subtree: true });

  document.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-copy-link]")) return;
    getSelection().selectAllChildren(target.parentElement.querySelector("pre"));
    // The newer clipboard is refused to a page on a home network.
    if (document.execCommand("copy")) target.textContent = target.dataset.done;
  });
})();
