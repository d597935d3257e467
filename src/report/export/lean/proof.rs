//! Proves each theorem from the evidence: by evaluation where that is short, and otherwise by automata.

use super::all_sizes::{AllSizes, Knowledge};
use super::board::{Board, Sizes};
use super::evaluate::{Answer, MAX_PIECE, MAX_STEPS, Oracle, PIECE, Stuck};
use super::expr::{Expr, Rules, list};
use super::formula::Builder;
use super::library::Part;
use super::loops;
use super::lower::{Hooks, Lowering};
use super::plan::Planner;
use super::strategy::{Node, Rows};
use winproof_verify::Winner;

pub enum Goal {
    Start(Winner, Sizes),
    Starts(Winner, Vec<Sizes>),
    /// Every position with this total, and the list of them.
    Total(Winner, i64, Vec<Sizes>),
    Claim(Expr),
    /// The lemma of this name about all-size evidence.
    Corollary(&'static str),
}

pub struct Theorem {
    pub name: String,
    /// Its line of the game file. Messages stop at the colon.
    pub label: String,
    pub statement: String,
    pub goal: Goal,
}

#[derive(Default)]
pub struct Evidence {
    pub strategies: Vec<Vec<Node>>,
    pub draws: Vec<Sizes>,
    pub all_sizes: Option<AllSizes>,
}

/// The declarations, and the parts of the library that they use.
pub struct Proof {
    pub text: String,
    pub parts: Vec<Part>,
}

/// Starts follow from the strategy where there is one, and claims from the evidence for all sizes.
struct Sources<'a> {
    rows: Rows<'a>,
    knowledge: Option<Knowledge<'a>>,
    rows_first: bool,
}

impl Oracle for Sources<'_> {
    fn verdict(&mut self, wins: bool, sizes: &[i64]) -> Answer<bool> {
        match &mut self.knowledge {
            None => self.rows.verdict(wins, sizes),
            Some(known) if self.rows.is_empty() => known.verdict(wins, sizes),
            Some(known) if self.rows_first => self
                .rows
                .verdict(wins, sizes)
                .or_else(|_| known.verdict(wins, sizes)),
            Some(known) => known
                .verdict(wins, sizes)
                .or_else(|_| self.rows.verdict(wins, sizes)),
        }
    }

    fn nim(&mut self, heap: i64) -> Answer<i64> {
        self.knowledge.as_mut().ok_or(Stuck::Unknown)?.nim(heap)
    }
}

pub fn explain(stuck: Stuck) -> &'static str {
    match stuck {
        Stuck::Unknown => "it does not follow from the evidence that Lean can check",
        Stuck::Overflow => "a number is too large",
        Stuck::Work => "it is too much work for Lean's kernel",
        Stuck::Long => "a position has too many heaps or cells for Lean's kernel",
    }
}

/// The theorem with its proof. The error names it, and says why it has none.
pub fn declare(
    theorem: &Theorem,
    proof: Result<String, impl std::fmt::Display>,
) -> Result<String, String> {
    let Theorem {
        name,
        label,
        statement,
        ..
    } = theorem;
    let proof = proof.map_err(|why| format!("{}: {why}", label.split(':').next().unwrap_or("")))?;
    Ok(format!(
        "theorem {name} : {statement} :=\n  restated ({proof}) by_unfolding\n"
    ))
}

/// With state variables, Lean tries every tuple with the total.
pub fn allow_total(total: i64, variables: usize) -> Result<(), &'static str> {
    let tuples = (1..variables as u128).fold(1_u128, |count, k| {
        count.saturating_mul(total as u128 + k) / k
    });
    if tuples > u128::from(MAX_PIECE / 5) {
        return Err(explain(Stuck::Work));
    }
    Ok(())
}

/// A failed attempt leaves no automata behind.
pub fn by_automata(
    claim: &Expr,
    hooks: Hooks,
    planner: &mut Planner,
) -> Result<String, &'static str> {
    let formula = Lowering {
        builder: &Builder::default(),
        hooks,
        position: &[],
    }
    .condition(claim, &[]);
    let mut attempt = planner.clone();
    let plan = attempt.prove(&formula)?;
    *planner = attempt;
    let sound = if matches!(hooks, Hooks::Blind) {
        "(Hooks.blind_sound rules.model)"
    } else {
        "all_sizes.sound"
    };
    Ok(format!("byAutomata {sound} {claim} {plan} by_kernel"))
}

fn side(winner: Winner) -> &'static str {
    match winner {
        Winner::First => ".first",
        Winner::Second => ".second",
        Winner::Draw => ".nobody",
    }
}

