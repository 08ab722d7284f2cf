-- Opens the file arg[1] and types the buggy code arg[2] at its end. Then it
-- applies the quick fix for that code, and prints the buffer.

local function await(what, condition)
  assert(vim.wait(10 * 60 * 1000, condition, 100), "timed out waiting for " .. what)
end

vim.cmd("filetype on")
vim.cmd.edit(arg[1])
local saved_lines = vim.api.nvim_buf_line_count(0)
vim.api.nvim_buf_set_lines(0, -1, -1, true, vim.split(arg[2], "\n"))

local function unsaved_finding()
  return vim.iter(vim.diagnostic.get(0)):find(function(d)
    return d.source == "informercopy" and d.lnum >= saved_lines
  end)
end

await("the finding", function() return unsaved_finding() ~= nil end)
local finding = unsaved_finding()
vim.api.nvim_win_set_cursor(0, { finding.lnum + 1, finding.col })
vim.lsp.buf.code_action({ context = { only = { "quickfix" } }, apply = true })
await("the finding to go", function() return unsaved_finding() == nil end)

io.stdout:write(table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n"))
