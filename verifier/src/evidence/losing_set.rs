//! `losing_set`: an automaton that accepts exactly the losing positions, of any size.

use super::Facts;
use crate::automata::{AllSizes, Board, Logic};
use crate::certificate::Automaton;
use crate::error::{Result, check, malformed, require};
use crate::meaning::Rules;
use crate::syntax::parse_measure;

pub fn check(
    rules: &Rules,
    automaton: &Automaton,
    measure: &[String],
    facts: &mut Facts,
) -> Result<()> {
    let (shape, limits) = (&rules.game.shape, &rules.budget.limits);
    check!(
        "shape",
        shape.arity().is_some(),
        "a losing set is evidence only for `heaps N` and `state`"
    );
    require!(!measure.is_empty(), None, "the measure is an empty list");
    limits.allow_depth(measure.len())?;
    let read = |text: &String| match parse_measure(text, shape, limits) {
        Err(error) if error.status() == 2 => {
            malformed(None, format!("measure `{text}`: {}", error.cause()))
        }
        parsed => rules.budget.keep(200 * text.len()).and(parsed),
    };
    let measure = measure.iter().map(read).collect::<Result<Vec<_>>>()?;
    let logic = Logic::new(rules, automaton.digits, None);
    let (losing, board) = (logic.load(automaton)?, Board::new(&logic)?);

    logic.never(
        "domain",
        logic.without(&losing, &board.positions)?,
        "is in the set, but is not a position",
    )?;
    let misjudged = logic.combine(
        &logic.without(&losing, &board.unfinished)?,
        &board.lost,
        |is, lost| is != lost,
    )?;
    logic.never(
        "endings",
        misjudged,
        "is a finished game, and the set has its winner wrong",
    )?;
    let escapes = board.moves_into(&losing)?;
    logic.never(
        "stability",
        logic.and(&losing, &escapes)?,
        "is in the set, and so is one of its options",
    )?;
    let stranded = logic.without(&board.unfinished, &logic.or(&losing, &escapes)?)?;
    logic.never(
        "absorption",
        stranded,
        "is outside the set, and so are all its options",
    )?;
    logic.never(
        "progress",
        board.negative(&measure)?,
        "has a negative measure",
    )?;
    logic.never(
        "progress",
        board.no_fall(&measure)?,
        "has a move that does not lower the measure",
    )?;

    facts.automaton = Some(AllSizes {
        digits: automaton.digits,
        set: losing,
    });
    Ok(())
}
