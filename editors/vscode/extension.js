// Starts `statec lsp`, which does all the work, and adds the commands.
"use strict";

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { Diagram } = require("./diagram");

let client;

async function start() {
  await deactivate();
  const [command, ...args] = vscode.workspace.getConfiguration("statec").get("command");
  const documentSelector = ["yaml", "json"].map((language) => ({ scheme: "file", language }));
  const starting = new LanguageClient("statec", "statec", { command, args }, { documentSelector });
  try {
    await starting.start();
    client = starting;
  } catch {
    const message =
      `Cannot start "${[command, ...args].join(" ")}". ` +
      "Install statec with its extra [lsp], or change the setting statec.command.";
    vscode.window.showErrorMessage(message, "Open Settings").then((answer) => {
      if (answer) vscode.commands.executeCommand("workbench.action.openSettings", "statec.command");
    });
  }
  await markSpec();
}

async function ask(method, document) {
  const uri = client?.code2ProtocolConverter.asUri(document.uri);
  return client?.sendRequest(method, { uri });
}

// Other YAML files get no button.
async function markSpec() {
  const document = vscode.window.activeTextEditor?.document;
  const isSpec = document && (await ask("statec/isSpec", document));
  await vscode.commands.executeCommand("setContext", "statec.isSpec", Boolean(isSpec));
}

async function activate(context) {
  const diagram = new Diagram((document) => ask("statec/diagram", document));
  context.subscriptions.push(
    diagram,
    vscode.commands.registerCommand("statec.showDiagram", () => diagram.show()),
    vscode.commands.registerCommand("statec.restart", start),
    vscode.window.onDidChangeActiveTextEditor(markSpec),
    vscode.workspace.onDidSaveTextDocument(markSpec),
    vscode.workspace.onDidChangeConfiguration((e) => e.affectsConfiguration("statec") && start()),
  );
  await start();
}

async function deactivate() {
  const stopping = client;
  client = undefined;
  if (stopping?.isRunning()) await stopping.stop();
}

module.exports = { activate, deactivate };
