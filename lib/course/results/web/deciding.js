// The forms in which the instructor decides, for one student or for several, and the bar that saves.
{
  const FIELDS = ["score", "adjust", "comment"];
  const find = selector => document.querySelector(selector);
  const studentOf = element => students[element.dataset.student];
  const counted = (count, word) => `${count} ${word}${count === 1 ? "" : "s"}`;

  // For each student, the functions that bring what shows their decision up to date.
  const viewsOf = new Map(students.map(student => [student, new Set()]));

  const outcomeOf = student => {
    const row = rowOf(student);
    const isChanged = changes.has(student);
    if (!row) return isChanged ? "No decision" : "";
    if (student.outdated && !isChanged) return "Decide again";
    const score = scoreOf(student, row);
    return score === undefined ? "Needs a score" : `Gets ${score} of ${maxScore}`;
  };

  const showSavingBar = () => {
    find("#saving").hidden = changes.size === 0;
    find("#unsaved").textContent = `${counted(changes.size, "change")} on this page`;
  };

  // `edit` turns a student's row, which may be null, into their new one.
  const decide = (group, edit) => {
    for (const student of group) {
      const row = edit(rowOf(student));
      if (row || student.saved) changes.set(student, row);
      else changes.delete(student);
    }
    new Set(group.flatMap(student => [...viewsOf.get(student)])).forEach(show => show());
    drafts.save();
    find("#next").hidden = true;
    showSavingBar();
  };

  // A field of a group's form shows a value only where all the group have it.
  const showInForm = (form, group) => {
    const rows = group.map(student => rowOf(student) ?? EMPTY_ROW);
    for (const name of FIELDS) {
      const field = form.elements[name];
      const isShared = rows.every(row => row[name] === rows[0][name]);
      if (field !== document.activeElement) field.value = isShared ? rows[0][name] : "";
    }
    const decided = group.filter(student => rowOf(student) && (changes.has(student) || !student.outdated)).length;
    form.elements.outcome.value = group.length === 1 ? outcomeOf(group[0]) : `${decided} of ${group.length} decided`;
    form.classList.toggle("decided", decided === group.length);
  };

  // Emptying a row's last field takes the row away. Otherwise a slip of the finger would accept a zero.
  const withField = (row, name, value) => {
    const changed = { ...(row ?? EMPTY_ROW), [name]: value };
    return FIELDS.every(field => changed[field] === "") ? null : changed;
  };

  const formFor = group => {
    const form = find("#decision-form").content.firstElementChild.cloneNode(true);
    const { score, accept, clear } = form.elements;
    const show = () => showInForm(form, group);
    for (const student of group) viewsOf.get(student).add(show);
    score.max = maxScore;
    accept.textContent = group.length === 1 ? `Accept ${group[0].automatic}` : `Accept all ${group.length}`;
    accept.hidden = group.every(student => student.automatic === undefined);
    // Accepting a group leaves alone the scores that some of it have been given.
    accept.onclick = () => decide(group, row => ({ ...(row ?? EMPTY_ROW), ...(group.length === 1 && { score: "" }) }));
    clear.onclick = () => decide(group, () => null);
    form.oninput = ({ target }) => {
      if (target.validity.valid) decide(group, row => withField(row, target.name, target.value));
      else form.elements.outcome.value = target.validationMessage;
    };
    // A value that was not taken must not stay in view as if it had been.
    form.addEventListener("focusout", () => setTimeout(show));
    show();
    return form;
  };

  const openDialog = rows => {
    find("#whom").textContent = rows.length === 1 ? rows[0].cells[0].textContent : counted(rows.length, "student");
    const waiting = rows.filter(row => row.classList.contains("waiting")).length;
    find("#warning").textContent = `Waiting for you: ${waiting}. Any decision, even a comment, ends their wait.`;
    find("#warning").hidden = waiting === 0;
    find("#dialog div").replaceChildren(formFor(rows.map(studentOf)));
    find("#dialog").showModal();
  };

  const addFormsToHeld = () => {
    for (const group of document.querySelectorAll(".group")) {
      const cards = [...group.querySelectorAll(".held")];
      for (const card of cards) card.append(formFor([studentOf(card)]));
      if (cards.length > 1) {
        const form = formFor(cards.map(studentOf));
        form.classList.add("for-all");
        form.prepend(Object.assign(document.createElement("b"), { textContent: `For all ${cards.length}` }));
        group.querySelector("summary").after(form);
      }
    }
  };

  const addButtonsToTable = () => {
    table.tHead.rows[0].insertCell();
    for (const row of tableRows) {
      const student = studentOf(row);
      const button = row.insertCell().appendChild(document.createElement("button"));
      const show = () => {
        button.textContent = changes.has(student) ? outcomeOf(student) : "Decide";
        button.classList.toggle("changed", changes.has(student));
      };
      button.onclick = () => openDialog([row]);
      viewsOf.get(student).add(show);
      show();
    }
  };

  const shellWord = text => (/^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

  const save = () => {
    const href = URL.createObjectURL(new Blob([decisionsCsv()], { type: "text/csv" }));
    Object.assign(document.createElement("a"), { href, download: "decisions.csv" }).click();
    const isLocal = location.protocol === "file:";
    const folder = isLocal ? decodeURIComponent(location.pathname).replace(/\/[^/]*$/, "") : "FOLDER";
    find("#command").textContent = `${command} -o ${shellWord(folder)}`;
    find("#next").hidden = false;
  };

  drafts.load();
  addFormsToHeld();
  addButtonsToTable();
  showSavingBar();
  filters.elements.decide.onclick = () => openDialog(tableRows.filter(row => !row.hidden));
  find("#done").onclick = () => find("#dialog").close();
  find("#save").onclick = save;
}
