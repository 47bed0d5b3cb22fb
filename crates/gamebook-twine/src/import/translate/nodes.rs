//! Goes through a passage's nodes, and translates its conditions, changes and inclusions.

use gamebook_core::limits::{INCLUDE_DEPTH, NESTING};
use gamebook_core::script::{Change, Effect, Expr, ExprKind, Line, Name, Op};

use super::expressions::Value;
use super::pieces::{Case, Piece};
use super::selection::{Outcomes, plain_selection};
use super::translator::{Setting, Translator};
use super::variables::Holds;
use crate::import::markup::TOO_DEEP;
use crate::import::omissions::Omitted;
use crate::import::story::Dialect;
use crate::import::term::{Assignment, Term};
use crate::import::tree::{Arm, Kind, Node, may_jump, walk};

/// Passages that include each other twice over would otherwise double at each step.
const MOST_INCLUDED_NODES: usize = 1_000_000;

impl Translator<'_> {
    pub(super) fn nodes(&mut self, nodes: &[Node], out: &mut Vec<Piece>) {
        let (setting, last) = (self.setting, nodes.iter().rposition(|node| !node.is_blank()));
        let mut order: Vec<_> = nodes.iter().enumerate().collect();
        // SugarCube runs the rest of a passage before it follows a `<<goto>>`.
        if self.source.grammar.dialect == Dialect::SugarCube {
            order.sort_by_key(|(_, node)| matches!(node.kind, Kind::Goto(_)));
        }
        self.nested(|this| {
            for (index, node) in order {
                this.within(Setting { is_last: setting.is_last && Some(index) == last, ..setting }, |this| {
                    this.node(node, out)
                });
            }
        });
    }

    /// Reads one level deeper, short of the limit, since later steps may put a block around a line.
    pub(super) fn nested(&mut self, read: impl FnOnce(&mut Self)) {
        self.depth += 1;
        if self.depth >= NESTING {
            self.found.past_limit.get_or_insert((self.span, TOO_DEEP));
        }
        if self.found.past_limit.is_none() {
            read(self);
        }
        self.depth -= 1;
    }

    fn node(&mut self, Node { kind, source }: &Node, out: &mut Vec<Piece>) {
        self.locate(source);
        if self.reading.len() > 1 {
            self.spend(1 + if let Kind::Text(text) = kind { text.len() } else { source.len() } / 200);
        }
        match kind {
            Kind::Link { label, target, body } => self.link(label, target.as_ref(), body, source, out),
            Kind::Print(value) => self.print(value, source, out),
            Kind::Set(Assignment { variable, value }) => self.set(variable, value, source, out),
            Kind::If(arms) => self.arms(arms, out),
            Kind::Attached(variable, body) if self.may_guard(variable, body) => {
                self.guarded([(Some(&Term::Variable(variable.clone())), &body[..], *source)], out);
            }
            Kind::Attached(variable, body) => {
                if self.variables.is_sure(variable) && self.variables.is_ever_set(variable) {
                    self.print(&Term::Variable(variable.clone()), source, out);
                } else {
                    out.push(self.omit(Omitted::Styling, source));
                }
                self.nodes(body, out);
            }
            Kind::Goto(target) => self.goto(target, None, source, out),
            Kind::Include(passage) => self.include(passage, source, out),
            Kind::Call(name) => self.call(name, source, out),
            Kind::Widget(..) => {}
            Kind::Silent(body) => {
                self.within(Setting { is_silent: true, ..self.setting }, |this| this.nodes(body, out))
            }
            Kind::Perhaps(body) => self.doubtfully(body, out),
            Kind::Delayed(body) | Kind::Repeated(body) => {
                out.push(self.omit(Omitted::Timing, source));
                match kind {
                    Kind::Delayed(_) if may_jump(body) => self.wait(body, source, out),
                    Kind::Delayed(_) => self.nodes(body, out),
                    _ => self.within(Setting { is_on_timer: true, ..self.setting }, |this| {
                        this.doubtfully(body, out)
                    }),
                }
            }
            Kind::Omitted(kind) => {
                out.push(self.omit(*kind, source));
                self.salvage_quoted_links(source, out);
            }
            Kind::Comment => {
                out.push(Piece::Line(Line::Comment(gamebook_core::text::printable(source).into_owned())))
            }
            Kind::Slip(message, help) => {
                self.found
                    .slips
                    .insert((self.span.file, self.span.start), (self.span, message.clone(), help.clone()));
            }
            _ => self.prose(kind, source, out),
        }
    }

    /// Whether to read `$name[…]` as a condition. If the variable can't be followed, that matters only to rules.
    fn may_guard(&self, variable: &str, body: &[Node]) -> bool {
        let has_rules = || walk(body).any(|node| matches!(node.kind, Kind::Set(_) | Kind::Goto(_)));
        *self.variables.holds(variable) == Holds::Truth || (!self.variables.is_sure(variable) && has_rules())
    }

    /// Counts what is translated again because it is included or printed.
    pub(super) fn spend(&mut self, nodes: usize) {
        self.included_nodes += nodes;
        if self.included_nodes > MOST_INCLUDED_NODES {
            let message = "included passages add more than 1,000,000 phrases and macros to the story, which is the limit";
            self.found.past_limit.get_or_insert((self.span, message));
        }
    }

    pub(super) fn doubtfully(&mut self, body: &[Node], out: &mut Vec<Piece>) {
        self.within(Setting { is_doubtful: true, ..self.setting }, |this| this.nodes(body, out));
    }

    fn arms(&mut self, arms: &[Arm], out: &mut Vec<Piece>) {
        self.guarded(arms.iter().map(|arm| (arm.condition.as_ref(), &arm.body[..], arm.source)), out);
    }

    /// From the first condition that can't be read, all the rest may hold.
    fn guarded<'n>(
        &mut self,
        arms: impl IntoIterator<Item = (Option<&'n Term>, &'n [Node<'n>], &'n str)>,
        out: &mut Vec<Piece>,
    ) {
        let (mut cases, mut arms, mut otherwise) = (Vec::<Case>::new(), arms.into_iter(), Vec::new());
        while let Some((term, body, source)) = arms.next() {
            self.locate(source);
            let condition = match term.map(|term| self.condition(term)) {
                None | Some(Some(Expr { kind: ExprKind::Truth(true), .. })) => {
                    self.nodes(body, &mut otherwise);
                    break;
                }
                // What never holds in any passage may still have links, which `check` should see.
                Some(Some(Expr { kind: ExprKind::Truth(false), .. })) if self.reading.len() > 1 => continue,
                Some(Some(condition)) => {
                    if cases.is_empty() {
                        condition
                    } else {
                        self.settled(condition)
                    }
                }
                Some(None) => {
                    self.rolls.clear();
                    for (_, body, source) in [(term, body, source)].into_iter().chain(arms) {
                        self.locate(source);
                        otherwise.push(self.omit(Omitted::Condition, source));
                        self.doubtfully(body, &mut otherwise);
                        // A link that ends one branch is no part of the next one's sentence.
                        let ends_in_link = matches!(otherwise.last(), Some(Piece::Link(..)));
                        otherwise.push(if ends_in_link { Piece::LineEnd } else { self.space() });
                    }
                    otherwise.pop();
                    break;
                }
            };
            out.append(&mut self.rolls);
            let mut case = Case { condition: Some(condition), pieces: Vec::new(), span: self.span };
            self.nodes(body, &mut case.pieces);
            cases.push(case);
        }
        self.rolls.clear();
        self.push_cases(cases, otherwise, out);
    }

    fn push_cases(&self, mut cases: Vec<Case>, otherwise: Vec<Piece>, out: &mut Vec<Piece>) {
        if cases.is_empty() {
            return out.extend(otherwise);
        }
        cases.extend((!otherwise.is_empty()).then_some(Case {
            condition: None,
            pieces: otherwise,
            span: self.span,
        }));
        out.push(Piece::If(cases));
    }

    /// Translates something once for each value that a term may have.
    pub(super) fn for_each(
        &mut self,
        outcomes: Outcomes,
        out: &mut Vec<Piece>,
        mut read: impl FnMut(&mut Self, &Term, &mut Vec<Piece>),
    ) {
        out.append(&mut self.rolls);
        self.spend(outcomes.len());
        let (mut cases, mut otherwise, span) = (Vec::new(), Vec::new(), self.span);
        for (condition, outcome) in outcomes {
            let mut pieces = Vec::new();
            self.nested(|this| read(this, &outcome, &mut pieces));
            match condition {
                None => otherwise = pieces,
                condition => cases.push(Case { condition, pieces, span }),
            }
        }
        self.push_cases(cases, otherwise, out);
    }

    fn set(&mut self, variable: &str, value: &Term, source: &str, out: &mut Vec<Piece>) {
        let holds = self.variables.holds(variable);
        // An unsure number is still followed as far as can be, since it may be printed.
        let is_followed =
            !self.setting.is_doubtful && (self.variables.is_sure(variable) || *holds == Holds::Number);
        if !self.is_sure(value) {
            self.doubt(variable);
        }
        if is_followed
            && matches!(value, Term::Either(_) | Term::Choose(_))
            && plain_selection(value).is_none()
            && let Some(outcomes) = self.outcomes(value)
        {
            return self.for_each(outcomes, out, |this, value, out| this.set(variable, value, source, out));
        }
        let Some(change) = is_followed.then(|| self.change(variable, value)).flatten() else {
            self.rolls.clear();
            self.doubt(variable);
            out.push(self.omit(Omitted::Change, source));
            return self.salvage_quoted_links(source, out);
        };
        out.append(&mut self.rolls);
        let variable = Name::new(self.sheet.name(variable, self.span), self.span);
        out.push(Piece::Line(Line::Effect(Box::new(Effect { variable, change, span: self.span }))));
    }

    fn change(&mut self, variable: &str, value: &Term) -> Option<Change> {
        let is_itself = |term: &Term| matches!(term, Term::Variable(other) if other == variable);
        Some(match (self.variables.holds(variable), value) {
            (Holds::Truth, Term::Truth(true)) => Change::Gain,
            (Holds::Truth, Term::Truth(false)) => Change::Drop,
            (Holds::Truth, _) => Change::Set(self.truth(value)?),
            (Holds::Number, Term::Binary(Op::Add, old, step)) if is_itself(old) => {
                Change::Add(self.number(step)?)
            }
            (Holds::Number, Term::Binary(Op::Subtract, old, step)) if is_itself(old) => {
                Change::Subtract(self.number(step)?)
            }
            (Holds::Number | Holds::Nothing, _) => Change::Set(self.number(value)?),
            (Holds::Strings(_), _) if *value != Term::Here => match self.value(value)? {
                Value::String(number) | Value::Unset(number) => Change::Set(number),
                _ => return None,
            },
            _ => return None,
        })
    }

    fn include(&mut self, passage: &Term, source: &str, out: &mut Vec<Piece>) {
        let Term::Text(name) = passage else {
            return match self.outcomes(passage) {
                Some(outcomes) => {
                    self.for_each(outcomes, out, |this, passage, out| this.include(passage, source, out))
                }
                None => self.computed_link(None, source, out),
            };
        };
        match self.source.grammar.names.find(name) {
            Some(index) if self.goes_on_at(index) => self.goto(passage, None, source, out),
            Some(index) => {
                self.found.doubts.fragments.insert(self.source.passage(index).name.text.clone());
                self.inline(index, &self.source.trees[index], source, out);
            }
            None if name.trim().is_empty() => {}
            // As a link, it is reported like any other to a missing page.
            None => self.doubtful_jump(name, None, out),
        }
    }

    /// Including a passage as the last step is how SugarCube says `@goto`. It is read so where a copy
    /// would lose an ending's tag, or never be done.
    fn goes_on_at(&self, passage: usize) -> bool {
        let can_be_copied =
            !self.source.marks_endings && self.can_inline(passage, &self.source.trees[passage]);
        self.setting.is_last && self.source.is_page(passage) && !can_be_copied
    }

    fn can_inline(&self, passage: usize, nodes: &[Node]) -> bool {
        !self.reading.contains(&(passage, nodes.as_ptr().addr())) && self.reading.len() <= INCLUDE_DEPTH
    }

    fn call(&mut self, name: &str, source: &str, out: &mut Vec<Piece>) {
        let Some(&(passage, body)) = self.source.widgets.get(name) else {
            out.push(self.omit(Omitted::Macro, source));
            return self.salvage_links(source, out);
        };
        // A widget's arguments are not followed, but it may lead to a passage that they name.
        if source.trim_end_matches('>').trim_end().len() > 2 + name.len() {
            out.push(self.omit(Omitted::Macro, source));
            self.salvage_links(source, out);
        }
        self.inline(passage, body, source, out);
    }

    /// Reads the nodes of another passage as if they stood here.
    pub(super) fn inline(&mut self, passage: usize, nodes: &[Node], source: &str, out: &mut Vec<Piece>) {
        if !self.can_inline(passage, nodes) {
            self.spend(nodes.len());
            self.doubt_changes(nodes);
            return out.push(self.omit(Omitted::Macro, source));
        }
        self.reading.push((passage, nodes.as_ptr().addr()));
        let is_silent = self.setting.is_silent || self.source.passage(passage).is_silent();
        self.within(Setting { is_silent, ..self.setting }, |this| this.nodes(nodes, out));
        self.reading.pop();
        self.locate(source);
    }
}
