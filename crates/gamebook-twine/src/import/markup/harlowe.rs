//! Harlowe's macros and hooks: `(if: $key)[The door opens.]`.

use gamebook_core::script::{Op, is_name_character};

use super::parser::{Parser, omit, say};
use super::prose;
use crate::import::omissions::Omitted;
use crate::import::story::Dialect::Harlowe;
use crate::import::term::Term;
use crate::import::term::tokens::{Tokens, macro_opening};
use crate::import::tree::{Arm, Kind, Node, Nodes, Style, may_jump, walk};

/// An `(else:)` that stands apart from its `(if:)` repeats the conditions before it, up to this size.
const LARGEST_REPEATED_CONDITION: usize = 100;

struct Macro<'a> {
    /// In lower case, with no `-` or `_`. Empty for a variable that stands as a changer.
    name: String,
    arguments: &'a str,
    source: &'a str,
}

impl<'a> Parser<'a, '_> {
    pub(super) fn harlowe(&mut self, nodes: &mut Nodes<'a>) -> Option<()> {
        let start = self.rest;
        match start.as_bytes()[0] {
            b'(' | b'$' | b'_' => self.macros(nodes)?,
            b'[' if self.brackets().is_some() => return None,
            b'[' | b'|' => nodes.extend(self.hook()?),
            b'`' => {
                let ticks = &start[..start.len() - start.trim_start_matches('`').len()];
                match self.enclosed(ticks, ticks) {
                    Some((source, text)) => prose::verbatim(nodes, text, source),
                    None => say(nodes, ticks, self.take(ticks.len())),
                }
            }
            b'{' => {
                let is_to_the_end = self.eat("{=").is_some();
                if !is_to_the_end {
                    let length = self.searched(start.find('}'))?;
                    self.spend(length);
                    self.take(1);
                }
                self.collapsing += 1;
            }
            b'}' if self.collapsing > 0 => (self.collapsing, self.rest) = (self.collapsing - 1, &start[1..]),
            _ => return None,
        }
        Some(())
    }

    /// Takes a macro, or several joined by `+`, and the hook that they change.
    fn macros(&mut self, nodes: &mut Nodes<'a>) -> Option<()> {
        let mut macros = vec![self.one_macro()?];
        let mut hook = None;
        while macros.last().is_some_and(|last| takes_hook(&last.name)) && macros.len() < 16 {
            let before = self.rest;
            // Between a variable and a bracket, a space is only a space.
            if macros.iter().any(|one| !one.name.is_empty()) {
                self.rest = self.rest.trim_start();
            }
            if let Some(rest) = self.rest.trim_start().strip_prefix('+') {
                self.rest = rest.trim_start();
                if let Some(next) = self.one_macro() {
                    macros.push(next);
                    continue;
                }
            } else {
                let mut link = Vec::new();
                hook = self.link(&mut link).map(|()| link).or_else(|| self.hook());
            }
            self.rest = if hook.is_some() { self.rest } else { before };
            break;
        }
        let Some(mut body) = hook else {
            macros.iter().for_each(|one| nodes.extend(self.command(one)));
            return Some(());
        };
        macros.sort_by_key(|one| !one.name.starts_with("else"));
        for changer in macros[1..].iter().rev() {
            let mut inner = Vec::new();
            change(changer, body, &mut inner);
            body = inner;
        }
        change(&macros[0], body, nodes);
        Some(())
    }

    fn one_macro(&mut self) -> Option<Macro<'a>> {
        if let Some((_, source)) = self.naked_variable() {
            return Some(Macro { name: String::new(), arguments: source, source });
        }
        let (name, opening) = macro_opening(self.rest)?;
        let (mut tokens, mut depth) = (Tokens::new(self.rest, Harlowe), 0);
        let last = tokens.find(|token| {
            depth += token.nesting();
            depth == 0
        });
        let length = self.searched(last.map(|_| tokens.offset()))?;
        let source = self.take(length);
        Some(Macro { name, arguments: &source[opening..length - 1], source })
    }

    /// Takes `[…]`, with any name tag before or after it. A hidden hook shows only if some macro says so.
    fn hook(&mut self) -> Option<Nodes<'a>> {
        let start = self.rest;
        let after_name = |text: &'a str| text.trim_start_matches(|c| is_name_character(c) || c == '-');
        let front = start.strip_prefix('|').map(after_name).filter(|rest| rest.starts_with(['>', ')']));
        self.rest = front.map_or(start, |rest| &rest[1..]).strip_prefix('[')?;
        let source = self.since(start);
        let runs_to_the_end = self.rest.starts_with('=');
        self.rest = self.rest.trim_start_matches('=');
        if !runs_to_the_end && self.searched(self.rest.find(']')).is_none() {
            self.rest = start;
            return None;
        }
        let mut body = if runs_to_the_end { self.nodes() } else { self.block("]") };
        if !runs_to_the_end && self.eat("]").is_none() {
            body.insert(0, Kind::Text(source.to_owned()).at(source));
        }
        let back = self.rest.strip_prefix(['<', '(']).and_then(|rest| after_name(rest).strip_prefix('|'));
        let is_hidden =
            front.is_some_and(|rest| rest.starts_with(')')) || (back.is_some() && self.rest.starts_with('('));
        self.rest = back.unwrap_or(self.rest);
        Some(if is_hidden { revealed(body, source) } else { body })
    }

    /// A macro that has no hook.
    fn command(&self, Macro { name, arguments, source }: &Macro<'a>) -> Nodes<'a> {
        let terms = || Term::list(arguments, Harlowe).into_iter();
        let first = || terms().next().unwrap_or(Term::Unreadable);
        let link = |label, target| Kind::link(label, Some(target), Vec::new(), source);
        let kind = match name.as_str() {
            "" => Kind::Print(Term::Variable((*arguments).to_owned())),
            "set" | "put" => return self.assignments(arguments, source),
            "print" | "verbatimprint" | "v6mprint" => Kind::Print(first()),
            "goto" | "redirect" => Kind::Goto(first()),
            "display" => Kind::Include(first()),
            "linkgoto" | "linkrevealgoto" => link(first(), terms().next_back().unwrap_or(Term::Unreadable)),
            "clickgoto" | "mouseovergoto" | "mouseoutgoto" => {
                link(trigger(first()), terms().nth(1).unwrap_or(Term::Unreadable))
            }
            "linkundo" => {
                return vec![
                    Kind::Omitted(Omitted::Undo).at(source),
                    link(first(), Term::Previous).at(source),
                ];
            }
            "undo" => {
                return vec![Kind::Omitted(Omitted::Undo).at(source), Kind::Goto(Term::Previous).at(source)];
            }
            "restart" | "reload" => Kind::Goto(Term::Restart),
            "linkshow" => Kind::link(first(), None, Vec::new(), source),
            "linkstorylet" => link(first(), Term::Unreadable),
            "stop" => Kind::Omitted(Omitted::Timing),
            "show" | "hide" | "rerun" => Kind::Omitted(Omitted::Reveal),
            "track" | "playlist" | "group" | "masteraudio" | "newtrack" | "newplaylist" | "newgroup" => {
                Kind::Omitted(Omitted::Media)
            }
            "input" | "inputbox" | "forceinput" | "forceinputbox" | "dropdown" | "checkbox"
            | "cyclinglink" | "seqlink" | "sequencelink" | "dialog" | "prompt" | "confirm" => {
                Kind::Omitted(Omitted::Input)
            }
            name if is_styling(name) => Kind::Omitted(Omitted::Styling),
            _ => match Term::parse(source, Harlowe) {
                Term::Unreadable | Term::Other(_) if name != "either" => Kind::Omitted(Omitted::Macro),
                value => Kind::Print(value),
            },
        };
        vec![kind.at(source)]
    }
}

