//! TeX to a tree. Whatever the tree cannot hold makes the whole formula `None`: nothing is silently left out.

use super::fonts::in_font;
use super::term::{Grid, Mark, Role, Term};
use pulldown_latex::event::{
    ArrayColumn, ColorTarget, ColumnAlignment, Content, DelimiterSize, DelimiterType, Dimension,
    DimensionUnit, EnvironmentFlow, Event, Font, Grouping, Line, ScriptPosition, ScriptType,
    StateChange, Visual,
};
use pulldown_latex::{Parser, Storage};
use regex_lite::Regex;
use std::sync::LazyLock;

/// Macros can expand without end, and the parser drops the scripts of `\sideset`.
static REFUSED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\\([gex]?def|let|futurelet|[a-z]*command|sideset)([^a-zA-Z]|$)")
        .expect("a pattern")
});
/// The parser takes only the first symbol of `\sqrt[n+1]`, unless there are braces.
static INDEX: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\\sqrt\s*\[([^\]]*)\]").expect("a pattern"));
const LONGEST: usize = 2000;
const DEEPEST: usize = 24;

/// Joins the lines, and drops the comments at their ends. A `%` after a digit or on the last line is a per cent sign.
pub fn on_one_line(tex: &str) -> String {
    let mut joined = String::new();
    let mut lines = tex.split('\n').peekable();
    while let Some(line) = lines.next() {
        let mut characters = line.trim_start().chars();
        while let Some(c) = characters.next() {
            let is_after_digit = joined.ends_with(|c: char| c.is_ascii_digit());
            match c {
                '\\' => joined.extend([c, characters.next().unwrap_or(' ')]),
                '%' if is_after_digit || lines.peek().is_none() => joined += "\\%",
                '%' => break,
                _ => joined.push(c),
            }
        }
        joined.push(' ');
    }
    let trimmed = joined.trim();
    // A last `\ ` has lost its space.
    let backslashes = trimmed.len() - trimmed.trim_end_matches('\\').len();
    trimmed[..trimmed.len() - backslashes % 2].trim().into()
}

pub fn terms(tex: &str) -> Option<Vec<Term>> {
    if tex.len() > LONGEST || REFUSED.is_match(tex) {
        return None;
    }
    nested(&INDEX.replace_all(tex, "\\sqrt[{$1}]"), 0)
}

fn nested(tex: &str, depth: usize) -> Option<Vec<Term>> {
    let storage = Storage::new();
    let events: Vec<Event> = Parser::new(tex, &storage).collect::<Result<_, _>>().ok()?;
    let mut reader = Reader {
        events: &events,
        font: None,
        depth,
    };
    let mut lines = reader.grid(equations(&[ColumnAlignment::Center]))?;
    if !reader.events.is_empty() {
        return None;
    }
    match &mut lines.rows[..] {
        [row] if row.len() == 1 => row.pop(),
        _ => Some(vec![Term::Grid(lines)]),
    }
}

struct Reader<'a> {
    events: &'a [Event<'a>],
    font: Option<Font>,
    depth: usize,
}

