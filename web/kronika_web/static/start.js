// A sample takes seconds to play, and a second click would make a second campaign.
"use strict";
(() => {
  const busy = document.getElementById("busy");
  document.addEventListener("submit", (event) => {
    if (!busy.hidden) event.preventDefault();
    busy.hidden = false;
  });
  addEventListener("pageshow", () => { busy.hidden = true; });
  const refusal = document.getElementById("feedback");
  refusal?.focus();
  // A reload then does not send the form again.
  if (refusal) history.replaceState(null, "", "./");
})();
