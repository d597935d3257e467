//! TeX formulas, as MathML and as Typst.

use pulldown_latex::config::DisplayMode;
use pulldown_latex::event::{
    Content, EnvironmentFlow, Event, Font, Grouping, ScriptPosition, ScriptType, StateChange,
    Visual,
};
use pulldown_latex::{Parser, RenderConfig, Storage, push_mathml};

pub struct Formula {
    pub tex: String,
    pub is_display: bool,
    pub mathml: String,
    pub typst: String,
}

/// Macros can expand without end, and the parser recurses, so both are bounded before it sees them.
const MACROS: [&str; 7] = [
    "\\def",
    "\\gdef",
    "\\edef",
    "\\xdef",
    "\\let",
    "\\futurelet",
    "command",
];
const LONGEST: usize = 2000;
const DEEPEST: usize = 24;

impl Formula {
    /// `None` if the TeX is not understood, and so should be shown as it was typed.
    pub fn read(tex: &str, is_display: bool) -> Option<Formula> {
        if tex.len() > LONGEST || MACROS.iter().any(|name| tex.contains(name)) {
            return None;
        }
        let storage = Storage::new();
        let events: Vec<Event> = Parser::new(tex, &storage).collect::<Result<_, _>>().ok()?;
        // The MathML writer copies a function's name as it is.
        if events.iter().any(
            |e| matches!(e, Event::Content(Content::Function(name)) if name.contains(['<', '&'])),
        ) {
            return None;
        }
        let mut unread = &events[..];
        let mut typst = sequence(&mut unread, 0)?;
        while let Some(Event::EnvironmentFlow(_)) = unread.split_off_first() {
            typst += &format!(" \\ {}", sequence(&mut unread, 0)?);
        }
        let display_mode = if is_display {
            DisplayMode::Block
        } else {
            DisplayMode::Inline
        };
        let (mut mathml, config) = (
            String::new(),
            RenderConfig {
                display_mode,
                ..RenderConfig::default()
            },
        );
        push_mathml(
            &mut mathml,
            events.into_iter().map(Ok::<_, std::fmt::Error>),
            config,
        )
        .ok()?;
        Some(Formula {
            tex: tex.into(),
            is_display,
            mathml: mathml.replace("><<", ">&lt;<"),
            typst,
        })
    }
}

fn symbol(c: char) -> String {
    match c {
        _ if c.is_ascii_alphanumeric() || "+=<>".contains(c) => c.into(),
        _ if c.is_ascii_punctuation() => format!("\\{c}"),
        _ => format!("\\u{{{:x}}}", u32::from(c)),
    }
}

/// Converts up to the end of the group or the table cell, which is left unread.
fn sequence(events: &mut &[Event], depth: usize) -> Option<String> {
    let mut parts = Vec::new();
    while !matches!(
        events.first(),
        None | Some(Event::End | Event::EnvironmentFlow(_))
    ) {
        parts.push(element(events, depth)?);
    }
    Some(if parts.is_empty() {
        "\"\"".into()
    } else {
        parts.join(" ")
    })
}

fn element(events: &mut &[Event], depth: usize) -> Option<String> {
    let event = events.split_off_first().filter(|_| depth < DEEPEST)?;
    let mut next = || element(events, depth + 1);
    Some(match event {
        Event::Content(content) => atom(content),
        Event::Begin(grouping) => group(grouping, events, depth + 1)?,
        Event::Visual(Visual::SquareRoot) => format!("sqrt({})", next()?),
        Event::Visual(Visual::Root) => format!("root({1}, {0})", next()?, next()?),
        Event::Visual(Visual::Fraction(Some(bar))) if bar.value == 0.0 => {
            format!("vec(delim: #none, {}, {})", next()?, next()?)
        }
        Event::Visual(Visual::Fraction(_)) => format!("frac({}, {})", next()?, next()?),
        Event::Visual(Visual::Negation) => format!("cancel({})", next()?),
        Event::Script { ty, position } => {
            let (base, script) = (next()?, next()?);
            let is_stacked = *position == ScriptPosition::AboveBelow;
            let accents = [
                ('^', "hat"),
                ('~', "tilde"),
                ('‾', "overline"),
                ('¯', "overline"),
                ('→', "arrow"),
            ];
            if let Some((_, accent)) = accents
                .iter()
                .find(|(mark, _)| is_stacked && symbol(*mark) == script)
            {
                return Some(format!("{accent}({base})"));
            }
            let base = if is_stacked {
                format!("limits({base})")
            } else {
                base
            };
            match ty {
                ScriptType::Subscript => format!("attach({base}, b: {script})"),
                ScriptType::Superscript => format!("attach({base}, t: {script})"),
                ScriptType::SubSuperscript => {
                    format!("attach({base}, b: {script}, t: {})", next()?)
                }
            }
        }
        Event::Space {
            width: Some(width), ..
        } if width.value >= 1.0 => "space".into(),
        Event::Space {
            width: Some(width), ..
        } if width.value > 0.0 => "thin".into(),
        Event::StateChange(StateChange::Font(Some(font))) => {
            let style = match font {
                Font::DoubleStruck | Font::DoubleStruckItalic => "bb",
                Font::Script | Font::BoldScript => "cal",
                Font::Fraktur | Font::BoldFraktur => "frak",
                Font::Bold | Font::BoldItalic | Font::BoldSymbol => "bold",
                Font::Monospace => "mono",
                Font::Italic => "italic",
                Font::UpRight => "upright",
                _ => "sans",
            };
            format!("{style}({})", sequence(events, depth + 1)?)
        }
        Event::Space { .. } | Event::StateChange(_) => "\"\"".into(),
        Event::End | Event::EnvironmentFlow(_) => return None,
    })
}

fn atom(content: &Content) -> String {
    match *content {
        Content::Number(digits) if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
            digits.into()
        }
        Content::Text(text) | Content::Number(text) => super::typst::string(text),
        Content::Function(name) => format!("op({})", super::typst::string(name)),
        Content::Relation { content, .. } => {
            String::from_utf8_lossy(content.encode_utf8_to_buf(&mut [0; 8]))
                .chars()
                .map(symbol)
                .collect()
        }
        Content::Ordinary { content, .. }
        | Content::LargeOp { content, .. }
        | Content::BinaryOp { content, .. }
        | Content::Delimiter { content, .. }
        | Content::Punctuation(content) => symbol(content),
    }
}

fn group(grouping: &Grouping, events: &mut &[Event], depth: usize) -> Option<String> {
    let mut inner = sequence(events, depth)?;
    while let Event::EnvironmentFlow(flow) = events.split_off_first()? {
        inner += if *flow == EnvironmentFlow::Alignment {
            " , "
        } else {
            " ; "
        };
        inner += &sequence(events, depth)?;
    }
    let fence = |side: &Option<char>| side.map(symbol).unwrap_or_default();
    Some(match grouping {
        Grouping::Normal => inner,
        Grouping::LeftRight(left, right) => format!("lr({} {inner} {})", fence(left), fence(right)),
        Grouping::Cases { .. } => {
            format!("mat(delim: #(\"{{\", none), align: #left, column-gap: #1em, {inner})")
        }
        Grouping::Matrix { .. } | Grouping::Array(_) => format!("mat(delim: #none, {inner})"),
        _ => format!("mat(delim: #none, align: #left, {inner})"),
    })
}
