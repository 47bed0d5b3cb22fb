//! A page's lines, and then the code of its choices.

use super::caption::Purpose;
use super::expressions::Context;
use super::{Binding, Compiler, Interval, NameKind, NamedRoll, Type};
use crate::compiled::{ChoiceCode, ChoiceId, EndingCode, Instr, PageId, Pc, Target};
use crate::script::{Branch, Line, Op, Roll};
use crate::{Choice, Code, Outcome};

/// What is put off until the page's last line has been compiled.
#[derive(Default)]
struct Pending<'a> {
    /// With the rolls that each choice's effects can name.
    choices: Vec<(ChoiceId, &'a Choice, Vec<NamedRoll<'a>>)>,
    rolls: Vec<NamedRoll<'a>>,
    /// Where a fight goes on after a round.
    next_round: Option<Pc>,
}

impl<'a> Compiler<'a> {
    pub(super) fn page(&mut self, page: PageId) {
        self.page = page;
        let (first_pc, first_choice) = (self.here(), self.program.choices.len() as ChoiceId);
        let mut pending = Pending::default();
        self.block(self.book.pages()[page as usize].lines(), &mut pending);
        if self.program.choices.len() as ChoiceId > first_choice {
            self.emit(Instr::Stop);
        } else {
            self.end(None, None);
        }
        for (id, choice, rolls) in pending.choices {
            self.rolls = rolls;
            self.take_choice(id, choice, pending.next_round);
        }
        self.rolls.clear();
        for roll in pending.rolls {
            // The next page reuses the slot, so the mark is cleared as it is read.
            if !std::mem::take(&mut self.program.slots[roll.binding.slot as usize].is_read) {
                self.program.unused_rolls.push(roll.name.clone());
            }
        }
        let (code, choices) = (first_pc..self.here(), first_choice..self.program.choices.len() as ChoiceId);
        let compiled = &mut self.program.pages[page as usize];
        (compiled.code, compiled.choices) = (code, choices);
    }

    fn block(&mut self, lines: &'a [Line], pending: &mut Pending<'a>) {
        let rolls_outside = self.rolls.len();
        for line in lines {
            match line {
                Line::Prose(prose) => {
                    let phrase = self.phrase(&prose.phrase);
                    self.emit(Instr::Say { phrase, kind: prose.kind, join: prose.join });
                }
                Line::Break => _ = self.emit(Instr::Break),
                Line::Choice(choice) => {
                    let id = self.offer_choice(choice);
                    let rolls =
                        if choice.rules().effects.is_empty() { Vec::new() } else { self.rolls.clone() };
                    pending.choices.push((id, choice, rolls));
                }
                Line::Effect(effect) => self.effects(std::slice::from_ref(effect)),
                Line::Roll(roll) => pending.rolls.extend(self.roll(roll)),
                Line::If(branches) => self.branches(branches, pending),
                Line::Goto(target) => {
                    let target = self.target(target);
                    self.emit(Instr::Goto(target));
                }
                Line::End(ending) => self.end(Some(ending.outcome), ending.name.clone()),
                Line::Fight(fight) => pending.next_round = self.fight(fight),
                Line::Comment(_) | Line::Number(..) | Line::Paper(..) => {}
            }
        }
        self.rolls.truncate(rolls_outside);
    }

    fn branches(&mut self, branches: &'a [Branch], pending: &mut Pending<'a>) {
        let mut exits = Vec::new();
        for (index, branch) in branches.iter().enumerate() {
            let skip = branch.condition.as_ref().map(|condition| {
                let test = self.formula(
                    condition,
                    Type::Truth,
                    if index == 0 { Context::Rolling } else { Context::Settled },
                );
                self.caption(test, condition, Purpose::Test, Type::Truth);
                self.emit(Instr::Unless { test, to: 0 })
            });
            self.block(&branch.lines, pending);
            if index + 1 < branches.len() {
                exits.push(self.emit(Instr::Jump(0)));
            }
            skip.into_iter().for_each(|skip| self.land(skip));
        }
        exits.into_iter().for_each(|exit| self.land(exit));
    }

    pub(super) fn end(&mut self, marked: Option<Outcome>, name: Option<String>) {
        let (outcome, is_marked) = (marked.unwrap_or(Outcome::End), marked.is_some());
        self.emit(Instr::End(self.program.endings.len() as u32));
        self.program.endings.push(EndingCode { page: self.page, outcome, name, is_marked });
    }

    fn roll(&mut self, roll: &'a Roll) -> Option<NamedRoll<'a>> {
        let name = &roll.name;
        let (mut ty, mut range) = (Type::Unknown, Interval::TRUTH);
        let value = self.build(roll.value.span, |compiler| {
            let term = compiler.term(&roll.value, Type::Number, Context::Rolling);
            (ty, range) = (term.ty, term.range);
            term
        });
        self.caption(value, &roll.value, Purpose::Roll(&name.text), ty);
        if self.names.contains_key(name.text.as_str()) {
            let help =
                format!("give the roll another name, or change the stat with `@set {} = …`", name.text);
            self.error(
                Code::Syntax,
                name.span,
                format!("`{}` is already declared, so it can't name a roll", name.text),
                help,
            );
            return None;
        }
        let index = self.program.pages[self.page as usize].rolls.len();
        if index == self.roll_slots.len() {
            let slot = self.new_slot(range);
            self.roll_slots.push(slot);
        }
        let slot = self.roll_slots[index];
        self.widen(slot, range);
        self.emit(Instr::Set { slot, value });
        self.program.pages[self.page as usize].rolls.push((name.text.clone(), slot));
        self.rolls.push(NamedRoll { name, binding: Binding { slot, kind: NameKind::Roll, ty, range } });
        self.rolls.last().cloned()
    }

    fn offer_choice(&mut self, choice: &Choice) -> ChoiceId {
        let rules = choice.rules();
        let once = rules.once.then(|| self.new_slot(Interval::TRUTH));
        let unused = once.map(|mark| self.compare(mark, Op::Equal, 0));
        let allowed =
            rules.condition.as_ref().map(|condition| self.formula(condition, Type::Truth, Context::Settled));
        let skips = [unused, allowed].map(|test| test.map(|test| self.emit(Instr::Unless { test, to: 0 })));
        let (label, target) = (self.phrase(choice.phrase()), self.target(choice.link()));
        let id = self.offer(ChoiceCode {
            page: self.page,
            entry: 0,
            label,
            target,
            once,
            is_attack: false,
            span: choice.link().span,
        });
        skips.into_iter().flatten().for_each(|skip| self.land(skip));
        id
    }

    pub(super) fn offer(&mut self, choice: ChoiceCode) -> ChoiceId {
        let id = self.program.choices.len() as ChoiceId;
        self.program.choices.push(choice);
        self.emit(Instr::Offer(id));
        id
    }

    fn take_choice(&mut self, id: ChoiceId, choice: &Choice, next_round: Option<Pc>) {
        self.program.choices[id as usize].entry = self.here();
        let ChoiceCode { once, target, .. } = self.program.choices[id as usize];
        if let Some(slot) = once {
            let value = self.constant_formula(1);
            self.emit(Instr::Set { slot, value });
        }
        self.effects(&choice.rules().effects);
        self.emit(match next_round {
            Some(next_round) if target == Target::Page(self.page) => Instr::Jump(next_round),
            _ => Instr::Goto(target),
        });
    }
}
