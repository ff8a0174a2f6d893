//! Questions, asked only on a terminal. No secret is ever an argument.

use std::io::{IsTerminal, Read, stderr, stdin};

use crate::model::{Code, Error, Result, Secret, fold, one_line};

const MAX_SECRET_BYTES: u64 = 16 * 1024;

pub fn is_interactive() -> bool {
    stdin().is_terminal() && stderr().is_terminal()
}

fn unreadable(error: std::io::Error) -> Error {
    Error::invalid(format!("Can't read standard input: {error}."))
}

pub fn ask(question: &str) -> Result<String> {
    eprint!("{} ", one_line(question));
    let mut answer = String::new();
    stdin().read_line(&mut answer).map_err(unreadable)?;
    Ok(answer.trim().to_owned())
}

pub fn confirm(consequence: &str) -> Result<()> {
    if !is_interactive() {
        return Err(Error::invalid(consequence).remedy("Add --yes to go ahead."));
    }
    match fold(&ask(&format!("{consequence} Go ahead? [y/N]"))?).as_str() {
        "y" | "yes" => Ok(()),
        _ => Err(Error::new(Code::NotAllowed, "Nothing was changed.")),
    }
}

/// Typed unseen on a terminal, else all of standard input less its line end. Spaces may be part of a password.
pub fn secret(what: &str) -> Result<Secret> {
    let text = if is_interactive() {
        rpassword::prompt_password(format!("{}: ", one_line(what))).map_err(unreadable)?
    } else {
        let mut bytes = Vec::new();
        stdin().take(MAX_SECRET_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
        encoding_rs::UTF_8.decode(&bytes).0.into_owned()
    };
    match text.trim_end_matches(['\r', '\n']) {
        "" => Err(Error::invalid(format!("{what}: nothing was given."))),
        text => Ok(Secret::new(text)),
    }
}
