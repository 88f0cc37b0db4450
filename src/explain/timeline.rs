//! Any moment of a search, on demand.
//!
//! `loops` takes 39 trillion steps at n = 12, so they cannot be recorded. To reach a step, the
//! timeline goes down the search tree, and passes over each earlier subtree by its size.

use std::ops::Range;

use super::size::{Size, Sizes};
use super::{Method, Moment, State, Step, Totals, backtrack, search::Search};
use crate::{Puzzle, Result, Square};

/// A search in which every step can be reached at once. Steps count from 1, and 0 is the start.
///
/// ```
/// use queens::explain::{Language, Method, Timeline};
///
/// let mut timeline = Timeline::new(Method::Scan, 4, 0)?;
/// assert_eq!(timeline.totals().steps(), 138);
/// assert_eq!(timeline.step(9).sentence(Language::English), "Try (2,0).");
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Debug)]
pub struct Timeline {
    start: Moment,
    totals: Totals,
    course: Course,
}

#[derive(Debug)]
enum Course {
    Tree(Sizes),
    /// `repair` is short, and has no tree.
    Recorded(Vec<Step>),
}

/// A node of the search tree: a placed queen or, at the root, the starting board.
#[derive(Clone, Debug)]
pub struct Node {
    /// The queen, which the root lacks.
    pub queen: Option<Square>,
    /// The step that places her, and the last step before the one that takes her back.
    pub steps: [u64; 2],
    /// The leaves below, as they are numbered from the left of the whole tree.
    pub leaves: Range<u64>,
    /// How many of them are solutions.
    pub solutions: u64,
    state: State,
}

impl Timeline {
    /// Measures a search, on a board that [`Totals::of`] takes. Only `repair` uses the seed.
    pub fn new(method: Method, puzzle: impl Into<Puzzle>, seed: u64) -> Result<Timeline> {
        let search = Search::new(method, puzzle.into(), seed)?;
        let start = Moment::start(&search);
        if search.is_tree() {
            let mut sizes = Sizes::new(method, &search.start)?;
            let totals = sizes.below(&search.start).totals;
            return Ok(Timeline { start, totals, course: Course::Tree(sizes) });
        }
        let (mut steps, mut totals) = (Vec::new(), Totals::default());
        search.run(|step| {
            totals.add(&step);
            steps.push(step);
            Ok(())
        })?;
        Ok(Timeline { start, totals, course: Course::Recorded(steps) })
    }

    /// The work of the whole search.
    pub fn totals(&self) -> Totals {
        self.totals
    }

    /// The moment just after a step, or the end if there is no such step.
    pub fn step(&mut self, number: u64) -> Moment {
        self.first(|totals| totals.steps() >= number)
    }

    /// The moment at which a solution, counted from 1, is found, or else the end.
    pub fn solution(&mut self, number: u64) -> Moment {
        self.first(|totals| totals.solutions >= number)
    }

    /// The first moment whose totals have reached something that they never lose again.
    fn first(&mut self, reached: impl Fn(&Totals) -> bool) -> Moment {
        let mut moment = self.start.clone();
        let mut steps = match &self.course {
            Course::Tree(_) => backtrack::steps(moment.method, &moment.state).into_iter(),
            Course::Recorded(steps) => steps.clone().into_iter(),
        };
        while !reached(&moment.totals)
            && let Some(step) = steps.next()
        {
            let goes_deeper = matches!(step, Step::Place(_));
            moment.advance(step);
            if goes_deeper && let Course::Tree(sizes) = &mut self.course {
                let mut afterwards = moment.totals;
                afterwards += sizes.below(&moment.state).totals;
                if reached(&afterwards) {
                    steps = backtrack::steps(moment.method, &moment.state).into_iter();
                } else {
                    moment.totals = afterwards;
                }
            }
        }
        moment
    }

    /// The steps of a search without a tree.
    pub fn recorded(&self) -> &[Step] {
        match &self.course {
            Course::Tree(_) => &[],
            Course::Recorded(steps) => steps,
        }
    }

    /// The root of the search tree. `repair` has none, nor has a puzzle that contradicts itself.
    pub fn root(&mut self) -> Option<Node> {
        let Course::Tree(sizes) = &mut self.course else { return None };
        Some(Node::new(None, self.start.state, sizes.below(&self.start.state), 0, 0))
    }

    /// The nodes just below one, in the order of the search.
    pub fn children(&mut self, node: &Node) -> Vec<Node> {
        let Course::Tree(sizes) = &mut self.course else { return Vec::new() };
        let (mut number, mut leaf) = (node.steps[0], node.leaves.start);
        let mut children = Vec::new();
        for step in backtrack::steps(self.start.method, &node.state) {
            number += 1;
            if let Step::Place(queen) = step {
                let state = node.state.with(queen);
                let child = Node::new(Some(queen), state, sizes.below(&state), number, leaf);
                (number, leaf) = (child.steps[1], child.leaves.end);
                children.push(child);
            }
        }
        children
    }
}

impl Node {
    fn new(queen: Option<Square>, state: State, size: Size, step: u64, leaf: u64) -> Node {
        let (steps, leaves) = ([step, step + size.totals.steps()], leaf..leaf + size.leaves);
        Node { queen, steps, leaves, solutions: size.totals.solutions, state }
    }
}
