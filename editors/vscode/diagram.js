// The panel beside a spec. It keeps the last good picture while the spec has an error.
"use strict";

const path = require("node:path");
const vscode = require("vscode");

const PAUSE_MS = 300;

class Diagram {
  // `draw` takes a document, and gives `{svg}` or `{error}`.
  constructor(draw) {
    this.draw = draw;
    this.requests = 0;
    // A change to any file counts, since the spec may extend it.
    this.listener = vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (!this.panel || document.uri.scheme !== "file") return;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.refresh(), PAUSE_MS);
    });
  }

  show() {
    const document = vscode.window.activeTextEditor?.document;
    if (!document) return;
    if (!this.panel) {
      const beside = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
      this.panel = vscode.window.createWebviewPanel("statec.diagram", "", beside);
      this.panel.onDidDispose(() => (this.panel = undefined));
    }
    this.document = document;
    this.svg = undefined;
    this.panel.title = `Diagram of ${path.basename(document.fileName)}`;
    this.panel.reveal(undefined, true);
    return this.refresh();
  }

  async refresh() {
    const request = ++this.requests;
    const answer = await this.draw(this.document).catch((error) => ({ error: error.message }));
    if (request !== this.requests || !this.panel) return;
    this.svg = answer?.svg ?? this.svg;
    this.panel.webview.html = page(this.svg, answer ? answer.error : "statec lsp is not running");
  }

  dispose() {
    clearTimeout(this.timer);
    this.listener.dispose();
    this.panel?.dispose();
  }
}

function page(svg, error) {
  const policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
  const message = error?.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  const image = svg && `data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}`;
  return `<!doctype html>
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <style>
      p { color: var(--vscode-errorForeground); }
      img { margin-top: 1em; max-width: 100%; max-height: none; background: white; }
      p + img { opacity: 0.5; }
      input:checked ~ img { max-width: none; }
    </style>
    ${image ? '<input type="checkbox" id="full"><label for="full">Full size</label><br>' : ""}
    ${message ? `<p role="alert">${message}</p>` : ""}
    ${image ? `<img alt="The state machine" src="${image}">` : ""}`;
}

module.exports = { Diagram };