impl Reader<'_> {
    /// Reads up to the end of the group or the cell, which is left unread.
    fn sequence(&mut self) -> Option<Vec<Term>> {
        let outer_font = self.font;
        let mut terms: Vec<Term> = Vec::new();
        while !matches!(
            self.events.first(),
            None | Some(Event::End | Event::EnvironmentFlow(_))
        ) {
            match self.events {
                [Event::StateChange(StateChange::Font(font)), rest @ ..] => {
                    self.font = *font;
                    self.events = rest;
                }
                // The parser reads `1,2,3` as one number.
                [Event::Content(Content::Number(numbers)), rest @ ..] => {
                    for (i, number) in numbers.split(',').enumerate() {
                        terms.extend((i > 0).then(|| Term::Sign(Role::Punctuation, ",".into())));
                        terms.push(Term::Upright(self.lettered(number)));
                    }
                    self.events = rest;
                }
                _ => append(&mut terms, self.term()?),
            }
        }
        self.font = outer_font;
        Some(terms)
    }

    fn term(&mut self) -> Option<Term> {
        if self.depth >= DEEPEST {
            return None;
        }
        self.depth += 1;
        let term = match self.events.split_off_first()? {
            Event::Content(content) => self.content(content)?,
            Event::Begin(grouping) => self.group(grouping)?,
            Event::Visual(visual) => self.visual(visual)?,
            Event::Script { ty, position } => self.scripted(*ty, *position)?,
            Event::Space { width, .. } => Term::Space(width.map_or(0.0, ems)),
            Event::StateChange(StateChange::Style(style)) => Term::Sized(*style, self.sequence()?),
            Event::StateChange(StateChange::Color(change)) => match (change.target, change.color) {
                (ColorTarget::Text, (0, 0, 0)) => Term::Row(self.sequence()?),
                (ColorTarget::Text, colour) => Term::Coloured(colour.into(), self.sequence()?),
                _ => return None,
            },
            Event::StateChange(StateChange::Font(_)) | Event::End | Event::EnvironmentFlow(_) => {
                return None;
            }
        };
        self.depth -= 1;
        Some(term)
    }

    fn boxed(&mut self) -> Option<Box<Term>> {
        self.term().map(Box::new)
    }

    fn lettered(&self, text: &str) -> String {
        let font = self.font.unwrap_or(Font::UpRight);
        text.chars().map(|c| in_font(font, c)).collect()
    }

    fn content(&self, content: &Content) -> Option<Term> {
        Some(match *content {
            // The parser's own spelling of `~`.
            Content::Text("&nbsp;") => Term::Space(0.33),
            Content::Text(text) => self.text(text)?,
            Content::Number(digits) => Term::Upright(self.lettered(digits)),
            Content::Function(name) if name.contains(['\\', '{', '*', '^', '_']) => return None,
            Content::Function(name) => Term::Function(name.into()),
            Content::Ordinary { content: c, .. } => {
                let is_slanted = c.is_ascii_alphabetic() || ('α'..='ϵ').contains(&c);
                match self.font {
                    None if is_slanted => Term::Italic(c),
                    _ => Term::Upright(self.lettered(&c.to_string())),
                }
            }
            Content::LargeOp { content, .. } => Term::Sign(Role::Large, content.into()),
            Content::BinaryOp { content: '/', .. } => Term::Upright("/".into()),
            Content::BinaryOp { content, .. } => Term::Sign(Role::Binary, content.into()),
            Content::Relation { content, .. } => {
                let mut buffer = [0; 8];
                let sign = str::from_utf8(content.encode_utf8_to_buf(&mut buffer)).ok()?;
                Term::Sign(Role::Relation, sign.into())
            }
            Content::Delimiter { content, size, ty } => match (size, ty) {
                (None, DelimiterType::Open) => Term::Sign(Role::Open, content.into()),
                (None, DelimiterType::Close) => Term::Sign(Role::Close, content.into()),
                (None, DelimiterType::Fence) => Term::Upright(content.into()),
                (Some(DelimiterSize::Big), DelimiterType::Fence) => Term::Tall(content, None),
                (Some(DelimiterSize::Big), _) => Term::Tall(content, Some(1.2)),
                (Some(DelimiterSize::BIG), _) => Term::Tall(content, Some(1.8)),
                (Some(DelimiterSize::Bigg), _) => Term::Tall(content, Some(2.4)),
                (Some(DelimiterSize::BIGG), _) => Term::Tall(content, Some(3.0)),
            },
            Content::Punctuation('.') => Term::Upright(".".into()),
            Content::Punctuation(c) => Term::Sign(Role::Punctuation, c.into()),
        })
    }

    /// The parser hands over the inside of `\text{…}` as it was typed.
    fn text(&self, typed: &str) -> Option<Term> {
        let mut parts = Vec::new();
        let mut words = String::new();
        let mut unread = typed.chars();
        while let Some(c) = unread.next() {
            match c {
                '\\' => match unread.next()? {
                    ' ' | ',' | ';' | ':' => words.push(' '),
                    c @ ('%' | '&' | '#' | '$' | '_' | '{' | '}') => words.push(c),
                    _ => return None,
                },
                '$' => {
                    let (tex, rest) = unread.as_str().split_once('$')?;
                    parts.push(Term::Text(self.lettered(&std::mem::take(&mut words))));
                    parts.push(Term::Row(nested(tex, self.depth)?));
                    unread = rest.chars();
                }
                '~' => words.push(' '),
                '{' | '}' => {}
                _ => words.push(c),
            }
        }
        parts.push(Term::Text(self.lettered(&words)));
        Some(Term::Row(parts))
    }

    fn visual(&mut self, visual: &Visual) -> Option<Term> {
        Some(match visual {
            Visual::SquareRoot => Term::Root {
                base: self.boxed()?,
                index: None,
            },
            Visual::Root => Term::Root {
                base: self.boxed()?,
                index: Some(self.boxed()?),
            },
            Visual::Fraction(bar) => Term::Fraction {
                parts: Box::new([self.term()?, self.term()?]),
                has_bar: bar.is_none_or(|bar| bar.value != 0.0),
            },
            // Both `\not` and `\cancel`.
            Visual::Negation => match self.term()? {
                Term::Sign(Role::Relation, sign) => negated(sign),
                other => Term::Marked(Mark::Cancel, Box::new(other)),
            },
        })
    }

    fn scripted(&mut self, ty: ScriptType, position: ScriptPosition) -> Option<Term> {
        let base = self.boxed()?;
        if position == ScriptPosition::AboveBelow
            && let [
                Event::Content(Content::Ordinary { content, stretchy }),
                rest @ ..,
            ] = self.events
            && let Some(mark) = mark(*content, *stretchy, ty)
        {
            self.events = rest;
            return Some(Term::Marked(mark, base));
        }
        let (below, above) = match ty {
            ScriptType::Subscript => (Some(self.boxed()?), None),
            ScriptType::Superscript => (None, Some(self.boxed()?)),
            ScriptType::SubSuperscript => (Some(self.boxed()?), Some(self.boxed()?)),
        };
        Some(Term::Scripted {
            base,
            below,
            above,
            position,
        })
    }

    fn group(&mut self, grouping: &Grouping) -> Option<Term> {
        use ColumnAlignment::{Center, Left, Right};
        let term = match grouping {
            Grouping::Normal => Term::Row(self.sequence()?),
            Grouping::LeftRight(left, right) => Term::Fenced(*left, self.sequence()?, *right),
            Grouping::Cases { left } => {
                let cases = vec![Term::Grid(self.grid(matrix(Left))?)];
                Term::Fenced(left.then_some('{'), cases, (!left).then_some('}'))
            }
            Grouping::Matrix { alignment } | Grouping::SubArray { alignment } => {
                Term::Grid(self.grid(matrix(*alignment))?)
            }
            Grouping::Array(columns) => Term::Grid(self.grid(array(columns)?)?),
            Grouping::Equation { .. }
            | Grouping::Gather { .. }
            | Grouping::Gathered
            | Grouping::Multline => Term::Grid(self.grid(equations(&[Center]))?),
            Grouping::Align { .. }
            | Grouping::Aligned
            | Grouping::Alignat { .. }
            | Grouping::Alignedat { .. }
            | Grouping::Split => Term::Grid(self.grid(equations(&[Right, Left]))?),
        };
        matches!(self.events.split_off_first()?, Event::End).then_some(term)
    }

    /// Fills a grid with its rows, up to its end, which is left unread.
    fn grid(&mut self, mut grid: Grid) -> Option<Grid> {
        let mut row = Vec::new();
        loop {
            row.push(self.sequence()?);
            let [Event::EnvironmentFlow(flow), rest @ ..] = self.events else {
                break;
            };
            self.events = rest;
            let rules = match flow {
                EnvironmentFlow::Alignment => continue,
                EnvironmentFlow::StartLines { lines } => {
                    row.clear();
                    lines
                }
                EnvironmentFlow::NewLine {
                    horizontal_lines, ..
                } => {
                    grid.rows.push(std::mem::take(&mut row));
                    horizontal_lines
                }
            };
            if rules.contains(&Line::Dashed) {
                return None;
            }
            grid.rules_across
                .extend(rules.first().map(|_| grid.rows.len()));
        }
        // A last `\\` starts no row.
        if grid.rows.is_empty() || row.iter().any(|cell| !cell.is_empty()) {
            grid.rows.push(row);
        }
        let column_count = grid.column_count();
        grid.rules_down.retain(|left| *left <= column_count);
        Some(grid)
    }
}

