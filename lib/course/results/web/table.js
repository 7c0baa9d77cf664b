// The table of students: sorting, searching and filtering. The browser's history keeps the choices, so they
// are still there after a visit to a student's page.
const table = document.querySelector("#students");
const tableRows = [...table.tBodies[0].rows];
const filters = document.querySelector("#filters");
{
  const COLUMNS = { name: 0, id: 1, score: 2, status: 3, late: 4, mistake: 5 };
  const headings = [...table.tHead.rows[0].cells];
  const collator = new Intl.Collator(undefined, { numeric: true });
  const cell = (row, name) => row.cells[COLUMNS[name]].textContent.trim();
  const remember = choices => history.replaceState({ ...history.state, ...choices }, "");

  const sortBy = (column, sign) => {
    const value = row => row.cells[column].textContent;
    const byNumber = (a, b) => value(a) - value(b);
    const byText = (a, b) => collator.compare(value(a), value(b));
    const order = column === COLUMNS.score ? byNumber : byText;
    table.tBodies[0].replaceChildren(...tableRows.sort((a, b) => sign * order(a, b)));
    for (const heading of headings) heading.ariaSort = null;
    headings[column].ariaSort = sign > 0 ? "ascending" : "descending";
    remember({ order: [column, sign] });
  };

  // A search ignores letter case and accents, and its words may come in any order.
  const folded = text => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

  const applyFilters = () => {
    const wanted = Object.fromEntries(new FormData(filters));
    const words = folded(wanted.search).split(/[\s,]+/);
    for (const row of tableRows) {
      const who = folded(`${cell(row, "name")} ${cell(row, "id")}`);
      const has = { status: cell(row, "status"), late: cell(row, "late") || "on time", mistake: cell(row, "mistake") };
      const isFound = words.every(word => who.includes(word));
      const isWanted = Object.keys(has).every(name => wanted[name] === "" || wanted[name] === has[name]);
      row.hidden = !(isFound && isWanted);
    }
    const shown = tableRows.filter(row => !row.hidden).length;
    filters.elements.shown.value = `${shown} of ${tableRows.length} shown`;
    filters.elements.decide.disabled = shown === 0;
    remember({ wanted });
  };

  for (const name of ["status", "mistake"]) {
    const values = [...new Set(tableRows.map(row => cell(row, name)))].filter(Boolean).sort();
    filters.elements[name].append(...values.map(value => new Option(value)));
  }
  headings.forEach((heading, column) => {
    heading.onclick = () => sortBy(column, heading.ariaSort === "ascending" ? -1 : 1);
  });
  filters.oninput = filters.onchange = applyFilters;
  filters.onsubmit = event => event.preventDefault();
  filters.hidden = false;
  table.before(filters);

  const { order, wanted = {} } = history.state ?? {};
  for (const [name, value] of Object.entries(wanted)) filters.elements[name].value = value;
  if (order) sortBy(...order);
  applyFilters();
}
