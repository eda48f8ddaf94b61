// One task's answer as a card. Text reaches the document only as text nodes, never as markup.

const TITLES = new Map([
  ["sentiment", "Sentiment"], ["emotion", "Emotion"], ["abuse", "Abuse"], ["harm", "Kind of harm"],
  ["emoji", "Emoji that fit"], ["language", "Language"],
]);
const COLOURED = new Set(["positive", "neutral", "negative", "offensive", "attack", "hate"]);
const BARS = 4, HIGHLIGHTS = 6, LEAST_WEIGHT = 0.3;

const colour = (label) => (COLOURED.has(label) ? label : "");

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export function nameOf(task, label) {
  if (task === "harm") return label.replace("_", "-");
  try {
    return task === "language" ? new Intl.DisplayNames("en", { type: "language" }).of(label) : label;
  } catch {
    return label; // it is no language's code
  }
}

function bar(task, label, score) {
  const fill = element("i", colour(label));
  fill.style.width = `${100 * score}%`;
  return element("li", "", element("bdi", "", nameOf(task, label)), element("span", "bar", fill), element("span", "", `${Math.round(100 * score)}%`));
}

function highlighted(text, why) {
  const characters = [...text]; // offsets count code points
  const least = Math.max(0, LEAST_WEIGHT * (why.spans[0]?.weight ?? 0));
  const spans = why.spans.slice(0, HIGHLIGHTS).filter((span) => span.weight > least).sort((a, b) => a.start - b.start);
  const words = element("p", `words ${colour(why.label)}`);
  let position = 0;
  for (const { start, end } of spans) {
    words.append(characters.slice(position, start).join(""), element("mark", "", characters.slice(Math.max(start, position), end).join("")));
    position = Math.max(end, position);
  }
  words.append(characters.slice(position).join(""));
  return Object.assign(words, { dir: "auto" });
}

export function card(task, labels, result, text, why) {
  const label = result[task];
  const scores = labels.map((name) => [name, result[`${task}_${name}`]]);
  const shown = scores.length > BARS ? scores.sort((a, b) => b[1] - a[1]).slice(0, BARS) : scores;
  const made = element(
    "section", "card",
    element("h2", "", TITLES.get(task) ?? task),
    element("p", `verdict ${colour(label)}`, nameOf(task, label)),
    element("ul", "bars", ...shown.map(([name, score]) => bar(task, name, score))),
  );
  if (why) made.append(highlighted(text, why));
  made.dataset.task = task;
  return made;
}
