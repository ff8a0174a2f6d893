mod browser;
mod owner;