/// Primes are raised, and a sign with nothing to its left is unary.
fn append(terms: &mut Vec<Term>, term: Term) {
    let has_operand = match terms.last() {
        Some(Term::Sign(role, _)) => *role == Role::Close,
        Some(Term::Function(_)) | None => false,
        Some(_) => true,
    };
    match term {
        Term::Sign(Role::Binary, sign) if !has_operand => terms.push(Term::Sign(Role::Unary, sign)),
        term => terms.push(raised_prime(term)),
    }
}

/// The prime may be the base of further scripts, as in `f'_n`.
fn raised_prime(mut term: Term) -> Term {
    match &mut term {
        Term::Upright(prime) if prime == "′" => {
            return Term::Scripted {
                base: Box::new(Term::Row(Vec::new())),
                below: None,
                above: Some(Box::new(term)),
                position: ScriptPosition::Right,
            };
        }
        Term::Scripted { base, above, .. } if matches!(&**base, Term::Upright(c) if c == "′") => {
            let prime = std::mem::replace(&mut **base, Term::Row(Vec::new()));
            let raised = [prime].into_iter().chain(above.take().map(|term| *term));
            *above = Some(Box::new(Term::Row(raised.collect())));
        }
        _ => {}
    }
    term
}

fn matrix(alignment: ColumnAlignment) -> Grid {
    Grid {
        columns: vec![alignment],
        ..Grid::default()
    }
}

