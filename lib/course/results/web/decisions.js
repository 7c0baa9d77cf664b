// The instructor's decisions, and decisions.csv as text.
//
// Each student has an id, an automatic score unless they could not be graded, and a count of their uploads.
// `saved` is their row in decisions.csv when this page was written, and `outdated` says that they are held in
// spite of it. A row is { score, adjust, comment, upload }, all of them text.
const { maxScore, command, students } = JSON.parse(document.querySelector("#class").textContent);
const EMPTY_ROW = { score: "", adjust: "", comment: "", upload: "" };

// What has been changed on this page, by student: a row, or null for none.
const changes = new Map();

// The row that the forms show and change. An outdated score is not carried into a new decision.
const rowOf = student => {
  if (changes.has(student)) return changes.get(student);
  return student.outdated ? { ...student.saved, score: "" } : student.saved ?? null;
};

// The score that a row gives. It is undefined where there is nothing to start from.
const scoreOf = (student, row) => {
  const start = row.score === "" ? student.automatic : Number(row.score);
  if (start === undefined) return undefined;
  return Math.round(100 * Math.max(start + Number(row.adjust), 0)) / 100;
};

// The browser keeps each change until huger-grade has written this page anew with something else for that
// student. Where it has no storage, they last until the page is left.
const drafts = {
  key: `huger-grade ${location.pathname}`,
  save() {
    const rows = [...changes].map(([student, row]) => [JSON.stringify(student), row]);
    try {
      localStorage.setItem(this.key, JSON.stringify(rows));
    } catch {
      // The decisions can still be saved as a file.
    }
  },
  load() {
    try {
      const rows = new Map(JSON.parse(localStorage.getItem(this.key)));
      for (const student of students) {
        if (rows.has(JSON.stringify(student))) changes.set(student, rows.get(JSON.stringify(student)));
      }
      this.save();
    } catch {
      // There is then nothing to restore.
    }
  },
};

// A new row says which upload it is for, since another may have been graded while this page was open.
// huger-grade would take an unchanged row for the outdated one, so a score that is accepted again is spelled out.
const rowToSave = student => {
  if (!changes.has(student)) return student.saved;
  const row = changes.get(student) && { ...changes.get(student), upload: String(student.uploads) };
  const isUnchanged = row && student.outdated && Object.keys(row).every(name => row[name].trim() === student.saved[name]);
  return isUnchanged ? { ...row, score: String(student.automatic) } : row;
};

// An apostrophe keeps a spreadsheet from taking text for a formula, and huger-grade takes it off again.
const textCell = text => {
  const guarded = /^[=+\-@]/.test(text.trim()) ? `'${text.trim()}` : text;
  return /[",;\t\n]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
};

const decisionsCsv = () => {
  const rows = students.flatMap(student => {
    const row = rowToSave(student);
    return row ? [[textCell(student.id), row.score, row.adjust, textCell(row.comment), row.upload]] : [];
  });
  const heading = ["id", "score", "adjust", "comment", "upload"];
  // The byte-order mark tells Excel that this is UTF-8.
  return "\ufeff" + [heading, ...rows].map(cells => `${cells.join(",")}\n`).join("");
};