/// Adds a hook's nodes as a changer would have them.
fn change<'a>(Macro { name, arguments, source }: &Macro<'a>, body: Nodes<'a>, nodes: &mut Nodes<'a>) {
    let terms = Term::list(arguments, Harlowe);
    let first = terms.first().cloned().unwrap_or(Term::Unreadable);
    let arm = |condition, body| Arm { condition, body, source };
    let style = match &first {
        Term::Text(style) if name == "textstyle" && style == "bold" => Some(Style::Strong),
        Term::Text(style) if name == "textstyle" && style == "italic" => Some(Style::Emphasis),
        _ => None,
    };
    if let Some(style) = style {
        return nodes.extend(
            [Kind::Open(style).at(source)].into_iter().chain(body).chain([Kind::Close(style).at(source)]),
        );
    }
    let kind = match name.as_str() {
        "" => Kind::Attached((*arguments).to_owned(), body),
        "if" => Kind::If(vec![arm(Some(first), body)]),
        "unless" => Kind::If(vec![arm(Some(first.negated()), body)]),
        "elseif" => return otherwise(arm(Some(first), body), nodes),
        "else" => return otherwise(arm(None, body), nodes),
        "link" | "linkreplace" | "linkreveal" | "linkappend" | "linkrepeat" | "linkrerun" => {
            Kind::link(first, None, body, source)
        }
        "linkrevealgoto" => Kind::link(first, terms.last().cloned(), body, source),
        "after" => Kind::Delayed(body),
        "live"
            if body
                .iter()
                .any(|node| matches!(node.kind, Kind::Goto(_) | Kind::Omitted(Omitted::Timing))) =>
        {
            Kind::Delayed(body)
        }
        "live" | "event" => Kind::Repeated(body),
        name if is_click(name) && may_jump(&body) => Kind::link(trigger(first), None, body, source),
        name if is_click(name) || matches!(name, "hidden" | "more") => {
            return nodes.extend(revealed(body, source));
        }
        name if is_styling(name) => {
            omit(nodes, Omitted::Styling, source);
            return nodes.extend(body);
        }
        _ => {
            omit(nodes, Omitted::Macro, source);
            Kind::Perhaps(body)
        }
    };
    nodes.push(kind.at(source));
}

