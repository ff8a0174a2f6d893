//! Questions, asked only on a terminal. No secret is ever an argument.

use std::io::{BufRead, IsTerminal, Read, stderr, stdin};

use mailtag_model::{Code, Error, Result, Secret, fold, one_line};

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
    if stdin().read_line(&mut answer).map_err(unreadable)? == 0 {
        eprintln!();
        return Err(Error::new(Code::NotAllowed, "The question was not answered."));
    }
    Ok(answer.trim().to_owned())
}

/// Enter alone gives `usual`. Without one, it asks until something is typed.
pub fn ask_or(question: &str, usual: Option<&str>) -> Result<String> {
    let shown = usual.map(|usual| format!(" [{usual}]")).unwrap_or_default();
    loop {
        match (ask(&format!("{question}{shown}:"))?.as_str(), usual) {
            ("", None) => {}
            ("", Some(answer)) | (answer, _) => return Ok(answer.to_owned()),
        }
    }
}

pub fn agrees(question: &str) -> Result<bool> {
    Ok(matches!(fold(&ask(&format!("{question} [y/N]"))?).as_str(), "y" | "yes"))
}

/// Takes an option's number or its first words. Enter alone gives the first.
pub fn choose<T: Clone>(question: &str, options: &[(impl AsRef<str>, T)]) -> Result<T> {
    eprintln!("\n{question}");
    for (index, (label, _)) in options.iter().enumerate() {
        eprintln!("  {}. {}", index + 1, label.as_ref());
    }
    loop {
        let answer = fold(&ask_or("Your choice", Some("1"))?);
        let fits = |(number, (label, _)): &(usize, &(_, T))| {
            answer.trim_end_matches('.') == number.to_string() || fold(AsRef::as_ref(label)).starts_with(&answer)
        };
        match (1..).zip(options).filter(fits).collect::<Vec<_>>().as_slice() {
            [(_, (_, chosen))] => return Ok(chosen.clone()),
            _ => eprintln!("Type a number from 1 to {}.", options.len()),
        }
    }
}

pub fn confirm(consequence: &str) -> Result<()> {
    if !is_interactive() {
        return Err(Error::invalid(consequence).remedy("Add --yes to go ahead."));
    }
    let agreed = agrees(&format!("{consequence} Go ahead?"))?;
    agreed.then_some(()).ok_or_else(|| Error::new(Code::NotAllowed, "Nothing was changed."))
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
    given(what, &text)
}

/// The first line of standard input. The rest is left to be read.
pub fn secret_line(what: &str) -> Result<Secret> {
    let mut bytes = Vec::new();
    stdin().lock().take(MAX_SECRET_BYTES).read_until(b'\n', &mut bytes).map_err(unreadable)?;
    given(what, &encoding_rs::UTF_8.decode(&bytes).0)
}

fn given(what: &str, text: &str) -> Result<Secret> {
    match text.trim_end_matches(['\r', '\n']) {
        "" => Err(Error::invalid(format!("{what}: nothing was given."))),
        text => Ok(Secret::new(text)),
    }
}
