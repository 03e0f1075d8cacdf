// Asks before leaving a collection's page, such as for its next page, with changes unsaved.

const form = /** @type {HTMLFormElement} */ (document.getElementById("collection_form"));
let unsaved = Boolean(form.querySelector(".errorlist"));

form.addEventListener("input", () => {
  unsaved = true;
});
form.addEventListener("submit", () => {
  unsaved = false;
});
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
