//! Calls per agent per day, as stacked bars. Positions are percentages, so the SVG fits any width.

use askama::Template;
use mailtag_app::owner::activity::{AgentCalls, CallCounts};

use super::words;

/// As many as the stylesheet has. The quietest agents share the last.
const COLOURS: usize = 6;
const LABEL_EVERY: usize = 3;

#[derive(Template)]
#[template(path = "chart.html")]
pub struct Chart {
    days: Vec<String>,
    agents: Vec<AgentCalls>,
    /// The value at the top of the axis: round, and even, so that the middle line is whole too.
    top: u64,
}

struct Bar {
    x: f64,
    y: f64,
    height: f64,
    colour: usize,
    title: String,
}

impl Chart {
    pub fn new(CallCounts { days, agents }: CallCounts) -> Self {
        let busiest =
            (0..days.len()).map(|day| agents.iter().map(|agent| agent.calls[day]).sum()).max().unwrap_or(0u64);
        let step = 2 * 10u64.pow((busiest / 2).max(1).ilog10());
        let days = days.iter().map(|day| day.strftime("%-d %b").to_string()).collect();
        Self { days, agents, top: busiest.max(1).next_multiple_of(step) }
    }

    fn slot(&self) -> f64 {
        100.0 / self.days.len() as f64
    }

    fn colour(&self, place: &usize) -> usize {
        (*place).min(COLOURS - 1)
    }

    fn bars(&self) -> Vec<Bar> {
        let mut bars = Vec::new();
        for (day, name) in self.days.iter().enumerate() {
            let mut y = 100.0;
            for (place, agent) in self.agents.iter().enumerate().filter(|(_, agent)| agent.calls[day] > 0) {
                let height = 100.0 * agent.calls[day] as f64 / self.top as f64;
                let title = format!("{}, {name}: {}", agent.name, words::count(&agent.calls[day], "call"));
                y -= height;
                bars.push(Bar { x: (day as f64 + 0.15) * self.slot(), y, height, colour: self.colour(&place), title });
            }
        }
        bars
    }

    /// Each line's distance from the top, and its value.
    fn gridlines(&self) -> [(u8, u64); 3] {
        [(0, self.top), (50, self.top / 2), (100, 0)]
    }

    fn labels(&self) -> Vec<(f64, &str)> {
        let days = self.days.iter().enumerate().rev().step_by(LABEL_EVERY);
        days.map(|(day, name)| ((day as f64 + 0.5) * self.slot(), name.as_str())).collect()
    }
}
