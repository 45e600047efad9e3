// Shows each <time> in the reader's own zone, also in parts of the page that arrive later.
(() => {
  const format = new Intl.DateTimeFormat(document.documentElement.lang === "pl" ? "pl" : "en-GB", {
    weekday: "long", day: "numeric", month: "long", hour: "2-digit", minute: "2-digit", timeZoneName: "short",
  });
  const show = () => {
    for (const time of document.querySelectorAll("time[datetime]:not([data-local])")) {
      time.dataset.local = "";
      time.textContent = format.format(new Date(time.dateTime));
    }
  };
  show();
  new MutationObserver(show).observe(document.body, { childList: true, subtree: true });
})();
