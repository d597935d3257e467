//! Writes a certificate as JSON, with one node or state on each line so that certificates diff well.

use serde::Serialize;
use winproof_verify::{Automaton, Certificate, Dictionary, Digits, End, Evidence, Part};

const VALUES_PER_LINE: usize = 50;

fn json(value: &(impl Serialize + ?Sized)) -> String {
    serde_json::to_string(value).expect("strings, numbers and lists always serialise")
}

fn lines(items: impl Iterator<Item = String>) -> String {
    let mut text = String::from("[");
    for (i, item) in items.enumerate() {
        text += if i == 0 { "\n      " } else { ",\n      " };
        text += &item;
    }
    text + "\n    ]"
}

fn automaton_fields(automaton: &Automaton, measure: Option<&[String]>) -> String {
    let digits = if automaton.digits == Digits::Lsd {
        "lsd"
    } else {
        "msd"
    };
    let measure = measure.map_or(String::new(), |measure| {
        format!(r#" "measure": {},"#, json(measure))
    });
    let (accepting, transitions) = (
        json(&automaton.accepting),
        lines(automaton.transitions.iter().map(json)),
    );
    format!(
        r#""digits": "{digits}",{measure} "accepting": {accepting}, "transitions": {transitions}"#
    )
}

fn promise(has_measure: bool) -> String {
    let promise = if has_measure { "loses" } else { "cannot win" };
    format!(r#""promise": "{promise}""#)
}

fn row_fields(parts: &[Part], measure: Option<&Dictionary>) -> String {
    let mut text = promise(measure.is_some());
    if let Some(Dictionary { from, order }) = measure {
        let from = if *from == End::Left { "left" } else { "right" };
        text += &format!(r#", "from": "{from}", "order": {}"#, json(order));
    }
    let part = |part: &Part| {
        let stage = match part.stage {
            0 => String::new(),
            stage => format!(r#" "stage": {stage},"#),
        };
        format!(
            r#"{{"beside": {},{stage} "accepting": {}, "transitions": {}}}"#,
            json(&part.beside),
            json(&part.accepting),
            lines(part.transitions.iter().map(json))
        )
    };
    let parts = Vec::from_iter(parts.iter().map(part));
    format!(r#"{text}, "parts": [{}]"#, parts.join(", "))
}

fn fields(evidence: &Evidence) -> String {
    match evidence {
        Evidence::Strategy { nodes } | Evidence::Defence { nodes } => {
            format!(r#""nodes": {}"#, lines(nodes.iter().map(json)))
        }
        Evidence::Draws { positions } => {
            format!(r#""positions": {}"#, lines(positions.iter().map(json)))
        }
        Evidence::NimTable {
            values,
            period,
            mask,
        } => {
            let period = period.map_or(String::new(), |period| format!(r#""period": {period}, "#));
            let mask = mask.map_or(String::new(), |mask| format!(r#""mask": {mask}, "#));
            let rows = values
                .chunks(VALUES_PER_LINE)
                .map(|row| json(row).trim_matches(['[', ']']).to_string());
            format!(r#"{period}{mask}"values": {}"#, lines(rows))
        }
        Evidence::LosingSet { automaton, measure } => automaton_fields(automaton, Some(measure)),
        Evidence::Quotient { table } => {
            let period = table
                .period
                .map_or(String::new(), |period| format!(r#""period": {period}, "#));
            let (classes, accepting) = (json(&table.classes), json(&table.accepting));
            let transitions = lines(table.transitions.iter().map(json));
            format!(
                r#"{period}"classes": {classes}, "accepting": {accepting}, "transitions": {transitions}"#
            )
        }
        Evidence::NimList { list } => format!(r#""list": {}"#, lines(list.iter().map(json))),
        Evidence::FewHeaps {
            heaps,
            automaton,
            measure,
        } => format!(
            r#""heaps": {heaps}, {}"#,
            automaton_fields(automaton, Some(measure))
        ),
        Evidence::NimValues { automaton } => automaton_fields(automaton, None),
        Evidence::LosingSetIn {
            numeration,
            automaton,
            measure,
        } => {
            let fields = automaton_fields(automaton, Some(measure));
            format!(r#""numeration": {}, {fields}"#, json(numeration))
        }
        Evidence::NimValuesIn {
            numeration,
            automaton,
        } => {
            let fields = automaton_fields(automaton, None);
            format!(r#""numeration": {}, {fields}"#, json(numeration))
        }
        Evidence::Invariant { automaton, measure } => {
            let fields = automaton_fields(automaton, measure.as_deref());
            format!("{}, {fields}", promise(measure.is_some()))
        }
        Evidence::RowInvariant { parts, measure } => row_fields(parts, measure.as_ref()),
        _ => unreachable!("the solver makes no other kind of evidence"),
    }
}

/// The text of a certificate file.
pub fn to_json(certificate: &Certificate) -> String {
    let piece = |evidence: &Evidence| {
        format!(
            "\n    {{\"kind\": \"{}\", {}}}",
            evidence.summary().kind,
            fields(evidence)
        )
    };
    let evidence = certificate
        .evidence
        .iter()
        .map(piece)
        .collect::<Vec<_>>()
        .join(",");
    let (format, game) = (json(&certificate.format), json(&certificate.game));
    format!(
        "{{\n  \"format\": {format},\n  \"game\": {game},\n  \"evidence\": [{evidence}\n  ]\n}}\n"
    )
}
