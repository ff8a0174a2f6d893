//! The register of MCP clients: where each keeps its servers, and what it passes on to them.

use std::path::PathBuf;

use directories::BaseDirs;
use mailtag_model::{Error, Result};
use mailtag_platform::config::platform;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Client {
    ClaudeDesktop,
    ClaudeCode,
    Cursor,
    #[value(alias = "vs-code", alias = "copilot")]
    Vscode,
    Windsurf,
    Codex,
}

/// How a variable of the owner's desktop session reaches a server that the client launches.
#[derive(PartialEq, Eq)]
pub enum Passing {
    Inherited,
    /// The entry lists the names to pass on.
    ByName,
    /// The entry has to hold the value.
    ByValue,
}

impl Client {
    pub fn title(self) -> &'static str {
        match self {
            Self::ClaudeDesktop => "Claude Desktop",
            Self::ClaudeCode => "Claude Code",
            Self::Cursor => "Cursor",
            Self::Vscode => "VS Code",
            Self::Windsurf => "Windsurf",
            Self::Codex => "Codex",
        }
    }

    /// The settings that hold for all the user's projects.
    pub fn file(self) -> Result<PathBuf> {
        let folders = BaseDirs::new().ok_or_else(|| Error::unavailable("This user has no home folder."))?;
        let home = folders.home_dir();
        let moved = |variable| std::env::var_os(variable).filter(|folder| !folder.is_empty()).map(PathBuf::from);
        Ok(match self {
            Self::ClaudeDesktop => platform::claude_desktop_folder(&folders).join("claude_desktop_config.json"),
            Self::ClaudeCode => moved("CLAUDE_CONFIG_DIR").unwrap_or_else(|| home.into()).join(".claude.json"),
            Self::Cursor => home.join(".cursor").join("mcp.json"),
            Self::Vscode => folders.config_dir().join("Code").join("User").join("mcp.json"),
            Self::Windsurf => home.join(".codeium").join("windsurf").join("mcp_config.json"),
            Self::Codex => moved("CODEX_HOME").unwrap_or_else(|| home.join(".codex")).join("config.toml"),
        })
    }

    pub fn seems_installed(self) -> bool {
        let has_own_folder = self != Self::ClaudeCode;
        self.file().is_ok_and(|file| file.exists() || has_own_folder && file.parent().is_some_and(|own| own.exists()))
    }

    /// The key that its servers are under.
    pub fn section(self) -> &'static str {
        match self {
            Self::Vscode => "servers",
            Self::Codex => "mcp_servers",
            _ => "mcpServers",
        }
    }

    pub fn names_the_transport(self) -> bool {
        matches!(self, Self::ClaudeCode | Self::Cursor | Self::Vscode)
    }

    pub fn passing(self) -> Passing {
        match self {
            Self::ClaudeCode => Passing::Inherited,
            Self::Codex => Passing::ByName,
            _ => Passing::ByValue,
        }
    }
}
