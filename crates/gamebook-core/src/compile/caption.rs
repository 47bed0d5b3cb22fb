//! How a roll is put to the reader: `2d6 <= luck` becomes `2d6 ≤ Luck 9`.

use super::Compiler;
use crate::compiled::{FormulaId, RollCaption, RollResult};
use crate::ids::VarId;
use crate::script::{Op, Token};
use crate::story::{Assignment, Origin, Phrase, Role, Story, Term, TermKind, Type};
use crate::text::{Run, push_run};

impl Compiler {
    pub(super) fn caption_test(&mut self, story: &Story, formula: FormulaId, test: &Term) {
        if test.has_dice {
            self.caption(story, formula, test, story.spell(test).to_string(), None, RollResult::Truth);
        }
    }

    pub(super) fn caption_assignment(
        &mut self,
        story: &Story,
        formula: FormulaId,
        assignment: &Assignment,
        origin: Origin,
    ) {
        let Assignment { var, operand, .. } = assignment;
        if !operand.has_dice {
            return;
        }
        // An effect shows its change in place of a total, and a total would give away a hidden stat.
        let is_effect = origin == Origin::Written && !matches!(story.vars[*var].role, Role::Roll(_));
        let result = match operand.ty {
            Type::Truth => RollResult::Truth,
            Type::Number if !is_effect && !reads_secret(story, operand) => RollResult::Number,
            Type::Number | Type::Unknown => RollResult::Unshown,
        };
        let purpose = story.spell(&story.term(*var)).to_string();
        self.caption(story, formula, operand, purpose, label(story, *var), result);
    }

    fn caption(
        &mut self,
        story: &Story,
        formula: FormulaId,
        roll: &Term,
        purpose: String,
        subject: Option<String>,
        result: RollResult,
    ) {
        let shown = without_secret_gates(story, roll);
        let (mut runs, mut values, mut vars) = (Vec::new(), Vec::new(), shown.vars());
        story.spell(&shown).spell(&mut |token| match token {
            Token::Literal(text) => push_run(&mut runs, Run::plain(text)),
            Token::Operator(op) => push_run(&mut runs, Run::plain(format!(" {} ", op.sign()))),
            Token::Name(_) | Token::Visited(_) => match vars.next() {
                Some(var) if story.vars[var].ty == Type::Number && !is_secret(story, var) => {
                    push_run(
                        &mut runs,
                        Run::plain(label(story, var).map(|label| label + " ").unwrap_or_default()),
                    );
                    runs.push(Run { value: Some(values.len() as u32), ..Run::default() });
                    values.push(story.term(var));
                }
                var => push_run(
                    &mut runs,
                    Run::plain(var.and_then(|var| label(story, var)).unwrap_or("…".into())),
                ),
            },
        });
        let phrase = self.phrase(&Phrase { runs: runs.into(), values });
        self.program.formulas[formula].caption =
            Some(Box::new(RollCaption { phrase, purpose, subject, result }));
    }
}

/// What the reader's sheet calls a variable, if it shows it.
fn label(story: &Story, var: VarId) -> Option<String> {
    let Role::Declared(variable) = story.vars[var].role else { return None };
    variable.is_shown().then(|| variable.caption())
}

/// Whether a variable's name or value would give the story away.
fn is_secret(story: &Story, var: VarId) -> bool {
    !matches!(story.vars[var].role, Role::Option(_) | Role::Roll(_)) && label(story, var).is_none()
}

fn reads_secret(story: &Story, term: &Term) -> bool {
    term.vars().any(|var| is_secret(story, var))
}

/// Leaves out each hidden condition that stands before the dice, since it is settled once they roll.
fn without_secret_gates(story: &Story, term: &Term) -> Term {
    let TermKind::Binary(op @ (Op::And | Op::Or), left, right) = &term.kind else { return term.clone() };
    let right = without_secret_gates(story, right);
    if !left.has_dice && reads_secret(story, left) {
        right
    } else {
        Term::binary(*op, without_secret_gates(story, left), right)
    }
}
