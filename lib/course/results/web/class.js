"use strict";
{
  const rows = document.querySelector("#students tbody"), headings = [...document.querySelectorAll("#students th")];
  const SCORE = 2, collator = new Intl.Collator(undefined, { numeric: true });

  const sortBy = (column, sign) => {
    const value = row => row.cells[column].textContent;
    const order = column === SCORE ? (a, b) => value(a) - value(b) : (a, b) => collator.compare(value(a), value(b));
    rows.append(...[...rows.rows].sort((a, b) => sign * order(a, b)));
    headings.forEach((heading, index) => { heading.ariaSort = index !== column ? null : sign > 0 ? "ascending" : "descending"; });
    history.replaceState([column, sign], "");
  };
  headings.forEach((heading, column) => { heading.onclick = () => sortBy(column, heading.ariaSort === "ascending" ? -1 : 1); });
  if (history.state) sortBy(...history.state);
}