/// Adds an `(else:)` or `(else-if:)`, which belongs to the last `(if:)` however far back that stands.
fn otherwise<'a>(arm: Arm<'a>, nodes: &mut Nodes<'a>) {
    let last = nodes.iter().rposition(|node| matches!(node.kind, Kind::If(_) | Kind::Attached(..)));
    if let Some(last) = last.filter(|&last| nodes[last + 1..].iter().all(Node::is_blank))
        && let Kind::If(arms) = &mut nodes[last].kind
        && arms.last().is_some_and(|arm| arm.condition.is_some())
    {
        arms.push(arm);
        return nodes.truncate(last + 1);
    }
    let is_repeatable = |last: &usize| {
        !walk(&nodes[*last..]).any(|node| matches!(node.kind, Kind::Set(_) | Kind::Include(_)))
    };
    let earlier = last.filter(is_repeatable).and_then(|last| match &nodes[last].kind {
        Kind::If(arms) if arms.len() < LARGEST_REPEATED_CONDITION => {
            let conditions = arms.iter().map(|arm| arm.condition.clone().unwrap_or(Term::Unreadable));
            conditions.reduce(|left, right| Term::binary(Op::Or, left, right))
        }
        Kind::Attached(variable, _) => Some(Term::Variable(variable.clone())),
        _ => None,
    });
    let earlier =
        earlier.filter(|term| !term.is_random() && term.parts().count() <= LARGEST_REPEATED_CONDITION);
    let earlier = earlier.unwrap_or(Term::Unreadable);
    let source = arm.source;
    nodes.push(Kind::If(vec![Arm { condition: Some(earlier), body: Vec::new(), source }, arm]).at(source));
}

fn revealed<'a>(body: Nodes<'a>, source: &'a str) -> Nodes<'a> {
    vec![Kind::Omitted(Omitted::Reveal).at(source), Kind::Perhaps(body).at(source)]
}

/// The label for a click on some words, or on a named hook.
fn trigger(clicked: Term) -> Term {
    if matches!(clicked, Term::Text(_)) { clicked } else { Term::text("Continue") }
}

fn is_click(name: &str) -> bool {
    ["click", "mouseover", "mouseout"].iter().any(|start| name.starts_with(start))
}

fn takes_hook(name: &str) -> bool {
    let is_command = matches!(
        name,
        "set"
            | "put"
            | "move"
            | "print"
            | "display"
            | "linkundo"
            | "linkshow"
            | "stop"
            | "either"
            | "random"
            | "enchant"
            | "change"
            | "show"
            | "hide"
            | "track"
            | "redirect"
    );
    !is_command && (!name.ends_with("goto") || name == "linkrevealgoto")
}

fn is_styling(name: &str) -> bool {
    const STARTS: [&str; 10] =
        ["text", "border", "b4r", "transition", "t8n", "enchant", "colo", "animate", "icon", "hover"];
    const NAMES: [&str; 25] = [
        "font",
        "css",
        "align",
        "bg",
        "background",
        "box",
        "floatbox",
        "button",
        "size",
        "opacity",
        "cornerradius",
        "charstyle",
        "linestyle",
        "linkstyle",
        "change",
        "collapse",
        "verbatim",
        "v6m",
        "hook",
        "action",
        "replace",
        "append",
        "prepend",
        "scroll",
        "meter",
    ];
    (name != "text" && STARTS.iter().any(|start| name.starts_with(start))) || NAMES.contains(&name)
}
