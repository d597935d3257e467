//! Tries a claim about every row on the shortest ones.

use super::kept::variables;
use winproof_verify::Result;
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::syntax::Expr;

/// State variables, and cells that have no names, are tried up to this.
const LARGEST_NUMBER: i64 = 3;

/// The shortest row where a condition fails. With none, it goes on until a limit is reached.
pub fn first_failing_row(rules: &Rules, condition: &Expr) -> Result<Position> {
    let layout = &rules.game.layout;
    let largest_cell = match layout.values.len() {
        0 => LARGEST_NUMBER,
        values => values as i64 - 1,
    };
    let mut bounds = vec![LARGEST_NUMBER; layout.state.len()];
    bounds.extend(layout.mover.as_ref().map(|_| 2));
    loop {
        let mut sizes = vec![0; bounds.len()];
        loop {
            rules.budget.spend(20 + sizes.len())?;
            if rules.normalise(&mut sizes)?
                && !(rules.at(&sizes)).holds(condition, &mut variables(rules, &sizes))?
            {
                return Ok(sizes);
            }
            let Some(last_to_grow) = (0..sizes.len()).rfind(|i| sizes[*i] < bounds[*i]) else {
                break;
            };
            sizes[last_to_grow] += 1;
            sizes[last_to_grow + 1..].fill(0);
        }
        bounds.insert(0, largest_cell);
    }
}
