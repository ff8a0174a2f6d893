//! A small IMAP client that shares no code with MailTag.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::time::Duration;

use jiff::Timestamp;

use super::PASSWORD;

pub const TAG: &str = "other-program";

pub struct Client(BufReader<TcpStream>);

impl Client {
    /// Logs in, unless the server's greeting says that there is no need.
    pub fn log_in(port: u16, user: &str) -> Self {
        let stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        let mut client = Self(BufReader::new(stream));
        if !client.line("").starts_with("* PREAUTH") {
            client.run(&format!("LOGIN \"{user}\" {PASSWORD}"));
        }
        client
    }

    /// Runs a command, such as `SELECT INBOX`, and gives the whole reply. Panics unless it ends in OK.
    pub fn run(&mut self, command: &str) -> String {
        self.exchange(format!("{TAG} {command}").as_bytes())
    }

    pub fn append(&mut self, folder: &str, bytes: &[u8], arrival: Timestamp, flags: &str) {
        let folder = folder.replace('\\', "\\\\").replace('"', "\\\"");
        let date = arrival.strftime("%d-%b-%Y %H:%M:%S +0000");
        let start = format!("{TAG} APPEND \"{folder}\" ({flags}) \"{date}\" {{{}}}\r\n", bytes.len());
        self.0.get_mut().write_all(start.as_bytes()).unwrap();
        // Courier has no LITERAL+, so the bytes wait to be asked for.
        loop {
            match self.line(&start) {
                line if line.starts_with('+') => break,
                line => assert!(!line.starts_with(TAG), "{line}"),
            }
        }
        self.exchange(bytes);
    }

    fn line(&mut self, after: &str) -> String {
        let mut line = Vec::new();
        assert!(self.0.read_until(b'\n', &mut line).unwrap() > 0, "the server hung up after: {after}");
        String::from_utf8_lossy(&line).into_owned()
    }

    /// Sends the rest of a command.
    fn exchange(&mut self, rest: &[u8]) -> String {
        self.0.get_mut().write_all(&[rest, b"\r\n"].concat()).unwrap();
        let mut reply = String::new();
        loop {
            let line = self.line(&reply);
            reply += &line;
            if let Some(status) = line.strip_prefix(TAG) {
                assert!(status.starts_with(" OK"), "{reply}");
                return reply;
            }
        }
    }
}
