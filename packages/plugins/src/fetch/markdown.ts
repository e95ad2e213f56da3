// Extracts the main content of an HTML page as Markdown.
import { Readability } from "@mozilla/readability";
import { parseHTML } from "linkedom";
import TurndownService from "turndown";
import { gfm } from "turndown-plugin-gfm";

const URL_ATTRIBUTES = { a: "href", img: "src" };

export function convertHtmlToMarkdown(html: string, pageUrl: string): string {
  const { document } = parseHTML(/<html[\s>]/i.test(html) ? html : `<html><body>${html}</body></html>`);
  for (const [tag, attribute] of Object.entries(URL_ATTRIBUTES)) {
    for (const element of document.querySelectorAll(`${tag}[${attribute}]`)) {
      const url = URL.parse(element.getAttribute(attribute) ?? "", pageUrl);
      // A data URL would cost tokens and say nothing.
      if (!url || url.protocol === "data:") element.removeAttribute(attribute);
      else element.setAttribute(attribute, url.href);
    }
  }
  const article = new Readability(document, { keepClasses: true }).parse();
  const converter = new TurndownService({ headingStyle: "atx", codeBlockStyle: "fenced", bulletListMarker: "-" }).use(
    gfm,
  );
  return [article?.title && `# ${article.title}`, converter.turndown(article?.content ?? "")]
    .filter(Boolean)
    .join("\n\n");
}
