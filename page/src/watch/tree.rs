//! The search tree, laid out with a slot for each leaf. Only the part in view is made.

use queens::Square;
use queens::explain::{Node, Timeline};
use serde::{Deserialize, Serialize};

/// The overview opens a node if it has this share of the leaves, or more.
const FINEST_SHARE: u64 = 1000;

/// The slots in view.
#[derive(Clone, Copy, Deserialize)]
pub struct View {
    first: f64,
    slots: f64,
    /// Whether to scroll, if need be, to where the search is.
    follow: bool,
}

#[derive(Serialize)]
pub struct Window {
    first: f64,
    /// The leaves that the search has left behind.
    passed: u64,
    nodes: Vec<Dot>,
}

#[derive(Serialize)]
pub struct Overview {
    leaves: u64,
    /// The rows that the levels fill, if they are filled from the top.
    rows: Vec<u32>,
    nodes: Vec<Dot>,
}

/// A node as it is drawn. It sits over the middle of its leaves that are in view, which keeps the
/// whole path from the root on the screen.
#[derive(Serialize)]
struct Dot {
    x: f64,
    depth: usize,
    /// An index into the list.
    parent: Option<usize>,
    queen: Option<Square>,
    /// Where a click leads.
    step: u64,
    age: &'static str,
    verdict: &'static str,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Window {
    pub fn of(timeline: &mut Timeline, step: u64, view: View) -> Option<Window> {
        let root = timeline.root()?;
        let current = path(timeline, step)?.pop()?;
        let done = timeline.children(&current).into_iter().rfind(|child| child.steps[1] < step);
        let passed = done.map_or(current.leaves.start, |child| child.leaves.end);

        // Scroll no further than it takes to keep the growing edge well in view.
        let edge = passed.min(current.leaves.end - 1) as f64 + 0.5;
        let wanted = match view.follow {
            true => view.first.clamp(edge - 0.8 * view.slots, edge - 0.2 * view.slots),
            false => view.first,
        };
        let first = wanted.min(root.leaves.end as f64 - view.slots).max(0.0);
        let nodes = lay_out(timeline, root, step, [first, first + view.slots], 1);
        Some(Window { first, passed, nodes })
    }
}

impl Overview {
    pub fn of(timeline: &mut Timeline) -> Option<Overview> {
        let root = timeline.root()?;
        let (leaves, rows) = (root.leaves.end, timeline.step(0).state.free_rows().collect());
        let finest = leaves.div_ceil(FINEST_SHARE);
        let nodes = lay_out(timeline, root, u64::MAX, [0.0, leaves as f64], finest);
        Some(Overview { leaves, rows, nodes })
    }
}

/// The nodes between two slots, as they look at `step`. One with under `finest` leaves stays shut.
fn lay_out(
    timeline: &mut Timeline,
    root: Node,
    step: u64,
    slots: [f64; 2],
    finest: u64,
) -> Vec<Dot> {
    let (mut dots, mut pending) = (Vec::new(), vec![(root, None, 0)]);
    while let Some((node, parent, depth)) = pending.pop() {
        let left = slots[0].max(node.leaves.start as f64);
        let right = slots[1].min(node.leaves.end as f64);
        if right - left < 0.8 {
            continue;
        }
        let is_open = node.leaves.end - node.leaves.start >= finest;
        let children = if is_open { timeline.children(&node) } else { Vec::new() };
        let [placed, last] = node.steps;
        let age = match step {
            _ if step < placed => "future",
            _ if step <= last => "path",
            _ => "past",
        };
        let verdict = match children.is_empty() && step >= last.max(placed + 1) {
            true if node.solutions > 0 => "solution",
            true => "dead-end",
            false => "",
        };
        let (x, queen) = ((left + right) / 2.0 - slots[0], node.queen);
        let step = if is_open { visit(&node, &children) } else { placed };
        pending
            .extend(children.into_iter().rev().map(|child| (child, Some(dots.len()), depth + 1)));
        dots.push(Dot { x, depth, parent, queen, step, age, verdict });
    }
    dots
}

/// The step to show for a node: that of its solution, or else that of its queen.
fn visit(node: &Node, children: &[Node]) -> u64 {
    node.steps[usize::from(children.is_empty() && node.solutions > 0)]
}

/// The nodes from the root down to where the search stands.
fn path(timeline: &mut Timeline, step: u64) -> Option<Vec<Node>> {
    let mut path = vec![timeline.root()?];
    let holds = |node: &Node| (node.steps[0]..=node.steps[1]).contains(&step);
    while let Some(child) = timeline.children(path.last()?).into_iter().find(holds) {
        path.push(child);
    }
    Some(path)
}

/// The step of the node that an arrow key leads to. Past the last sibling comes the parent's.
pub fn neighbour(timeline: &mut Timeline, step: u64, direction: Direction) -> Option<u64> {
    let mut path = path(timeline, step)?;
    let current = path.pop()?;
    let [placed, _] = current.steps;
    let node = match direction {
        Direction::Up => path.pop(),
        Direction::Down => timeline.children(&current).into_iter().next(),
        Direction::Left => path.iter().rev().find_map(|above| {
            timeline.children(above).into_iter().rfind(|node| node.steps[1] < placed)
        }),
        Direction::Right => path.iter().rev().find_map(|above| {
            timeline.children(above).into_iter().find(|node| node.steps[0] > placed)
        }),
    }?;
    Some(visit(&node, &timeline.children(&node)))
}
