// The instructor's decisions, and decisions.csv as text.
//
// Each student has an id, an automatic score unless they could not be graded, and a count of their uploads.
// `saved` is their row in decisions.csv when this page was written, and `outdated` says that they are held
// because it was for an earlier upload. A row is { score, adjust, comment, upload }, all of them text.
const classText = document.querySelector("#class").textContent;
const { maxScore, command, students } = JSON.parse(classText);
const EMPTY_ROW = { score: "", adjust: "", comment: "", upload: "" };

// What has been changed on this page, by student: a row, or null for none.
const changes = new Map();

const rowOf = student => (changes.has(student) ? changes.get(student) : student.saved) ?? null;

// The score that a row gives. It is undefined where there is nothing to start from.
const scoreOf = (student, row) => {
  const start = row.score === "" ? student.automatic : Number(row.score);
  if (start === undefined) return undefined;
  return Math.round(100 * Math.max(start + Number(row.adjust), 0)) / 100;
};

// The browser keeps the changes until huger-grade has written this page anew with other grades or decisions.
// Where it has no storage, they last until the page is left.
const drafts = {
  key: `huger-grade ${location.pathname}`,
  save() {
    const rows = students.flatMap((student, index) => (changes.has(student) ? [[index, changes.get(student)]] : []));
    try {
      localStorage.setItem(this.key, JSON.stringify({ classText, rows }));
    } catch {
      // The decisions can still be saved as a file.
    }
  },
  load() {
    try {
      const draft = JSON.parse(localStorage.getItem(this.key));
      if (draft?.classText !== classText) return;
      for (const [index, row] of draft.rows) changes.set(students[index], row);
    } catch {
      // There is then nothing to restore.
    }
  },
};

// huger-grade takes an unchanged row for the old decision, so one that is given again says which upload it is
// for.
const rowToSave = student => {
  const row = rowOf(student);
  if (!row || !changes.has(student) || !student.outdated) return row;
  const isUnchanged = ["score", "adjust", "comment"].every(name => row[name].trim() === student.saved[name]);
  return isUnchanged ? { ...row, upload: String(student.uploads) } : row;
};

// An apostrophe keeps a spreadsheet from taking text for a formula, and huger-grade takes it off again.
const textCell = text => {
  const guarded = /^[=+\-@]/.test(text.trim()) ? `'${text.trim()}` : text;
  return /[",;\t\n]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
};

const decisionsCsv = () => {
  const rows = students.flatMap(student => {
    const row = rowToSave(student);
    return row ? [[textCell(student.id), row.score, row.adjust, textCell(row.comment), textCell(row.upload)]] : [];
  });
  const heading = ["id", "score", "adjust", "comment", "upload"];
  const columns = rows.some(cells => cells.at(-1) !== "") ? heading.length : heading.length - 1;
  // The byte-order mark tells Excel that this is UTF-8.
  return "\ufeff" + [heading, ...rows].map(cells => `${cells.slice(0, columns).join(",")}\n`).join("");
};
