// Puts each `<time data-local>` into the reader's own time zone.

/** @type {Intl.DateTimeFormatOptions} */
const DAY = { day: "numeric", month: "short" };
/** @type {Intl.DateTimeFormatOptions} */
const MOMENT = { ...DAY, weekday: "short", hour: "numeric", minute: "2-digit" };

// The browser's own variety of the page's language decides the order, and 12 or 24 hours.
const { lang } = document.documentElement;
const locale = navigator.languages.find((each) => each.split("-")[0] === lang) ?? lang;

for (const time of document.querySelectorAll("time")) {
  if (time.dataset.local === undefined) continue;
  const moment = new Date(time.dateTime);
  const year = moment.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  time.textContent = moment.toLocaleString(
    locale,
    time.dataset.local === "day" ? DAY : { ...MOMENT, year, timeZoneName: "short" },
  );
}
