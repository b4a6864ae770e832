//! The settings of a sequential test.

use std::str::FromStr;

use fourfall::internal::Quoted;
use serde::{Deserialize, Serialize};

const USUAL_RATE: f64 = 0.05;

/// The two Elo differences that a sequential test decides between, and how often it may be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hypotheses {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting `elo1` when `elo0` is true.
    #[serde(default = "usual_rate")]
    pub alpha: f64,
    /// The chance of the opposite error.
    #[serde(default = "usual_rate")]
    pub beta: f64,
    #[serde(default)]
    pub model: Model,
}

/// What an Elo difference means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Model {
    /// A share of the points.
    #[default]
    Logistic,
    /// A lead in points, measured in standard deviations of a game's result.
    Normalized,
}

fn usual_rate() -> f64 {
    USUAL_RATE
}

impl Hypotheses {
    pub fn checked(self) -> Result<Self, String> {
        // Not far past 200, the search for the likeliest distribution of a normalized lead has nowhere to start.
        let most = if self.model == Model::Logistic { 1000.0 } else { 200.0 };
        if !(-most <= self.elo0 && self.elo0 < self.elo1 && self.elo1 <= most) {
            Err(format!("elo0 must be below elo1, and both between -{most} and {most}"))
        } else if !(self.alpha > 0.0 && self.beta > 0.0 && self.alpha + self.beta < 1.0) {
            Err("alpha and beta must be above 0, and together below 1".to_owned())
        } else {
            Ok(self)
        }
    }
}

impl FromStr for Hypotheses {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (mut numbers, mut model) = ([None; 4], None);
        for word in text.to_ascii_lowercase().split([',', ' ']).filter(|word| !word.is_empty()) {
            let (key, value) = word.split_once('=').unwrap_or((word, ""));
            let index = ["elo0", "elo1", "alpha", "beta"].iter().position(|&name| name == key);
            let is_new = match (index.zip(value.parse().ok()), key, value) {
                (Some((index, number)), ..) => numbers[index].replace(number).is_none(),
                (_, "model", "logistic") => model.replace(Model::Logistic).is_none(),
                (_, "model", "normalized" | "normalised") => model.replace(Model::Normalized).is_none(),
                _ => {
                    let usage =
                        "elo0=0,elo1=5 and, if wanted, alpha=0.05,beta=0.05,model=logistic|normalized";
                    return Err(format!("{} is no setting of the test; write {usage}", Quoted::new(word)));
                }
            };
            if !is_new {
                return Err(format!("{key} is given twice"));
            }
        }
        let [Some(elo0), Some(elo1), alpha, beta] = numbers else {
            return Err(format!("{} is not two bounds such as elo0=0,elo1=5", Quoted::new(text)));
        };
        let [alpha, beta] = [alpha, beta].map(|rate| rate.unwrap_or(USUAL_RATE));
        Self { elo0, elo1, alpha, beta, model: model.unwrap_or_default() }.checked()
    }
}
