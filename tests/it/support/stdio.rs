//! A client that has launched `mailtag-mcp stdio`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};

use serde_json::Value;

pub struct Proxy {
    pub child: Child,
    output: BufReader<ChildStdout>,
}

impl Proxy {
    pub fn launch(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { output: BufReader::new(child.stdout.take().unwrap()), child }
    }

    pub fn send(&mut self, line: impl ToString) {
        self.child.stdin.as_mut().unwrap().write_all((line.to_string() + "\n").as_bytes()).unwrap();
    }

    pub fn receive_line(&mut self) -> String {
        let mut line = String::new();
        self.output.read_line(&mut line).unwrap();
        line
    }

    #[track_caller]
    pub fn ask(&mut self, line: impl ToString) -> Value {
        self.send(line);
        serde_json::from_str(&self.receive_line()).expect("the proxy answers with JSON")
    }

    /// Closes its input and waits for it.
    pub fn close(&mut self) -> ExitStatus {
        self.child.wait().unwrap()
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.close();
    }
}
