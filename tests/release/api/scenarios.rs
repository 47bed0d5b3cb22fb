//! `gamebook-core`: scenarios and their registry.

use std::error::Error;
use std::hash::Hash;

use gamebook_core::{Mismatch, Scenario, ScenarioError, Scenarios, Update, Value};

implements!(Mismatch, Update: [Clone + Eq]);
implements!(Scenario: [Clone + Eq + Hash]);
implements!(ScenarioError: [Clone + Eq + Error]);
implements!(Scenarios: [Clone + Default + FromIterator<Scenario>]);

signatures! {
    Scenario::new => fn(&str, &str, &str) -> Result<Scenario, ScenarioError>;
    Scenario::with_about => fn(Scenario, &str) -> Result<Scenario, ScenarioError>;
    Scenario::with_editions => fn(Scenario, Option<u32>, Option<u32>) -> Result<Scenario, ScenarioError>;
    Scenario::with_name_in => fn(Scenario, &str, &str) -> Result<Scenario, ScenarioError>;
    Scenario::with_about_in => fn(Scenario, &str, &str) -> Result<Scenario, ScenarioError>;
    Scenario::key => fn(&Scenario) -> &str;
    Scenario::is_known => fn(&Scenario) -> bool;
    Scenario::name => fn(&Scenario) -> &str;
    Scenario::about => fn(&Scenario) -> Option<&str>;
    Scenario::name_in => for<'a> fn(&'a Scenario, &str) -> &'a str;
    Scenario::about_in => for<'a> fn(&'a Scenario, &str) -> Option<&'a str>;
    Scenario::since => fn(&Scenario) -> Option<u32>;
    Scenario::changed => fn(&Scenario) -> Option<u32>;
    Scenario::suits => fn(&Scenario, u32) -> bool;
    Scenario::packed_options => fn(&Scenario) -> String;

    [ScenarioError::BadName, ScenarioError::BadAbout, ScenarioError::BadEdition] => [ScenarioError; 3];
    ScenarioError::BadKey => fn(String) -> ScenarioError;
    ScenarioError::BadLanguage => fn(String) -> ScenarioError;
    ScenarioError::BadOption => fn(String) -> ScenarioError;
    ScenarioError::RepeatedOption => fn(String) -> ScenarioError;
    ScenarioError::Unknown => fn(String) -> ScenarioError;

    Scenarios::new => fn() -> Scenarios;
    Scenarios::get => for<'a> fn(&'a Scenarios, &str) -> Option<&'a Scenario>;
    Scenarios::all => fn(&Scenarios) -> Vec<&Scenario>;
    Scenarios::all_in => for<'a> fn(&'a Scenarios, &str) -> Vec<&'a Scenario>;
    Scenarios::add => fn(&mut Scenarios, Scenario) -> bool;
    Scenarios::remove => fn(&mut Scenarios, &str) -> Option<Scenario>;
    Scenarios::copy_into => fn(&Scenarios, &str, &mut Scenarios) -> Result<(), ScenarioError>;
    Scenarios::pack => fn(&Scenarios) -> String;
    Scenarios::pack_for => fn(&Scenarios, u32) -> String;
    Scenarios::unpack => fn(&Scenarios, &str) -> Result<Scenarios, ScenarioError>;
    Scenarios::compare => fn(&Scenarios, &Scenarios) -> Vec<Mismatch>;
    Scenarios::changed_since => fn(&Scenarios, u32) -> Vec<&Scenario>;
    Scenarios::too_new_for => fn(&Scenarios, u32) -> Vec<&Scenario>;
    Scenarios::oldest_edition => fn(&Scenarios) -> Result<Option<u32>, ScenarioError>;
    Scenarios::updates_for => fn(&Scenarios, &Scenarios) -> Vec<Update>;

    Mismatch::Unknown => fn(String) -> Mismatch;
    Update::Add => fn(Scenario) -> Update;
    Update::Replace => fn(Scenario) -> Update;
    Update::Drop => fn(String) -> Update;
}

/// Other crates can build this variant, so it can never gain a field.
fn mismatch_changed(key: String, here: Option<u32>, there: Option<u32>) -> Mismatch {
    Mismatch::Changed { key, here, there }
}

fn scenario_options(scenario: &Scenario) -> impl Iterator<Item = (&str, Value)> {
    scenario.options()
}

fn scenarios_keys(scenarios: &Scenarios) -> impl Iterator<Item = &str> {
    scenarios.keys()
}

fn scenarios_apply(scenarios: &mut Scenarios, updates: impl IntoIterator<Item = Update>) {
    scenarios.apply(updates)
}
