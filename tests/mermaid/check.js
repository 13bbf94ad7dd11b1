// Runs in a browser, after Mermaid and a script that defines `diagrams`: {name: text}.
// Leaves in the page, as JSON, what Mermaid made of each.

function shownText(element) {
  element.querySelectorAll("br").forEach((lineBreak) => lineBreak.replaceWith(" "));
  return element.textContent.replace(/\s+/g, " ").trim();
}

async function inspect(text, index) {
  const { nodes, edges } = (await mermaid.mermaidAPI.getDiagramFromText(text)).db.getData();
  const parents = Object.fromEntries(nodes.map((node) => [node.id, node.parentId ?? ""]));
  const arrows = edges.map((edge) => [edge.start, edge.end]);
  const holder = document.createElement("div");
  holder.innerHTML = (await mermaid.render(`diagram${index}`, text)).svg;
  return { parents, arrows, labels: [...holder.querySelectorAll("foreignObject")].map(shownText) };
}

async function main() {
  mermaid.initialize({ startOnLoad: false });
  const results = {};
  for (const [index, [name, text]] of Object.entries(diagrams).entries()) {
    results[name] = await mermaid
      .parse(text)
      .then(() => inspect(text, index))
      .catch((error) => ({ error: String(error) }));
  }
  document.body.textContent = `RESULTS ${encodeURIComponent(JSON.stringify(results))} END`;
}

main();
