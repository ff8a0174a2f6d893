//! Reads the tokens of one line, step by step. A reader that may fail works on a copy.

use super::page::Page;
use super::token::Token;

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub page: &'a Page<'a>,
    pub at: usize,
    end: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(page: &'a Page<'a>, at: usize) -> Self {
        Self { page, at, end: page.line_of(at).span.end }
    }

    /// The token that many steps ahead.
    pub fn peek(&self, ahead: usize) -> Option<&'a Token<'a>> {
        self.page.tokens[..self.end].get(self.at + ahead)
    }

    /// The token that many steps back, in the same line.
    pub fn back(&self, steps: usize) -> Option<&'a Token<'a>> {
        let token = &self.page.tokens[self.at.checked_sub(steps)?];
        (token.line == self.page.tokens[self.end - 1].line).then_some(token)
    }

    pub fn is_joined(&self) -> bool {
        self.peek(0).is_some_and(|token| token.is_joined)
    }

    /// The next token's folded form.
    pub fn word(&self) -> &'a str {
        if self.at < self.end { self.page.word(self.at) } else { "" }
    }

    pub fn take(&mut self, test: impl FnOnce(&Token) -> bool) -> Option<&'a Token<'a>> {
        let token = self.peek(0).filter(|token| test(token))?;
        self.at += 1;
        Some(token)
    }

    pub fn take_mark(&mut self, marks: &str) -> bool {
        self.take(|token| token.is_any_of(marks)).is_some()
    }

    pub fn take_word(&mut self, words: &[&str]) -> bool {
        let is_listed = words.contains(&self.word());
        self.take(|_| is_listed).is_some()
    }

    /// A number with `fewest` to `most` digits, which is at most 4.
    pub fn take_number(&mut self, fewest: usize, most: usize) -> Option<i16> {
        self.take(|token| token.is_number() && (fewest..=most).contains(&token.text.len()))?.text.parse().ok()
    }

    /// Runs `read` on a copy, and moves on only if it succeeds.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut copy = *self;
        read(&mut copy).inspect(|_| *self = copy)
    }

    /// Whether one of `marks` and more digits follow without a space, so that a number before isn't over.
    pub fn number_goes_on(&self, marks: &str) -> bool {
        self.peek(0).is_some_and(|mark| mark.is_joined && mark.is_any_of(marks))
            && self.peek(1).is_some_and(|next| next.is_joined && next.is_number())
    }

    /// Whether digits and one of `marks` come right before, so that this is the middle of a number.
    pub fn is_inside_number(&self, marks: &str) -> bool {
        self.is_joined()
            && self.back(1).is_some_and(|mark| mark.is_joined && mark.is_any_of(marks))
            && self.back(2).is_some_and(Token::is_number)
    }
}
