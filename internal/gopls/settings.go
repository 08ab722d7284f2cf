package gopls

import "fmt"

const editorSettings = `Installed %[1]s

VS Code, in settings.json:

    "go.alternateTools": {"gopls": %[1]q},
    "go.toolsManagement.checkForUpdates": "off"

Neovim 0.11 or later, in init.lua:

    vim.lsp.config("gopls", {
      cmd = { %[1]q },
      filetypes = { "go", "gomod", "gowork" },
      root_markers = { "go.work", "go.mod" },
    })
    vim.lsp.enable("gopls")
`

// EditorSettings tells the user how to make an editor run the binary.
func (b Build) EditorSettings() string { return fmt.Sprintf(editorSettings, b.output) }
