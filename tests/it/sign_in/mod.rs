mod app;
pub mod browser;
mod clients;
mod consent;
mod documents;
mod owner;
mod pages;
mod quirks;
mod tokens;
