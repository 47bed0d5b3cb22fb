//! From a save to a game, reconciling it with whatever has become of the book.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Contents, Save, SaveError, SavedStop, Values, choice_names, roll_names};
use crate::compiled::{Generator, Machine, PageId};
use crate::game::recorder::Dice;
use crate::game::{Fault, Game, Settings, Setup, Status, Stop};
use crate::words::{Words, fill};
use crate::{Book, Outcome, Value};

impl Game {
    /// Goes on with a saved game, showing what it showed and running no effect twice.
    ///
    /// The book may have been edited since. With the game comes a sentence for each thing that had
    /// to be reconciled.
    ///
    /// # Errors
    /// If the save belongs to another book, or the book cannot be played.
    pub fn load(book: &Book, save: &Save) -> Result<(Self, Vec<String>), SaveError> {
        let saved = &save.0;
        if saved.book.id != book.id() {
            return Err(SaveError::OtherBook { saved: saved.book.id.clone(), book: book.id().to_owned() });
        }
        let mut restorer = Restorer { book, saved, words: Words::of(book.language()), notes: Vec::new() };
        let settings = restorer.settings(Setup::new().settings(book)?);
        let mut machine = restorer.start_values(&settings);
        let start = machine.slots[..book.program().variables.len()].to_vec();
        let mut game = Game::unstarted(book, settings, saved.seed.0, start);

        let mut left = Vec::new();
        let mut latest = None;
        let mut seen = FxHashSet::default();
        for (index, stop) in saved.stops.iter().enumerate() {
            let status = status(stop)?;
            left.extend(restorer.mark(stop, &mut machine).into_iter().filter(|&page| seen.insert(page)));
            if let Some(mut restored) = restorer.stop(stop, status, &machine) {
                // A number means the same choice only if the stop before came through whole.
                let follows_whole = latest.is_some_and(|latest| latest + 1 == index)
                    && game.stop().labels.len() == saved.stops[index - 1].choices.len();
                restored.by_choice = stop.by.filter(|_| follows_whole);
                restored.newly_left = std::mem::take(&mut left);
                game.arrive(restored);
                latest = Some(index);
            }
        }
        let Some(latest) = latest else {
            restorer.notes.push(restorer.words.notes.save_restarted.to_owned());
            return Ok((Game::begin(book, game.settings, Dice::new(saved.seed.0, &[]))?, restorer.notes));
        };
        restorer.explain(latest, &game);
        Ok((game, restorer.notes))
    }
}

fn status(stop: &SavedStop) -> Result<Status, SaveError> {
    let endings = [Outcome::Win, Outcome::Lose, Outcome::End].map(Status::Ended);
    let faults = [Fault::MissingPage, Fault::Arithmetic, Fault::Limit].map(Status::Fault);
    let mut all = [Status::Choosing, Status::Stuck].into_iter().chain(endings).chain(faults);
    let known = all.find(|status| status.keys() == (stop.outcome.as_deref(), stop.fault.as_deref()));
    known
        .ok_or_else(|| SaveError::Damaged(format!("the stop on page `{}` has an unknown outcome", stop.page)))
}

struct Restorer<'a> {
    book: &'a Book,
    saved: &'a Contents,
    words: &'static Words,
    notes: Vec<String>,
}

