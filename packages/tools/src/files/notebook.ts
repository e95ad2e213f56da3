/** A binary MIME type in an output or attachment, with its base64 value as one string or as an array of lines. */
const BINARY_VALUE =
  /("(?:image|audio|video|application)\/[\w.+-]+":\s*)("[\w+/=\\]{64,}"|\[\s*"[\w+/=\\]{64}[\w+/=\\",\s]*\])/g;
/** The payload of a data URL in HTML output or Markdown. A backslash ends it, as it may escape a closing quote. */
const DATA_URL_PAYLOAD = /(;base64,)[\w+/=]{64,}/g;

/** The placeholder for base64 data in a notebook that the model reads. */
export const OMITTED_BASE64 = "[base64 omitted]";

export const isNotebookPath = (path: string): boolean => path.toLowerCase().endsWith(".ipynb");

/** Replaces the base64 data in the JSON text of a notebook. All other text is unchanged, so `edit` can match it. */
export function omitBase64(notebookJson: string): string {
  return notebookJson.replace(BINARY_VALUE, `$1"${OMITTED_BASE64}"`).replace(DATA_URL_PAYLOAD, `$1${OMITTED_BASE64}`);
}
