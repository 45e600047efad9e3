// Long lists to pick from are narrowed by typing. What is already picked stays in sight.
"use strict";
(() => {
  const plain = (text) => text.toLowerCase().replaceAll("ł", "l").normalize("NFD").replace(/\p{M}/gu, "");
  const picked = (input) => (["checkbox", "radio"].includes(input.type) ? input.checked : Boolean(input.value));

  document.addEventListener("input", ({ target }) => {
    if (!target.matches("[data-narrows]")) return;
    const sought = plain(target.value.trim());
    for (const choice of target.parentElement.querySelectorAll(".choice")) {
      const words = [...choice.querySelectorAll("b, .effect")].map((one) => one.textContent).join(" ");
      choice.hidden = !plain(words).includes(sought) && !picked(choice.querySelector("input"));
    }
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("[data-narrows]")) event.preventDefault();
  });
})();
