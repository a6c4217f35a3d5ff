// Builds a form from any exported solver. `?model=NAME` opens NAME.onnx and NAME.json from this server.
import * as ort from "./node_modules/onnxruntime-web/dist/ort.wasm.bundle.min.mjs";
import { openSolver } from "./solver.js";

const byId = (id) => document.getElementById(id);
const say = (text) => (typeof text === "object" && text ? (text.en ?? Object.values(text)[0]) : text) ?? "";
const label = ({ text, id }) => say(text) || id;
const rounded = (value, digits = 4) => Number(value.toPrecision(digits));

// Strings become text nodes, so no wording of a knowledge base is read as markup.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

function choiceField(question) {
  const choices = [[null, "Unknown"]];
  if (question.type === "yes_no") choices.push([true, "Yes"], [false, "No"]);
  choices.push(...question.options.map((option) => [option.id, label(option)]));
  const select = element("select", {}, ...choices.map(([, text]) => element("option", {}, text)));
  return { controls: [select], read: () => choices[select.selectedIndex][0] };
}

// A text box: one of type "number" reads a mistyped value as blank, and may read 36,6 as 366.
function numberField(question, seen) {
  const units = [[say(question.unit), 1], ...Object.entries(question.other_units)];
  const input = element("input", { inputMode: "decimal", placeholder: "Unknown" });
  const select = element("select", { ariaLabel: "Unit" }, ...units.map(([unit]) => element("option", {}, unit)));
  const hint = element("small");
  function read() {
    const [unit, factor] = units[select.selectedIndex];
    const span = (ends) => `${ends.map((end) => rounded(end * factor, 6)).join(" to ")} ${unit}`.trim();
    const typed = input.value.trim();
    hint.textContent = span(question.range);
    if (!typed) return null;
    if (!/^[+-]?(\d+[.,]?\d*|[.,]\d+)$/.test(typed)) throw new Error("This is not a number.");
    if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(typed)) throw new Error("Write this with a point, or with no comma.");
    const value = Number(typed.replace(",", ".")) / factor;
    if (value < question.range[0] || value > question.range[1]) throw new Error("This is out of range.");
    if (seen && (value < seen[0] || value > seen[1])) {
      hint.textContent = `The model has not seen such patients: its cohort spans ${span(seen)}.`;
    }
    return value;
  }
  return { controls: [input, units.length > 1 ? select : units[0][0], hint], read };
}

function field(question, description) {
  const { id, type, when, help } = question;
  const { controls, read } = type === "number" ? numberField(question, description.export.seen[id]) : choiceField(question);
  controls[0].id = `question-${id}`;
  const fault = element("small", { className: "fault", id: `fault-${id}` });
  // The graph applies conditions itself.
  const notes = [say(help), when && `Counts only if ${when}.`].filter(Boolean).join(" ");
  const heading = element("label", { htmlFor: controls[0].id }, label(question));
  return { id, read, fault, node: element("div", {}, heading, ...controls, fault, element("small", {}, notes)) };
}

function show(outcome, value) {
  if (outcome.type === "number") return `${rounded(value)} ${say(outcome.unit)}`.trim();
  return value < 0.001 ? "<0.1%" : value > 0.99 ? ">99%" : `${(100 * value).toFixed(1)}%`;
}

function whyNot(outcome, description) {
  if (!description.export.outcomes[outcome.id].predictable) return "The model could not tell it from chance.";
  const causes = [
    description.export.needs_every_item && "an item is unknown",
    description.eligibility.length && "the patient is outside the model's population",
  ];
  return `Cause: ${causes.filter(Boolean).join(", or ")}.`;
}

function result(outcome, value, description) {
  const line = (text, number) => [
    element("p", {}, text, element("output", {}, number === null ? "No result" : show(outcome, number))),
    number !== null && outcome.type !== "number" && element("progress", { value: number }),
  ];
  const lines = value === null || outcome.type !== "choice"
    ? line(label(outcome), value)
    : [label(outcome), ...outcome.options.flatMap((option) => line(label(option), value[option.id]))];
  const ends = [outcome.threshold ?? []].flat().map((end) => show(outcome, end));
  const notes = value === null
    ? whyNot(outcome, description)
    : `${ends.length ? `Threshold ${ends.join(" to ")}. ` : ""}${description.export.outcomes[outcome.id].validation}`;
  return element("section", { id: `result-${outcome.id}` }, ...lines, element("small", {}, notes));
}

function describe({ title, about, eligibility, files, export: { disclaimer } }) {
  document.title = byId("title").textContent = say(title);
  byId("disclaimer").textContent = disclaimer;
  const facts = {
    Population: say(about.population) || "Not stated.",
    "Outside the population": eligibility.map(({ otherwise }) => say(otherwise)).join(" "),
    Limits: say(about.limits) || "Not stated.",
    "Computed from a file": files.map(({ method }) => method).join(" "),
    Source: say(about.source),
  };
  const given = Object.entries(facts).filter(([, text]) => text);
  byId("about").replaceChildren(...given.flatMap(([name, text]) => [element("dt", {}, name), element("dd", {}, text)]));
}

// Takes a way to get the file with each suffix, as a File or a Response.
async function open(get) {
  for (const id of ["error", "form", "results", "about"]) byId(id).replaceChildren();
  try {
    const description = JSON.parse(await (await get(".json")).text());
    const solver = await openSolver(ort, new Uint8Array(await (await get(".onnx")).arrayBuffer()), description);
    const conditions = description.eligibility.map(({ when }) => when).join();
    const asked = description.questions.filter(({ id, advice_only }) => !advice_only || conditions.includes(id));
    const fields = asked.map((question) => field(question, description));
    describe(description);
    byId("form").replaceChildren(...fields.map(({ node }) => node));
    // In turn, so that a slow run never overwrites a newer one.
    let last = update(solver, fields, description);
    byId("form").oninput = () => (last = last.then(() => update(solver, fields, description)));
  } catch (error) {
    byId("error").textContent = error.message;
  }
}

async function update(solver, fields, description) {
  const answers = [];
  for (const { id, read, fault } of fields) {
    try {
      answers.push([id, read()]);
      fault.textContent = "";
    } catch (error) {
      fault.textContent = error.message;
    }
  }
  try {
    if (answers.length < fields.length) throw new Error("No result until the marked answers are corrected.");
    const values = await solver.score(Object.fromEntries(answers));
    byId("results").replaceChildren(...description.outcomes.map((one) => result(one, values[one.id], description)));
  } catch (error) {
    byId("results").replaceChildren(element("p", { className: "fault" }, error.message));
  }
}

byId("form").onsubmit = (event) => event.preventDefault();
byId("files").onchange = ({ target: { files } }) =>
  open((suffix) => {
    const file = [...files].find(({ name }) => name.toLowerCase().endsWith(suffix) && !name.endsWith(".vectors.json"));
    if (!file) throw new Error(`Choose the ${suffix} file too.`);
    return file;
  });

const model = new URLSearchParams(location.search).get("model");
if (model) {
  open(async (suffix) => {
    const response = await fetch(model + suffix, { cache: "no-cache" });
    if (!response.ok) throw new Error(`There is no ${model}${suffix} on this server.`);
    return response;
  });
}