/// The error names the part that cannot be exported, and says why.
pub fn prove(rules: &Rules, evidence: &Evidence, theorems: &[Theorem]) -> Result<Proof, String> {
    let board = || Board {
        rules,
        steps_left: MAX_STEPS,
    };
    let mut rows = Rows::new(board());
    for nodes in &evidence.strategies {
        rows.add_strategy(nodes)
            .map_err(|stuck| format!("the `strategy` evidence: {}", explain(stuck)))?;
    }
    rows.add_draws(&evidence.draws)
        .map_err(|stuck| format!("the `draws` evidence: {}", explain(stuck)))?;
    let refuse = |why| {
        format!(
            "the `{}` evidence: {why}",
            evidence.all_sizes.as_ref().map_or("", AllSizes::kind)
        )
    };
    let knowledge = evidence
        .all_sizes
        .as_ref()
        .map(|all| Knowledge::new(all, board()))
        .transpose()
        .map_err(refuse)?;
    let planner = Planner::new(knowledge.as_ref().and_then(|known| known.automaton.clone()));
    let mut prover = Prover {
        rules,
        sources: Sources {
            rows,
            knowledge,
            rows_first: true,
        },
        planner,
        parts: Vec::new(),
    };

    let mut proofs = String::new();
    for theorem in theorems {
        proofs += &declare(theorem, prover.goal(&theorem.goal))?;
    }
    let Prover {
        sources: Sources {
            rows, knowledge, ..
        },
        mut planner,
        mut parts,
        ..
    } = prover;
    let (mut checks, mut oracles) = (String::new(), Vec::new());
    if !rows.is_empty() || knowledge.is_none() {
        parts.push(Part::Strategy);
        checks += &rows.to_lean();
        oracles.push((
            "(strategy.oracle rules)".to_owned(),
            "(Strategy.sound strategy_checked)",
        ));
    }
    if let Some(mut knowledge) = knowledge {
        let (text, oracle) = knowledge.declare(&mut planner).map_err(refuse)?;
        parts.extend(evidence.all_sizes.as_ref().map(AllSizes::part));
        checks += &text;
        oracles.push(oracle);
    }
    parts.extend(planner.part());
    let (oracle, sound): (Vec<_>, Vec<_>) = oracles.into_iter().unzip();
    let (oracle, sound) = (oracle.join(".or "), sound.join(".or "));
    let text = format!(
        "noncomputable def rules : Rules := {rules}\ntheorem same_game : rules.game = game := by_unfolding\n\
         {}{checks}noncomputable def oracle : Oracle := {oracle}\n\
         theorem sound : oracle.Sound rules.model := {sound}\n{proofs}",
        planner.take_text()
    );
    Ok(Proof { text, parts })
}

struct Prover<'a> {
    rules: &'a Rules,
    sources: Sources<'a>,
    planner: Planner,
    parts: Vec<Part>,
}

impl Prover<'_> {
    fn goal(&mut self, goal: &Goal) -> Result<String, &'static str> {
        Ok(match goal {
            Goal::Start(winner, position) => {
                self.look_up(std::slice::from_ref(position))?;
                format!(
                    "byLookup sound {} {} by_kernel",
                    side(*winner),
                    position_term(position)
                )
            }
            Goal::Starts(winner, positions) => {
                self.look_up(positions)?;
                format!(
                    "byLookups sound {} {} by_kernel",
                    side(*winner),
                    list(positions.iter().map(|p| position_term(p)))
                )
            }
            Goal::Total(winner, total, positions) => {
                if self.rules.shape.ordered() {
                    allow_total(*total, positions[0].len())?;
                }
                self.look_up(positions)?;
                format!("byTotal sound {} {total} by_kernel", side(*winner))
            }
            Goal::Claim(claim) => self.claim(claim)?,
            Goal::Corollary(lemma) => format!("all_sizes.{lemma}"),
        })
    }

    fn look_up(&mut self, positions: &[Sizes]) -> Result<(), &'static str> {
        if positions.len() as u64 > MAX_PIECE / 20 {
            return Err(explain(Stuck::Work));
        }
        self.parts.push(Part::Starts);
        self.sources.rows_first = true;
        positions
            .iter()
            .try_for_each(|position| self.sources.verdict(true, position).map(drop))
            .map_err(explain)
    }

    fn claim(&mut self, claim: &Expr) -> Result<String, &'static str> {
        self.sources.rows_first = false;
        self.evaluate(claim, PIECE)
            .or_else(|_| self.decide(claim))
            .or_else(|why| {
                self.evaluate(claim, MAX_STEPS).map_err(|stuck| {
                    if stuck == Stuck::Unknown {
                        why
                    } else {
                        explain(stuck)
                    }
                })
            })
    }

    /// A failed attempt leaves no questions behind, which Lean would have to answer for nothing.
    fn evaluate(&mut self, claim: &Expr, steps: u64) -> Answer<String> {
        let asked = self
            .sources
            .knowledge
            .as_ref()
            .map(|known| known.asked.clone());
        let proof = loops::prove(claim, &mut self.sources, steps);
        match (&proof, self.sources.knowledge.as_mut().zip(asked)) {
            (Ok(_), _) => self.parts.push(Part::Loops),
            (Err(_), Some((known, asked))) => known.asked = asked,
            (Err(_), None) => {}
        }
        proof
    }

    fn decide(&mut self, claim: &Expr) -> Result<String, &'static str> {
        let hooks = self
            .sources
            .knowledge
            .as_ref()
            .map_or(Hooks::Blind, Knowledge::hooks);
        let proof = by_automata(claim, hooks, &mut self.planner)?;
        self.parts.push(Part::Lower);
        Ok(proof)
    }
}

/// A list of sizes. Long runs of one size are written with `List.replicate`.
pub fn position_term(sizes: &[i64]) -> String {
    if sizes.len() <= 16 {
        return list(sizes);
    }
    let run = |run: &[i64]| {
        if run.len() == 1 {
            list(run)
        } else {
            format!(".replicate {} {}", run.len(), run[0])
        }
    };
    format!(
        "(List.flatten {})",
        list(sizes.chunk_by(|a, b| a == b).map(run))
    )
}