impl Restorer<'_> {
    fn note(&mut self, template: &str, name: &str, value: impl std::fmt::Display) {
        self.notes.push(fill(template, &[("name", &name), ("value", &value)]));
    }

    /// The saved options, as far as the book still takes them.
    fn settings(&mut self, mut settings: Settings) -> Settings {
        let book = self.book;
        for (name, &value) in &self.saved.options {
            let declared = book.header().options.iter().find(|option| option.name.text == *name);
            let kept = match (value, declared) {
                (Value::Number(number), Some(option)) => {
                    Value::Number(number.clamp(*option.range.start(), *option.range.end()))
                }
                _ => value,
            };
            match settings.set(book, name, kept) {
                Ok(()) if kept == value => {}
                Ok(()) => self.note(self.words.notes.save_clamped, name, kept),
                Err(_) => self.note(self.words.notes.save_dropped, name, value),
            }
        }
        if let Some(saved) = &self.saved.scenario {
            let differs = |(name, value): (&str, Value)| self.saved.options.get(name) != Some(&value);
            match book.scenarios().get(&saved.key) {
                None => self.note(self.words.notes.save_scenario_gone, &saved.key, ""),
                Some(now) if now.changed() != saved.changed || now.options().any(differs) => {
                    self.note(self.words.notes.save_scenario_changed, &saved.key, "")
                }
                Some(_) => {}
            }
            settings.scenario = Some((saved.key.clone(), saved.changed));
        }
        settings
    }

    /// The saved value of a variable, unless it has none or has changed its kind.
    fn value(&self, values: &Values, slot: usize) -> Option<i32> {
        let value = values.get(&self.book.header().variables[slot].name.text)?;
        (value.is_truth() == self.book.program().variables[slot].is_truth).then(|| value.raw())
    }

    /// A machine that holds the start values, with those of new variables worked out now.
    fn start_values(&self, settings: &Settings) -> Machine {
        let program = self.book.program();
        let mut machine = Machine::new(program, &settings.options);
        let mut dice = Generator(self.saved.seed.0);
        for (slot, variable) in program.variables.iter().enumerate() {
            let value = self
                .value(&self.saved.start, slot)
                .or_else(|| program.roll(variable.start, &machine.slots, &mut dice));
            machine.slots[slot] = program.slots[slot].clamp(value.unwrap_or_default());
            if let Some(cap) = variable.cap {
                machine.slots[cap as usize] = machine.slots[slot];
            }
        }
        machine
    }

    /// Sets the marks that a stop adds, and returns the pages that it says were left.
    fn mark(&self, stop: &SavedStop, machine: &mut Machine) -> Vec<PageId> {
        let (book, program) = (self.book, self.book.program());
        let left: Vec<PageId> =
            stop.visited.iter().filter_map(|id| book.position(id)).map(|page| page as PageId).collect();
        let used = stop.used.iter().filter_map(|used| {
            choice_names(book, book.position(&used.0)? as PageId).find(|(_, name)| name == used)
        });
        let marks = used
            .map(|(choice, _)| program.choices[choice as usize].once)
            .chain(left.iter().map(|&page| program.pages[page as usize].visited));
        marks.flatten().for_each(|mark| machine.slots[mark as usize] = 1);
        left
    }

    /// The stop in the book as it now is, unless it no longer stands.
    fn stop(&self, saved: &SavedStop, status: Status, marked: &Machine) -> Option<Stop> {
        let (book, program) = (self.book, self.book.program());
        let page = book.position(&saved.page)? as PageId;
        let mut ids: FxHashMap<_, _> =
            choice_names(book, page).map(|(choice, name)| (name, choice)).collect();
        let choices = saved.choices.iter().filter(|_| status == Status::Choosing);
        let (offered, labels): (Vec<_>, Vec<_>) =
            choices.filter_map(|choice| Some((ids.remove(&choice.name)?, choice.label.clone()))).unzip();
        let is_written_now = status == Status::Fault(Fault::MissingPage)
            && saved.detail.as_ref().is_some_and(|id| book.page(id).is_some());
        if (status == Status::Choosing && offered.is_empty()) || is_written_now {
            return None;
        }
        let mut machine = Machine { slots: marked.slots.clone(), page, offered };
        let mut store = |slot: usize, value: i32| machine.slots[slot] = program.slots[slot].clamp(value);
        for (slot, variable) in program.variables.iter().enumerate() {
            let cap = variable.cap.map_or(i32::MAX, |cap| marked.slots[cap as usize]);
            self.value(&saved.vars, slot).into_iter().for_each(|value| store(slot, value.min(cap)));
        }
        roll_names(book, page)
            .filter_map(|(name, slot)| Some((slot, *saved.rolls.get(&name)?)))
            .for_each(|(slot, value)| store(slot, value));
        if let Some(fight) = program.pages[page as usize].fight.map(|fight| &program.fights[fight as usize]) {
            let full = program.value(fight.stamina, &marked.slots).unwrap_or(1);
            store(fight.slot as usize, saved.foe.map_or(full, |left| left.min(full)));
        }
        let (detail, events, dice) =
            (saved.detail.clone(), saved.shown.clone(), Dice::saved(saved.dice.0, &saved.queued));
        Some(Stop { machine, status, detail, events, labels, dice, newly_left: Vec::new(), by_choice: None })
    }

    /// Says how the game differs from the saved stop that it stands on.
    fn explain(&mut self, index: usize, game: &Game) {
        let (words, saved) = (self.words, self.saved);
        let (stop, steps_back) = (&saved.stops[index], saved.stops.len() - 1 - index);
        if steps_back > 0 {
            self.note(words.notes.save_fell_back, &stop.page, steps_back);
        } else if game.stop().labels.len() < stop.choices.len() {
            self.notes.push(words.notes.save_choice_gone.to_owned());
        }
        for (slot, (name, value)) in game.variables().enumerate() {
            match self.value(&stop.vars, slot) {
                None => self.note(words.notes.save_added, name, value),
                Some(was) if was != value.raw() => self.note(words.notes.save_clamped, name, value),
                Some(_) => {}
            }
        }
        let declared: FxHashSet<&str> = game.variables().map(|(name, _)| name).collect();
        stop.vars
            .iter()
            .filter(|(name, _)| !declared.contains(name.as_str()))
            .for_each(|(name, value)| self.note(words.notes.save_dropped, name, value));
    }
}
