-- Runs the manual's lines for Neovim against the `statec` on the path. From the project's root:
--   nvim --headless --clean -l tests/editors/neovim.lua
local manual = table.concat(vim.fn.readfile("docs/editors.md"), "\n")
assert(loadstring(manual:match("```lua\n(.-)```")))()

local function wait(what, holds)
  assert(vim.wait(60000, holds, 20), "never came: " .. what)
  print("ok: " .. what .. "\n")
end

local function line(number)
  return vim.api.nvim_buf_get_lines(0, number - 1, number, true)[1]
end

local function go_to(number, word)
  vim.api.nvim_win_set_cursor(0, { number, line(number):find(word, 1, true) - 1 })
end

local function ask(method)
  local client = vim.lsp.get_clients({ name = "statec" })[1]
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  return client:request_sync(method, params, 60000, 0).result
end

local path = vim.fs.dirname(vim.fn.tempname()) .. "/door.yaml"
vim.fn.writefile({
  "save: true\r",
  "inputs: [bool wet]\r",
  "states:\r",
  "  Shut: {doc: '🚪', transitions: [{when: wet,\tto: Opne}]}\r",
  "  Open: {transitions: [{after: 1s, to: Shut}]}\r",
}, path)
vim.cmd.edit(path)

wait("a diagnostic on the mistake", function()
  local found = vim.diagnostic.get(0)[1]
  return found and line(4):sub(found.col + 1, found.end_col) == "Opne"
end)

go_to(4, "Opne")
vim.lsp.buf.code_action({ apply = true })
wait("its quick fix", function()
  return line(4):find("to: Open}") and #vim.diagnostic.get(0) == 0
end)

go_to(4, "wet")
wait("hover", function()
  return ask("textDocument/hover").contents.value:find("self->input.wet", 1, true)
end)
wait("completion", function()
  return ask("textDocument/completion")[1].label == "wet"
end)
wait("a colour", function()
  local tokens = vim.lsp.semantic_tokens.get_at_pos(0, 3, line(4):find("wet")) or {}
  return tokens[1] and tokens[1].type == "property"
end)

vim.lsp.buf.definition()
wait("the definition", function()
  return vim.deep_equal(vim.api.nvim_win_get_cursor(0), { 2, 14 })
end)

-- Neovim asks with one or the other, by its version. The user takes the first answer.
vim.ui.select = function(items, _, choose)
  choose(items[1])
end
vim.fn.inputlist = function()
  return 1
end
go_to(4, "Open")
vim.lsp.buf.rename("Ajar")
wait("a rename, with its rule for saves", function()
  return line(3) == "migrate:" and line(4) == "  Open: Ajar" and line(6):find("to: Ajar}")
end)
