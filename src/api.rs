//! The library's four functions.

use crate::engine::moves::Compiled;
use crate::source::{Source, misread};
use crate::{Failure, Options, Proof, Solution};
use winproof_verify::meaning::Rules;
use winproof_verify::syntax;
use winproof_verify::{Budget, Certificate, Limits, Verified};

/// A game file that has been read: its rules, starts and claims.
#[derive(Clone, Debug)]
pub struct Game {
    source: Source,
    tree: syntax::Game,
}

impl Game {
    /// The distinct positions that one move leads to, in ascending order.
    ///
    /// ```
    /// let game = winproof::parse("heaps 2\nmove: n -> n - 1")?;
    /// assert_eq!(game.options(&[3, 1])?, [[0, 3], [1, 2]]);
    /// # Ok::<(), winproof::Failure>(())
    /// ```
    pub fn options(&self, sizes: &[i64]) -> Result<Vec<Vec<i64>>, Failure> {
        let mut position = sizes.to_vec();
        if !Rules::new(&self.tree, &Budget::new(Limits::DEFAULT))
            .normalise(&mut position)
            .map_err(self.source.blame())?
        {
            return Err(Failure::bad_input(format!(
                "{} is not a position",
                self.tree.spell(sizes)
            )));
        }
        Compiled::new(&self.tree, &Limits::DEFAULT)
            .options(&position)
            .map_err(self.source.blame())
    }
}

/// Reads the text of a game file, within the default limits.
///
/// ```
/// let failure = winproof::parse("heaps\nmove: n -> m").unwrap_err();
/// assert_eq!(failure.status(), 2);
/// assert!(failure.to_string().contains("unknown name `m`"));
/// ```
pub fn parse(text: &str) -> Result<Game, Failure> {
    let source = Source {
        name: "game".into(),
        text: text.into(),
    };
    let tree = source.parse(&Limits::DEFAULT)?;
    misread::check(&source, &tree, &Limits::DEFAULT)?;
    Ok(Game { source, tree })
}

/// Says who wins each start, and lists every winning move. Stated verdicts and claims are not looked at.
///
/// ```
/// let nim = winproof::parse("heaps\nmove: n -> k for k in 0..n - 1\nstart 3 4 5")?;
/// let solutions = winproof::solve(&nim, &winproof::Options::default())?;
/// assert_eq!(solutions[0].winning_moves, [[1, 4, 5]]);
/// # Ok::<(), winproof::Failure>(())
/// ```
pub fn solve(game: &Game, options: &Options) -> Result<Vec<Solution>, Failure> {
    crate::engine::solve::solve(&game.source, &game.tree, &options.limits, options.by)
}

/// Proves every start and claim. The certificate has passed the verifier.
///
/// ```
/// let game = winproof::parse("heaps 1\nmove: n -> n - 1\nclaim all: forall n: losing(n)")?;
/// let failure = winproof::prove(&game, &winproof::Options::default()).err().unwrap();
/// assert!(failure.to_string().contains("claim all is false for n = 1"));
/// # Ok::<(), winproof::Failure>(())
/// ```
pub fn prove(game: &Game, options: &Options) -> Result<Proof, Failure> {
    crate::engine::prove::prove(&game.source, &game.tree, options)
}

/// Checks the text of a certificate with the `winproof-verify` crate.
///
/// ```
/// let empty = r#"{"format": "winproof/1", "game": "heaps\nmove: n -> n - 1\nstart 2", "evidence": []}"#;
/// assert_eq!(winproof::verify(empty, &winproof::Limits::DEFAULT).err().unwrap().status(), 1);
/// ```
pub fn verify(json: &str, limits: &Limits) -> Result<Verified, Failure> {
    Ok(winproof_verify::verify(
        &Certificate::from_json(json, limits)?,
        limits,
    )?)
}
