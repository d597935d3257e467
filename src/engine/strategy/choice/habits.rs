//! Finds the overall shape of a small strategy by tuning the winner's habits.
//!
//! A *round* is a move and its reply, and its *kind* is the change that the two make together. A
//! winner who keeps to a few kinds stays on a thin lattice of positions, where lines of play meet
//! again and again. So the search shuns one kind after another, and keeps what shrinks the strategy.

use super::Choices;
use super::dice::Dice;

/// Kinds are hashed to this many bits. Two that collide are merely shunned together.
const KIND_BITS: u32 = 10;
const KINDS: usize = 1 << KIND_BITS;
/// How much more growth, in percent, is tolerated after each sweep that gained nothing.
const PATIENCE: usize = 10;
/// How far ahead of the current strategy, in percent, a trial may run before it is dropped.
const HEAD_START: usize = 15;

#[derive(Clone)]
struct Habits {
    /// When each kind was last shunned. The longer ago, the better it is liked.
    shunned: [u32; KINDS],
    /// Whether a position's options are answered last to first.
    backwards: bool,
    /// Whether ties go to the reply that leaves the fewest options, or else to the first.
    cramping: bool,
}

/// The strategy that some habits lead to.
#[derive(Default)]
struct Outcome {
    set: Vec<u32>,
    /// The size of `set` after each round of play.
    growth: Vec<usize>,
    /// The kinds that were chosen where there was a choice.
    kinds: Vec<usize>,
}

struct Player<'a> {
    choices: &'a Choices,
    keys: &'a [u32],
    kept: Vec<bool>,
    work: u64,
}

/// The smallest closed set found in about `work` steps.
pub fn tune(choices: &Choices, keys: &[u32], seed: u64, work: u64) -> Vec<u32> {
    let mut player = Player {
        choices,
        keys,
        kept: vec![false; keys.len()],
        work: 0,
    };
    let mut dice = Dice::new(seed);
    let (mut habits, mut current) = player.opening(seed % 2 == 1);
    let mut best = current.set.clone();
    let mut clock = 0;
    let mut just_shunned = [KINDS; 2];
    let mut failed_sweeps = 0;
    while player.work < work && current.kinds.len() > 1 {
        let mut kinds = current.kinds.clone();
        dice.shuffle(&mut kinds);
        let tolerance = PATIENCE * failed_sweeps;
        failed_sweeps += 1;
        for &kind in &kinds {
            if player.work >= work || (tolerance == 0 && just_shunned.contains(&kind)) {
                continue;
            }
            let mut trial = habits.clone();
            clock += 2;
            trial.shunned[kind] = clock;
            if tolerance > 0 {
                trial.shunned[kinds[dice.roll(kinds.len())]] = clock + 1;
            }
            let outcome = player.play(&trial, |round, size| {
                let so_far = current.growth.get(round).unwrap_or(&size);
                size * 100 < current.set.len() * (100 + tolerance)
                    && size <= so_far * (100 + HEAD_START + tolerance) / 100 + 50
            });
            if let Some(outcome) = outcome.filter(|new| new.set.len() != current.set.len()) {
                (habits, current, failed_sweeps) = (trial, outcome, 0);
                just_shunned = [kind, just_shunned[0]];
                break;
            }
        }
        if current.set.len() < best.len() {
            best.clone_from(&current.set);
        }
    }
    best
}

impl Player<'_> {
    /// The better of the two ways to break ties, with nothing shunned.
    fn opening(&mut self, backwards: bool) -> (Habits, Outcome) {
        let plain = Habits {
            shunned: [0; KINDS],
            backwards,
            cramping: false,
        };
        let first = self.play(&plain, |_, _| true).expect("nothing stops it");
        let cramping = Habits {
            cramping: true,
            ..plain.clone()
        };
        match self.play(&cramping, |_, size| size < first.set.len()) {
            Some(second) => (cramping, second),
            None => (plain, first),
        }
    }

    /// Answers every option, breadth first, unless `promising(round, size)` fails on the way.
    fn play(
        &mut self,
        habits: &Habits,
        promising: impl Fn(usize, usize) -> bool,
    ) -> Option<Outcome> {
        let mut outcome = Outcome::default();
        let mut used = [false; KINDS];
        self.answer(habits, 0, &self.choices.roots, &mut outcome.set, &mut used);
        let mut done = 0;
        while done < outcome.set.len() && promising(outcome.growth.len(), outcome.set.len()) {
            let round = done..outcome.set.len();
            done = round.end;
            outcome.growth.push(done);
            for i in round {
                let losing = outcome.set[i] as usize;
                let options = self.choices.options.row(losing);
                self.answer(
                    habits,
                    self.keys[losing],
                    options,
                    &mut outcome.set,
                    &mut used,
                );
            }
        }
        for &losing in &outcome.set {
            self.kept[losing as usize] = false;
        }
        self.work += KINDS as u64 / 8;
        outcome.kinds = (0..KINDS).filter(|&kind| used[kind]).collect();
        (done == outcome.set.len()).then_some(outcome)
    }

    /// Adds to `set` a reply to each of the `options` of the position with `key` that has none yet.
    fn answer(
        &mut self,
        habits: &Habits,
        key: u32,
        options: &[u32],
        set: &mut Vec<u32>,
        used: &mut [bool; KINDS],
    ) {
        let kind = |reply: u32| {
            let change = key.wrapping_sub(self.keys[reply as usize]);
            (change.wrapping_mul(0x9e37_79b1) >> (32 - KIND_BITS)) as usize
        };
        for i in 0..options.len() {
            let option = options[if habits.backwards {
                options.len() - 1 - i
            } else {
                i
            }];
            let replies = self.choices.replies.row(option as usize);
            self.work += replies.len() as u64;
            if replies.iter().any(|&reply| self.kept[reply as usize]) {
                continue;
            }
            let dislike = |&&reply: &&u32| {
                let freedom = habits
                    .cramping
                    .then(|| self.choices.options.row(reply as usize).len());
                (habits.shunned[kind(reply)], freedom)
            };
            let reply = *replies
                .iter()
                .min_by_key(dislike)
                .expect("a winner has a reply");
            used[kind(reply)] |= replies.len() > 1;
            self.kept[reply as usize] = true;
            set.push(reply);
        }
    }
}
