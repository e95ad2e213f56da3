// Runs in the page: lists the items of the request that the slider selects, and marks the others in the transcript.
function initializeContextSlider(panel) {
  const { tokens, replyIds } = JSON.parse(panel.dataset.context);
  const intervals = [...document.querySelectorAll("[data-intervals]")].flatMap(({ dataset }) =>
    JSON.parse(dataset.intervals),
  );
  const slider = panel.querySelector("input");
  const transcriptElements = document.querySelectorAll("[data-item]");
  const chart = Chart.getChart(document.querySelector("canvas[data-chart]"));
  const formatNumber = (value) => Math.round(value).toLocaleString("en");

  function createElement(tagName, properties, ...children) {
    const element = Object.assign(document.createElement(tagName), properties);
    element.append(...children);
    return element;
  }

  function renderItems(items, scale) {
    const rows = document.createDocumentFragment();
    const segments = document.createDocumentFragment();
    for (const { id, kind, label, size, isShortened } of items) {
      const text = isShortened ? `${label} (shortened)` : label;
      const cells = [createElement("a", { href: `#item-${id}` }, id), text, formatNumber(size * scale)];
      const className = `kind-${kind}`;
      rows.append(createElement("tr", { className }, ...cells.map((cell) => createElement("td", {}, cell))));
      segments.append(createElement("span", { className, title: text, style: `flex-grow: ${size}` }));
    }
    document.querySelector("#context-items tbody").replaceChildren(rows);
    panel.querySelector(".segments").replaceChildren(segments);
  }

  function markTranscript(items, replyId) {
    const states = new Map(items.map(({ id, isShortened }) => [id, isShortened ? "shortened" : "present"]));
    states.set(replyId, "reply");
    for (const element of transcriptElements) {
      const id = Number(element.dataset.item);
      const state = states.get(id) ?? (id > replyId ? "later" : "absent");
      if (element.dataset.state !== state) element.dataset.state = state;
    }
  }

  function showSelectedRequest() {
    const request = slider.valueAsNumber;
    const tokenCount = tokens[request - 1];
    const items = intervals
      .filter(({ from, to }) => from <= request && request <= to)
      .sort((a, b) => a.slot - b.slot || a.id - b.id);
    renderItems(items, tokenCount / (items.reduce((total, { size }) => total + size, 0) || 1));
    markTranscript(items, replyIds[request - 1]);
    panel.querySelector("output").value = `Request ${request} of ${tokens.length}: ${formatNumber(tokenCount)} tokens`;
    chart.setActiveElements([{ datasetIndex: 0, index: request - 1 }]);
    chart.render();
  }

  slider.addEventListener("input", showSelectedRequest);
  showSelectedRequest();
}

for (const panel of document.querySelectorAll("[data-context]")) initializeContextSlider(panel);
