/** A quote opens only at the start of an argument, so that apostrophes stay text. */
const ARGUMENT = /"((?:\\"|[^"])*)"(?!\S)|'((?:\\'|[^'])*)'(?!\S)|\S+/g;
const PLACEHOLDER = /\$\{(\d+|@|ARGUMENTS)(?::-([^}]*))?\}|\$\{@:(\d+)(?::(\d+))?\}|\$([1-9]\d*|@|ARGUMENTS\b)/g;

function splitArguments(typed: string): string[] {
  return [...typed.matchAll(ARGUMENT)].map(
    ([word, double, single]) => double?.replaceAll('\\"', '"') ?? single?.replaceAll("\\'", "'") ?? word,
  );
}

/** Substitutes the placeholders. If `template` has none, the arguments are appended to it. */
export function expandTemplate(template: string, typed: string): string {
  if (template.search(PLACEHOLDER) < 0) return [template, typed.trim()].filter(Boolean).join("\n\n");
  const words = splitArguments(typed);
  const getArgument = (key: string) => (/^\d/.test(key) ? (words[Number(key) - 1] ?? "") : words.join(" "));
  return template.replace(PLACEHOLDER, (_, braced, fallback = "", from, count, bare) => {
    if (from === undefined) return getArgument(braced ?? bare) || fallback;
    const start = Math.max(0, Number(from) - 1);
    return words.slice(start, count === undefined ? undefined : start + Number(count)).join(" ");
  });
}