fn equations(columns: &[ColumnAlignment]) -> Grid {
    Grid {
        columns: columns.into(),
        is_equations: true,
        ..Grid::default()
    }
}

fn array(columns: &[ArrayColumn]) -> Option<Grid> {
    let mut grid = Grid::default();
    for column in columns {
        match column {
            ArrayColumn::Column(alignment) => grid.columns.push(*alignment),
            ArrayColumn::Separator(Line::Solid) => grid.rules_down.push(grid.columns.len()),
            ArrayColumn::Separator(Line::Dashed) => return None,
        }
    }
    grid.rules_down.dedup();
    Some(grid)
}

fn mark(c: char, is_wide: bool, ty: ScriptType) -> Option<Mark> {
    use ScriptType::{Subscript, Superscript};
    Some(match (ty, c) {
        (Superscript, '‾') => Mark::Overline,
        (Subscript, '_') => Mark::Underline,
        (Superscript, '^') if is_wide => Mark::Over('\u{302}', "hat"),
        (Superscript, '~') if is_wide => Mark::Over('\u{303}', "tilde"),
        (Superscript, '→') if is_wide => Mark::Over('→', "arrow"),
        (Superscript, '←') if is_wide => Mark::Over('←', "arrow.l"),
        (Superscript, '↔') if is_wide => Mark::Over('↔', "arrow.l.r"),
        (Superscript, '⏞') => Mark::Over(c, "overbrace"),
        (Superscript, '⎴') => Mark::Over(c, "overbracket"),
        (Superscript, '⏜') => Mark::Over(c, "overparen"),
        (Subscript, '⏟') => Mark::Under(c, "underbrace"),
        (Subscript, '⎵') => Mark::Under(c, "underbracket"),
        (Subscript, '⏝') => Mark::Under(c, "underparen"),
        (Superscript, '^') => Mark::Accent('ˆ', "hat"),
        (Superscript, '~') => Mark::Accent('˜', "tilde"),
        (Superscript, '→') => Mark::Accent('→', "arrow"),
        (Superscript, '˙') => Mark::Accent(c, "dot"),
        (Superscript, '¨') => Mark::Accent(c, "dot.double"),
        (Superscript, '´') => Mark::Accent(c, "acute"),
        (Superscript, '`') => Mark::Accent(c, "grave"),
        (Superscript, '˘') => Mark::Accent(c, "breve"),
        (Superscript, 'ˇ') => Mark::Accent(c, "caron"),
        (Superscript, '˚') => Mark::Accent(c, "circle"),
        _ => return None,
    })
}

fn negated(sign: String) -> Term {
    let mut pairs = "=<>≤≥≡∈∋⊂⊃⊆⊇∣∥∼≈≅".chars().zip("≠≮≯≰≱≢∉∌⊄⊅⊈⊉∤∦≁≉≇".chars());
    match pairs.find(|(plain, _)| sign.chars().eq([*plain])) {
        Some((_, negated)) => Term::Sign(Role::Relation, negated.into()),
        None => Term::Marked(Mark::Cancel, Box::new(Term::Sign(Role::Relation, sign))),
    }
}

fn ems(length: Dimension) -> f32 {
    let unit = match length.unit {
        DimensionUnit::Em => 1.0,
        DimensionUnit::Mu => 1.0 / 18.0,
        DimensionUnit::Ex => 0.43,
        DimensionUnit::Pt | DimensionUnit::Bp | DimensionUnit::Dd => 0.1,
        DimensionUnit::Pc | DimensionUnit::Cc => 1.2,
        DimensionUnit::Mm => 0.285,
        DimensionUnit::Cm => 2.85,
        DimensionUnit::In => 7.2,
        DimensionUnit::Sp => 0.0,
    };
    (length.value * unit).clamp(-1.0, 20.0)
}
