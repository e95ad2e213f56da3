// Runs in the page: draws each chart from the configuration on its canvas.
Chart.defaults.animation = false;
Chart.defaults.maintainAspectRatio = false;
Chart.defaults.color = getComputedStyle(document.body).color;
Chart.defaults.borderColor = "#8883";
for (const canvas of document.querySelectorAll("canvas[data-chart]")) {
  new Chart(canvas, JSON.parse(canvas.dataset.chart));
}
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
  Chart.defaults.color = getComputedStyle(document.body).color;
  for (const chart of Object.values(Chart.instances)) {
    for (const { ticks, title } of Object.values(chart.options.scales))
      ticks.color = title.color = Chart.defaults.color;
    chart.update();
  }
});
